/** Makes a value fit the type that is wanted, or says why it can't. */

import type { Expression, Type } from "../../../runtime/bundle/code";
import type { Advice } from "../../messages/report";
import { looseKey } from "../../sources/sheets/labels";
import { operandOf, operate, readLocal, unknown } from "../expressions/build";
import { pileOf } from "../expressions/piles";
import type { Context } from "../names/context";
import type { Program } from "../names/program";
import { describeType, typeName } from "./describe";
import type { Widen } from "./inference";
import { BOARD, fits, INT, isNumber, isUnknown, listOf, optional, present } from "./types";

export function convert(program: Program, value: Expression, to: Type): Expression | null {
  const { type: from, at } = value;
  if (fits(from, to)) return value;
  if (to.kind === "pile") {
    const pile = pileOf(value);
    return pile && fits(pile.type, to) ? pile : null;
  }
  if (value.kind === "cells" && to.kind === "piece" && fits(BOARD, to)) return { ...value, kind: "board", type: BOARD };
  if (to.kind === "int") {
    if (from.kind === "roll") return operate("total", [value], INT, at);
    return from.kind === "rolledDie" ? operate("dieValue", [value], INT, at) : null;
  }
  if (to.kind === "optional") {
    if (from.kind !== "optional") return convert(program, value, to.inner);
    const local = program.newLocal("value", from.inner);
    const rest = convert(program, readLocal(local, at), to.inner);
    return rest && { kind: "chain", subject: value, local, rest, type: optional(rest.type), at };
  }
  if (to.kind === "list" && from.kind === "list") {
    if (value.kind === "list") {
      const items = value.items.map((item) => convert(program, item, to.item));
      return items.every((item) => item !== null) ? { ...value, items, type: to } : null;
    }
    const item = program.newLocal("item", from.item);
    const converted = convert(program, readLocal(item, at), to.item);
    const selector = { item, list: value, where: null, sortedBy: null, descending: false };
    return converted && { kind: "select", selector, value: converted, type: listOf(to.item), at };
  }
  if (to.kind === "map") {
    if (value.kind === "map" && value.table === to.table) return convertMap(program, value, to);
    const rest = convert(program, value, to.item);
    return rest && { kind: "map", table: to.table, entries: [], rest, type: to, at };
  }
  return null;
}

function convertMap(
  program: Program,
  map: Expression & { kind: "map" },
  to: Type & { kind: "map" },
): Expression | null {
  const entries = map.entries.flatMap(({ index, value }) => {
    const converted = convert(program, value, to.item);
    return converted ? [{ index, value: converted }] : [];
  });
  const rest = map.rest && convert(program, map.rest, to.item);
  return entries.length < map.entries.length || (map.rest && !rest) ? null : { ...map, entries, rest, type: to };
}

/** `what` starts the sentence "… must be a number". */
export function fit(context: Context, value: Expression, to: Type, what: string, widen?: Widen): Expression {
  const { program } = context;
  const converted = convert(program, value, to);
  if (converted) return converted;
  if (isUnknown(value.type) || isUnknown(to) || widen?.(value.type)) return unknown(value.at);
  const found =
    value.type.kind === "optional" &&
    value.type.inner.kind !== "never" &&
    convert(program, { ...value, type: value.type.inner }, to)
      ? "may be `none`"
      : `is ${describeType(program, (pileOf(value) ?? value).type)}`;
  const message = `${what} must be ${describeType(program, to)}, but ${subject(program, value)} ${found}.`;
  program.report.error(value.at, message, adviseOnMismatch(context, value, to));
  return unknown(value.at);
}

/** The code in backticks, or "this" where it is long. */
export function subject(program: Program, value: Pick<Expression, "at">): string {
  const text = program.quote(value.at, "");
  return text === "" || text === "none" ? "this" : `\`${text}\``;
}

export function adviseOnMismatch(context: Context, value: Expression, to: Type): Advice {
  const { program } = context;
  const { type: from, at } = value;
  const text = program.quote(at);
  const wanted = present(to);
  const rewrite = (hint: string, before: string, after: string): Advice => ({
    hint: `${hint}: \`${before}${text}${after}\`.`,
    fix: { at, text: before + program.text(at) + after },
  });

  if (from.kind === "dice" && isNumber(wanted)) return rewrite("Roll the dice first", "roll(", ")");
  if (from.kind === "optional" && from.inner.kind === "never") {
    return { hint: `Only a type with a question mark, such as \`${typeName(program, to)}?\`, can be \`none\`.` };
  }
  if (from.kind === "optional" && to.kind !== "optional") {
    if (to.kind === "bool" && from.inner.kind !== "bool")
      return { hint: `Ask whether it is there: \`${text} != none\`.` };
    return adviseOnNone(program, value);
  }
  if (wanted.kind === "bool" && isNumber(from)) return { hint: `Compare it with something, as in \`${text} > 0\`.` };
  if (wanted.kind === "bool" && from.kind === "list") {
    return rewrite("To ask about a list, write", from.item.kind === "bool" ? "any(" : "exists(", ")");
  }
  if (wanted.kind === "int" && from.kind === "bool") return { hint: `Write \`if ${text} then 1 else 0\`.` };
  if (wanted.kind === "int" && from.kind === "list")
    return { hint: "Use `count(…)` or `sum(…)`, or take one item with `[1]`." };
  if (wanted.kind === "roll" && from.kind === "int") {
    return {
      hint: "A `Roll` remembers its dice, and a plain number has none. Declare the type as `Int` if the total is enough.",
    };
  }
  if (wanted.kind === "dice" && from.kind === "roll")
    return { hint: "These dice are already rolled. Leave out `roll`." };
  if (wanted.kind === "dice" && from.kind === "int")
    return { hint: `For that many dice, write \`${text} of d6\`. For always that amount, write \`0d6 + ${text}\`.` };
  const row = wanted.kind === "row" && value.kind === "constant" && rowCalled(context, wanted.table, value.value);
  if (row) return { hint: `A row's name has no quotes or spaces: \`${row}\`.`, fix: { at, text: row } };
  if (wanted.kind === "text") return { hint: `Put it in quotes: \`"{${text}}"\`.` };
  if (wanted.kind === "list" && fits(from, wanted.item)) return rewrite("For a list of one, write", "[", "]");
  if (from.kind === "list" && fits(from.item, wanted))
    return { hint: "Take one of them with `first`, `choose` or `random`." };
  return {};
}

function rowCalled({ program, view }: Context, table: number, label: unknown): string | undefined {
  if (typeof label !== "string") return undefined;
  return program.tables[table]?.rows.names(view).find((name) => looseKey(name) === looseKey(label));
}

export function adviseOnNone(program: Program, value: Expression): Advice {
  const text = program.quote(value.at);
  if (operandOf((value.kind === "state" && program.states[value.state]?.value) || value, "first"))
    return {
      hint: `If the list is never empty, write \`best\` in place of \`first\`. Or say what to use instead, with \`??\`.`,
    };
  const otherwise = isNumber(present(value.type)) ? "0" : 'fail("why")';
  const test =
    value.kind === "local" ? `Test \`${text} != none\` first` : "Name it with `let` and test that against `none`";
  return { hint: `${test}, or say what to use instead: \`(${text} ?? ${otherwise})\`.` };
}
