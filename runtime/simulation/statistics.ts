/**
 * 95% intervals. Each takes a `widening`, by which it multiplies the usual 1.96 standard errors.
 * statistics.test.ts checks that each covers the truth about 95% of the time.
 */

export interface Interval {
  readonly low: number;
  readonly high: number;
}

export type Rate = Interval & { readonly rate: number };

/** The mean of a single value has no interval. */
export type Mean = { readonly mean: number } & (Interval | { readonly low: null; readonly high: null });

/**
 * The count and sums of some whole numbers. The sums are decimal texts, because they outgrow what a float holds
 * exactly.
 */
export interface Moments {
  readonly count: number;
  readonly sum: string;
  readonly squares: string;
}

const Z = 1.959963984540054;

/** Wilson's score interval, which stays honest at 0% and 100%. */
export function rateOf(hits: number, trials: number, widening: number = 1): Rate {
  if (trials === 0) return { rate: 0, low: 0, high: 1 };
  const z = Z * widening;
  const centre = (hits + (z * z) / 2) / (trials + z * z);
  const half = (z * Math.sqrt((hits * (trials - hits)) / trials + (z * z) / 4)) / (trials + z * z);
  return { rate: hits / trials, low: hits === 0 ? 0 : centre - half, high: hits === trials ? 1 : centre + half };
}

/** The change in a rate, from the pairs of trials in which it was only `gained` or only `lost`: Tango's score interval. */
export function pairedRateOf(gained: number, lost: number, pairs: number, widening: number = 1): Rate {
  if (pairs === 0) return { rate: 0, low: -1, high: 1 };
  const rate = (gained - lost) / pairs;
  function isPlausible(change: number): boolean {
    const b = (2 * pairs - gained + lost) * change - gained - lost;
    const spread = change * (1 - change);
    const likeliestLoss = (Math.sqrt(Math.max(0, b * b + 8 * pairs * lost * spread)) - b) / (4 * pairs);
    const miss = gained - lost - pairs * change;
    return miss * miss <= Z * Z * widening * widening * pairs * (2 * likeliestLoss + spread);
  }
  function edgeTowards(end: number): number {
    let [inside, outside] = [rate, end];
    for (let step = 0; step < 60; step++) {
      const middle = (inside + outside) / 2;
      if (isPlausible(middle)) inside = middle;
      else outside = middle;
    }
    return inside;
  }
  return { rate, low: edgeTowards(-1), high: edgeTowards(1) };
}

/** Student's interval. Null if there are no values. */
export function meanOf({ count, sum, squares }: Moments, widening: number = 1): Mean | null {
  if (count === 0) return null;
  const mean = Number(sum) / count;
  if (count === 1) return { mean, low: null, high: null };
  const variance = Number(BigInt(count) * BigInt(squares) - BigInt(sum) ** 2n) / (count * (count - 1));
  const half = widening * studentsT(count - 1) * Math.sqrt(variance / count);
  return { mean, low: mean - half, high: mean + half };
}

/** Sums over games of how often something was offered and taken in each, of the squares of those, and of their product. */
export interface Chances {
  readonly games: number;
  readonly offered: number;
  readonly taken: number;
  readonly offeredSquares: number;
  readonly takenSquares: number;
  readonly products: number;
}

/** The share that was taken. The offers of one game hang together, so they count as only so many independent ones as their spread shows. */
export function ratioOf(chances: Chances, widening: number = 1): Rate {
  const { games, offered, taken, offeredSquares, takenSquares, products } = chances;
  if (offered === 0) return rateOf(0, 0);
  const rate = taken / offered;
  const variance = (takenSquares - 2 * rate * products + rate * rate * offeredSquares) / (offered * offered);
  const trials = variance > 1e-12 ? Math.min(offered, (rate * (1 - rate)) / variance) : games;
  return { ...rateOf(rate * trials, trials, widening), rate };
}

/** The number of games near which `anytimeWidening` costs least is about eight times this. */
const ANYTIME_SCALE = 50;

/** Makes an interval hold at every number of games at once, for someone who stops when they like: Robbins' mixture bound. */
export function anytimeWidening(games: number): number {
  const grown = games + ANYTIME_SCALE;
  return Math.sqrt((grown / Math.max(1, games)) * (Math.log(grown / ANYTIME_SCALE) + 2 * Math.log(20))) / Z;
}

/**
 * Makes an interval cover the luck of training too. `results` has one for each separately trained team, and `variance` is
 * what the dice alone give their mean. It gives Student's interval over the teams, or the dice's where that is wider.
 */
export function luckWidening(results: readonly number[], variance: number): number {
  const { length } = results;
  if (length < 2 || !(variance > 0)) return 1;
  const mean = results.reduce((a, b) => a + b) / length;
  const seen = results.reduce((sum, result) => sum + (result - mean) ** 2, 0) / (length - 1) / length;
  return Math.max(1, usualLuckWidening(length) * Math.sqrt(seen / variance));
}

/** What `luckWidening` comes to where so many teams differ by no more than the dice explain. */
export function usualLuckWidening(teams: number): number {
  return teams < 2 ? 1 : studentsT(teams - 1) / Z;
}

/** Student's t comes from a table for few degrees of freedom, where the Cornish-Fisher series is poor. */
function studentsT(freedom: number): number {
  const known = [12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646][freedom - 1];
  return known ?? Z + (2.372272 + (2.822499 + 2.555849 / freedom) / freedom) / freedom;
}

export function excludesZero({ low, high }: Interval | Mean): boolean {
  return low !== null && (low > 0 || high < 0);
}

export function addMoments(a: Moments, b: Moments): Moments {
  return {
    count: a.count + b.count,
    sum: `${BigInt(a.sum) + BigInt(b.sum)}`,
    squares: `${BigInt(a.squares) + BigInt(b.squares)}`,
  };
}

/** Gathers `Moments`, in floats for as long as those are exact. */
export class MomentCounter {
  private count: number = 0;
  private sum: number = 0;
  private squares: number = 0;
  private carriedSum: bigint = 0n;
  private carriedSquares: bigint = 0n;

  add(value: number): void {
    this.count++;
    if (this.squares + value * value <= Number.MAX_SAFE_INTEGER) {
      this.sum += value;
      this.squares += value * value;
      return;
    }
    this.carriedSum += BigInt(this.sum) + BigInt(value);
    this.carriedSquares += BigInt(this.squares) + BigInt(value) ** 2n;
    this.sum = this.squares = 0;
  }

  get moments(): Moments {
    return {
      count: this.count,
      sum: `${this.carriedSum + BigInt(this.sum)}`,
      squares: `${this.carriedSquares + BigInt(this.squares)}`,
    };
  }
}
