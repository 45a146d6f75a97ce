/** What is done with piles. */
import type * as Syntax from "../../../language/index";
import type { Expression, Span, Type } from "../../../runtime/bundle/code";
import { LIMITS } from "../../../runtime/limits";
import { capitalised } from "../../messages/wording";
import { constant, listOfOne, operandOf, operate, unknown } from "../expressions/build";
import { pileOf } from "../expressions/piles";
import type { Context } from "../names/context";
import { fit, subject } from "../types/convert";
import { describeType } from "../types/describe";
import { fits, INT, isUnknown, listOf, NOTHING, PLAYER, TEXT, UNKNOWN } from "../types/types";
import type { LibraryCall } from "./call";
import type { Library } from "./entry";

function pileAt(call: LibraryCall, index: number): Expression {
  const { program } = call.context;
  const value = call.value(index);
  const pile = pileOf(value);
  if (pile || isUnknown(value.type)) return pile ?? unknown(value.at);
  const hint =
    value.kind === "local"
      ? "A variable holds a copy of a pile's items. A rule takes the pile itself as `pile of Card`."
      : value.type.kind === "list"
        ? "Declare it as one: `pile deck: Card`."
        : "A pile is declared like this: `pile deck: Card`.";
  const found = `${subject(program, value)} is ${describeType(program, value.type)}`;
  program.report.error(value.at, `${call.what(index)} must be a pile, but ${found}.`, hint);
  return unknown(value.at);
}

function holds({ type }: Expression): Type {
  return type.kind === "pile" ? type.holds : UNKNOWN;
}

function countAt(call: LibraryCall, index: number): Expression {
  return call.written[index] ? call.as(index, INT) : constant(1, call.at);
}

/** Gives null if the items of one pile fit in the other. */
function misfit(call: LibraryCall, from: Expression, to: Expression): Expression | null {
  const { program } = call.context;
  if (fits(holds(from), holds(to))) return null;
  const [source, target] = [from, to].map((pile) => `${subject(program, pile)} is ${describeType(program, pile.type)}`);
  return call.refuse(
    `${capitalised(`${source}`)}, but ${target}.`,
    "Items move between piles that hold the same type.",
  );
}

/** The pile, and how many from its top, that `show` is given. */
function shownPart(value: Expression): readonly Expression[] | null {
  const whole = pileOf(value);
  if (whole) return [whole, constant(LIMITS.pileSize, value.at)];
  const isFirst = value.kind === "index" && value.index.kind === "constant" && value.index.value === 1;
  const part = isFirst ? value.of : (operandOf(value, "first") ?? value);
  return part.kind === "operate" &&
    part.operation === "pileTop" &&
    (part === value || (part.operands[1]?.kind === "constant" && part.operands[1].value === 1))
    ? part.operands
    : null;
}

export const PILES: Library = {
  shuffle: { parameters: ["pile"], check: (call) => call.gives("shuffle", [pileAt(call, 0)], NOTHING) },
  deal: {
    parameters: ["from", "to", "n?"],
    usage: "It is written `deal(deck, player.hand)`, or `deal(deck, player.hand, 5)`.",
    check(call) {
      const [from, to] = [pileAt(call, 0), pileAt(call, 1)];
      return misfit(call, from, to) ?? call.gives("deal", [from, to, countAt(call, 2)], NOTHING);
    },
  },
  put: {
    parameters: ["item", "from?", "on?", "under?"],
    usage: "It is written `put(card, from: me.hand, on: discards)`, or with `under:` in place of `on:`.",
    check(call) {
      const [, from, on, under] = call.written.map((given, index) => (given && index > 0 ? pileAt(call, index) : null));
      const to = on ?? under;
      if (!to || (on && under)) {
        call.value(0, UNKNOWN);
        return call.refuse("`put` needs either `on:` or `under:`.", "Write `put(card, from: me.hand, on: discards)`.");
      }
      const item = call.as(0, holds(to));
      return (
        (from && !fits(holds(to), holds(from)) && misfit(call, from, to)) ||
        call.gives(on ? "putOn" : "putUnder", from ? [to, item, from] : [to, item], NOTHING)
      );
    },
  },
  top: {
    parameters: ["pile", "n?"],
    usage: "It is written `top(deck, 3)`, and gives a list.",
    check(call) {
      const pile = pileAt(call, 0);
      return call.gives("pileTop", [pile, countAt(call, 1)], listOf(holds(pile)));
    },
  },
  show: {
    parameters: ["what", "to?"],
    check(call) {
      const value = call.value(0);
      const player = call.written[1] ? [call.as(1, PLAYER)] : [];
      const part = shownPart(value);
      return call.gives(part ? "showPile" : "show", [...(part ?? [value]), ...player], NOTHING);
    },
  },
  arrange: {
    parameters: ["player", "prompt", "pile", "n"],
    check(call) {
      const [player, prompt] = [call.as(0, PLAYER), call.as(1, TEXT)];
      return call.gives("arrange", [pileAt(call, 2), call.as(3, INT), player, prompt], NOTHING);
    },
  },
};

/** `=`, `+=` and `-=` do to a pile what they do to a list. */
export function assignToPile(
  context: Context,
  pile: Expression,
  operator: Extract<Syntax.Statement, { kind: "assign" }>["operator"],
  given: Expression,
  at: Span,
): Expression {
  const what = `What is ${operator === "-=" ? "taken from" : "put in"} ${subject(context.program, pile)}`;
  if (operator === "-=") return operate("pileTake", [pile, fit(context, given, holds(pile), what)], NOTHING, at);
  const items =
    operator === "=" || given.type.kind === "list"
      ? fit(context, given, listOf(holds(pile)), what)
      : listOfOne(fit(context, given, holds(pile), what));
  return operate(operator === "=" ? "pileSet" : "pileAdd", [pile, items], NOTHING, at);
}
