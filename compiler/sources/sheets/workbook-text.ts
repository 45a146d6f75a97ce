/**
 * An .xlsx or .ods file as the text that a `ReadSource` gives for it: each tab's cells as CSV.
 *
 * The library is large, so each host loads it in its own way and passes it in.
 */
import type * as SheetJS from "@e965/xlsx";
import { stringify } from "csv-stringify/browser/esm/sync";
import { unzipSync } from "fflate";
import { LIMITS } from "../../../runtime/limits";
import { damageIn, numberIn, UNCALCULATED } from "./plain-values";
import { TITLE_ROWS } from "./sheet";
import type { Workbook } from "./workbook";

/** This limits all that is packed in the file, except its pictures. */
const MOST_MEGABYTES = 64;
/** A spreadsheet shows no more, so `0.1 * 30` is the 3 that it looks like. */
const DIGITS = 15;

export function workbookText(bytes: Uint8Array, read: typeof SheetJS.read): string {
  return JSON.stringify(workbookOf(bytes, read));
}

function workbookOf(bytes: Uint8Array, read: typeof SheetJS.read): Workbook {
  try {
    if (unpackedSize(bytes) > MOST_MEGABYTES * 2 ** 20)
      return { fault: `it holds more than ${MOST_MEGABYTES} MB of cells. Copy the tabs that you need to another.` };
    const sheetRows = LIMITS.sheetRows + TITLE_ROWS + 1;
    const options = { dense: true, cellDates: true, UTC: true, sheetStubs: true, cellHTML: false, sheetRows };
    const { SheetNames, Sheets } = read(bytes, { type: "array", ...options });
    const tabs = SheetNames.map((name) => ({ name, csv: csvOf(Sheets[name]) }));
    return { tabs: tabs.filter(({ csv }) => csv !== "") };
  } catch {
    return { fault: "it is damaged, has a password, or is no workbook. Save it again as .xlsx or .ods." };
  }
}

/**
 * Throws unless the bytes are a zip file, as both formats are. The library would read any other file as some kind of
 * text.
 */
function unpackedSize(bytes: Uint8Array): number {
  let size = 0;
  unzipSync(bytes, {
    filter({ name, originalSize }): boolean {
      if (/\.xml$/i.test(name)) size += originalSize;
      return false;
    },
  });
  return size;
}

function csvOf(sheet: SheetJS.WorkSheet | undefined): string {
  const cells: readonly (readonly (SheetJS.CellObject | undefined)[] | undefined)[] = sheet?.["!data"] ?? [];
  const rows = Array.from(cells, (row) => Array.from(row?.slice(0, LIMITS.sheetColumns + 1) ?? [], textOf));
  // A cell that is merged down over several rows is meant for each of them.
  for (const { s: start, e: end } of sheet?.["!merges"] ?? [])
    for (const row of rows.slice(start.r + 1, end.r + 1))
      if (row.some(isFilled) && start.c <= LIMITS.sheetColumns) row[start.c] = rows[start.r]?.[start.c] ?? "";
  const width = rows.reduce((most, row) => Math.max(most, row.findLastIndex(isFilled) + 1), 0);
  const filled = rows.slice(0, rows.findLastIndex((row) => row.some(isFilled)) + 1);
  return stringify(filled.map((row) => Array.from({ length: width }, (_, column) => row[column] ?? "")));
}

function isFilled(text: string | undefined): boolean {
  return Boolean(text);
}

function textOf(cell: SheetJS.CellObject | undefined): string {
  if (!cell) return "";
  const { t: kind, v: value, w: shown = "", f: formula } = cell;
  // A program that writes a workbook may leave its formulas for the spreadsheet to work out.
  if (kind === "z" || value === undefined) return formula ? UNCALCULATED : "";
  if (kind === "e") return shown || "#ERROR";
  if (typeof value === "object")
    return damageIn(shown) ? shown : value.toISOString().slice(0, 19).replace("T00:00:00", "");
  if (typeof value !== "number") return String(value).replace(/\r\n?/g, "\n");
  const exact = Number(value.toPrecision(DIGITS));
  // What is shown, such as `+2` or `007`, stands unless it hides some of the number.
  return shown.endsWith("%") || numberIn(shown) === exact ? shown : String(exact);
}
