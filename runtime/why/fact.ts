/** A value that rules worked out, with all that it came from. */

import type { Expression, Span, Type } from "../bundle/code";
import type { Giver, Whence } from "../emit/notes";
import { START } from "../emit/program";
import { EVERYONE } from "../link/layout";
import type { LogEntry } from "../machine/entry";
import type { DraftEntry } from "../machine/log-book";
import type { Worded } from "../machine/wording";
import type { Value } from "../values/value";

export interface Fact {
  readonly value: Value;
  readonly type: Type;
  readonly at: Span;
  readonly origin: Origin;
  /** Whoever knows all the inputs, and is in the `audience`, could have worked the fact out. */
  readonly inputs: readonly Fact[];
  readonly audience: number;
  /** Anyone could have worked it out. */
  readonly isPublic: boolean;
  /** The lines of the log that give it away, whatever it came from. */
  toldBy: readonly LogEntry[];
}

export interface Part {
  readonly expression: Expression;
  readonly fact: Fact;
}

export interface Result extends Whence {
  readonly by: Giver;
  readonly fact: Fact;
}

/** A field of a piece, or with no piece a state. */
export interface Variable {
  readonly index: number;
  readonly piece: number | null;
}

export type Origin =
  /** `line` is that of a roll, a lot or a choice. `worded` is for a text. */
  | {
      readonly kind: "expression";
      readonly expression: Expression;
      readonly parts: readonly Part[];
      readonly line: DraftEntry | null;
      readonly worded: Worded | null;
    }
  /** Another fact, where it took a condition to get it here. */
  | { readonly kind: "same"; readonly as: Fact }
  | { readonly kind: "let" | "parameter"; readonly name: string; readonly given: Fact; readonly title: string | null }
  /** `key` says which item was given, where `before` is a list or a map. `given` may be out of the variable's bounds. */
  | {
      readonly kind: "assigned";
      readonly variable: Variable | string;
      readonly given: Fact | null;
      readonly key: Fact | null;
      readonly before: Fact | null;
      readonly title: string | null;
    }
  /** `last` is what gave it its value, if anything did since it was made. It is only for `lastAudience`. */
  | { readonly kind: "read"; readonly variable: Variable; readonly last: Fact | null; readonly lastAudience: number }
  | { readonly kind: "corrected"; readonly variable: Variable }
  | {
      readonly kind: "rule";
      readonly name: string;
      readonly given: readonly Fact[];
      readonly results: readonly Result[];
    }
  /** `key` counts from 1 in a list, and is a row in a map. */
  | { readonly kind: "item"; readonly name: string; readonly of: Fact | null; readonly key: Value }
  | { readonly kind: "picked"; readonly name: string; readonly player: number }
  /** The value is from before the rules changed, or from somewhere that isn't followed. */
  | { readonly kind: "unknown"; readonly name: string };

const UNTOLD: readonly LogEntry[] = [];

export function factOf(
  { value, type, at }: Pick<Fact, "value" | "type" | "at">,
  origin: Origin,
  given: readonly (Fact | null | undefined)[] = [],
  audience: number = EVERYONE,
): Fact {
  const inputs = given.filter((input): input is Fact => input?.isPublic === false);
  return {
    value,
    type,
    at,
    origin,
    inputs,
    audience,
    isPublic: audience === EVERYONE && inputs.length === 0,
    toldBy: UNTOLD,
  };
}

/** Something to know that has no value: that some conditions held, say. */
export function condition(inputs: readonly (Fact | null)[], audience: number = EVERYONE): Fact {
  return factOf(
    { value: undefined, type: { kind: "nothing" }, at: START },
    { kind: "unknown", name: "" },
    inputs,
    audience,
  );
}

/** Joins two facts into one, where null stands for what anyone knows. */
export function both(a: Fact | null, b: Fact | null): Fact | null {
  if (a === null || a.isPublic) return b?.isPublic ? null : b;
  return b === null || b.isPublic ? a : condition([a, b]);
}

export function provided(fact: Fact, doubt: Fact | null): Fact {
  return doubt === null ? fact : factOf(fact, { kind: "same", as: fact }, [fact, doubt]);
}

/** A fact that is known to those who can read the line. */
export function readerOf(line: LogEntry): Fact {
  const fact = condition([], line.audience);
  fact.toldBy = [line];
  return fact;
}

/** A line that gives a value away gives it away under its other names too. */
export function tell(told: Fact, line: LogEntry): void {
  for (let fact: Fact | null = told; fact && !fact.isPublic; ) {
    fact.toldBy = [...fact.toldBy.slice(0, 3), line];
    const { origin }: Fact = fact;
    fact = origin.kind === "let" || origin.kind === "parameter" ? origin.given : null;
  }
}

export function partFor(parts: readonly Part[], expression: Expression | null | undefined): Fact | undefined {
  return parts.findLast((part) => part.expression === expression)?.fact;
}

/** Among the parts of a loop, it stands for an item that passed `where`. */
export const PASSED: Expression = { kind: "constant", value: null, type: { kind: "nothing" }, at: START };
