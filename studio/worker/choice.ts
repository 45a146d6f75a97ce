import { compile } from "../../compiler/index";
import type { Bundle, Selection } from "../../runtime/index";
import type { Rules } from "./engine";
import { bundleOf } from "./table/faults";
import type { Setup } from "./table/index";
import { selectionOf } from "./table/selection";

/** One way to play a game. */
export type Choice = Pick<Setup, "scenario" | "houses" | "without" | "settings">;

export interface Chosen {
  readonly bundle: Bundle;
  readonly selection: Selection;
}

/** Throws a `TableError` if a setting has a fault. */
export function compileChoice({ entry, texts }: Rules, choice: Choice): Chosen {
  return {
    bundle: bundleOf(compile(entry, (path) => texts.get(path), { settings: choice.settings })),
    selection: selectionOf(choice),
  };
}
