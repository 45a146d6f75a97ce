/** Declares the rows and columns of an enum, a table or an extension, and files each cell under both. */
import { counted, didYouMean } from "../messages/wording";
import { resolveType } from "../types/resolve";
import { isUnknown, sameType, UNKNOWN } from "../types/types";
import { contextAt } from "./context";
import type { Program } from "./program";
import { type ColumnSymbol, type Placed, type RowSymbol, type SyntaxOf, symbolFor, type TableSymbol } from "./symbols";
import { viewFrom } from "./visibility";

type TableSyntax = Placed<SyntaxOf<"enum" | "table">>;
type Header = SyntaxOf<"table">["columns"][number];

export function declareRows(program: Program, table: TableSymbol, placed: TableSyntax): void {
  const { syntax } = placed;
  const known = table.columns.entries.length;
  const headers = syntax.kind === "table" ? syntax.columns : [];
  const columns = headers.map((header) => columnFor(program, table, placed, header));
  const seen = new Set<RowSymbol>();

  for (const written of syntax.rows) {
    const existing = syntax.extend && columns.length > 0 && table.rows.find(written.name.text, viewFrom(placed));
    let row = existing && !seen.has(existing) ? existing : null;
    if (!row) {
      row = { kind: "row", table, ...symbolFor(written.name, placed, written.doc, table.rows.entries.length) };
      table.rows.declare(row, program.report);
      program.rows.add(row);
    }
    seen.add(row);
    program.notes?.mention(written.name, row);
    if (written.cells.length > columns.length && !program.isDoubtful(row.name)) {
      const message = `\`${row.name}\` has ${counted(written.cells.length, "cell")}, but the header has ${counted(columns.length, "column")}.`;
      program.report.error(written.name.at, message, "Take a cell away, or add a column to the header.");
    }
    for (const [index, column] of columns.entries()) {
      const cell = written.cells[index];
      if (!cell) continue;
      if (column.cells.has(row) || (existing && column.index < known && column.fallback)) {
        const hint = `Change it with \`set ${row.name}.${column.name} = ${program.quote(cell.at)}\`.`;
        program.report.error(cell.at, `\`${row.name}\` already has its \`${column.name}\`.`, hint);
      } else column.cells.set(row, { ...placed, syntax: cell });
    }
  }
}

function columnFor(program: Program, table: TableSymbol, placed: TableSyntax, header: Header): ColumnSymbol {
  const { name, fallback } = header;
  const view = viewFrom(placed);
  const type = header.type && resolveType(contextAt(program, placed), header.type);
  const existing = placed.syntax.extend ? table.columns.find(name.text, view) : undefined;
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
