/** Turns cells that were copied from a spreadsheet into edits of a table. */
import { CsvError, parse } from "csv-parse/browser/esm/sync";
import { fault } from "../../runtime/problem";
import { counted } from "../../runtime/values/words";
import { looseKey } from "../sources/sheets/labels";
import type { TunableRow, TunableTable } from "./tunables";
import type { TuneEdit } from "./tune";

export interface Paste {
  readonly table: TunableTable;
  readonly text: string;
  /** The names of the rows and of the columns that are in view, from the cell that was pasted into on. */
  readonly rows: readonly string[];
  readonly columns: readonly string[];
}

const MOST_CELLS = 1000;

/**
 * A first line of headings places the columns, and a first column of names places the rows, of which unknown ones are
 * added. Whatever has neither lands where it was pasted. A blank cell changes nothing. Throws a `RulesError`.
 */
export function editsFromPaste({ table, text, rows, columns }: Paste): TuneEdit[] {
  const grid = cellsIn(text);
  const columnCalled = (heading: string): string | undefined =>
    table.columns.find(({ name }) => looseKey(name) === looseKey(heading))?.name;
  const rowCalled = (label: string): TunableRow | undefined =>
    table.rows.find(({ name }) => looseKey(name) === looseKey(label)) ??
    table.rows.find((row) => looseKey(row.label) === looseKey(label));

  const [first = []] = grid;
  const hasHeadings = grid.length > 1 && first.slice(first.length > 1 ? 1 : 0).some(columnCalled);
  const lines = hasHeadings ? grid.slice(1) : grid;
  const holdsRows = table.columns.find(({ name }) => name === columns[0])?.format.kind === "row";
  const hasNames =
    rows.length === 0 ||
    (hasHeadings
      ? first.length > 1 && [undefined, "name"].includes(columnCalled(first[0] ?? ""))
      : first.length > 1 && !holdsRows && columns[0] !== "name" && lines.some(([label = ""]) => rowCalled(label)));
  const skipped = hasNames ? 1 : 0;
  const width = Math.max(...lines.map((line) => line.findLastIndex((cell) => cell !== "") + 1)) - skipped;
  // Cells that come with their rows' names but no headings start at the table's first column, less any for names.
  const whole = table.columns.map(({ name }) => name);
  const unheaded = hasNames ? whole.filter((name) => name !== "name" || width >= whole.length) : columns;
  const headings = first.slice(skipped);
  const targets = hasHeadings ? headings.map(columnCalled) : unheaded;

  const stranger = hasHeadings && headings.find((heading) => heading !== "" && !columnCalled(heading));
  if (stranger) throw fault(`${table.title} has no column called “${stranger}”.`, undefined, "Leave that column out.");
  if (targets.slice(0, width).length < width)
    throw fault(`That is ${counted(width, "column")} wide, and there is room for ${targets.length}.`);
  if (!hasNames && lines.length > rows.length) {
    const hint = "To add rows, copy them with their names.";
    throw fault(`That is ${counted(lines.length, "row")} long, and there is room for ${rows.length}.`, undefined, hint);
  }

  const seen = new Set<string>();
  return lines.flatMap((line, index): TuneEdit[] => {
    const [label = ""] = line;
    if (line.every((cell) => cell === "")) return [];
    const cells = line.slice(skipped).flatMap((typed, place) => {
      if (typed !== "" && targets[place] === undefined) throw fault(`“${typed}” stands under no heading.`);
      return typed === "" ? [] : [[targets[place] ?? "", typed] as const];
    });
    const row = hasNames ? rowCalled(label) : table.rows.find(({ name }) => name === rows[index]);
    const key = looseKey(row?.name ?? label);
    if (seen.has(key)) throw fault(`“${label}” is there twice.`);
    seen.add(key);
    if (!row) return [{ kind: "add", table, label, cells: Object.fromEntries(cells) }];
    return cells.flatMap(([column, typed]) => {
      const value = row.cells[whole.indexOf(column)];
      return value && typed !== value.text ? { kind: "value", value, typed } : [];
    });
  });
}

function cellsIn(text: string): string[][] {
  try {
    const grid: string[][] = parse(text, { delimiter: "\t", relax_column_count: true, relax_quotes: true });
    if (grid.flat().length > MOST_CELLS) {
      const hint = "Save it as a sheet, and have a table read that.";
      throw fault(`That is more than ${counted(MOST_CELLS, "cell")}.`, undefined, hint);
    }
    return grid.map((line) => line.map((cell) => cell.trim()));
  } catch (error) {
    throw error instanceof CsvError ? fault("A quote in what was pasted is never closed.") : error;
  }
}
