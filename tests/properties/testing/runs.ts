/** `npm run test:long` tries thirty times the cases, from a new seed. A failure prints its seed and its smallest case. */
import fc from "fast-check";
import { test } from "vitest";

const isLong = process.env.npm_lifecycle_event === "test:long";
const effort = Number(process.env.PROPERTY_EFFORT ?? (isLong ? 30 : 1));
const seed = Number(process.env.PROPERTY_SEED ?? (isLong ? Date.now() % 2 ** 31 : 1));

export function always<Case>(title: string, runs: number, cases: fc.Arbitrary<Case>, check: (given: Case) => void) {
  test(title, { timeout: 120_000 * Math.max(1, effort) }, () => {
    const property = fc.property(cases, (given) => void check(given));
    fc.assert(property, { seed, numRuns: Math.ceil(runs * effort), includeErrorInReport: true });
  });
}

/** Evenly, where fast-check's own numbers lean to the ends. */
export const place = fc.noBias(fc.nat(2 ** 30));

export function itemAt<Item>(items: readonly Item[], at: number): Item {
  return items[at % items.length] as Item;
}
