/** Distributions with whole-number weights, and the ways to put them together. */
import { itemAt } from "../problem";
import { lcm } from "../values/fraction";
import { type Meter, productCost, sizeOf } from "./meter";

/** The weights add up to less than `total` only where an exploding die was cut short. */
export interface Outcomes<T> {
  readonly total: bigint;
  readonly weighted: readonly (readonly [T, bigint])[];
}

/** Outcomes that are given one by one, since there may be millions. */
export interface Listing<T> {
  readonly total: bigint;
  readonly size: number;
  each(visit: (item: T, weight: bigint) => void): void;
}

export function listingOf<T>({ total, weighted }: Outcomes<T>): Listing<T> {
  return {
    total,
    size: weighted.length,
    each(visit) {
      for (const [item, weight] of weighted) visit(item, weight);
    },
  };
}

/** How the outcomes of parts make the outcome of the whole. Those with the same key are one. */
export interface Joiner<T> {
  readonly empty: T;
  join(a: T, b: T): T;
  keyOf(item: T): string | number;
}

export function certain<T>(item: T): Outcomes<T> {
  return { total: 1n, weighted: [[item, 1n]] };
}

export function mapped<T, U>({ total, weighted }: Outcomes<T>, change: (item: T) => U): Outcomes<U> {
  return { total, weighted: weighted.map(([item, weight]) => [change(item), weight]) };
}

class Merger<T> {
  private readonly byKey = new Map<string | number, [T, bigint]>();

  constructor(private readonly keyOf: Joiner<T>["keyOf"]) {}

  add(item: T, weight: bigint): void {
    const key = this.keyOf(item);
    const seen = this.byKey.get(key);
    if (seen) seen[1] += weight;
    else this.byKey.set(key, [item, weight]);
  }

  over(total: bigint): Outcomes<T> {
    return { total, weighted: [...this.byKey.values()] };
  }
}

export function merged<T>({ total, weighted }: Outcomes<T>, keyOf: Joiner<T>["keyOf"]): Outcomes<T> {
  const merger = new Merger(keyOf);
  for (const [item, weight] of weighted) merger.add(item, weight);
  return merger.over(total);
}

function costOfKey(key: string | number): number {
  return typeof key === "number" ? 0 : 600 + 60 * key.length;
}

/** The outcomes of two independent parts together. */
export function combined<T>(a: Outcomes<T>, b: Outcomes<T>, { join, keyOf }: Joiner<T>, meter: Meter): Outcomes<T> {
  const merger = new Merger(keyOf);
  const pairs = a.weighted.length * b.weighted.length;
  if (pairs > 0) {
    const [[x], [y]] = [itemAt(a.weighted, a.weighted.length >> 1), itemAt(b.weighted, 0)];
    meter.charge(pairs * (costOfKey(keyOf(join(x, y))) + productCost(sizeOf(a.total), sizeOf(b.total))));
  }
  for (const [x, xWeight] of a.weighted)
    for (const [y, yWeight] of b.weighted) merger.add(join(x, y), xWeight * yWeight);
  return merger.over(a.total * b.total);
}

/** The outcomes of `count` independent parts that are alike, added one by one. */
export function repeated<T>(part: Outcomes<T>, count: number, joiner: Joiner<T>, meter: Meter): Outcomes<T> {
  let all = certain(joiner.empty);
  for (let added = 1; added <= count; added++) {
    const before = meter.left;
    all = combined(all, part, joiner, meter);
    // Once one of them is in, a further part leaves no fewer outcomes. Half allows for keys that happen to be shorter.
    if (added > 1) meter.foresee(((before - meter.left) * (count - added)) / 2);
  }
  return all;
}

/** The outcomes of one thing followed by another that depends on it. */
export function followed<T, U>(
  first: Outcomes<T>,
  next: (item: T) => Outcomes<U>,
  keyOf: Joiner<U>["keyOf"],
  meter: Meter,
): Outcomes<U> {
  const parts = first.weighted.map(([item, weight]) => [next(item), weight] as const);
  const common = [...new Set(parts.map(([{ total }]) => total))].reduce(lcm, 1n);
  const each = productCost(sizeOf(common), sizeOf(first.total));
  const merger = new Merger(keyOf);
  for (const [{ total, weighted }, weight] of parts) {
    const [sample] = weighted;
    if (sample) meter.charge(weighted.length * (each + costOfKey(keyOf(sample[0]))));
    const scale = weight * (common / total);
    for (const [item, own] of weighted) merger.add(item, own * scale);
  }
  return merger.over(first.total * common);
}
