/** `+` and `-`, on numbers, dice, text and lists. `+=` and `-=` come here too. */
import type { Expression, Span } from "../../../runtime/bundle/code";
import type { Context } from "../names/context";
import { convert, fit } from "../types/convert";
import { DICE, INT, isNumber, isUnknown, join, listOf, optional, TEXT } from "../types/types";
import { operate, unknown } from "./build";
import { joinPools } from "./dice";
import { fitBoth } from "./operators";

export function addOrSubtract(
  context: Context,
  operator: "+" | "-",
  left: Expression,
  right: Expression,
  at: Span,
): Expression {
  const { program } = context;
  if (isUnknown(left.type) || isUnknown(right.type)) return unknown(at);
  if (left.type.kind === "list") {
    if (operator === "-") {
      const { item } = left.type;
      const sought =
        item.kind === "never"
          ? right
          : fit(
              context,
              right,
              item.kind === "piece" || item.kind === "row" ? optional(item) : item,
              "What is taken out of this list",
            );
      return operate("without", [left, sought], left.type, at);
    }
    const joined = join(left.type, right.type);
    const type = joined?.kind === "list" ? joined : left.type.item.kind === "never" ? listOf(right.type) : left.type;
    return operate(
      "concat",
      [convert(program, left, type) ?? left, fit(context, right, type, "What is joined to this list")],
      type,
      at,
    );
  }
  if (left.type.kind === "dice") return changePool(context, operator, left, right, at);
  if (right.type.kind === "dice" && isNumber(left.type) && operator === "+")
    return numberPlusDice(context, left, right, at);
  if (operator === "+" && (left.type.kind === "text" || right.type.kind === "text") && !isNumber(left.type)) {
    return operate("joinText", fitBoth(context, [left, right], TEXT, "What is joined to text"), TEXT, at);
  }
  const operands = fitBoth(context, [left, right], INT, `Each side of \`${operator}\``);
  if (operands.some(({ type }) => isUnknown(type))) return unknown(at);
  return operate(operator === "+" ? "add" : "subtract", operands, INT, at);
}

function changePool(context: Context, operator: "+" | "-", left: Expression, right: Expression, at: Span): Expression {
  const { program } = context;
  if (right.type.kind !== "dice") {
    const amount = fit(context, right, INT, "A modifier to dice");
    return operate("modify", [left, operator === "+" ? amount : operate("negate", [amount], INT, right.at)], DICE, at);
  }
  if (operator === "+") return joinPools(context, left, right, at);
  const hint = `Roll each side first: \`roll(${program.quote(left.at)}) - roll(${program.quote(right.at)})\`.`;
  program.report.error(at, "Dice can't be taken away from dice.", hint);
  return unknown(at);
}

function numberPlusDice({ program }: Context, left: Expression, right: Expression, at: Span): Expression {
  const [number, dice] = [program.quote(left.at), program.quote(right.at)];
  const [count, die] = right.kind === "operate" && right.operation === "times" ? right.operands : [];
  const message = "Dice can't be added to a number.";
  if (count && die && right.at.start === count.at.start) {
    const head = { ...at, end: count.at.end };
    program.report.error(at, message, {
      hint: `For that many dice, write \`(${program.quote(head)}) of ${program.quote(die.at)}\`. For a modifier, write \`${dice} + ${number}\`.`,
      fix: { at, text: `(${program.text(head)}) of ${program.text(die.at)}` },
    });
  } else {
    program.report.error(
      at,
      message,
      `Put the modifier last, \`${dice} + ${number}\`, or roll first: \`${number} + roll(${dice})\`.`,
    );
  }
  return unknown(at);
}
