/** The functions that views are made with. Each part of a look has its own, so that one can be left out alone. */

import type { Local } from "../bundle/code";
import { INT } from "../bundle/types";
import { itemAt } from "../problem";
import { int, type Output } from "./output";
import { wantValue } from "./value-functions";
import type { Writer } from "./writer";

const ROW: Local = { id: -1, name: "row", type: INT };
const COLUMN: Local = { id: -2, name: "column", type: INT };

export function lookName(look: number, part: number | "when"): string {
  return `look${int(look)}_${part}`;
}

/** The function that gives any cell of a table, from its row and its column, for the face of a card. */
export function columnName(table: number): string {
  return `columns${int(table)}`;
}

export function generateLooks(out: Output): void {
  const { bundle, layers } = out.weave;
  for (const table of layers.order(bundle.tables)) {
    const { columns, at } = itemAt(bundle.tables, table);
    const starts = itemAt(out.columnStarts, table).map(int);
    const cell = (w: Writer): string => `fixed([${starts}][${w.local(COLUMN.id)}]+${w.local(ROW.id)},${out.site(at)})`;
    if (columns.length > 0)
      wantValue(out, columnName(table), [ROW, COLUMN], { kind: "constant", value: 0, type: INT, at }, cell);
  }
  for (const index of layers.order(bundle.looks)) {
    const { bindings, when, properties } = itemAt(bundle.looks, index);
    const parameters = bindings.map(({ local }) => local);
    if (when) wantValue(out, lookName(index, "when"), parameters, when);
    for (const [part, property] of properties.entries())
      wantValue(out, lookName(index, part), parameters, property.value);
  }
}
