/** Lists what can be tuned, and tries an edit before the designer's file is given it. */
import {
  compile,
  editsFromPaste,
  type Heading,
  type Paste,
  type TunableGroup,
  type TuneEdit,
  tunablesOf,
  tuned,
} from "../../compiler/index";
import { type Bundle, describeSelection } from "../../runtime/index";
import { attempt, bundleOf, located } from "../../table/engine/faults";
import type { GameChoice, TableResult } from "../../table/engine/index";
import { playable } from "../../table/engine/offer";
import { selectionOf } from "../../table/engine/selection";
import { bundleIn, type GameFiles, type Rules } from "./rules";

export interface TuneOrder extends GameFiles {
  readonly choice: GameChoice;
  readonly house: Heading;
  readonly edits: readonly TuneEdit[] | Paste;
}

export interface Tuned {
  /** The new text of the opened file. */
  readonly text: string;
  readonly groups: readonly TunableGroup[];
}

export function listTunables(rules: Rules, choice: GameChoice, house: string): TableResult<readonly TunableGroup[]> {
  return attempt(() => groupsIn(bundleIn(rules), choice, house));
}

/** An edit that would give the rules an error is refused whole. */
export function tune({ entry, texts, choice, house, edits }: TuneOrder): TableResult<Tuned> {
  return attempt(() => {
    const text = located({ sources: [] }, () =>
      tuned(texts.get(entry) ?? "", house, "table" in edits ? editsFromPaste(edits) : edits),
    );
    const bundle = bundleOf(compile(entry, (path) => (path === entry ? text : texts.get(path))));
    const withIt = playable(bundle, { ...choice, houses: [...choice.houses, house.name] });
    located(bundle, () => describeSelection(bundle, selectionOf(withIt)));
    return { text, groups: groupsIn(bundle, choice, house.name) };
  });
}

function groupsIn(bundle: Bundle, choice: GameChoice, house: string): TunableGroup[] {
  return located(bundle, () => tunablesOf(bundle, selectionOf(playable(bundle, choice)), house));
}
