/** A line of totals under a sheet's rows would be played as one more row. */
import type { Report } from "../../messages/report";
import { looseKey } from "./labels";
import { numberIn, quoted, tidied } from "./plain-values";
import type { SheetRow } from "./sheet";

const TOTAL = /^(?:(?:grand|sub)?total(?:s|e|en)?|sum(?:me|a)?|somm[ae]|soma|gesamt|totaal)$/;

/** `Total` may be a real row, as of cover. So its numbers must also be the sums of those above. */
export function warnOfTotals(rows: readonly SheetRow[], report: Report): void {
  const isNameless = rows[0]?.label.text === "";
  const place = isNameless ? rows.length - 1 : rows.findIndex(({ label }) => TOTAL.test(looseKey(label.text)));
  const row = rows[place];
  if (!row || place < 2) return;
  const numberAt = ({ cells }: SheetRow, column: number): number | null => {
    const value = numberIn(tidied(cells[column]?.text ?? ""));
    return typeof value === "number" ? value : null;
  };
  const columns = [...row.cells.keys()].filter((column) => numberAt(row, column) !== null);
  const sumAbove = (column: number): number =>
    rows.slice(0, place).reduce((sum, above) => sum + (numberAt(above, column) ?? 0), 0);
  if (columns.length < (isNameless ? 2 : 1) || columns.some((column) => numberAt(row, column) !== sumAbove(column)))
    return;
  report.warn(
    row.label.at,
    `${isNameless ? "This row" : quoted(row.label.text)} adds up the rows above it, but the game gets it as a row like any other.`,
    `Move the totals above the headings, or to another sheet. If it is a real row, ${isNameless ? "move it up" : "give it a longer name"}.`,
  );
}
