/** Lists, maps and selectors. */
import type * as Syntax from "../../../language/index";
import type { Argument, Expression, Selector, Span, Type } from "../../../runtime/bundle/code";
import { listedNames } from "../../messages/wording";
import { type Context, type Variable, withVariable } from "../names/context";
import type { TableSymbol } from "../names/symbols";
import { canBeOnTogether, isVisible } from "../names/visibility";
import { adviseOnMismatch, adviseOnNone, convert, subject } from "../types/convert";
import { describeType } from "../types/describe";
import { asNumbers, BOOL, INT, isSortable, isUnknown, itemHint, listOf, present, UNKNOWN } from "../types/types";
import { checkAlike } from "./alike";
import { unknown } from "./build";
import { checkAs, checkValue, type ExpressionOf } from "./check";
import { checkName } from "./names";
import { assuming } from "./narrowing";
import { isDamaged } from "./walk";

export function checkList(context: Context, syntax: ExpressionOf<"list">, hint: Type | undefined): Expression {
  const items = syntax.items.map((item) => ({ context, syntax: item }));
  const { values, type } = checkAlike(context, items, itemHint(hint), "The items of a list");
  const [only] = syntax.items;
  const wanted = hint && present(hint);
  const isListOfNumbers = wanted?.kind === "list" && wanted.item.kind === "int";
  if (isListOfNumbers && syntax.items.length === 1 && only?.kind === "binary" && only.operator === "..")
    return values[0] ?? unknown(syntax.at);
  return { kind: "list", items: values, type: listOf(type), at: syntax.at };
}

/** Any list, with the type of its items. `what` starts the sentence "… must be a list". */
export function checkAnyList(
  context: Context,
  syntax: Syntax.Expression,
  what: string,
  item?: Type,
): { list: Expression; item: Type } {
  const { program } = context;
  const list = checkValue(context, syntax, item && listOf(item));
  const { type } = list;
  if (type.kind === "list") return { list, item: type.item };
  if (!isDamaged(list)) {
    const text = program.quote(list.at);
    const hints: Partial<Record<Type["kind"], string>> = {
      int: `To count up to it, write \`1..${text}\`.`,
      dice: `Roll them first, as in \`roll(${text}).faces\`.`,
      roll: `Its numbers are \`${text}.faces\`, and its dice are \`${text}.dice\`.`,
      map: `Go through its rows, as in \`[${text}[row] for row in ${type.kind === "map" && program.tables[type.table]?.name}]\`.`,
      optional:
        present(type).kind === "list"
          ? adviseOnNone(program, list).hint
          : `To ask whether it is there, write \`${text} != none\`.`,
    };
    const message = `${what} must be a list, but ${subject(program, list)} is ${describeType(program, type)}.`;
    program.report.error(list.at, message, hints[type.kind] ?? `For a list of one, write \`[${text}]\`.`);
  }
  return { list: unknown(list.at), item: UNKNOWN };
}

/** `inside` sees the item, as its `where` narrows it. */
export function checkSelector(
  context: Context,
  syntax: Syntax.Selector,
  role: Variable["role"],
  hint?: Type,
): { selector: Selector; inside: Context } {
  const { list, item: type } = checkAnyList(context, syntax.list, "What follows `in`", hint);
  const item = context.program.newLocal(syntax.name.text, type);
  context.program.notes?.declare(syntax.name, item);
  const withItem = withVariable(context, item, role);
  const where = syntax.where && checkAs(withItem, syntax.where, BOOL, "What follows `where`");
  const inside = where ? assuming(withItem, where, true) : withItem;
  const sortedBy = syntax.sortedBy && sortable(inside, checkValue(inside, syntax.sortedBy), "What follows `sorted by`");
  return { selector: { item, list, where, sortedBy, descending: syntax.descending }, inside };
}

/** The value as something that can be put in order: rolls by their totals. */
export function sortable(context: Context, value: Expression, what: string): Expression {
  const { program } = context;
  const key = convert(program, value, asNumbers(value.type)) ?? value;
  if (isSortable(key.type) || isUnknown(key.type)) return key;
  const message = `${what} must have an order, as numbers, rows and text do, but ${subject(program, value)} is ${describeType(program, value.type)}.`;
  program.report.error(value.at, message, adviseOnMismatch(context, value, INT));
  return unknown(value.at);
}

export function checkSelect(context: Context, syntax: ExpressionOf<"select">, hint: Type | undefined): Expression {
  const wanted = itemHint(hint);
  const { selector, inside } = checkSelector(context, syntax.selector, "item", syntax.value ? undefined : wanted);
  const isNarrowed = inside.narrowed.has(selector.item.id);
  const value = syntax.value
    ? checkValue(inside, syntax.value, wanted)
    : isNarrowed
      ? checkName(inside, syntax.selector.name)
      : null;
  return { kind: "select", selector, value, type: listOf((value ?? selector.item).type), at: syntax.at };
}

export function checkMap(context: Context, syntax: ExpressionOf<"map">, hint: Type | undefined): Expression {
  const { program } = context;
  const { at } = syntax;
  const wanted = mapHint(hint);
  const keyItems = syntax.entries.flatMap(({ key }) => (key ? [{ context, syntax: key }] : []));
  const keys = checkAlike(context, keyItems, wanted && { kind: "row", table: wanted.table }, "The keys of a map");
  const valueItems = syntax.entries.map(({ value }) => ({ context, syntax: value }));
  const { values, type: item } = checkAlike(context, valueItems, wanted?.item, "The values of a map");
  if (keys.values.some(({ type }) => isUnknown(type)) || (hint && isUnknown(hint))) return unknown(at);

  const entries: Argument[] = [];
  const rows = new Set<number>();
  let rest: Expression | null = null;
  const unread = keys.values.values();
  for (const [position, value] of values.entries()) {
    const key = syntax.entries[position]?.key ? unread.next().value : null;
    if (key && key.kind !== "row") {
      program.report.error(
        key.at,
        "A key of a map must be the name of a row.",
        "Name a row of an enum or a table, or write `_` for all others.",
      );
      return unknown(at);
    }
    if (key ? rows.has(key.row) : rest) {
      program.report.error(
        (key ?? value).at,
        `This map names \`${key ? program.quote(key.at) : "_"}\` twice.`,
        "Take one of them out.",
      );
    } else if (key) entries.push({ index: key.row, value });
    else rest = value;
    if (key) rows.add(key.row);
  }
  const table = program.tables[keys.type.kind === "row" ? keys.type.table : (wanted?.table ?? -1)];
  if (!table) {
    program.report.error(
      at,
      "Nothing says whose rows this map is for.",
      "Write its type, as in `: [Range: Int]`, or name a row.",
    );
    return unknown(at);
  }
  if (!rest) needEveryRow(context, table, rows, at);
  return { kind: "map", table: table.index, entries, rest, type: { kind: "map", table: table.index, item }, at };
}

function mapHint(hint: Type | undefined): (Type & { kind: "map" }) | undefined {
  const type = hint && present(hint);
  return type?.kind === "list" ? mapHint(type.item) : type?.kind === "map" ? type : undefined;
}

function needEveryRow(context: Context, table: TableSymbol, given: ReadonlySet<number>, at: Span): void {
  const { report } = context.program;
  const missing = table.rows.entries.filter((row) => !given.has(row.index));
  const visible = missing.filter((row) => isVisible(row, context.view));
  if (visible.length > 0) {
    const message = `This map has no value for ${listedNames(visible.map(({ name }) => name))}.`;
    report.error(at, message, "Give every row a value, or end with `_: …` for all others.");
    return;
  }
  if (context.site.kind === "example") return;
  for (const row of missing.filter(({ group }) => canBeOnTogether(group, context.group))) {
    report.warn(row.at, `A map of \`${table.name}\` has no value for the new row \`${row.name}\`.`, {
      hint: context.view.game?.isShipped
        ? "Give what holds that map another value with `set` or `replace`, and end the new map with `_: …`."
        : "End that map with `_: …` for all other rows.",
      related: [{ at, label: "this map" }],
    });
  }
}
