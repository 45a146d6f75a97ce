import type { Expression, Operation, Type } from "../../../runtime/bundle/code";
import { capitalised } from "../../messages/wording";
import type { Context } from "../names/context";
import { adviseOnMismatch, adviseOnNone, convert, fit, subject } from "../types/convert";
import { describeType } from "../types/describe";
import { asNumbers, BOOL, INT, innermost, isNumber, isUnknown, join, listOf, optional, present } from "../types/types";
import { checkTogether } from "./alike";
import { addOrSubtract } from "./arithmetic";
import { operate, unknown, unnarrowed } from "./build";
import { checkAs, checkValue, type ExpressionOf } from "./check";
import { checkTimes } from "./dice";
import { assuming } from "./narrowing";

type Binary = ExpressionOf<"binary">;

const ON_NUMBERS = { "*": "multiply", "/": "divide", "%": "remainder", "..": "range" } as const;
const ORDERINGS = { "<": "less", "<=": "atMost", ">": "greater", ">=": "atLeast" } as const;

export function checkBinary(context: Context, syntax: Binary, hint: Type | undefined): Expression {
  const { operator, at } = syntax;
  const side = `Each side of \`${operator}\``;
  switch (operator) {
    case "and":
    case "or": {
      const left = checkAs(context, syntax.left, BOOL, side);
      const right = checkAs(assuming(context, left, operator === "and"), syntax.right, BOOL, side);
      return { kind: operator, left, right, type: BOOL, at };
    }
    case "==":
    case "!=":
      return checkEquality(context, syntax, operator === "==" ? "equal" : "unequal");
    case "<":
    case "<=":
    case ">":
    case ">=":
      return checkOrdering(context, syntax, ORDERINGS[operator]);
    case "has":
      return checkHas(context, syntax);
    case "??":
      return checkOrElse(context, syntax, hint);
    case "of":
      return checkTimes(context, syntax);
    case "+":
    case "-":
      return addOrSubtract(context, operator, ...checkSides(context, syntax, hint), at);
    case "*":
    case "/":
    case "%":
    case "..":
      return checkOnNumbers(context, syntax, ON_NUMBERS[operator]);
  }
}

function checkSides(context: Context, { left, right }: Binary, hint?: Type): [Expression, Expression] {
  const items = [left, right].map((syntax) => ({ context, syntax }));
  const [first = unknown(left.at), second = unknown(right.at)] = checkTogether(items, hint);
  return [first, second];
}

function checkOnNumbers(context: Context, syntax: Binary, operation: Operation): Expression {
  const { program } = context;
  const sides = checkSides(context, syntax);
  const [left, right] = sides;
  const dice = sides.find(({ type }) => type.kind === "dice");
  if (dice && operation === "multiply") {
    const [pool, times] = [dice, dice === left ? right : left].map(({ at }) => program.quote(at));
    const hint = `Write \`${times} * roll(${pool})\` to multiply the total, or \`${times} of ${pool}\` for more dice.`;
    program.report.error(syntax.at, "Dice can't be multiplied before they are rolled.", hint);
    return unknown(syntax.at);
  }
  const operands = fitBoth(context, sides, INT, `Each side of \`${syntax.operator}\``);
  return operate(operation, operands, operation === "range" ? listOf(INT) : INT, syntax.at);
}

/** Two sides that are wrong in the same way are one slip. */
export function fitBoth(
  context: Context,
  [left, right]: readonly [Expression, Expression],
  type: Type,
  what: string,
): Expression[] {
  const first = fit(context, left, type, what);
  const isSameSlip = isUnknown(first.type) && left.type.kind === right.type.kind;
  return [first, isSameSlip ? unknown(right.at) : fit(context, right, type, what)];
}

/** Rolls are compared by their totals; the dice of a roll, as themselves. */
function comparedAs(a: Type, b: Type): Type | null {
  const type = join(a, b);
  const bothThere = innermost(a).kind !== "never" && innermost(b).kind !== "never";
  return type && bothThere && innermost(type).kind === "roll" ? asNumbers(type) : type;
}

function cannotCompare(context: Context, syntax: Binary, left: Expression, right: Expression): Expression {
  const { program } = context;
  if (isUnknown(left.type) || isUnknown(right.type)) return unknown(syntax.at);
  const [a, b] = [left, right].map((side) => `${subject(program, side)} is ${describeType(program, side.type)}`);
  const advice =
    right.type.kind === "dice"
      ? adviseOnMismatch(context, right, left.type)
      : adviseOnMismatch(context, left, right.type);
  const isList = left.type.kind === "list" && join(left.type.item, right.type);
  program.report.error(
    syntax.at,
    `These can't be compared: ${a}, and ${b}.`,
    isList ? "To look for it in the list, write `has`." : advice,
  );
  return unknown(syntax.at);
}

function checkEquality(context: Context, syntax: Binary, operation: Operation): Expression {
  const [first, second] = checkSides(context, syntax);
  const left = second.type.kind === "optional" ? unnarrowed(first) : first;
  const right = first.type.kind === "optional" ? unnarrowed(second) : second;
  const type = comparedAs(left.type, right.type);
  const [a, b] = [left, right].map((side) => type && convert(context.program, side, type));
  return a && b ? operate(operation, [a, b], BOOL, syntax.at) : cannotCompare(context, syntax, left, right);
}

function checkOrdering(context: Context, syntax: Binary, operation: Operation): Expression {
  const { program } = context;
  const sides = checkSides(context, syntax);
  const [left, right] = sides;
  if (sides.some(({ type }) => isNumber(present(type)) || type.kind === "dice")) {
    return operate(operation, fitBoth(context, sides, INT, `Each side of \`${syntax.operator}\``), BOOL, syntax.at);
  }
  const joined = join(left.type, right.type);
  if (!joined) return cannotCompare(context, syntax, left, right);
  const type = asNumbers(joined);
  const maybe = sides.find((side) => side.type.kind === "optional");
  if (maybe) {
    program.report.error(
      maybe.at,
      `\`${syntax.operator}\` can't compare a value that may be \`none\`.`,
      adviseOnNone(program, maybe),
    );
  } else if (!isOrdered(type)) {
    const message = `\`${syntax.operator}\` compares numbers, rows and text, but this is ${describeType(program, type)}.`;
    program.report.error(syntax.at, message, "Compare one of its numbers, or use `==`.");
  }
  const operands = sides.map((side) => convert(program, side, type) ?? side);
  return operate(operation, operands, BOOL, syntax.at);
}

function isOrdered(type: Type): boolean {
  return type.kind === "list" ? isOrdered(type.item) : ["int", "row", "text", "never"].includes(type.kind);
}

function checkHas(context: Context, syntax: Binary): Expression {
  const { program } = context;
  const [list, item] = checkSides(context, syntax);
  if (isUnknown(list.type) || isUnknown(item.type)) return unknown(syntax.at);
  if (list.type.kind !== "list") {
    const message = `\`has\` looks in a list, but ${subject(program, list)} is ${describeType(program, list.type)}.`;
    const advice =
      list.type.kind === "optional"
        ? adviseOnNone(program, list)
        : item.type.kind === "list"
          ? "The list comes first."
          : "";
    program.report.error(list.at, message, list.type.kind === "roll" ? "Look among its `.faces`." : advice);
    return unknown(syntax.at);
  }
  const type = comparedAs(list.type.item, item.type) ?? list.type.item;
  const operands = [
    convert(program, list, listOf(type)) ?? list,
    fit(context, item, type, "What `has` looks for in this list"),
  ];
  return operate("has", operands, BOOL, syntax.at);
}

function checkOrElse(context: Context, syntax: Binary, hint: Type | undefined): Expression {
  const { program } = context;
  const { at } = syntax;
  const left = unnarrowed(checkValue(context, syntax.left, hint));
  const inner = present(left.type);
  const isOpen = innermost(inner).kind === "never" && !isUnknown(inner);
  const right = checkValue(context, syntax.right, isOpen ? hint : inner);
  if (isUnknown(left.type)) return unknown(at);
  warnOfLooseRight(context, syntax);
  if (left.type.kind !== "optional") {
    program.report.warn(
      left.at,
      `${capitalised(subject(program, left))} is never \`none\`, so what follows \`??\` is never used.`,
      "Leave out the `??`.",
    );
    return left;
  }
  const type = join(inner, right.type) ?? inner;
  return {
    kind: "orElse",
    left: convert(program, left, optional(type)) ?? left,
    right: fit(context, right, type, "What follows this `??`"),
    type,
    at,
  };
}

function warnOfLooseRight({ program }: Context, { left, right, at }: Binary): void {
  if (right.kind !== "binary" || !["+", "-", "*", "/", "%"].includes(right.operator)) return;
  let first = right;
  while (first.left.kind === "binary" && ["+", "-", "*", "/", "%"].includes(first.left.operator)) first = first.left;
  const head = { ...at, end: first.left.at.end };
  const tail = { ...at, start: head.end };
  const [value, fallback] = [program.quote(left.at), program.quote(right.at)];
  program.report.warn(at, `All of \`${fallback}\` is used only when \`${value}\` is \`none\`.`, {
    hint: `Add brackets to say which you mean: \`(${program.quote(head)})${program.quote(tail)}\` or \`${value} ?? (${fallback})\`.`,
    fix: { at, text: `(${program.text(head)})${program.text(tail)}` },
  });
}
