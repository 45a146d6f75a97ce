/** The ways that a pool can fall, as far as some readings can tell them apart. */
import { itemAt } from "../problem";
import { keeps, type Pool, type Term } from "../values/dice";
import { isSieve, keptEnd, lastingSteps, letsThrough, RolledDie, ThrownRoll } from "../values/roll";
import type { Keep } from "../values/steps";
import { certain, combined, type Joiner, type Listing, mapped, merged, type Outcomes } from "./chances";
import { binomial, eachHand, handsIn, type Stock } from "./hands";
import type { Meter } from "./meter";
import { type Gauge, type Measurement, measure, type Reading } from "./readings";
import { convolve, keptSum, power, type Sort, type Weights } from "./sums";
import { type Face, type Fold, IN_ORDER, sorting, summing, TermOdds } from "./terms";

const DICE: Joiner<readonly RolledDie[]> = {
  empty: [],
  join: (a, b) => [...a, ...b],
  keyOf: (dice) => dice.map((rolled) => `${rolled.isAdded ? "+" : ""}${rolled.key}`).join(),
};

const MOST_SETS = 200_000;

/** Whether listing the sets of faces that a pool can show is quick. */
export function hasFewSets({ terms }: Pool): boolean {
  const setsIn = ({ die, count }: Term): number =>
    Number(binomial(count + die.sides - 1, Math.min(count, die.sides - 1)));
  const isSmall = terms.every((term) => isOneFaceEach(term) && Math.min(term.count, term.die.sides) <= 20);
  return isSmall && terms.reduce((sets, term) => sets * setsIn(term), 1) <= MOST_SETS;
}

/** Whether each die gives just one face, whatever the others show. */
export function isOneFaceEach({ steps }: Term): boolean {
  return steps.every(({ kind }) => kind !== "keep" && kind !== "explode");
}

/** A roll for each set of faces of a term that `isOneFaceEach`, highest first. */
export function sortedRolls(term: Term, modifier: number, meter: Meter): Listing<ThrownRoll> {
  const { total, faces, stock } = stockOf(term, meter);
  const steps = lastingSteps(term);
  const made: RolledDie[] = [];
  const dieAt = (sort: number, place: number): RolledDie => {
    const index = sort * term.count + place;
    made[index] ??= new RolledDie(term.die, itemAt(faces, sort).value, place, steps);
    return made[index];
  };
  return {
    total,
    size: handsIn(stock, 0),
    each: (visit) => eachHand(stock, 0, (sorts, weight) => visit(new ThrownRoll(sorts.map(dieAt), modifier), weight)),
  };
}

function stockOf(term: Term, meter: Meter): { total: bigint; faces: readonly Face[]; stock: Stock } {
  const { total, weighted } = new TermOdds(term, meter).one(summing(Number));
  const sorts = weighted.toSorted(([a], [b]) => b - a);
  return {
    total: total ** BigInt(term.count),
    faces: sorts.map(([value]) => ({ value, isAdded: false })),
    stock: { weights: sorts.map(([, weight]) => weight), count: term.count, replaces: true },
  };
}

function setsOf(term: Term, meter: Meter): Outcomes<readonly Face[]> {
  if (!isOneFaceEach(term)) return new TermOdds(term, meter).all(sorting(), false);
  const { total, faces, stock } = stockOf(term, meter);
  meter.charge(handsIn(stock, 0) * (1000 + 200 * term.count));
  const weighted: [Face[], bigint][] = [];
  eachHand(stock, 0, (sorts, weight) => weighted.push([sorts.map((sort) => itemAt(faces, sort)), weight]));
  return { total, weighted };
}

/** Real rolls: every order of the dice if `ordered`, and otherwise one for each set of faces in each term. */
export function thrownRolls(pool: Pool, ordered: boolean, meter: Meter): Outcomes<ThrownRoll> {
  let all = certain(DICE.empty);
  for (const term of pool.terms) {
    const steps = lastingSteps(term);
    const dice = mapped(ordered ? new TermOdds(term, meter).all(IN_ORDER, true) : setsOf(term, meter), (faces) =>
      faces.map(({ value, isAdded }) => new RolledDie(term.die, value, 0, steps, isAdded)),
    );
    all = pool.terms.length === 1 ? dice : combined(all, dice, DICE, meter);
  }
  const placed = (dice: readonly RolledDie[]): RolledDie[] => dice.map((rolled, place) => rolled.at(place));
  return mapped(all, (dice) => new ThrownRoll(placed(dice), pool.modifier));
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
  if (summed) return mapped(summed, (sum) => [sum]);
  if (readings.every(({ filters, gauge }) => gauge.of !== "faces" && filters.every(isSieve)))
    return foldedReadings(pool, readings, meter);

  const rolls = endOfPool(pool, readings, meter) ?? thrownRolls(pool, false, meter);
  meter.charge(rolls.weighted.length * readings.length * pool.size * 200);
  const measured = mapped(rolls, (roll) => {
    const bare = new ThrownRoll(roll.dice(), 0);
    return readings.map((reading) => measure(bare, reading));
  });
  return merged(measured, (measurements) => measurements.join("|"));
}

/** Where every reading looks at just the highest few dice, or just the lowest, rolls of only those. */
function endOfPool({ terms }: Pool, readings: readonly Reading[], meter: Meter): Outcomes<ThrownRoll> | null {
  const ends = readings.map((reading) => (reading.filters.some(isSieve) ? undefined : keepsIn(reading)[0]));
  const mode = ends[0]?.mode;
  if ((mode !== "kh" && mode !== "kl") || ends.some((end) => end?.mode !== mode)) return null;
  const fold = sorting(mode === "kh", Math.max(0, ...ends.map((end) => end?.count ?? 0)));
  const all = terms.reduce(
    (earlier, term) => combined(earlier, new TermOdds(term, meter).all(fold, false), fold, meter),
    certain(fold.empty),
  );
  return mapped(all, (faces) => {
    const dice = faces.map(({ value }, place) => new RolledDie(itemAt(terms, 0).die, value, place));
    return new ThrownRoll(dice, 0);
  });
}

function keepsIn({ filters, gauge }: Reading): Keep[] {
  const named = filters.flatMap((filter) => (isSieve(filter) ? [] : [filter]));
  if (gauge.of === "highest" || gauge.of === "lowest")
    named.push({ mode: gauge.of === "highest" ? "kh" : "kl", count: 1 });
  return named;
}

/** What one die adds to a reading, or null if the reading leaves it out. */
function scoreIn({ filters, gauge }: Reading, { die }: Term, face: number): number | null {
  return filters.every((filter) => !isSieve(filter) || letsThrough(filter, die, face)) ? score(gauge, face) : null;
}

function score(gauge: Gauge, face: number): number {
  return gauge.of === "count" ? Number(gauge.faces.includes(face)) : face;
}

function asOutcomes(sums: Weights, total: bigint): Outcomes<number> {
  return { total, weighted: [...sums].filter(([, weight]) => weight !== 0n) };
}

/** The outcomes of one reading that is a sum over the dice, or null for any other reading. */
function summedReading({ terms }: Pool, reading: Reading, meter: Meter): Outcomes<number> | null {
  if (reading.gauge.of === "faces") return null;
  const named = keepsIn(reading);
  if (named.length > 0) {
    const scoreOf = (face: number): number => score(reading.gauge, face);
    return reading.filters.some(isSieve) ? null : sumOfKept(terms, named, scoreOf, meter);
  }

  let [sums, total]: [Weights, bigint] = [new Map([[0, 1n]]), 1n];
  for (const term of terms) {
    const own = sumOfTerm(term, (face) => scoreIn(reading, term, face) ?? 0, meter);
    sums = convolve(sums, new Map(own.weighted), meter);
    total *= own.total;
  }
  return asOutcomes(sums, total);
}

function sumOfTerm(term: Term, scoreOf: (face: number) => number, meter: Meter): Outcomes<number> {
  const odds = new TermOdds(term, meter);
  if (keeps(term)) return sumOfKept([term], [], scoreOf, meter) ?? odds.all(summing(scoreOf), false);
  const { total, weighted } = odds.one(summing(scoreOf));
  return asOutcomes(power(new Map(weighted), term.count, meter), total ** BigInt(term.count));
}

/** The sum of the dice that some keeps leave, after a lone term's own. Null unless their number is known beforehand. */
function sumOfKept(
  terms: readonly Term[],
  named: readonly Keep[],
  scoreOf: (face: number) => number,
  meter: Meter,
): Outcomes<number> | null {
  const [lone] = terms;
  if (!lone) return certain(0);
  if (terms.length > 1 && terms.some(keeps)) return null;
  const before = ({ stages }: Term): number => [...stages, { kind: "keep" }].findIndex(({ kind }) => kind === "keep");
  const adds = (term: Term): boolean =>
    term.stages.some((stage) => stage.kind === "throw" && stage.mayExplode && !stage.compounds);
  const later = lone.stages.slice(before(lone));
  const own = later.filter((stage) => stage.kind === "keep");
  const counts = later.slice(own.length).filter((stage) => stage.kind === "count");
  if (terms.some(adds) || own.length + counts.length < later.length || (counts.length > 0 && named.length > 0))
    return null;

  const size = terms.reduce((sum, { count }) => sum + count, 0);
  const { highest, ...ranks } = keptRanks([...own, ...named], size);
  let total = 1n;
  const sorts = terms.map((term): Sort => {
    const one = new TermOdds(term, meter).one(
      summing((face) => face),
      before(term),
    );
    total *= one.total ** BigInt(term.count);
    return { count: term.count, faces: one.weighted.map(([face, weight]) => [highest ? face : -face, weight]) };
  });
  const scored = (rank: number): number => scoreOf(counts.reduce((face, { as }) => as(face), highest ? rank : -rank));
  return asOutcomes(keptSum(sorts, scored, ranks, meter), total);
}

/** The dice that stay, as ranks from `skip` up to `keep`, counted from whichever end is nearer. */
function keptRanks(named: readonly Keep[], size: number): { highest: boolean; skip: number; keep: number } {
  let [from, to] = [0, size];
  for (const keep of named) {
    const { highest, count } = keptEnd(keep, to - from);
    if (highest) to = from + count;
    else from = to - count;
  }
  return to <= size - from
    ? { highest: true, skip: from, keep: to }
    : { highest: false, skip: size - to, keep: size - from };
}

/**
 * The outcomes of readings that can each be carried along from die to die. Null stands for the highest or lowest of no
 * dice.
 */
function foldedReadings(pool: Pool, readings: readonly Reading[], meter: Meter): Outcomes<readonly Measurement[]> {
  type Running = readonly (number | null)[];
  const isSum = ({ gauge }: Reading): boolean => gauge.of !== "highest" && gauge.of !== "lowest";
  const joiner: Joiner<Running> = {
    empty: readings.map((reading) => (isSum(reading) ? 0 : null)),
    keyOf: String,
    join: (a, b) =>
      readings.map(({ gauge }, index) => {
        const [x = null, y = null] = [a[index], b[index]];
        if (x === null || y === null) return x ?? y;
        return gauge.of === "highest" ? Math.max(x, y) : gauge.of === "lowest" ? Math.min(x, y) : x + y;
      }),
  };
  let all = certain(joiner.empty);
  for (const term of pool.terms) {
    const fold: Fold<Running> = {
      ...joiner,
      of: (face) => readings.map((reading) => scoreIn(reading, term, face) ?? (isSum(reading) ? 0 : null)),
    };
    all = combined(all, new TermOdds(term, meter).all(fold, false), joiner, meter);
  }
  return mapped(all, (running) => running.map((value) => value ?? 0));
}
