/** Dice, cards or other results that have been taken, of which nothing is settled until the rules ask. */
import type { Site } from "../../emit/program";
import { itemAt } from "../../problem";
import { type Stock, waysToTake } from "../hands";
import type { Meter } from "../meter";

/**
 * How many of the latest questions a bag keeps the answer to, and for how many it keeps the items that the answer rests
 * on.
 */
export interface Memory {
  readonly answers: number;
  readonly items: number;
}

/** The shortcut at a site can't go on, and the search must start again with less of it. */
export class Retreat extends Error {
  constructor(
    readonly site: Site,
    /** What it may be enough to remember more of. */
    readonly forgot: keyof Memory | null = null,
  ) {
    super("A shortcut was given up.");
  }
}

/** Some of a bag's sorts. There is one object for each such set. */
export interface Sorts {
  readonly id: number;
  readonly bits: bigint;
  readonly weight: bigint;
}

/** What is settled of a bag. */
export interface Settled {
  /** An id is never 0, and is unique among all the bags of a search. */
  readonly id: number;
  /** The ways in which the rest of it can still fall. */
  readonly ways: bigint;
  answers(query: Query): readonly Transition[];
}

/** One answer, with the ways to come to it. Those that `next` leaves open are not among them. */
export interface Transition {
  readonly answer: number;
  readonly next: Settled;
  readonly ways: bigint;
}

/** There is one object for each question. A `sum` adds up the scores of all the items, and gives no more than `cap`. */
export type Query = { readonly id: number } & (
  | { readonly kind: "sum"; readonly scores: readonly (readonly [Sorts, score: number])[]; readonly cap: number }
  /** Which of the `classes` has the item at that place, once the items are in their order. */
  | { readonly kind: "place"; readonly classes: readonly Sorts[]; readonly place: number }
);

export class Bag {
  readonly replaces: boolean;
  /** The sorts of each stock, and how many were taken from it. */
  readonly parts: readonly (readonly [Sorts, count: number])[];
  readonly count: number;
  readonly asked = new Set<Query>();
  private readonly weights: readonly bigint[];
  private readonly sets = new Map<bigint, Sorts>();
  private readonly knownWays = new Map<number, bigint>();

  constructor(
    readonly site: Site,
    stocks: readonly Stock[],
    readonly memory: Memory,
    readonly meter: Meter,
    readonly nextId: () => number,
  ) {
    this.weights = stocks.flatMap(({ weights }) => weights);
    this.replaces = stocks.every(({ replaces }) => replaces);
    this.count = stocks.reduce((sum, { count }) => sum + count, 0);
    let first = 0;
    this.parts = stocks.map(({ weights, count }) => {
      first += weights.length;
      return [this.sorts(((1n << BigInt(weights.length)) - 1n) << BigInt(first - weights.length)), count];
    });
  }

  sorts(bits: bigint): Sorts {
    const known = this.sets.get(bits);
    if (known) return known;
    let weight = 0n;
    for (let [sort, rest] = [0, bits]; rest > 0n; sort++, rest >>= 1n)
      if (rest & 1n) weight += itemAt(this.weights, sort);
    const made = { id: this.sets.size, bits, weight };
    this.sets.set(bits, made);
    return made;
  }

  weightOf(sort: number): bigint {
    return itemAt(this.weights, sort);
  }

  /** In how many ways `count` items that are known to be among these sorts can be taken. */
  ways({ id, weight }: Sorts, count: number): bigint {
    if (count === 0) return 1n;
    const key = id * (this.count + 1) + count;
    const ways = this.knownWays.get(key) ?? waysToTake(weight, count, this.replaces);
    this.knownWays.set(key, ways);
    return ways;
  }

  /** The most items that can be among those sorts. */
  room({ weight }: Sorts): number {
    return weight === 0n ? 0 : this.replaces ? this.count : Number(weight);
  }
}

/** This is charged for each way that a bag is settled, and for each move from there. */
export const MOVE_COST = 600;
