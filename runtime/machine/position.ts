import type { Site } from "../emit/program";
import type { Entanglement } from "../link/together";
import type { Pool } from "../values/dice";
import type { List, Value } from "../values/value";
import type { ChoiceQuestion } from "./choices";

/** A paused function: where it stands, and the variables that it still needs. */
export interface Frame {
  readonly point: number;
  readonly slots: List;
}

/** `context` is the player, then the turn's parameters. */
export interface ActionQuestion {
  readonly kind: "action";
  readonly turn: number;
  readonly player: number;
  readonly context: List;
  /** Who knows each value of the context, if any may be hidden. */
  readonly audiences?: readonly number[];
}

export type ChanceQuestion =
  /** `reads` is what the rule is known to want from it. */
  | { readonly kind: "roll"; readonly site: Site; readonly pool: Pool; readonly reads: "total" | "dice" | "unknown" }
  | { readonly kind: "lot"; readonly site: Site; readonly options: List };

export type Question = ActionQuestion | ChoiceQuestion | ChanceQuestion;

/** The rules that are paused, innermost first, and what they wait for. */
export interface Stack {
  readonly frames: readonly Frame[];
  readonly question: Question | null;
}

/** The rounds of a running `together for`, each with who observes it and the position in which it began. */
export interface Rounds {
  readonly entanglement: Entanglement;
  readonly begun: readonly { readonly audience: number; readonly start: Position | null }[];
}

/** A game at rest, as plain data. Nothing in it is ever changed. */
export interface Position extends Stack {
  readonly words: Int32Array;
  readonly values: readonly Value[];
  readonly fuel: number;
  readonly together: Rounds | null;
}
