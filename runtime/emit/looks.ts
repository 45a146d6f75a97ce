/** The functions that views are made with. Each part of a look has its own, so that one can be left out alone. */
import type { Bounds } from "../bundle/bundle";
import type { Expression, Local } from "../bundle/code";
import { itemAt } from "../problem";
import { literal, quietly, value } from "./expressions";
import { int, type Output } from "./output";
import { Writer } from "./writer";

export function lookName(look: number, part: number | "when"): string {
  return `look${int(look)}_${part}`;
}

export function boundName(of: "field" | "state", index: number, end: "low" | "high"): string {
  return `${end}_${of}${int(index)}`;
}

function generate(out: Output, name: string, parameters: readonly Local[], code: Expression, evaluate = value): string {
  return out.want(name, () => {
    const w = new Writer(out, name, code.at);
    w.checksReady = true;
    for (const local of parameters) w.parameter(local);
    w.leave(evaluate(w, code));
    w.finish(true);
  });
}

function wantBound(out: Output, of: "field" | "state", index: number, bounds: Bounds, end: "low" | "high"): string {
  return generate(out, boundName(of, index, end), bounds.self ? [bounds.self] : [], bounds[end], quietly);
}

/** Code for a number, kept within the bounds of its field or state. */
export function bounded(out: Output, of: "field" | "state", index: number, piece: string | null, code: string): string {
  const { fields, states } = out.weave.bundle;
  const { bounds } = of === "field" ? itemAt(fields, index) : itemAt(states, index);
  if (!bounds) return code;
  const [low, high] = (["low", "high"] as const).map(
    (end) => literal(out, bounds[end]) ?? `${wantBound(out, of, index, bounds, end)}(d+1,${piece})`,
  );
  return `Math.max(${low},Math.min(${high},${code}))`;
}

export function generateLooks(out: Output): void {
  const { bundle, layers } = out.weave;
  for (const index of layers.order(bundle.looks)) {
    const { bindings, when, properties } = itemAt(bundle.looks, index);
    const parameters = bindings.map(({ local }) => local);
    if (when) generate(out, lookName(index, "when"), parameters, when);
    for (const [part, property] of properties.entries())
      generate(out, lookName(index, part), parameters, property.value);
  }
  for (const [of, variables] of [
    ["field", bundle.fields],
    ["state", bundle.states],
  ] as const) {
    for (const index of layers.order(variables)) {
      const bounds = variables[index]?.bounds;
      if (bounds) for (const end of ["low", "high"] as const) wantBound(out, of, index, bounds, end);
    }
  }
}
