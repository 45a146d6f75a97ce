/** Finds where chance ends up in a graph of positions, exactly, cycles included. */
import { itemAt } from "../problem";
import { add, type Fraction, gcd, lcm, lowestTerms, multiply, ONE, subtract, ZERO } from "../values/fraction";
import { type Meter, productCost, reducingCost, sharingCost, sizeOf } from "./meter";

export interface Edges {
  readonly total: bigint;
  /** The weight of each edge, by the index of the node that it leads to. */
  readonly weights: ReadonlyMap<number, bigint>;
}

/** A node with no edges keeps whatever reaches it. Node 0 starts with everything. */
export type Graph = readonly (Edges | null)[];

export interface Solution {
  /** What each node with no edges ends up with. */
  readonly kept: ReadonlyMap<number, Fraction>;
  /** What goes round for ever, and a node where it does. */
  readonly trapped: { readonly chance: Fraction; readonly node: number } | null;
}

/** Chances, by the node that they go to. */
type Row = Map<number, Fraction>;

export function solve(graph: Graph, meter: Meter): Solution {
  const flow = new Map([[0, ONE]]);
  const pour = (node: number, chance: Fraction): void => void flow.set(node, add(flow.get(node) ?? ZERO, chance));
  const traps: { chance: Fraction; node: number }[] = [];

  for (const group of components(graph).reverse()) {
    const node = itemAt(group, 0);
    const edges = graph[node];
    if (!edges) continue;
    if (group.length > 1 || edges.weights.has(node)) {
      const lost = drainCycle(graph, group, flow, pour, meter);
      if (lost.top !== 0n) traps.push({ chance: lost, node });
      continue;
    }
    const { top, bottom } = flow.get(node) ?? ZERO;
    const scaled = bottom * edges.total;
    meter.charge(edges.weights.size * 2 * productCost(sizeOf(bottom), sizeOf(edges.total)));
    flow.delete(node);
    for (const [next, weight] of edges.weights) pour(next, { top: top * weight, bottom: scaled });
  }
  const [trap] = traps;
  return {
    kept: flow,
    trapped: trap ? { chance: traps.map(({ chance }) => chance).reduce(add), node: trap.node } : null,
  };
}

/** Takes the nodes of a cycle out one by one, joining what leads into each to where it leads. Gives what never leaves. */
function drainCycle(
  graph: Graph,
  group: readonly number[],
  flow: Map<number, Fraction>,
  pour: (node: number, chance: Fraction) => void,
  meter: Meter,
): Fraction {
  const rows = new Map<number, Row>();
  const leadsIn = new Map(group.map((node) => [node, new Set<number>()]));
  for (const node of group) {
    const { total = 1n, weights = new Map<number, bigint>() } = graph[node] ?? {};
    rows.set(node, new Map([...weights].map(([next, weight]) => [next, { top: weight, bottom: total }])));
    for (const next of weights.keys()) leadsIn.get(next)?.add(node);
  }

  let lost = ZERO;
  const joins = (node: number): number => (leadsIn.get(node)?.size ?? 0) * (rows.get(node)?.size ?? 0);
  for (const node of cheapestFirst(group, joins, meter)) {
    const row = rows.get(node) ?? new Map<number, Fraction>();
    const inflow = flow.get(node) ?? ZERO;
    const leaves = subtract(ONE, row.get(node) ?? ZERO);
    rows.delete(node);
    for (const next of row.keys()) leadsIn.get(next)?.delete(node);
    row.delete(node);
    flow.delete(node);
    if (leaves.top === 0n) {
      lost = add(lost, inflow);
      continue;
    }
    const size = [...row.values()].reduce((most, { bottom }) => Math.max(most, sizeOf(bottom)), sizeOf(leaves.bottom));
    meter.charge(sharingCost(row.size, size * 2));
    const onward = addScaled(new Map(), { top: leaves.bottom, bottom: leaves.top }, row);
    if (inflow.top !== 0n) {
      meter.charge(row.size * 2 * reducingCost(size + sizeOf(inflow.bottom)));
      for (const [next, chance] of onward) pour(next, lowestTerms(multiply(inflow, chance)));
    }
    for (const earlier of leadsIn.get(node) ?? []) {
      const earlierRow = rows.get(earlier);
      const into = earlierRow?.get(node);
      if (!earlierRow || !into) continue;
      earlierRow.delete(node);
      meter.charge(sharingCost(onward.size, size + sizeOf(into.bottom)));
      addScaled(earlierRow, into, onward);
      for (const next of onward.keys()) leadsIn.get(next)?.add(earlier);
    }
  }
  return lost;
}

/**
 * Adds `factor` times each of `more` to `row`. The sums share the least denominator that serves them all, which takes
 * about one search for a common divisor, where lowest terms would take one for each.
 */
function addScaled(row: Row, factor: Fraction, more: Row): Row {
  const scales = new Map<bigint, bigint>();
  const moreScales = new Map<bigint, bigint>();
  for (const [next, { bottom }] of more) {
    moreScales.set(bottom, 0n);
    scales.set(row.get(next)?.bottom ?? 1n, 0n);
  }
  const scaledBottom = factor.bottom * [...moreScales.keys()].reduce(lcm, 1n);
  const common = [...scales.keys()].reduce(lcm, scaledBottom);
  for (const bottom of scales.keys()) scales.set(bottom, common / bottom);
  for (const bottom of moreScales.keys()) moreScales.set(bottom, factor.top * (common / (factor.bottom * bottom)));

  let shared = common;
  const tops = [...more].map(([next, added]) => {
    const { top, bottom } = row.get(next) ?? ZERO;
    const sum = top * (scales.get(bottom) ?? 0n) + added.top * (moreScales.get(added.bottom) ?? 0n);
    if (shared > 1n) shared = gcd(shared, sum % shared);
    return [next, sum] as const;
  });
  const bottom = common / shared;
  for (const [next, sum] of tops) row.set(next, { top: sum / shared, bottom });
  return row;
}

/**
 * Yields every node, roughly by rising `cost`, which may change as it goes. Taking out a busy node early would join
 * everything to everything, in long fractions.
 */
function* cheapestFirst(nodes: readonly number[], cost: (node: number) => number, meter: Meter): Generator<number> {
  for (let left = nodes.toSorted((a, b) => b - a); left.length > 0; ) {
    meter.charge(left.length * 200);
    const allowed = 1.25 * left.reduce((least, node) => Math.min(least, cost(node)), Number.POSITIVE_INFINITY) + 2;
    const dearer: number[] = [];
    for (const node of left) {
      if (cost(node) <= allowed) yield node;
      else dearer.push(node);
    }
    left = dearer;
  }
}

/** Tarjan's strongly connected components, without recursion. A component comes before those that lead to it. */
function components(graph: Graph): number[][] {
  const order = new Int32Array(graph.length);
  const lowest = new Int32Array(graph.length);
  const done = new Uint8Array(graph.length);
  const open: number[] = [];
  const path: { node: number; rest: Iterator<number> }[] = [];
  const found: number[][] = [];
  let visited = 0;

  function enter(node: number): void {
    order[node] = lowest[node] = ++visited;
    open.push(node);
    path.push({ node, rest: graph[node]?.weights.keys() ?? [].values() });
  }

  enter(0);
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const { node } = top;
    const next = top.rest.next();
    if (!next.done) {
      if (order[next.value] === 0) enter(next.value);
      else if (!done[next.value]) lowest[node] = Math.min(itemAt(lowest, node), itemAt(order, next.value));
      continue;
    }
    path.pop();
    const parent = path.at(-1)?.node;
    if (parent !== undefined) lowest[parent] = Math.min(itemAt(lowest, parent), itemAt(lowest, node));
    if (lowest[node] !== order[node]) continue;
    const group = open.splice(open.lastIndexOf(node));
    for (const member of group) done[member] = 1;
    found.push(group);
  }
  return found;
}
