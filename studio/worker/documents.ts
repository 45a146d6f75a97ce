/** Makes the rulebook and the exported files. Both run the rules, so this is a worker's job. */
import { RULEBOOK_STYLE, type Rulebook, type RulebookForm, rulebookOf, rulebookPage } from "../../compiler/index";
import type { ExportName } from "../host/exports";
import { type Choice, type Chosen, compileChoice } from "./choice";
import type { Rules } from "./engine";
import { attempt, located } from "./table/faults";
import type { Outcome } from "./table/index";

export interface Order {
  readonly rules: Rules;
  readonly choice: Choice;
  /** Whether a rulebook has the exact wording at its back. */
  readonly wording: boolean;
}

export interface ExportedFile {
  /** What follows the game's name in the file's. */
  readonly ending: string;
  readonly text: string;
}

export type StyledRulebook = Rulebook & { readonly style: string };

export interface Documents {
  rulebook(order: Order, name: "rulebook" | "handout"): Outcome<StyledRulebook>;
  files(order: Order, name: ExportName): Outcome<readonly ExportedFile[]>;
}

const MAKERS: Readonly<Record<ExportName, (chosen: Chosen, order: Order) => ExportedFile[]>> = {
  rulebook: (chosen, order) => [{ ending: "-rulebook.html", text: rulebookPage(bookOf(chosen, order, "rulebook")) }],
  handout: (chosen, order) => [{ ending: "-house-rules.html", text: rulebookPage(bookOf(chosen, order, "handout")) }],
};

function bookOf({ bundle, selection }: Chosen, { wording }: Order, name: "rulebook" | "handout"): Rulebook {
  const form: RulebookForm = name === "handout" ? name : wording ? "full" : "brief";
  return rulebookOf(bundle, selection, form);
}

function fill<T>({ rules, choice }: Order, make: (chosen: Chosen) => T): Outcome<T> {
  return attempt(() => {
    const chosen = compileChoice(rules, choice);
    return located(chosen.bundle, () => make(chosen));
  });
}

export const DOCUMENTS: Documents = {
  rulebook: (order, name) => fill(order, (chosen) => ({ ...bookOf(chosen, order, name), style: RULEBOOK_STYLE })),
  files: (order, name) => fill(order, (chosen) => MAKERS[name](chosen, order)),
};
