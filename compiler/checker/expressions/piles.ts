/** A pile reads as a list. These find the pile behind such a list, and read no more of it than is needed. */
import type { Expression, Operation, Type } from "../../../runtime/bundle/code";
import { expressionParts } from "../../../runtime/bundle/walk";
import { BOOL, INT, listOf } from "../types/types";

/** The operations whose result doesn't depend on the order of their list. */
const UNORDERED: readonly Operation[] = ["has", "count", "exists", "any", "all", "sum", "min", "max", "random"];

function make(operation: Operation, operands: readonly Expression[], type: Type, { at }: Expression): Expression {
  return { kind: "operate", operation, operands, type, at };
}

function number(value: number, { at }: Expression): Expression {
  return { kind: "constant", value, type: INT, at };
}

/** The items of a state or a field that is declared as a pile. */
export function readDeclaredPile(declared: Expression): Expression {
  const { type } = declared;
  return type.kind === "list"
    ? readPile(make("pile", [declared], { kind: "pile", holds: type.item }, declared))
    : declared;
}

/** Any other value than a pile is given back as it is. */
export function readPile(pile: Expression): Expression {
  return pile.type.kind === "pile" ? make("pileItems", [pile], listOf(pile.type.holds), pile) : pile;
}

/** The pile whose items these are, if they are all of one. */
export function pileOf(items: Expression | undefined): Expression | undefined {
  return items?.kind === "operate" && items.operation === "pileItems" ? items.operands[0] : undefined;
}

/** The list in `list[place]`. */
export function upTo(list: Expression, place: Expression): Expression {
  const pile = pileOf(list);
  // The place is worked out twice.
  const isPlain = (place.kind === "constant" && Number(place.value) > 0) || place.kind === "setting";
  return pile && isPlain ? make("pileTop", [pile, place], list.type, list) : list;
}

/** A pile's size is public, and a shuffled pile is settled only as far as it is read. */
export function sparingPiles(whole: Extract<Expression, { kind: "operate" }>): Expression {
  const { operation, operands } = whole;
  const [list, ...rest] = operands;
  const pile = pileOf(list);
  if (!list || (!pile && list.kind !== "select")) return whole;
  if (pile && operation === "count") return make("pileSize", [pile], INT, whole);
  if (pile && operation === "exists")
    return make("greater", [make("pileSize", [pile], INT, list), number(0, whole)], BOOL, whole);
  if (operation === "first") return { ...whole, operands: [upTo(list, number(1, list))] };
  return UNORDERED.includes(operation) ? { ...whole, operands: [inAnyOrder(list), ...rest] } : whole;
}

function inAnyOrder(list: Expression): Expression {
  const pile = pileOf(list);
  if (pile) return make("pileContents", [pile], list.type, list);
  if (list.kind !== "select" || (list.value && mayAct(list.value))) return list;
  return { ...list, selector: { ...list.selector, list: inAnyOrder(list.selector.list) } };
}

function mayAct(value: Expression): boolean {
  return ["call", "usual", "choice", "spawn", "draw"].includes(value.kind) || expressionParts(value).some(mayAct);
}
