/** The ways that a pool can fall, as far as some readings can tell them apart. */
import { itemAt } from "../problem";
import type { Keep, Pool, Term } from "../values/dice";
import { keepDice, keptEnd, RolledDie, ThrownRoll } from "../values/roll";
import { type Meter, productCost, sizeOf } from "./meter";
import { type Gauge, type Measurement, measure, type Reading } from "./readings";
import { addWeight, convolve, keptSum, power, type Weights } from "./sums";

/** The weights add up to less than `total` only where an exploding die was cut short. */
export interface Outcomes<T> {
  readonly total: bigint;
  readonly weighted: readonly (readonly [T, bigint])[];
}

/** The most chance that cutting short the exploding dice of one term may lose. */
const EXPLOSION_CUTOFF = 1e-12;

const FACE_COST = 5000;

/** The faces that one die can settle on, after its rerolls. */
function faceWeights({ die, reroll }: Term, meter: Meter): { weights: Weights; total: bigint } {
  meter.charge(die.sides * FACE_COST);
  const weights: Weights = new Map();
  for (let side = 0; side < die.sides; side++) addWeight(weights, die.face(side), 1n);
  const sides = BigInt(die.sides);
  const rerolled = reroll ? (weights.get(reroll.face) ?? 0n) : 0n;
  if (!reroll || rerolled === 0n) return { weights, total: sides };
  if (!reroll.once) {
    weights.delete(reroll.face);
    return { weights, total: sides - rerolled };
  }
  for (const [face, weight] of weights)
    weights.set(face, weight * (face === reroll.face ? rerolled : sides + rerolled));
  return { weights, total: sides * sides };
}

/** The faces of one die and of those that it adds by exploding. */
function chains(term: Term, meter: Meter): Outcomes<readonly number[]> {
  const { weights, total } = faceWeights(term, meter);
  const { highest } = term.die;
  const again = term.explodes ? (weights.get(highest) ?? 0n) : 0n;
  if (again === 0n) return { total, weighted: [...weights].map(([face, weight]) => [[face], weight]) };

  const longest = Math.ceil(Math.log(EXPLOSION_CUTOFF / term.count) / Math.log(Number(again) / Number(total)));
  meter.charge(longest * weights.size * FACE_COST);
  const weighted: [number[], bigint][] = [];
  for (let added = 0; added < longest; added++) {
    const scale = again ** BigInt(added) * total ** BigInt(longest - added - 1);
    for (const [face, weight] of weights) {
      if (face !== highest) weighted.push([[...Array.from({ length: added }, () => highest), face], weight * scale]);
    }
  }
  return { total: total ** BigInt(longest), weighted };
}

function merged<T>(weighted: Iterable<readonly [T, bigint]>, keyOf: (item: T) => string): [T, bigint][] {
  const byKey = new Map<string, [T, bigint]>();
  for (const [item, weight] of weighted) {
    const key = keyOf(item);
    const seen = byKey.get(key);
    if (seen) seen[1] += weight;
    else byKey.set(key, [item, weight]);
  }
  return [...byKey.values()];
}

function combined<T>(
  a: Outcomes<T>,
  b: Outcomes<T>,
  join: (x: T, y: T) => T,
  keyOf: (item: T) => string,
  meter: Meter,
): Outcomes<T> {
  const [[x], [y]] = [itemAt(a.weighted, a.weighted.length >> 1), itemAt(b.weighted, 0)];
  const each = 600 + 60 * keyOf(join(x, y)).length + productCost(sizeOf(a.total), sizeOf(b.total));
  meter.charge(a.weighted.length * b.weighted.length * each);
  function* pairs(): Generator<[T, bigint]> {
    for (const [x, xWeight] of a.weighted) for (const [y, yWeight] of b.weighted) yield [join(x, y), xWeight * yWeight];
  }
  return { total: a.total * b.total, weighted: merged(pairs(), keyOf) };
}

/** Adds `count` dice, one by one. */
function withDice<T>(
  start: Outcomes<T>,
  die: Outcomes<T>,
  count: number,
  join: (x: T, y: T) => T,
  meter: Meter,
): Outcomes<T> {
  let all = start;
  for (let thrown = 1; thrown <= count; thrown++) {
    const before = meter.left;
    all = combined(all, die, join, String, meter);
    // Once one of them is in, a further die leaves no fewer outcomes. Half allows for keys that happen to be shorter.
    if (thrown > 1) meter.foresee(((before - meter.left) * (count - thrown)) / 2);
  }
  return all;
}

function certain<T>(item: T): Outcomes<T> {
  return { total: 1n, weighted: [[item, 1n]] };
}

/** Real rolls: every order of the dice if `ordered`, and otherwise one for each set of faces in each term. */
export function thrownRolls(pool: Pool, ordered: boolean, meter: Meter): Outcomes<ThrownRoll> {
  const keyOf = (dice: readonly RolledDie[]): string => dice.map((rolled) => rolled.key).join();
  let all = certain<readonly RolledDie[]>([]);
  for (const term of pool.terms) {
    const { keep, die } = term;
    const tidy = (faces: readonly number[]): readonly number[] => {
      if (ordered) return faces;
      const sorted = faces.toSorted((a, b) => (keep?.mode === "kl" ? a - b : b - a));
      return keep?.mode === "kh" || keep?.mode === "kl" ? sorted.slice(0, Math.max(0, keep.count)) : sorted;
    };
    const one = chains(term, meter);
    const faces = withDice(certain<readonly number[]>([]), one, term.count, (a, b) => tidy([...a, ...b]), meter);

    const asDice = faces.weighted.map(([shown, weight]): [readonly RolledDie[], bigint] => {
      const dice = shown.map((face) => new RolledDie(die, face, 0));
      return [keep ? keepDice(dice, keep) : dice, weight];
    });
    all = combined(all, { total: faces.total, weighted: asDice }, (a, b) => [...a, ...b], keyOf, meter);
  }
  const placed = (dice: readonly RolledDie[]): RolledDie[] =>
    dice.map(({ die, value }, place) => new RolledDie(die, value, place));
  return {
    total: all.total,
    weighted: all.weighted.map(([dice, weight]) => [new ThrownRoll(placed(dice), pool.modifier), weight]),
  };
}

/** The measurements of each reading, which leave the pool's modifier out. */
export function measuredRolls(
  pool: Pool,
  readings: readonly Reading[],
  meter: Meter,
): Outcomes<readonly Measurement[]> {
  const [only, second] = readings;
  if (!only) return certain([]);
  const summed = second ? null : summedReading(pool, only, meter);
  if (summed) return summed;
  const dieByDie = readings.every(
    ({ filters, gauge }) => gauge.of !== "faces" && filters.every((filter) => filter.mode === "only"),
  );
  if (dieByDie && pool.terms.every((term) => !term.keep)) return foldedReadings(pool, readings, meter);

  const { total, weighted } = thrownRolls(pool, false, meter);
  meter.charge(weighted.length * readings.length * pool.size * 200);
  const measured = weighted.map(([roll, weight]) => {
    const bare = new ThrownRoll(roll.dice(), 0);
    return [readings.map((reading) => measure(bare, reading)), weight] as const;
  });
  return { total, weighted: merged(measured, (measurements) => measurements.join("|")) };
}

function counts({ filters }: Reading, { die }: Term): boolean {
  return filters.every((filter) => filter.mode !== "only" || filter.dice.includes(die.name));
}

function score(gauge: Gauge, face: number): number {
  return gauge.of === "count" ? Number(gauge.faces.includes(face)) : face;
}

/** One reading that is a sum over the dice, or null if this isn't one. */
function summedReading(pool: Pool, reading: Reading, meter: Meter): Outcomes<readonly Measurement[]> | null {
  const { gauge, filters } = reading;
  const keeps = filters.filter((filter) => filter.mode !== "only");
  if (gauge.of === "highest" || gauge.of === "lowest")
    keeps.push({ mode: gauge.of === "highest" ? "kh" : "kl", count: 1 });
  if (gauge.of === "faces" || (keeps.length > 0 && pool.terms.length > 1)) return null;
  const keepsOf = (term: Term): Keep[] => (term.keep ? [term.keep, ...keeps] : keeps);
  if (pool.terms.some((term) => term.explodes && keepsOf(term).length > 0)) return null;

  let [sums, total]: [Weights, bigint] = [new Map([[0, 1n]]), 1n];
  for (const term of pool.terms.filter((each) => counts(reading, each))) {
    const one = chains(term, meter);
    const scored = ([faces, weight]: readonly [readonly number[], bigint]): [number, bigint] => [
      faces.reduce((sum, face) => sum + score(gauge, face), 0),
      weight,
    ];
    let own: Weights = new Map();
    if (keepsOf(term).length > 0) {
      const { highest, ...ranks } = keptRanks(keepsOf(term), term.count);
      const bestFirst = one.weighted.toSorted(([a], [b]) => (itemAt(b, 0) - itemAt(a, 0)) * (highest ? 1 : -1));
      own = keptSum(bestFirst.map(scored), term.count, ranks, meter);
    } else {
      for (const chain of one.weighted) addWeight(own, ...scored(chain));
      own = power(own, term.count, meter);
    }
    sums = convolve(sums, own, meter);
    total *= one.total ** BigInt(term.count);
  }
  return { total, weighted: [...sums].flatMap(([sum, weight]) => (weight === 0n ? [] : [[[sum], weight]])) };
}

/** The dice that stay, as ranks from `skip` up to `keep`, counted from whichever end is nearer. */
function keptRanks(keeps: readonly Keep[], size: number): { highest: boolean; skip: number; keep: number } {
  let [from, to] = [0, size];
  for (const keep of keeps) {
    const { highest, count } = keptEnd(keep, to - from);
    if (highest) to = from + count;
    else from = to - count;
  }
  return to <= size - from
    ? { highest: true, skip: from, keep: to }
    : { highest: false, skip: size - to, keep: size - from };
}

/** Readings that can each be carried along from die to die. Null stands for the highest or lowest of no dice. */
function foldedReadings(pool: Pool, readings: readonly Reading[], meter: Meter): Outcomes<readonly Measurement[]> {
  type Running = readonly (number | null)[];
  const join = (a: Running, b: Running): Running =>
    readings.map(({ gauge }, index) => {
      const [x = null, y = null] = [a[index], b[index]];
      if (x === null || y === null) return x ?? y;
      return gauge.of === "highest" ? Math.max(x, y) : gauge.of === "lowest" ? Math.min(x, y) : x + y;
    });
  let all = certain<Running>(readings.map(() => null));
  for (const term of pool.terms) {
    const ofFace = (face: number): Running =>
      readings.map((reading) => (counts(reading, term) ? score(reading.gauge, face) : null));
    const { total, weighted } = chains(term, meter);
    const one = {
      total,
      weighted: merged(
        weighted.map(([faces, weight]) => [faces.map(ofFace).reduce(join), weight]),
        String,
      ),
    };
    all = withDice(all, one, term.count, join, meter);
  }
  return {
    total: all.total,
    weighted: all.weighted.map(([running, weight]) => [running.map((value) => value ?? 0), weight]),
  };
}
