/** The cells of a CSV file, each with its place in the text and in the spreadsheet. */
import { CsvError, parse } from "csv-parse/browser/esm/sync";
import type { Span } from "../../../language/index";
import { LIMITS } from "../../../runtime/limits";

export interface Cell {
  /** The text leaves out the cell's quotes and padding. */
  readonly text: string;
  readonly at: Span;
}

export interface SheetGrid {
  /** Empty rows are kept, so that rows count as the spreadsheet counts them. */
  readonly rows: readonly (readonly Cell[])[];
  /** The cell at which the reading stopped short. */
  readonly broken: { readonly at: Span; readonly by: "quotes" | "width" } | null;
}

const TOO_WIDE = Symbol("too wide");
const SEPARATORS = [",", ";", "\t", "|"];
const PREAMBLE = /^\uFEFF?(?:"?sep=([^\r\n"])"?[,;\t ]*(?:\r\n?|\n))?/i;
const PADDING = /^[\s\u200B-\u200F\u2060]/;

/** The one that a `sep=` line names, or else all that spreadsheets use. */
export function separatorsOf(text: string): readonly string[] {
  const named = PREAMBLE.exec(text)?.[1];
  return named ? [named] : SEPARATORS;
}

export interface Dialect {
  readonly separator: string;
  /** This is false where a quote is a letter like any other. */
  readonly quotes: boolean;
}

export function readGrid(text: string, file: number, { separator, quotes }: Dialect, mostRows: number): SheetGrid {
  const from = PREAMBLE.exec(text)?.[0].length ?? 0;
  const offsetOf = offsetsFrom(text, from);
  const rows: Cell[][] = [];
  let start = from;
  try {
    parse(text.slice(from), {
      delimiter: separator,
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      relax_quotes: true,
      trim: true,
      quote: quotes ? '"' : false,
      to: mostRows,
      cast(value, { index, bytes }) {
        if (index >= LIMITS.sheetColumns) throw TOO_WIDE;
        const end = offsetOf(bytes);
        if (index === 0) rows.push([]);
        const [first, last] = unpadded(value, 0, value.length);
        const [left, right] = unpadded(text, start, end);
        const inside = value.slice(first, last).replace(/\r\n?/g, "\n").replaceAll("\u00A0", " ").normalize();
        rows.at(-1)?.push({ text: inside, at: { file, start: left, end: right } });
        start = end + (text.startsWith("\r\n", end) ? 2 : 1);
        return "";
      },
    });
    return { rows, broken: null };
  } catch (error) {
    if (error !== TOO_WIDE && !(error instanceof CsvError)) throw error;
    const at = { file, start: Math.min(start, text.length), end: Math.min(start + 1, text.length) };
    if (rows.length === 0 || text.charAt(start - 1) !== separator) rows.push([]);
    rows.at(-1)?.push({ text: "", at });
    return { rows, broken: { at, by: error === TOO_WIDE ? "width" : "quotes" } };
  }
}

/** The library counts UTF-8 bytes, and spans count UTF-16 units. Each call must ask for more than the last. */
function offsetsFrom(text: string, from: number): (bytes: number) => number {
  let [offset, passed] = [from, 0];
  return (bytes) => {
    while (passed < bytes && offset < text.length) {
      const code = text.codePointAt(offset) ?? 0;
      passed += code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
      offset += code < 0x10000 ? 1 : 2;
    }
    return offset;
  };
}

function unpadded(text: string, from: number, to: number): [number, number] {
  let [start, end] = [Math.min(from, to), to];
  while (start < end && PADDING.test(text.charAt(start))) start++;
  while (start < end && PADDING.test(text.charAt(end - 1))) end--;
  return [start, end];
}

/** "row 4, column C", for the cell that holds this offset. */
export function placeOf({ rows }: SheetGrid, offset: number): string {
  let [low, high] = [0, rows.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((rows[middle]?.[0]?.at.start ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  const column = rows[low]?.findLastIndex(({ at }) => at.start <= offset) ?? 0;
  return `row ${low + 1}, column ${lettersOf(Math.max(0, column))}`;
}

function lettersOf(column: number): string {
  return (column >= 26 ? lettersOf(Math.floor(column / 26) - 1) : "") + String.fromCharCode(65 + (column % 26));
}
