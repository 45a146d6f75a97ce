/** Checks the declarations of dice and tables. */

import type { Column, Die, Table } from "../../../runtime/bundle/bundle";
import type { Expression } from "../../../runtime/bundle/code";
import { LIMITS } from "../../../runtime/limits";
import { grouped } from "../../../runtime/values/words";
import { listedNames } from "../../messages/wording";
import { constant } from "../expressions/build";
import { checkAs } from "../expressions/check";
import { constantNumbers } from "../expressions/constants";
import { contextAt } from "../names/context";
import type { Program } from "../names/program";
import { type ColumnSymbol, type DieSymbol, named, type RowSymbol, type TableSymbol } from "../names/symbols";
import { isVisible, viewFrom } from "../names/visibility";
import { INT, isUnknown, listOf } from "../types/types";

export function translateDie(program: Program, die: DieSymbol): Die {
  const written = checkAs(contextAt(program, die), die.syntax.faces, listOf(INT), "The faces of a die");
  const faces = constantNumbers(written);
  const isSound =
    !isUnknown(written.type) && !(written.kind === "list" && written.items.some(({ type }) => isUnknown(type)));
  if (!faces && isSound) {
    const hint = `Write a list such as \`[0, 0, 1, 2]\`, or a range such as \`1..8\`, of at most ${grouped(LIMITS.dieSides)} faces.`;
    program.report.error(written.at, "The faces of a die must be plain numbers.", hint);
  } else if (faces?.length === 0) {
    program.report.error(written.at, "A die needs at least one face.", "List its faces, as in `[0, 0, 1, 2]`.");
  }
  die.faces = faces ?? [];
  return { ...named(die), faces: die.faces };
}

export function translateTable(program: Program, table: TableSymbol): Table {
  const rows = table.rows.entries;
  const columns = table.columns.entries.map((column): Column => {
    if (column.fallback) fallbackOf(program, column);
    return { ...named(column), type: column.type, cells: rows.map((row) => cellOf(program, row, column)) };
  });
  reportEmptyCells(program, table, columns);
  return { ...named(table), rows: rows.map(named), columns };
}

function fallbackOf(program: Program, column: ColumnSymbol): Expression | null {
  if (!column.fallback) return column.type.kind === "optional" ? constant(null, column.at) : null;
  return checkAs(contextAt(program, column), column.fallback, column.type, `The default of \`${column.name}\``);
}

function cellOf(program: Program, row: RowSymbol, column: ColumnSymbol): Expression | null {
  const cell = column.cells.get(row);
  if (!cell) return column.isImplied ? constant(row.name, row.at) : fallbackOf(program, column);
  return checkAs(contextAt(program, cell), cell.syntax, column.type, `The \`${column.name}\` of \`${row.name}\``);
}

/** An empty cell is the fault of whichever came later, its row or its column. */
function reportEmptyCells(program: Program, table: TableSymbol, columns: readonly Column[]): void {
  const gaps = new Map<RowSymbol | ColumnSymbol, string[]>();
  function note(culprit: RowSymbol | ColumnSymbol, { name }: RowSymbol | ColumnSymbol): void {
    const others = gaps.get(culprit);
    if (others) others.push(name);
    else gaps.set(culprit, [name]);
  }
  for (const column of table.columns.entries) {
    for (const row of table.rows.entries) {
      if (columns[column.index]?.cells[row.index] || isUnknown(column.type) || program.isDoubtful(row.name)) continue;
      if (isVisible(column, viewFrom(row))) note(row, column);
      else if (isVisible(row, viewFrom(column))) note(column, row);
    }
  }
  for (const [{ kind, name, at }, others] of gaps) {
    const hint = "Fill in every cell, or give the column a default in its header, as in `cost: Int = 0`.";
    program.report.error(at, `The ${kind} \`${name}\` has no value for ${listedNames(others)}.`, hint);
  }
}
