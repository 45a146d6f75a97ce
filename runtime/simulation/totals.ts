/**
 * What some games came to, as plain JSON.
 *
 * Invariant: totals hold whole numbers and lowest-numbered games only, so they merge to the same result however the games
 * were split up, and in any order. Guarded by study.test.ts.
 */
import type { Span } from "../bundle/code";
import type { Problem } from "../problem";
import { addMoments, type Chances, type Moments } from "./statistics";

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

/** The counts for one row that players pick. These four fields count players, once for each game. */
export interface PickCounts extends Chances {
  readonly takers: number;
  readonly takersWon: number;
  /** The players who were offered the row and never took it. */
  readonly others: number;
  readonly othersWon: number;
}

type Counts<Name extends string> = Readonly<Record<Name, number>>;

export interface Totals {
  readonly games: number;
  readonly wins: Readonly<Record<string, number>>;
  readonly ties: number;
  /** The games that everyone lost. */
  readonly losses: number;
  readonly unfinished: number;
  readonly errors: number;
  readonly actions: Readonly<Record<string, number>>;
  /** At how many decisions each action was legal. */
  readonly offered: Readonly<Record<string, number>>;
  /** These six fields cover the games that finished. */
  readonly measures: Readonly<Record<string, Moments>>;
  readonly scores: Readonly<Record<string, Moments>>;
  readonly length: Moments;
  /** How many games took each number of actions. */
  readonly lengths: Readonly<Record<string, number>>;
  readonly shortest: GameLength | null;
  readonly longest: GameLength | null;
  /** The first few for each place in the rules. */
  readonly failures: readonly Failure[];
  readonly neverRan: readonly RuleName[];
  /** The results of each team of trained bots. Other bots have no teams. */
  readonly teams: readonly { readonly games: number; readonly wins: Counts<string> }[];
  /**
   * How many of each player's games were played again with `random` in that seat, and in how many the bot did better or
   * worse.
   */
  readonly againstRandom: Readonly<Record<string, Counts<"games" | "better" | "worse">>>;
  /** Each game adds the first seat's win once for each other seat, less the other seats' wins. */
  readonly firstSeat: Moments;
  /** The counts, by what rows are picked for and then by row. */
  readonly picks: Readonly<Record<string, Readonly<Record<string, PickCounts>>>>;
  /** The games that one player led at each of `LEAD_POINTS`, and those which that player won. */
  readonly leads: readonly Counts<"led" | "won">[];
  /** Someone could end the run after seeing its figures, so its intervals must hold at any number of games. */
  readonly isCutShort?: boolean;
}

/** What can be told about a comparison's change before play. */
export interface ChangeFacts {
  readonly newActions: readonly string[];
  /** The settings and cells that it sets in vain. */
  readonly overridden: readonly string[];
  readonly onlyForbids: boolean;
}

/** How the games of a variant differ from those of its base with the same index. */
export interface Pairs {
  /** How many games each player won only in the variant, and only in the base. */
  readonly gained: Readonly<Record<string, number>>;
  readonly lost: Readonly<Record<string, number>>;
  /** The variant's less the base's, where both finished. */
  readonly measures: Readonly<Record<string, Moments>>;
  readonly scores: Readonly<Record<string, Moments>>;
  readonly length: Moments;
  /** The games in which the change came into play. Null from shards that didn't count them. */
  readonly reached: number | null;
  readonly change: ChangeFacts;
  /** Where it never did, a scenario in which it does. */
  readonly elsewhere: string | null;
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

function addCounts<T extends Record<keyof T, number>>(a: T, b: T): T {
  const sums = { ...a };
  for (const name in a) Object.assign(sums, { [name]: a[name] + b[name] });
  return sums;
}

function extreme(a: GameLength | null, b: GameLength | null, sign: 1 | -1): GameLength | null {
  if (!a || !b) return a ?? b;
  return (sign * (b.actions - a.actions) || a.game - b.game) < 0 ? a : b;
}

/** Merges the totals of different games under the same rules. */
export function mergeTotals(a: Totals, b: Totals): Totals {
  const idle = new Set(b.neverRan.map(({ name, at }) => name + placeOf(at)));
  return {
    games: a.games + b.games,
    wins: addEach(a.wins, b.wins, plus),
    ties: a.ties + b.ties,
    losses: a.losses + b.losses,
    unfinished: a.unfinished + b.unfinished,
    errors: a.errors + b.errors,
    actions: addEach(a.actions, b.actions, plus),
    offered: addEach(a.offered, b.offered, plus),
    measures: addEach(a.measures, b.measures, addMoments),
    scores: addEach(a.scores, b.scores, addMoments),
    length: addMoments(a.length, b.length),
    lengths: addEach(a.lengths, b.lengths, plus),
    shortest: extreme(a.shortest, b.shortest, -1),
    longest: extreme(a.longest, b.longest, 1),
    failures: firstFailures([...a.failures, ...b.failures]),
    neverRan: a.neverRan.filter(({ name, at }) => idle.has(name + placeOf(at))),
    teams: a.teams.map(({ games, wins }, team) => {
      const other = b.teams[team] ?? { games: 0, wins: {} };
      return { games: games + other.games, wins: addEach(wins, other.wins, plus) };
    }),
    againstRandom: addEach(a.againstRandom, b.againstRandom, addCounts),
    firstSeat: addMoments(a.firstSeat, b.firstSeat),
    picks: addEach(a.picks, b.picks, (x, y) => addEach(x, y, addCounts)),
    leads: a.leads.map((counts, point) => addCounts(counts, b.leads[point] ?? { led: 0, won: 0 })),
  };
}

export function mergePairs(a: Pairs, b: Pairs): Pairs {
  return {
    gained: addEach(a.gained, b.gained, plus),
    lost: addEach(a.lost, b.lost, plus),
    measures: addEach(a.measures, b.measures, addMoments),
    scores: addEach(a.scores, b.scores, addMoments),
    length: addMoments(a.length, b.length),
    reached: a.reached === null || b.reached === null ? null : a.reached + b.reached,
    change: a.change,
    elsewhere: a.elsewhere ?? b.elsewhere,
  };
}
