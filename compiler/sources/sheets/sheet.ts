/** Finds the header of a sheet, and under it the cells of the columns that a table asks for. */
import type { Diagnostic, Name, Span } from "../../../language/index";
import { LIMITS } from "../../../runtime/limits";
import { grouped } from "../../../runtime/values/words";
import type { Report } from "../../messages/report";
import { listedNames, nearest } from "../../messages/wording";
import { type Cell, placeOf, readGrid, type SheetGrid, separatorsOf } from "./grid";
import { looseKey } from "./labels";
import { findStrayQuote, reportStrayQuote, warnOfGarbledLetters } from "./mishaps";
import { columnOfNames } from "./row-names";
import { warnOfTotals } from "./totals";

export interface SheetRow {
  /** Where the rows have no names, its text is empty. */
  readonly label: Cell;
  /** There is a cell for each of the table's columns. */
  readonly cells: readonly Cell[];
  readonly doc: string | null;
}

export interface Sheet {
  readonly file: number;
  readonly grid: SheetGrid;
  /** This is null if the sheet is so faulty that its rows aren't known. */
  readonly rows: readonly SheetRow[] | null;
}

/** What a table asks of its sheet. */
export interface Request {
  readonly table: string;
  readonly columns: readonly Name[];
  readonly namedBy: Name | null;
  /** We wrote the text ourselves, from a workbook's cells, so nothing about its form is in doubt. */
  readonly isWorkbook: boolean;
}

/** How far down the header may stand. */
export const TITLE_ROWS = 100;
const MOST_ROWS = LIMITS.sheetRows + TITLE_ROWS + 1;
const NAME = "name";
const RULE_TEXT = "ruletext";

export function readSheet(text: string, file: number, request: Request, report: Report): Sheet {
  const { columns, namedBy, isWorkbook } = request;
  const wanted = [...columns, ...(namedBy ? [namedBy] : [])].map((column) => looseKey(column.text));
  const tries = (isWorkbook ? [","] : separatorsOf(text)).map((separator) => ({
    separator,
    ...bestHeader(readGrid(text, file, { separator, quotes: true }, TITLE_ROWS), wanted),
  }));
  const { separator, row } = tries.reduce((best, next) => (next.fit > best.fit ? next : best));
  const grid = isWorkbook
    ? readGrid(text, file, { separator, quotes: true }, MOST_ROWS)
    : readTyped(text, file, separator, report);
  const header = grid.rows[row];
  const beyond = grid.rows[row + 1 + LIMITS.sheetRows]?.[0];
  if (grid.broken?.by === "width") {
    const message = `A sheet has at most ${grouped(LIMITS.sheetColumns)} columns.`;
    report.error(grid.broken.at, message, "Delete those that it doesn't need, also empty ones.");
  } else if (grid.broken) {
    const hint = 'Put the whole cell between quotes, and double each `"` inside it. A spreadsheet does that by itself.';
    report.error(grid.broken.at, "The quotes of this cell don't pair up.", hint);
  } else if (beyond) {
    report.error(beyond.at, `A sheet has at most ${grouped(LIMITS.sheetRows)} rows.`);
  } else if (!header?.some(isFilled)) {
    report.error({ file, start: 0, end: 0 }, "This sheet is empty.", "Start it with a row of headings.");
  } else {
    const body = grid.rows.slice(row + 1);
    const places = placesOf(header, body, request, report);
    const rows = places && body.flatMap((cells) => rowOf(cells, header, places, report) ?? []);
    if (rows) warnOfTotals(rows, report);
    return { file, grid, rows };
  }
  return { file, grid, rows: null };
}

function readTyped(text: string, file: number, separator: string, report: Report): SheetGrid {
  let grid = readGrid(text, file, { separator, quotes: true }, MOST_ROWS);
  const stray = findStrayQuote(text, grid, separator);
  // Some spreadsheets write no quotes between tabs, so there a quote that pairs up wrongly is only a letter.
  if (separator === "\t" && (stray || grid.broken?.by === "quotes"))
    grid = readGrid(text, file, { separator, quotes: false }, MOST_ROWS);
  else if (stray) reportStrayQuote(stray, report);
  warnOfGarbledLetters(grid, report);
  return grid;
}

const isFilled = (cell: Cell | undefined): boolean => cell !== undefined && cell.text !== "";

/** A heading may have its unit in brackets, as in `Range (in)`, unless another is the very name. */
function headed(header: readonly Cell[], key: string): number[] {
  const matching = (keyOf: (text: string) => string): number[] =>
    header.flatMap(({ text }, place) => (text.length < 200 && keyOf(text) === key ? [place] : []));
  const exact = matching(looseKey);
  return exact.length > 0 ? exact : matching((text) => looseKey(text.replace(/[([][^()[\]]*[)\]]$/, "")));
}

/** The first of the rows with the most of the wanted headings. Between separators, more cells decide a tie. */
function bestHeader({ rows }: SheetGrid, wanted: readonly string[]): { row: number; fit: number } {
  const keys = [...new Set([NAME, ...wanted])];
  const found = rows.map((cells) =>
    cells.some(isFilled) ? keys.filter((key) => headed(cells, key).length > 0).length : -1,
  );
  const most = Math.max(-1, ...found);
  const row = found.indexOf(most);
  return { row, fit: most - 1 / (1 + (rows[row]?.length ?? 0)) };
}

interface Places {
  /** This is null where the rows have no names. */
  readonly label: number | null;
  readonly columns: readonly number[];
  readonly doc: number;
}

function placesOf(
  header: readonly Cell[],
  body: SheetGrid["rows"],
  { table, columns, namedBy }: Request,
  report: Report,
): Places | null {
  const at = header.find(isFilled)?.at ?? null;
  let isSound = true;
  const refuse = (...error: Parameters<Report["error"]>): void => {
    isSound = false;
    report.error(...error);
  };
  const find = (name: string): number => {
    const [place = -1, again = -1] = headed(header, looseKey(name));
    const twin = header[again];
    if (twin) refuse(twin.at, `Two columns are headed \`${name}\`.`, "Give one of them another heading.");
    return place;
  };

  const named = find(namedBy?.text ?? NAME);
  const wanted = columns.flatMap(({ text }) => (text === NAME ? [] : find(text)));
  const label = namedBy || named >= 0 ? named : columnOfNames({ header, body, wanted }, table, report);
  const places = columns.map(({ text }) => (text === NAME ? (label ?? -1) : find(text)));
  const lacking = columns.filter(({ text }, index) => places[index] === -1 && !(namedBy && text === NAME));
  const spare = header.filter((cell, place) => isFilled(cell) && place !== label && !places.includes(place));
  for (const column of namedBy && named < 0 ? [namedBy, ...lacking] : lacking) {
    const headings = spare.slice(0, 20).map(({ text }) => text.slice(0, 40));
    const near = nearest(column.text, headings);
    const others = headings.length > 0 ? ` Its other headings are ${listedNames(headings)}.` : "";
    refuse(spare.find(({ text }) => text === near)?.at ?? at, `No column is headed \`${column.text}\`.`, {
      hint: near ? `Is \`${near}\` meant? Spell the two alike.` : `Add it to the header.${others}`,
      related: [{ at: column.at, label: "the table asks for it here" }],
    });
  }
  const doc = find(RULE_TEXT);
  return isSound ? { label, columns: places, doc } : null;
}

function rowOf(cells: readonly Cell[], header: readonly Cell[], places: Places, report: Report): SheetRow | null {
  const last = cells.at(-1);
  if (!last) return null;
  const cellAt = (place: number): Cell => cells[place] ?? { text: "", at: emptyAfter(last.at) };
  const label = places.label === null ? { text: "", at: cellAt(0).at } : cellAt(places.label);
  const own = places.columns.map(cellAt);
  const repeatsHeader = [places.label ?? [], places.columns]
    .flat()
    .every((place) => cellAt(place).text === header[place]?.text);
  if (repeatsHeader || !(places.label === null && own.length === 0 ? cells : [label, ...own]).some(isFilled))
    return null;

  const extra = cells.slice(header.length).find(isFilled);
  if (extra) {
    const hint = "Give its column a heading. If a comma has split a cell in two, put that cell between quotes.";
    report.error(extra.at, "This cell stands beyond the last heading.", hint);
  }
  if (isFilled(label) || places.label === null) return { label, cells: own, doc: cellAt(places.doc).text || null };
  report.error(label.at, "This row has no name.", "Give it one, or clear its other cells.");
  return null;
}

function emptyAfter(at: Span): Span {
  return { ...at, start: at.end };
}

/** Whatever finds a fault in a sheet, its reader looks for it in a spreadsheet, which shows no lines. */
export function withPlaceInSheet(diagnostic: Diagnostic, sheets: Iterable<Sheet>): Diagnostic {
  const { at, message } = diagnostic;
  for (const { file, grid } of sheets) {
    if (file === at?.file && grid.rows.length > 0)
      return { ...diagnostic, message: `In ${placeOf(grid, at.start)}: ${message}` };
  }
  return diagnostic;
}
