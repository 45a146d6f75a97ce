import { stringify } from "csv-stringify/browser/esm/sync";
import type { Chart } from "./charts";

/** A line for each figure. Shares, and changes in them, are fractions of 1. A text that looks like a formula stays text. */
export function csvOf(charts: readonly Chart[], varied: string): string {
  const lines = charts.flatMap(({ title, rows }) =>
    rows.map(({ subject, side, value, low, high, count, outOf }) => {
      const label = /^-?\d+$/.test(side) ? Number(side) : side || "Change";
      return [title, subject, label, value, low, high, count, outOf];
    }),
  );
  return stringify([["Result", "Of", varied, "Value", "Low", "High", "Count", "Out of"], ...lines], {
    bom: true,
    escape_formulas: true,
    cast: { number: (value) => ({ value: `${value}`, escape_formulas: false }) },
  });
}
