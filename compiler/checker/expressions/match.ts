/** The subject and patterns of a `match`, shared by the expression and the statement. */
import type * as Syntax from "../../../language/index";
import type { Expression, Pattern, Span, Type } from "../../../runtime/bundle/code";
import type { Context } from "../names/context";
import { convert, fit } from "../types/convert";
import { asNumbers, INT, isUnknown, optional, present, UNKNOWN } from "../types/types";
import { checkAlike, openReadings } from "./alike";
import { unknown, unnarrowed } from "./build";
import { checkAs, checkExpression, checkValue, type ExpressionOf } from "./check";
import { checkCoverage } from "./coverage";
import { knowing, rootOf } from "./narrowing";

interface CheckedArm<Body> {
  readonly patterns: readonly Pattern[] | null;
  readonly body: Body;
  readonly context: Context;
  readonly at: Span;
}

export function checkPatterns<Body>(
  context: Context,
  syntax: { readonly subject: Syntax.Expression; readonly arms: readonly Syntax.Arm<Body>[]; readonly at: Span },
): { subject: Expression; arms: CheckedArm<Body>[] } {
  const subject = checkSubject(
    context,
    syntax.subject,
    syntax.arms.flatMap((arm) => arm.patterns ?? []),
  );
  const whenPresent = knowing(context, rootOf(subject));
  let noneIsPast = false;
  const arms = syntax.arms.map(({ patterns: written, body, at }) => {
    const patterns = written?.map((pattern) => checkPattern(context, pattern, subject.type)) ?? null;
    const values = patterns?.flatMap((pattern) => (pattern.kind === "value" ? [pattern.value] : []));
    const isPresent = noneIsPast || values?.every(({ type }) => type.kind !== "optional");
    noneIsPast ||= values?.some((value) => value.kind === "constant" && value.value === null) ?? false;
    return { patterns, body, context: isPresent ? whenPresent : context, at };
  });
  checkCoverage(context, subject, arms, syntax.at);
  return { subject, arms };
}

function checkSubject(context: Context, syntax: Syntax.Expression, patterns: readonly Syntax.Expression[]): Expression {
  const clear = openReadings(context, syntax) && patterns.find((pattern) => !openReadings(context, pattern));
  const checked = checkValue(context, syntax, clear ? checkValue(context, clear).type : undefined);
  const value = patterns.some(({ kind }) => kind === "none") ? unnarrowed(checked) : checked;
  const isDiceByNumber =
    value.type.kind === "dice" && patterns.some(({ kind }) => kind === "number" || kind === "binary");
  if (isDiceByNumber) return fit(context, value, INT, "What this `match` looks at");
  return convert(context.program, value, asNumbers(value.type)) ?? value;
}

function checkPattern(context: Context, syntax: Syntax.Expression, subject: Type): Pattern {
  if (syntax.kind !== "binary" || syntax.operator !== "..") {
    const value = checkValue(context, syntax, subject);
    const wanted = value.type.kind === "optional" && value.kind !== "constant" ? optional(subject) : subject;
    return { kind: "value", value: fit(context, value, wanted, "Each arm of this `match`") };
  }
  const type = present(subject);
  if (type.kind !== "int" && type.kind !== "row" && !isUnknown(type)) {
    context.program.report.error(syntax.at, "A range only matches numbers and rows.", "List the values with commas.");
    return { kind: "value", value: unknown(syntax.at) };
  }
  const end = (side: Syntax.Expression): Expression =>
    checkAs(context, side, isUnknown(type) ? UNKNOWN : type, "Each end of this range");
  return { kind: "between", low: end(syntax.left), high: end(syntax.right) };
}

export function checkMatchExpression(
  context: Context,
  syntax: ExpressionOf<"match">,
  hint: Type | undefined,
): Expression {
  const { subject, arms } = checkPatterns(context, syntax);
  const items = arms.map((arm) => ({ context: arm.context, syntax: arm.body }));
  const { values, type } = checkAlike(context, items, hint, "The arms of a `match`", checkExpression);
  if (arms.length === 0) return unknown(syntax.at);
  const checked = values.map((body, index) => ({ patterns: arms[index]?.patterns ?? null, body }));
  return { kind: "match", subject, arms: checked, type, at: syntax.at };
}
