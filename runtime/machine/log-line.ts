import type { Span } from "../bundle/code";

export interface DieView {
  /** `d6`, or a declared die's name. */
  readonly die: string;
  readonly face: number;
  readonly dropped: boolean;
}

/** A stretch of a text. */
export type TextRange = readonly [start: number, end: number];

export interface LogLine {
  /**
   * Headings: `phase`, `turn`, `action`. The story: `say` (the ruleset's own sentences), `roll`, `cards` (moved or shown), `choice`, `outcome`.
   * How it came about: `value` ("armor 2, +1 Partial cover = 3"), `change` (one that stepped in), `update` (of state).
   * From outside the rules: `remark` (a referee's correction, or a change of rules), which has no place in them.
   */
  readonly kind:
    | "phase"
    | "turn"
    | "action"
    | "say"
    | "roll"
    | "cards"
    | "choice"
    | "outcome"
    | "value"
    | "change"
    | "update"
    | "remark";
  readonly text: string;
  /** How many phases, turns and actions are open around it. */
  readonly depth: number;
  readonly at: Span;
  /** Whose turn, action or choice it is. */
  readonly player?: string;
  readonly dice?: readonly DieView[];
  /** How many moves stood once the line was written. Only lines at the table have this. */
  readonly move?: number;
  /** Which of the game's sets of rules `at` is in. Only lines at the table have this, after a change of rules. */
  readonly rules?: number;
  /** The numbers in its text, each of which can be asked about. */
  readonly figures?: readonly TextRange[];
}
