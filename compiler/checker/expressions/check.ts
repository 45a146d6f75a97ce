/**
 * Checks an expression and translates it.
 *
 * A `hint` is the type at hand. It only decides between readings, such as rows of one name; it is `checkAs` that
 * insists on a type. After an error the result has the type `UNKNOWN`, about which nothing more is said.
 */
import type * as Syntax from "../../../language/index";
import type { Expression, Span, Type } from "../../../runtime/bundle/code";
import { isSheetPath } from "../../sources/paths";
import type { Context } from "../names/context";
import { fit, subject } from "../types/convert";
import { BOOL, INT, TEXT } from "../types/types";
import { checkAlike } from "./alike";
import { constant, operate, unknown } from "./build";
import { checkCall } from "./calls";
import { checkChain } from "./chains";
import { checkList, checkMap, checkSelect } from "./collections";
import { checkDiceLiteral } from "./dice";
import { checkMatchExpression } from "./match";
import { checkName } from "./names";
import { assuming } from "./narrowing";
import { checkBinary } from "./operators";
import { checkSpawn } from "./spawn";

export type ExpressionOf<Kind extends Syntax.Expression["kind"]> = Extract<Syntax.Expression, { kind: Kind }>;

/** The result may be a call that gives nothing. */
export function checkExpression(context: Context, syntax: Syntax.Expression, hint?: Type): Expression {
  const { at } = syntax;
  switch (syntax.kind) {
    case "number":
      warnOfThousands(context, at);
      return checkNumber(context, syntax.value, at);
    case "bool":
      return constant(syntax.value, at);
    case "none":
      return constant(null, at);
    case "text": {
      if (syntax.parts.every((part) => typeof part === "string")) return constant(syntax.parts.join(""), at);
      const parts = syntax.parts.map((part) => (typeof part === "string" ? part : checkValue(context, part)));
      return { kind: "text", parts, type: TEXT, at };
    }
    case "dice":
      return checkDiceLiteral(context, syntax);
    case "name":
      return checkName(context, syntax.name, hint);
    case "brackets":
      return { ...checkExpression(context, syntax.inner, hint), at };
    case "list":
      return checkList(context, syntax, hint);
    case "map":
      return checkMap(context, syntax, hint);
    case "select":
      return checkSelect(context, syntax, hint);
    case "unary":
      if (syntax.operator === "not")
        return operate("not", [checkAs(context, syntax.operand, BOOL, "What follows `not`")], BOOL, at);
      if (syntax.operand.kind === "number") return checkNumber(context, 0 - syntax.operand.value, at);
      return operate("negate", [checkAs(context, syntax.operand, INT, "What follows `-`")], INT, at);
    case "binary":
      return checkBinary(context, syntax, hint);
    case "if":
      return checkIf(context, syntax, hint);
    case "match":
      return checkMatchExpression(context, syntax, hint);
    case "member":
    case "index":
      return checkChain(context, syntax);
    case "call":
      return syntax.callee.kind === "name"
        ? checkCall(context, syntax.callee.name, syntax.arguments, at, hint)
        : checkChain(context, syntax);
    case "spawn":
      return checkSpawn(context, syntax);
    case "missing":
      return unknown(at);
  }
}

export function checkValue(context: Context, syntax: Syntax.Expression, hint?: Type): Expression {
  return needValue(context, checkExpression(context, syntax, hint));
}

/** `what` starts the sentence "… must be a number". */
export function checkAs(context: Context, syntax: Syntax.Expression, type: Type, what: string): Expression {
  return fit(context, checkValue(context, syntax, type), type, what);
}

function needValue({ program }: Context, value: Expression): Expression {
  if (value.type.kind !== "nothing") return value;
  const rule = value.kind === "call" ? program.rules[value.rule] : undefined;
  const hint =
    rule && rule.kind !== "turn"
      ? `To give a result, \`${rule.name}\` needs a type after its parameters, such as \`: Int\`, and a \`return\`.`
      : "Put it on a line of its own.";
  const what = subject(program, value);
  program.report.error(value.at, `A value is needed here, but ${what} gives none.`, hint);
  return unknown(value.at);
}

function checkNumber({ program }: Context, value: number, at: Span): Expression {
  if (value === (value | 0)) return constant(value, at);
  program.report.error(at, "This number is too large.", "Numbers run from -2147483648 to 2147483647.");
  return unknown(at);
}

/** `max(1,000)` is `max(1, 0)`. In a sheet, such a comma parts two cells. */
function warnOfThousands({ program }: Context, at: Span): void {
  if (at.end - at.start !== 3 || at.start < 2 || !/^\d,0\d\d$/.test(program.text({ ...at, start: at.start - 2 })))
    return;
  if (isSheetPath(program.sources[at.file]?.path ?? "")) return;
  const hint = "Leave out a thousands separator, or put a space after the comma.";
  program.report.warn(at, "This is read as a number of its own, since a comma stands before it.", hint);
}

function checkIf(context: Context, syntax: ExpressionOf<"if">, hint: Type | undefined): Expression {
  const test = checkAs(context, syntax.test, BOOL, "The test of an `if`");
  const branches = [
    { context: assuming(context, test, true), syntax: syntax.ifTrue },
    { context: assuming(context, test, false), syntax: syntax.ifFalse },
  ];
  const { values, type } = checkAlike(context, branches, hint, "Both branches of an `if`", checkExpression);
  const [ifTrue, ifFalse] = values;
  return ifTrue && ifFalse ? { kind: "if", test, ifTrue, ifFalse, type, at: syntax.at } : unknown(syntax.at);
}
