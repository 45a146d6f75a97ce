/** Declares the rows and columns of an enum, a table or an extension, and files each cell under both. */

import type { Expression, Name } from "../../../language/index";
import { itemAt } from "../../../runtime/problem";
import { spaced } from "../../../runtime/values/words";
import { didYouMean } from "../../messages/wording";
import { CellReader } from "../../sources/sheets/cells";
import { rowNameOf } from "../../sources/sheets/labels";
import { resolveType } from "../types/resolve";
import { isUnknown, sameType, TEXT, UNKNOWN } from "../types/types";
import { contextAt } from "./context";
import { isUserOf } from "./games";
import type { Namespace } from "./namespace";
import type { Program } from "./program";
import {
  type ColumnSymbol,
  type Home,
  type NamedSymbol,
  type Placed,
  type RowSymbol,
  type SyntaxOf,
  symbolFor,
  type TableSymbol,
} from "./symbols";
import { viewFrom } from "./visibility";

type TableSyntax = Placed<SyntaxOf<"enum" | "table">>;
type Header = SyntaxOf<"table">["columns"][number];

/** Gives the step that files the cells. It waits for all rows, since a sheet's cells may spell them loosely. */
export function declareRows(program: Program, table: TableSymbol, placed: TableSyntax): () => void {
  const { syntax } = placed;
  const known = table.columns.entries.length;
  const headers = syntax.kind === "table" ? syntax.columns : [];
  const columns = headers.map((header) => columnFor(program, table, placed, header));
  const seen = new Set<RowSymbol>();

  function rowFor(name: Name, doc: string | null): { row: RowSymbol; isNew: boolean } {
    const existing = syntax.extend && columns.length > 0 && extended(table.rows, name.text, placed);
    let row = existing && !seen.has(existing) ? existing : null;
    if (!row) {
      row = { kind: "row", table, ...symbolFor(name, placed, doc, table.rows.entries.length) };
      table.rows.declare(row, program.report);
      program.rows.add(row);
    }
    seen.add(row);
    program.notes?.mention(name, row);
    return { row, isNew: row !== existing };
  }

  function file(row: RowSymbol, isNew: boolean, column: ColumnSymbol, cell: Expression | null | undefined): void {
    if (!cell) return;
    if (column.cells.has(row) || (!isNew && column.index < known && column.fallback)) {
      const hint = `Change it with \`set ${row.name}.${column.name} = ${program.quote(cell.at)}\`.`;
      program.report.error(cell.at, `\`${row.name}\` already has its \`${column.name}\`.`, hint);
    } else column.cells.set(row, { ...placed, syntax: cell });
  }

  const sheet = syntax.kind === "table" && program.sheetOf(syntax);
  if (sheet) {
    const labels = labelColumn(program, table, placed);
    const rows = (sheet.rows ?? []).flatMap((row) => {
      const { at } = row.label;
      const text = row.label.text || `${spaced(table.name)} ${table.rows.entries.length + 1}`;
      const written = { ...row, label: { text, at } };
      const name = table.rows.find(text, viewFrom(placed))?.name ?? rowNameOf(text, table.name);
      if (name === null) program.report.error(at, "A row's name needs a letter or a digit.");
      return name === null ? [] : [{ written, ...rowFor({ text: name, at }, written.doc) }];
    });
    return () => {
      const reader = new CellReader(program, viewFrom(placed));
      for (const { written, row, isNew } of rows) {
        if (labels && isNew) file(row, isNew, labels, reader.read(written.label, labels));
        for (const [index, column] of columns.entries()) {
          if (column !== labels) file(row, isNew, column, reader.read(itemAt(written.cells, index), column));
        }
      }
      reader.reportColumns();
    };
  }

  const rows = syntax.rows.map((written) => ({ written, ...rowFor(written.name, written.doc) }));
  return () => {
    for (const { written, row, isNew } of rows)
      for (const [index, column] of columns.entries()) file(row, isNew, column, written.cells[index]);
  };
}

/** The row or column that an extension means by a name, unless it is a new one. */
function extended<Entry extends NamedSymbol>(space: Namespace<Entry>, name: string, placed: Home): Entry | undefined {
  const found = space.find(name, viewFrom(placed));
  return found && placed.group?.kind === "example" && isUserOf(found, placed) ? undefined : found;
}

/** A sheet's rows keep their labels in the column `name`, which a table gets if it has none. */
function labelColumn(program: Program, table: TableSymbol, placed: TableSyntax): ColumnSymbol | null {
  const own = table.columns.find("name", viewFrom(placed));
  if (own) return sameType(own.type, TEXT) ? own : null;
  if (table.columns.named("name").length > 0) return null;
  const at = { ...placed.syntax.name.at, start: 0, end: 0 };
  const symbol = symbolFor({ text: "name", at }, table, null, table.columns.entries.length);
  const column: ColumnSymbol = {
    kind: "column",
    type: TEXT,
    fallback: null,
    cells: new Map(),
    isImplied: true,
    ...symbol,
  };
  table.columns.declare(column, program.report);
  return column;
}

function columnFor(program: Program, table: TableSymbol, placed: TableSyntax, header: Header): ColumnSymbol {
  const { name, fallback } = header;
  const view = viewFrom(placed);
  const type = header.type && resolveType(contextAt(program, placed), header.type);
  const existing = placed.syntax.extend ? extended(table.columns, name.text, placed) : undefined;
  program.notes?.mention(name, existing);
  if (existing && !fallback && (!type || isUnknown(type) || sameType(type, existing.type))) return existing;

  if (!type && !existing) {
    const hint = `A new column names its type, as in \`${name.text}: Int\`.`;
    if (placed.syntax.extend) {
      const message = `\`${table.name}\` has no column called \`${name.text}\`.`;
      program.report.error(name.at, message, didYouMean(name, table.columns.names(view), hint));
      program.doubt(placed.syntax.at);
    } else program.report.error(name.at, `The column \`${name.text}\` needs a type.`, hint);
  }
  const symbol = symbolFor(name, placed, null, table.columns.entries.length);
  const column: ColumnSymbol = { kind: "column", type: type ?? UNKNOWN, fallback, cells: new Map(), ...symbol };
  table.columns.declare(column, program.report);
  return column;
}
