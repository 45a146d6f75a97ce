/** The functions that views are made with. Each part of a look has its own, so that one can be left out alone. */

import { itemAt } from "../problem";
import { int, type Output } from "./output";
import { wantValue } from "./value-functions";

export function lookName(look: number, part: number | "when"): string {
  return `look${int(look)}_${part}`;
}

export function generateLooks(out: Output): void {
  const { bundle, layers } = out.weave;
  for (const index of layers.order(bundle.looks)) {
    const { bindings, when, properties } = itemAt(bundle.looks, index);
    const parameters = bindings.map(({ local }) => local);
    if (when) wantValue(out, lookName(index, "when"), parameters, when);
    for (const [part, property] of properties.entries())
      wantValue(out, lookName(index, part), parameters, property.value);
  }
}
