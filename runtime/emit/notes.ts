/**
 * In a program that is `explained`, generated code tells `W` each value that it works out, and what becomes of it.
 *
 * Invariant: notes add no variable, site or place to pause. So an explained program can go on from any position of its
 * plain twin. Guarded by rulesets/why.test.ts.
 */

import type { Declared } from "../bundle/bundle";
import type { Expression, Local, Place, Span } from "../bundle/code";
import { isHouseRule } from "../bundle/groups";
import { localsIn } from "../bundle/walk";
import { int } from "./output";
import { isAtom, isNotedAtom } from "./steps";
import type { Writer } from "./writer";

/** What a note on a statement says of where it stands. `title` is that of the change or house rule around it. */
export interface Whence {
  readonly at: Span;
  readonly title: string | null;
}

export interface ValueNote {
  readonly expression: Expression;
  /** The notes from this one up to its own are on the expressions inside it. */
  readonly first: number;
  /** The place that is being assigned, if the expression is `current`. */
  readonly place: Place | null;
  /** The variables that it reads with no note of their own, as a search's tests do. */
  readonly sees: readonly number[];
}

export type Giver = "body" | "instead" | "amend" | "cancel";

/** Each is handed to `W.hears` with the values that its comment names. */
export type StepNote =
  /** The parameters. A `usual` is given those of its caller, and an `action` those of its turn and its picks. */
  | {
      readonly kind: "enter";
      readonly of: "rule" | "usual" | "action" | "heading";
      readonly name: string;
      readonly at: Span;
      readonly parameters: readonly Local[];
      /** How many of an action's parameters come from its turn. */
      readonly context: number;
    }
  | { readonly kind: "statement" }
  | {
      readonly kind: "let";
      readonly id: number;
      readonly name: string;
      readonly given: Expression;
      readonly whence: Whence;
    }
  /** This notes the value to the left of a `?.`. */
  | { readonly kind: "subject"; readonly id: number; readonly given: Expression }
  /** A change's name for a parameter or, with null, for the result; or a parameter that a `before` hands back. */
  | { readonly kind: "alias"; readonly id: number; readonly of: number | null }
  /** A loop takes its list; or its next item (the item and its index); or the item passes `where`, which is noted `among` the values. */
  | { readonly kind: "loop"; readonly list: Expression }
  | { readonly kind: "item"; readonly list: Expression; readonly item: Local }
  | { readonly kind: "passes"; readonly id: number; readonly among: number }
  /** The variable's new value, if the place is in one. */
  | {
      readonly kind: "assign";
      readonly place: Place;
      readonly name: string;
      readonly given: Expression;
      readonly whence: Whence;
    }
  /** The piece, or null for a state. With nothing `given`, a function has just worked the value out. */
  | { readonly kind: "first"; readonly index: number; readonly given: Expression | null; readonly whence: Whence }
  | { readonly kind: "result"; readonly by: Giver; readonly whence: Whence }
  /** A line has been written. A text's `parts` are null where they are plain words. */
  | { readonly kind: "say"; readonly parts: readonly (Expression | null)[] }
  | { readonly kind: "heading"; readonly ids: readonly number[] }
  | { readonly kind: "explain" };

export interface Notes {
  readonly values: ValueNote[];
  readonly steps: StepNote[];
  /** The ids of the variables that can be given another value. */
  readonly assigned: Set<number>;
}

/** The code that `write` gives for an expression, with its value noted. */
export function noted(w: Writer, notes: Notes, expression: Expression, write: () => string): string {
  const first = notes.values.length;
  const [steps, code] = w.aside(write);
  w.add(steps);
  const place = expression.kind === "current" ? w.around.assigning : null;
  const sees =
    expression.kind === "probe" ? [...localsIn(expression)] : expression.kind === "usual" ? w.parameterIds : [];
  const index = int(notes.values.push({ expression, first, place, sees }) - 1);
  if (expression.type.kind === "nothing" || expression.type.kind === "never" || isNotedAtom(code)) return code;
  if (!isAtom(code)) return `W.value(d,${index},${code})`;
  if (steps.length === 0) return `W.atom(d,${index},${code})`;
  w.do(`W.value(d,${index},${code})`);
  return code;
}

/** A statement of code for a note, or nothing in a program that takes none. */
export function noteCode(w: Writer, note: StepNote, ...values: readonly (string | null)[]): string {
  const { notes } = w.out;
  return notes ? `W.hears(d,${int(notes.steps.push(note) - 1)},[${values.map(String)}])` : "";
}

export function note(w: Writer, step: StepNote, ...values: readonly (string | null)[]): void {
  if (w.out.notes) w.do(noteCode(w, step, ...values));
}

export function whence(w: Writer, at: Span): Whence {
  return { at, title: w.around.title };
}

/** The title of the house rule that something is declared in. */
export function houseOf(w: Writer, { group }: Declared): string | null {
  const owner = w.out.weave.bundle.groups[group ?? -1];
  return isHouseRule(owner) ? owner.title : null;
}
