/** Exact chances. A fraction is kept in lowest terms only where that is asked for, since reducing is the slow part. */
export interface Fraction {
  readonly top: bigint;
  readonly bottom: bigint;
}

export const ZERO: Fraction = { top: 0n, bottom: 1n };
export const ONE: Fraction = { top: 1n, bottom: 1n };

export function gcd(a: bigint, b: bigint): bigint {
  let [x, y] = [a < 0n ? -a : a, b];
  while (y > LEHMER_ABOVE) [x, y] = x < y ? [y, x] : lehmerStep(x, y);
  while (y !== 0n) [x, y] = [y, x % y];
  return x;
}

export function lcm(a: bigint, b: bigint): bigint {
  return (a / gcd(a, b)) * b;
}

const LEHMER_ABOVE = 1n << 64n;

/** Many of Euclid's steps at once, found from the leading bits alone. `x` is no less than `y`. */
function lehmerStep(x: bigint, y: bigint): [bigint, bigint] {
  const shift = BigInt(roughBits(x) - 50);
  let [u, v] = [Number(x >> shift), Number(y >> shift)];
  let [a, b, c, d] = [1, 0, 0, 1];
  while (v + c !== 0 && v + d !== 0) {
    const quotient = Math.floor((u + a) / (v + c));
    if (quotient !== Math.floor((u + b) / (v + d))) break;
    const nextC = a - quotient * c;
    const nextD = b - quotient * d;
    const nextV = u - quotient * v;
    a = c;
    b = d;
    u = v;
    c = nextC;
    d = nextD;
    v = nextV;
  }
  return b === 0 ? [y, x % y] : [BigInt(a) * x + BigInt(b) * y, BigInt(c) * x + BigInt(d) * y];
}

/** The number of bits, give or take one. */
function roughBits(number: bigint): number {
  let [bits, rest] = [0, number];
  for (; !Number.isFinite(Number(rest)); bits += 960) rest >>= 960n;
  return bits + Math.ceil(Math.log2(Number(rest)));
}

export function add(a: Fraction, b: Fraction): Fraction {
  if (a.top === 0n) return b;
  if (a.bottom === b.bottom) return { top: a.top + b.top, bottom: a.bottom };
  const shared = gcd(a.bottom, b.bottom);
  return { top: a.top * (b.bottom / shared) + b.top * (a.bottom / shared), bottom: (a.bottom / shared) * b.bottom };
}

export function subtract(a: Fraction, b: Fraction): Fraction {
  return add(a, { top: -b.top, bottom: b.bottom });
}

export function multiply(a: Fraction, b: Fraction): Fraction {
  return { top: a.top * b.top, bottom: a.bottom * b.bottom };
}

export function sameFraction(a: Fraction, b: Fraction): boolean {
  return a.top * b.bottom === b.top * a.bottom;
}

export function lowestTerms({ top, bottom }: Fraction): Fraction {
  const shared = gcd(top, bottom);
  return { top: top / shared, bottom: bottom / shared };
}

const SMALL_PRIMES = Array.from({ length: 200 }, (_, n) => n)
  .filter((n, _, all) => n > 1 && all.every((factor) => factor < 2 || factor >= n || n % factor !== 0))
  .map(BigInt);

/** Writes fractions in lowest terms. Large denominators come from dice, so their few primes are found once and tried alone. */
export function fractionWriter(): (fraction: Fraction) => string {
  const factored = new Map<bigint, { primes: bigint[]; rest: bigint }>();
  function factor(number: bigint): { primes: bigint[]; rest: bigint } {
    const primes = SMALL_PRIMES.filter((prime) => number % prime === 0n);
    let rest = number;
    for (const prime of primes) for (const power of [prime ** 16n, prime]) while (rest % power === 0n) rest /= power;
    factored.set(number, { primes, rest });
    return { primes, rest };
  }
  return (fraction) => {
    if (fraction.top === 0n) return "0/1";
    const { primes, rest } = factored.get(fraction.bottom) ?? factor(fraction.bottom);
    const shared = gcd(fraction.top, rest);
    let [top, bottom] = [fraction.top / shared, fraction.bottom / shared];
    for (const prime of primes) {
      if (top % prime !== 0n) continue;
      for (const power of [prime ** 16n, prime])
        while (top % power === 0n && bottom % power === 0n) [top, bottom] = [top / power, bottom / power];
    }
    return `${top}/${bottom}`;
  };
}

export function writeFraction(fraction: Fraction): string {
  return fractionWriter()(fraction);
}

export function toNumber({ top, bottom }: Fraction): number {
  const divisor = Number(bottom);
  if (Number.isFinite(divisor)) return Number(top) / divisor;
  const shift = BigInt(bottom.toString(16).length * 4 - 1000);
  return Number(top >> shift) / Number(bottom >> shift);
}
