/** The distribution of a sum over dice, as whole-number weights, without listing the ways that the dice can fall. */
import { itemAt } from "../problem";
import { type Meter, productCost, sizeOf } from "./meter";

export type Weights = Map<number, bigint>;

export function addWeight<Key>(weights: Map<Key, bigint>, key: Key, weight: bigint): void {
  weights.set(key, (weights.get(key) ?? 0n) + weight);
}

function sizeOfAll(weights: Iterable<bigint>): number {
  let total = 0n;
  for (const weight of weights) total += weight;
  return sizeOf(total);
}

/** The size in 64-bit words of a chance for `count` dice whose weights add up to `total`. */
function sizeOfPower(total: bigint, count: number): number {
  return 1 + (count * (total - 1n).toString(2).length) / 64;
}

export function convolve(a: Weights, b: Weights, meter: Meter): Weights {
  meter.charge(a.size * b.size * productCost(sizeOfAll(a.values()), sizeOfAll(b.values())));
  const sums: Weights = new Map();
  for (const [x, xWeight] of a) for (const [y, yWeight] of b) addWeight(sums, x + y, xWeight * yWeight);
  return sums;
}

/** The sum of `count` dice that each fall as `die` does, by J. C. P. Miller's recurrence for the powers of a polynomial. */
export function power(die: Weights, count: number, meter: Meter): Weights {
  const faces = [...die].sort(([a], [b]) => a - b);
  const [lowest, lowestWeight] = itemAt(faces, 0);
  const spread = itemAt(faces, faces.length - 1)[0] - lowest;
  if (count === 1) return die;
  if (spread > faces.length * 20) {
    let sums = die;
    for (let added = 1; added < count; added++) {
      const before = meter.left;
      sums = convolve(sums, die, meter);
      meter.foresee((before - meter.left) * (count - added - 1));
    }
    return sums;
  }

  const total = faces.reduce((sum, [, weight]) => sum + weight, 0n);
  const size = sizeOfPower(total, count);
  // Each term is kept, and will be an answer to follow.
  meter.charge(spread * count * (faces.length * productCost(size, sizeOf(total)) + 60 * size));
  const steps = faces.slice(1).map(([face, weight]) => [face - lowest, weight] as const);
  const terms = [lowestWeight ** BigInt(count)];
  for (let degree = 1; degree <= spread * count; degree++) {
    let sum = 0n;
    for (const [step, weight] of steps) {
      if (step > degree) break;
      sum += BigInt(step * (count + 1) - degree) * weight * itemAt(terms, degree - step);
    }
    terms.push(sum / (BigInt(degree) * lowestWeight));
  }
  return new Map(terms.flatMap((weight, degree) => (weight === 0n ? [] : [[lowest * count + degree, weight]])));
}

/** Some dice that fall alike. A higher face is a better one. */
export interface Sort {
  readonly count: number;
  readonly faces: readonly (readonly [face: number, weight: bigint])[];
}

/**
 * The summed scores of the best `keep` dice, less the very best `skip`. It walks the faces, best first, deciding how
 * many dice of each sort show each; once enough are kept, the others may show anything that is left.
 */
export function keptSum(
  sorts: readonly Sort[],
  scoreOf: (face: number) => number,
  { skip, keep }: { readonly skip: number; readonly keep: number },
  meter: Meter,
): Weights {
  const left = sorts.map(({ faces }) => faces.reduce((sum, [, weight]) => sum + weight, 0n));
  /** The ways for the dice that aren't yet placed, but for those of one sort. */
  const waysOfOthers = (placed: readonly number[], except: number): bigint =>
    sorts.reduce(
      (ways, { count }, sort) =>
        sort === except ? ways : ways * itemAt(left, sort) ** BigInt(count - itemAt(placed, sort)),
      1n,
    );
  const nonePlaced = sorts.map(() => 0);
  if (keep === skip) return new Map([[0, waysOfOthers(nonePlaced, -1)]]);

  const faces = sorts
    .flatMap((each, sort) => each.faces.map(([face, weight]) => ({ face, weight, sort, score: scoreOf(face) })))
    .sort((a, b) => b.face - a.face);
  const size = sorts.reduce((sum, { count }, sort) => sum + sizeOfPower(itemAt(left, sort), count), 0);
  const counting = (placed: number, showing: number): number => Math.max(0, placed + showing - Math.max(placed, skip));
  const costOf = (placed: number, sums: number): number =>
    (sums + 4 * sorts.length) * (keep - placed + 1) * productCost(size / 2, size / 2);
  const scores = new Set<number>();
  let least = 0;
  for (const { score } of sorts.length === 1 ? faces : []) {
    // So many dice, among so many scores, have at least this many sums.
    for (let placed = 0; placed < keep && scores.size > 0; placed++)
      least += costOf(placed, counting(0, placed) * (scores.size - 1) + 1);
    meter.foresee(least);
    scores.add(score);
  }

  const done: Weights = new Map();
  let partial = new Map([[`${nonePlaced}`, { placed: nonePlaced, sums: new Map([[0, 1n]]) }]]);
  for (const { weight, sort, score } of faces) {
    const worse = itemAt(left, sort) - weight;
    const next: typeof partial = new Map();
    for (const { placed, sums } of partial.values()) {
      const all = placed.reduce((sum, count) => sum + count, 0);
      const free = itemAt(sorts, sort).count - itemAt(placed, sort);
      meter.charge(costOf(all, sums.size));
      let enough = itemAt(left, sort) ** BigInt(free);
      let ways = 1n;
      for (let showing = 0; all + showing < keep && showing <= free; showing++) {
        enough -= ways * worse ** BigInt(free - showing);
        if (worse > 0n || showing === free) {
          const more = placed.with(sort, itemAt(placed, sort) + showing);
          const into = next.get(`${more}`) ?? { placed: more, sums: new Map() };
          next.set(`${more}`, into);
          const added = counting(all, showing) * score;
          for (const [sum, earlier] of sums) addWeight(into.sums, sum + added, earlier * ways);
        }
        ways = (ways * weight * BigInt(free - showing)) / BigInt(showing + 1);
      }
      if (enough === 0n) continue;
      enough *= waysOfOthers(placed, sort);
      const added = counting(all, keep - all) * score;
      for (const [sum, earlier] of sums) addWeight(done, sum + added, earlier * enough);
    }
    partial = next;
    left[sort] = worse;
  }
  return done;
}
