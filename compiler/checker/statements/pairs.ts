/** `for item, value in …`: each item with its share, its value in a map, or its place in a list. */
import type * as Syntax from "../../../language/index";
import type { Expression, Local, Selector, Statement, Type } from "../../../runtime/bundle/code";
import { substituted } from "../declarations/copies";
import { constant, operate, readLocal } from "../expressions/build";
import { checkAs, checkValue } from "../expressions/check";
import { sortable } from "../expressions/collections";
import { assuming } from "../expressions/narrowing";
import { type Context, withVariables } from "../names/context";
import { BOOL, INT, isUnknown, listOf, UNKNOWN } from "../types/types";

export interface Pairs {
  /** What is worked out once, before the loop. */
  readonly before: readonly Statement[];
  /** The selector goes through the places of a list, or the rows of a map. */
  readonly selector: Selector;
  /** What gives the two names their values, at the top of each round. */
  readonly opening: readonly Statement[];
  readonly inside: Context;
}

export function checkPairs(context: Context, first: Syntax.Name, syntax: Syntax.Selector): Pairs {
  const { program } = context;
  const { at } = syntax;
  const before: Statement[] = [];
  function keep(name: string, value: Expression): Expression {
    const local = program.newLocal(name, value.type);
    before.push({ kind: "let", local, value, at });
    return readLocal(local, value.at);
  }
  const itemOf = (of: Expression, index: Expression): Expression => {
    const type: Type = of.type.kind === "list" || of.type.kind === "map" ? of.type.item : UNKNOWN;
    return { kind: "index", of, index, type, at };
  };

  const given = checkValue(context, syntax.list);
  const { type } = given;
  if (type.kind !== "list" && type.kind !== "map" && !isUnknown(type))
    program.report.error(
      given.at,
      "Two names go through a `share`, a map or a list.",
      "Write `for unit, points in share(…)`.",
    );
  const row: Type | null = type.kind === "map" ? { kind: "row", table: type.table } : null;
  const item = program.newLocal(row ? first.text : "place", row ?? INT);
  const key = readLocal(item, at);
  const takers = given.kind === "choice" && given.form === "share" && given.options && keep("takers", given.options);
  const whole = keep(takers ? "shares" : "items", takers ? { ...given, options: takers } : given);
  const values = takers
    ? [itemOf(takers, key), itemOf(whole, key)]
    : row
      ? [key, itemOf(whole, key)]
      : [itemOf(whole, key), key];
  const list: Expression =
    row?.kind === "row"
      ? { kind: "rows", table: row.table, type: listOf(row), at }
      : operate("range", [constant(1, at), operate("count", [whole], INT, at)], listOf(INT), at);

  const named = values.map((value, place): { local: Local; value: Expression } => {
    const name = place === 0 ? first : syntax.name;
    const local = program.newLocal(name.text, value.type);
    program.notes?.declare(name, local);
    return { local, value };
  });
  const withBoth = withVariables(
    context,
    named.map(({ local }) => local),
    "item",
  );
  const where = syntax.where && checkAs(withBoth, syntax.where, BOOL, "What follows `where`");
  const inside = where ? assuming(withBoth, where, true) : withBoth;
  const sortedBy = syntax.sortedBy && sortable(inside, checkValue(inside, syntax.sortedBy), "What follows `sorted by`");
  const byKey = (test: Expression | null): Expression | null =>
    test && substituted(test, new Map(named.map(({ local, value }) => [local.id, value])));
  return {
    before,
    selector: { item, list, where: byKey(where), sortedBy: byKey(sortedBy), descending: syntax.descending },
    opening: named.map(({ local, value }) => ({ kind: "let", local, value, at })),
    inside,
  };
}
