/** Pairs a call's arguments with its parameters, by position or by label. */
import type * as Syntax from "../../../language/index";
import type { Span } from "../../../runtime/bundle/code";
import { counted, didYouMean, listedNames } from "../../messages/wording";
import type { Context } from "../names/context";
import { UNKNOWN } from "../types/types";
import { checkExpression } from "./check";

export interface Signature {
  readonly name: string;
  readonly parameters: readonly { readonly name: string; readonly optional?: boolean }[];
  readonly declaredAt?: Span;
  readonly hint?: string;
}

interface Paired {
  readonly index: number;
  readonly syntax: Syntax.Expression;
}

/**
 * Pairs arguments with parameters, in written order. After an error it gives null, and the arguments have been checked
 * by themselves.
 */
export function pairArguments(
  context: Context,
  signature: Signature,
  written: readonly Syntax.Argument[],
  at: Span,
): Paired[] | null {
  const paired = pair(context, signature, written, at);
  if (!paired) checkStrayArguments(context, written);
  return paired;
}

/** Finds the errors inside the arguments of a call that is itself wrong. */
export function checkStrayArguments(context: Context, written: readonly Syntax.Argument[]): void {
  for (const { value } of written) checkExpression(context, value, UNKNOWN);
}

function pair(context: Context, signature: Signature, written: readonly Syntax.Argument[], at: Span): Paired[] | null {
  const { report } = context.program;
  const { name, parameters, declaredAt } = signature;
  const names = parameters.map((parameter) => parameter.name);
  const hint = signature.hint ?? `It is written \`${name}(${names.join(", ")})\`.`;
  const advice = { hint, ...(declaredAt && { related: [{ at: declaredAt, label: "it is declared here" }] }) };
  const isDamaged = written.some(({ value }) => value.kind === "missing");
  const paired: Paired[] = [];
  const taken = new Set<number>();
  let next = 0;

  for (const { label, value } of written) {
    while (taken.has(next)) next += 1;
    const index = label ? names.indexOf(label.text) : next;
    if (label && index < 0) {
      report.error(label.at, `\`${name}\` has no parameter called \`${label.text}\`.`, didYouMean(label, names, hint));
      return null;
    }
    if (label && taken.has(index)) {
      report.error(label.at, `\`${label.text}\` is given twice.`, advice);
      return null;
    }
    if (index >= names.length) {
      const message = `\`${name}\` takes ${counted(names.length, "argument")}, but is given ${written.length}.`;
      if (!isDamaged) report.error(value.at, message, advice);
      return null;
    }
    paired.push({ index, syntax: value });
    taken.add(index);
  }
  const missing = parameters.filter((parameter, index) => !parameter.optional && !taken.has(index));
  if (missing.length === 0) return paired;
  if (!isDamaged)
    report.error(at, `\`${name}\` still needs its ${listedNames(missing.map((parameter) => parameter.name))}.`, advice);
  return null;
}
