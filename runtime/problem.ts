import type { Span } from "./bundle/code";

/** A fault in the rules, found while linking or playing. It has the shape of the compiler's diagnostics. */
export interface Problem {
  readonly severity: "error" | "warning";
  readonly message: string;
  readonly hint?: string;
  readonly at?: Span;
  readonly related?: readonly { readonly at: Span; readonly label: string }[];
}

/** The only error that the runtime throws on purpose. */
export class RulesError extends Error {
  override readonly name: string = "RulesError";
  readonly problems: readonly [Problem, ...Problem[]];

  constructor(first: Problem, ...others: readonly Problem[]) {
    super(first.message);
    this.problems = [first, ...others];
  }
}

/** The rules outgrew one of the stated limits. */
export class LimitError extends RulesError {}

/** Something that a designer built breaks the game's building rules, or can't be read. */
export class FlawError extends RulesError {}

export function problem(message: string, at?: Span, hint?: string): Problem {
  return { severity: "error", message, ...(at && { at }), ...(hint && { hint }) };
}

export function fault(message: string, at?: Span, hint?: string): RulesError {
  return new RulesError(problem(message, at, hint));
}

/** Looks up something that a well-formed bundle always has. */
export function itemAt<T>(list: ArrayLike<T>, index: number): T {
  const item = list[index];
  if (item === undefined) throw damaged();
  return item;
}

export function damaged(): RulesError {
  return fault("These rules are damaged: one part of them doesn't fit another.");
}
