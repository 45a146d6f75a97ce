/** Functions that give one field or state its first value, for a piece or a game that was made without it. */

import { slotOf } from "../link/layout";
import { itemAt } from "../problem";
import { bounded } from "./bounds";
import { initialise, keepInBounds } from "./changes-of-state";
import { value } from "./expressions";
import { int, type Output } from "./output";
import { writeSlot } from "./slots";
import { Writer } from "./writer";

export function firstValueName(of: "field" | "state", index: number): string {
  return `first_${of}${int(index)}`;
}

export function generateFirstValues(out: Output): void {
  const { bundle, layers } = out.weave;
  for (const index of layers.order(bundle.fields)) {
    const { initial, at, name } = itemAt(bundle.fields, index);
    if (!initial) continue;
    const w = new Writer(out, firstValueName("field", index), at, name);
    const piece = w.parameter(initial.self);
    initialise(w, piece, index);
    keepInBounds(w, piece, index);
    w.finish();
  }
  for (const index of layers.order(bundle.states)) {
    const state = itemAt(bundle.states, index);
    const w = new Writer(out, firstValueName("state", index), state.at, state.name);
    const first = w.hold(bounded(out, "state", index, null, value(w, state.value)), state.type);
    w.do(writeSlot(slotOf(out.layout.states, index), null, first));
    w.finish();
  }
}
