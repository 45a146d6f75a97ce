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

/** In 64-bit words, for `count` dice whose weights add up to `total`. */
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

/**
 * The summed scores of the best `keep` of `count` dice, less the very best `skip`. It walks the faces, which come best
 * first, deciding how many dice show each; once enough are kept, the others may show anything that is left.
 */
export function keptSum(
  faces: readonly (readonly [score: number, weight: bigint])[],
  count: number,
  { skip, keep }: { readonly skip: number; readonly keep: number },
  meter: Meter,
): Weights {
  let left = faces.reduce((sum, [, weight]) => sum + weight, 0n);
  if (keep === skip) return new Map([[0, left ** BigInt(count)]]);
  const size = sizeOfPower(left, count);
  const counting = (placed: number, showing: number): number => Math.max(0, placed + showing - Math.max(placed, skip));
  const costOf = (placed: number, sums: number): number =>
    (sums + 4) * (keep - placed + 1) * productCost(size / 2, size / 2);
  const scores = new Set<number>();
  let least = 0;
  for (const [score] of faces) {
    // So many dice, among so many scores, have at least this many sums.
    for (let placed = 0; placed < keep && scores.size > 0; placed++)
      least += costOf(placed, counting(0, placed) * (scores.size - 1) + 1);
    meter.foresee(least);
    scores.add(score);
  }

  const done: Weights = new Map();
  let byPlaced: Weights[] = [new Map([[0, 1n]])];

  for (const [score, weight] of faces) {
    const worse = left - weight;
    const next: Weights[] = Array.from({ length: keep }, () => new Map());
    for (const [placed, sums] of byPlaced.entries()) {
      const free = count - placed;
      meter.charge(costOf(placed, sums.size));
      let enough = left ** BigInt(free);
      let [ways, worsePower] = [1n, worse ** BigInt(free)];
      for (let showing = 0; placed + showing < keep; showing++) {
        enough -= ways * worsePower;
        if (worse > 0n) {
          for (const [sum, earlier] of sums)
            addWeight(itemAt(next, placed + showing), sum + counting(placed, showing) * score, earlier * ways);
          worsePower /= worse;
        }
        ways = (ways * weight * BigInt(free - showing)) / BigInt(showing + 1);
      }
      for (const [sum, earlier] of sums)
        addWeight(done, sum + counting(placed, keep - placed) * score, earlier * enough);
    }
    byPlaced = next;
    left = worse;
  }
  return done;
}
