/**
 * What some games came to, as plain JSON.
 *
 * Invariant: totals hold whole numbers and lowest-numbered games only, so they merge to the same result however the games
 * were split up, and in any order. Guarded by study.test.ts.
 */
import type { Span } from "../bundle/code";
import type { Problem } from "../problem";
import { addMoments, type Moments } from "./statistics";

/** `game` is its index, which with the seed gives the game again. */
export interface Failure {
  readonly game: number;
  readonly problem: Problem;
}

export interface GameLength {
  readonly game: number;
  readonly actions: number;
}

/** A rule, phase, turn, action, change or ending, named as its heading has it: `amend armor`. */
export interface RuleName {
  readonly name: string;
  readonly at: Span;
}

export interface Totals {
  readonly games: number;
  readonly wins: Readonly<Record<string, number>>;
  readonly ties: number;
  readonly unfinished: number;
  readonly errors: number;
  readonly actions: Readonly<Record<string, number>>;
  /** At how many decisions each action was legal. */
  readonly offered: Readonly<Record<string, number>>;
  /** These five cover the games that finished. */
  readonly measures: Readonly<Record<string, Moments>>;
  readonly length: Moments;
  /** How many games took each number of actions. */
  readonly lengths: Readonly<Record<string, number>>;
  readonly shortest: GameLength | null;
  readonly longest: GameLength | null;
  /** The first few for each place in the rules. */
  readonly failures: readonly Failure[];
  readonly neverRan: readonly RuleName[];
}

/** How the games of a variant differ from those of its base with the same index. */
export interface Pairs {
  /** For each player, the games won only in the variant, and only in the base. */
  readonly gained: Readonly<Record<string, number>>;
  readonly lost: Readonly<Record<string, number>>;
  /** The variant's less the base's, where both finished. */
  readonly measures: Readonly<Record<string, Moments>>;
  readonly length: Moments;
}

const FAILURES_KEPT_FOR_A_PLACE = 5;

function placeOf(at: Span | undefined): string {
  return `${at?.file} ${at?.start}`;
}

export function firstFailures(failures: readonly Failure[]): Failure[] {
  const seen = new Map<string, number>();
  return failures
    .toSorted((a, b) => a.game - b.game)
    .filter(({ problem }) => {
      const earlier = seen.get(placeOf(problem.at)) ?? 0;
      seen.set(placeOf(problem.at), earlier + 1);
      return earlier < FAILURES_KEPT_FOR_A_PLACE;
    });
}

function addEach<T>(
  a: Readonly<Record<string, T>>,
  b: Readonly<Record<string, T>>,
  add: (x: T, y: T) => T,
): Record<string, T> {
  const sums = new Map(Object.entries(a));
  for (const [name, value] of Object.entries(b)) {
    const earlier = sums.get(name);
    sums.set(name, earlier === undefined ? value : add(earlier, value));
  }
  return Object.fromEntries(sums);
}

function plus(x: number, y: number): number {
  return x + y;
}

function extreme(a: GameLength | null, b: GameLength | null, sign: 1 | -1): GameLength | null {
  if (!a || !b) return a ?? b;
  return (sign * (b.actions - a.actions) || a.game - b.game) < 0 ? a : b;
}

/** Of different games under the same rules. */
export function mergeTotals(a: Totals, b: Totals): Totals {
  const idle = new Set(b.neverRan.map(({ name, at }) => name + placeOf(at)));
  return {
    games: a.games + b.games,
    wins: addEach(a.wins, b.wins, plus),
    ties: a.ties + b.ties,
    unfinished: a.unfinished + b.unfinished,
    errors: a.errors + b.errors,
    actions: addEach(a.actions, b.actions, plus),
    offered: addEach(a.offered, b.offered, plus),
    measures: addEach(a.measures, b.measures, addMoments),
    length: addMoments(a.length, b.length),
    lengths: addEach(a.lengths, b.lengths, plus),
    shortest: extreme(a.shortest, b.shortest, -1),
    longest: extreme(a.longest, b.longest, 1),
    failures: firstFailures([...a.failures, ...b.failures]),
    neverRan: a.neverRan.filter(({ name, at }) => idle.has(name + placeOf(at))),
  };
}

export function mergePairs(a: Pairs, b: Pairs): Pairs {
  return {
    gained: addEach(a.gained, b.gained, plus),
    lost: addEach(a.lost, b.lost, plus),
    measures: addEach(a.measures, b.measures, addMoments),
    length: addMoments(a.length, b.length),
  };
}
