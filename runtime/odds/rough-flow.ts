/** Tells, in floating point, whether enough of a graph has been found. Only `solve` gives the answer itself. */
import { toNumber } from "../values/fraction";
import type { Graph } from "./solve";

const MOST_PASSES = 300;

/** Gives the way to ask how much chance ends up at each node, if only the first `count` lead on. */
export function roughFlow(graph: Graph): (count: number) => Float64Array {
  const starts = new Int32Array(graph.length + 1);
  const targets: number[] = [];
  const shares: number[] = [];
  for (const [node, edges] of graph.entries()) {
    for (const [next, weight] of edges?.weights ?? []) {
      targets.push(next);
      shares.push(toNumber({ top: weight, bottom: edges?.total ?? 1n }));
    }
    starts[node + 1] = targets.length;
  }

  return (count) => {
    const held = new Float64Array(graph.length);
    held[0] = 1;
    for (let pass = 0, moved = 1; pass < MOST_PASSES && moved > 1e-14; pass++) {
      moved = 0;
      for (let node = 0; node < count; node++) {
        const chance = held[node] ?? 0;
        const end = starts[node + 1] ?? 0;
        let edge = starts[node] ?? 0;
        if (chance === 0 || edge === end) continue;
        held[node] = 0;
        moved = Math.max(moved, chance);
        for (; edge < end; edge++) {
          const next = targets[edge] ?? 0;
          held[next] = (held[next] ?? 0) + chance * (shares[edge] ?? 0);
        }
      }
    }
    return held;
  };
}
