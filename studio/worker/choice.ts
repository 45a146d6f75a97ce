import { compile } from "../../compiler/index";
import type { Bundle, Selection } from "../../runtime/index";
import { bundleOf } from "../../table/engine/faults";
import type { GameChoice } from "../../table/engine/index";
import { selectionOf } from "../../table/engine/selection";
import type { Rules } from "./engine";

export interface Chosen {
  readonly bundle: Bundle;
  readonly selection: Selection;
}

/** Throws a `TableError` if a setting has a fault. */
export function compileChoice({ entry, texts }: Rules, choice: GameChoice): Chosen {
  return {
    bundle: bundleOf(compile(entry, (path) => texts.get(path), { settings: choice.settings })),
    selection: selectionOf(choice),
  };
}
