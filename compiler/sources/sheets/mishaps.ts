/** What can befall a sheet on its way to a text file, and still leave it looking sound. */
import { counted } from "../../../runtime/values/words";
import type { Report } from "../../messages/report";
import type { Cell, SheetGrid } from "./grid";
import { quoted } from "./plain-values";

/** A cell that opens with a quote, and so takes in lines that look like rows of their own. */
export interface StrayQuote {
  readonly cell: Cell;
  readonly lines: number;
  /** The lines that were taken in have numbers just where the cell's own row has. */
  readonly isCertain: boolean;
}

export function findStrayQuote(text: string, { rows }: SheetGrid, separator: string): StrayQuote | null {
  const isNumber = (cell: string | undefined): boolean => /^\s*[-+]?\d+\s*$/.test(cell ?? "");
  for (const row of rows) {
    const place = row.findIndex((cell) => cell.text.includes("\n") && cell.text.includes(separator));
    const cell = row[place];
    if (!cell) continue;
    const whole = text.slice(row[0]?.at.start, row.at(-1)?.at.end);
    const [own = [], ...lines] = whole.split(/[\r\n]+/).map((line) => line.split(separator));
    if (!lines.every(({ length }) => length >= row.length) || row.length < 2) continue;
    const numbers = [...own.keys()].filter((column) => column !== place && isNumber(own[column]));
    const isCertain = numbers.length > 0 && lines.every((line) => numbers.every((column) => isNumber(line[column])));
    return { cell, lines: lines.length, isCertain };
  }
  return null;
}

export function reportStrayQuote({ cell, lines, isCertain }: StrayQuote, report: Report): void {
  const message = `This cell opens with a quote, and so takes in the next ${counted(lines, "row")}.`;
  const hint = 'If it is to start with a quote, put the whole cell between quotes, and double each `"` inside it.';
  report.add({ severity: isCertain ? "error" : "warning", at: cell.at, message, hint });
}

/** Cyrillic or Greek, read as a Western alphabet, gives words of nothing but accented letters. */
export function warnOfGarbledLetters({ rows }: SheetGrid, report: Report): void {
  const isGarbled = ({ text }: Cell): boolean =>
    text.includes("\uFFFD") ||
    (text.match(/(?<![A-Za-z\u00C0-\u00FF])[\u00C0-\u00FF]{3,}(?![A-Za-z])/g) ?? []).some(
      (word) => new Set(word).size > 2,
    );
  const cell = rows.find((cells) => cells.some(isGarbled))?.find(isGarbled);
  if (!cell) return;
  report.warn(
    cell.at,
    `${quoted(cell.text)} looks garbled. The file is in an old encoding, such as Windows-1251, and doesn't say which.`,
    "Save the sheet as “CSV UTF-8”, or as .xlsx or .ods.",
  );
}
