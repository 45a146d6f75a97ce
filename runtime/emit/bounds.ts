/** The ranges that `within` keeps numbers in. */
import type { Bounds } from "../bundle/bundle";
import { itemAt } from "../problem";
import { literal, quietly } from "./expressions";
import { int, type Output } from "./output";
import { wantValue } from "./value-functions";

export function boundName(of: "field" | "state", index: number, end: "low" | "high"): string {
  return `${end}_${of}${int(index)}`;
}

function wantBound(out: Output, of: "field" | "state", index: number, bounds: Bounds, end: "low" | "high"): string {
  return wantValue(out, boundName(of, index, end), bounds.self ? [bounds.self] : [], bounds[end], quietly);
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

/** Generates all the bounds for views, which draw such numbers as tracks. */
export function generateBounds(out: Output): void {
  const { bundle, layers } = out.weave;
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
