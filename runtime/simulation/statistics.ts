/**
 * 95% intervals. They use nothing but arithmetic and square roots, so every machine gives the same digits.
 * statistics.test.ts checks that each covers the truth about 95% of the time.
 */

export interface Interval {
  readonly low: number;
  readonly high: number;
}

export type Rate = Interval & { readonly rate: number };

/** One value alone has no interval. */
export type Mean = { readonly mean: number } & (Interval | { readonly low: null; readonly high: null });

/** Of whole numbers. The sums are decimal texts, because they outgrow what a float holds exactly. */
export interface Moments {
  readonly count: number;
  readonly sum: string;
  readonly squares: string;
}

const Z = 1.959963984540054;

/** Wilson's score interval, which stays honest at 0% and 100%. */
export function rateOf(hits: number, trials: number): Rate {
  if (trials === 0) return { rate: 0, low: 0, high: 1 };
  const centre = (hits + (Z * Z) / 2) / (trials + Z * Z);
  const half = (Z * Math.sqrt((hits * (trials - hits)) / trials + (Z * Z) / 4)) / (trials + Z * Z);
  return { rate: hits / trials, low: hits === 0 ? 0 : centre - half, high: hits === trials ? 1 : centre + half };
}

/** The change in a rate, from the pairs of trials in which it was only `gained` or only `lost`: Tango's score interval. */
export function pairedRateOf(gained: number, lost: number, pairs: number): Rate {
  if (pairs === 0) return { rate: 0, low: -1, high: 1 };
  const rate = (gained - lost) / pairs;
  function isPlausible(change: number): boolean {
    const b = (2 * pairs - gained + lost) * change - gained - lost;
    const spread = change * (1 - change);
    const likeliestLoss = (Math.sqrt(Math.max(0, b * b + 8 * pairs * lost * spread)) - b) / (4 * pairs);
    const miss = gained - lost - pairs * change;
    return miss * miss <= Z * Z * pairs * (2 * likeliestLoss + spread);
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
export function meanOf({ count, sum, squares }: Moments): Mean | null {
  if (count === 0) return null;
  const mean = Number(sum) / count;
  if (count === 1) return { mean, low: null, high: null };
  const variance = Number(BigInt(count) * BigInt(squares) - BigInt(sum) ** 2n) / (count * (count - 1));
  const half = studentsT(count - 1) * Math.sqrt(variance / count);
  return { mean, low: mean - half, high: mean + half };
}

/** From a table while the Cornish-Fisher series is poor. */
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
