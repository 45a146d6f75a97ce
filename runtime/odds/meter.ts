/**
 * Decides when a question is too large. It counts work and never time, so every machine draws the line at the same place.
 * A unit is roughly a nanosecond of a laptop's. Work is charged before it is done wherever its size is known.
 */
import type { Span } from "../bundle/code";
import { problem, RulesError } from "../problem";

export class OverBudget extends Error {}

/** There is an exact answer, but not within the effort allowed. `estimateOdds` can still give a rough one. */
export class TooLargeError extends RulesError {
  constructor(at: Span, cause: string, advice: string) {
    super(problem(`This question is too large to answer exactly. ${cause}`.trim(), at, advice));
  }
}

/** The budget for an effort of 1: once to find the positions, and once more to solve and write them. */
const BUDGET = 4e9;

export class Meter {
  left: number;
  private floor: number = 0;

  constructor(effort: number) {
    this.left = BUDGET * effort;
  }

  /** Throws `OverBudget` once too much has been charged. */
  charge(work: number): void {
    this.left -= work;
    if (this.left < this.floor) throw new OverBudget();
  }

  /** Does something that may take only so much of what is left. Gives null if that is not enough. */
  within<T>(most: number, work: () => T): T | null {
    const outer = this.floor;
    this.floor = Math.max(outer, this.left - most);
    try {
      return work();
    } catch (error) {
      if (error instanceof OverBudget && this.floor > outer) return null;
      throw error;
    } finally {
      this.floor = outer;
    }
  }

  /** Gives up now where at least this much is still to be charged, and wouldn't fit. */
  foresee(work: number): void {
    if (work > this.left - this.floor) throw new OverBudget();
  }
}

/**
 * What the search pays for each answer, step of the rules, word or byte of a position, letter of a key, and node kept.
 */
export const COST = {
  answer: 1200,
  step: 20,
  word: 0.7,
  byte: 3,
  keyLetter: 30,
  node: 3000,
  position: 20_000,
} as const;

/** A number's size in 64-bit words. */
export function sizeOf(number: bigint): number {
  return number < 0xffffffffffffffffn ? 1 : number.toString(16).length / 16;
}

/** The cost of multiplying numbers of these sizes, and adding the product to a table. */
export function productCost(a: number, b: number): number {
  return 120 + 6 * (a + b) + 1.5 * a * b;
}

/** The cost of putting a fraction of this size in lowest terms, with no knowledge of its primes. */
export function reducingCost(size: number): number {
  return 500 + 2500 * size + 25 * size * size;
}

/** The cost of putting `count` fractions of this size over their least common denominator. */
export function sharingCost(count: number, size: number): number {
  return reducingCost(size) * Math.min(count, 1 + count / 2);
}

/** The cost of reducing a fraction of this size by known primes, and writing it in decimal. */
export function writingCost(size: number): number {
  return 5000 + 600 * size + 5 * size * size;
}
