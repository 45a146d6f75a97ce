/** Makes the rulebook and the exported files. Both run the rules, so this is a worker's job. */
import {
  bundleFiles,
  type ExportedFile,
  type Kit,
  moduleFiles,
  pageFiles,
  RULEBOOK_STYLE,
  type Rulebook,
  type RulebookForm,
  rulebookOf,
  rulebookPage,
} from "../../compiler/index";
import { attempt, located } from "../../table/engine/faults";
import type { GameChoice, TableResult } from "../../table/engine/index";
import type { ExportName } from "../host/exports";
import { type Chosen, compileChoice, type Rules } from "./rules";

export interface Order {
  readonly rules: Rules;
  readonly choice: GameChoice;
  /** Whether a rulebook has the exact wording at its back. */
  readonly wording: boolean;
}

export interface FileOrder extends Order {
  /** What the files' names start with. */
  readonly stem: string;
  readonly kit: Kit;
}

export type StyledRulebook = Rulebook & { readonly style: string };

export interface Documents {
  rulebook(order: Order, name: "rulebook" | "handout"): TableResult<StyledRulebook>;
  files(order: FileOrder, name: ExportName): TableResult<readonly ExportedFile[]>;
}

const MAKERS: Readonly<Record<ExportName, (chosen: Chosen, order: FileOrder) => ExportedFile[]>> = {
  rulebook: (chosen, order) => [
    { name: `${order.stem}-rulebook.html`, text: rulebookPage(bookOf(chosen, order, "rulebook")) },
  ],
  handout: (chosen, order) => [
    { name: `${order.stem}-house-rules.html`, text: rulebookPage(bookOf(chosen, order, "handout")) },
  ],
  page: ({ bundle, selection }, { stem, kit }) => pageFiles(bundle, selection, stem, kit),
  bundle: ({ bundle, selection }, { stem }) => bundleFiles(bundle, selection, stem),
  module: ({ bundle, selection }, { stem, kit }) => moduleFiles(bundle, selection, stem, kit),
};

function bookOf({ bundle, selection }: Chosen, { wording }: Order, name: "rulebook" | "handout"): Rulebook {
  const form: RulebookForm = name === "handout" ? name : wording ? "full" : "brief";
  return rulebookOf(bundle, selection, form);
}

function fill<T>({ rules, choice }: Order, make: (chosen: Chosen) => T): TableResult<T> {
  return attempt(() => {
    const chosen = compileChoice(rules, choice);
    return located(chosen.bundle, () => make(chosen));
  });
}

export const DOCUMENTS: Documents = {
  rulebook: (order, name) => fill(order, (chosen) => ({ ...bookOf(chosen, order, name), style: RULEBOOK_STYLE })),
  files: (order, name) => fill(order, (chosen) => MAKERS[name](chosen, order)),
};
