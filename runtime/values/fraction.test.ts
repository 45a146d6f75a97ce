import { expect, test } from "vitest";
import { fraction } from "../../tests/testing/chances";
import { Random } from "../machine/random";
import { lowestTerms, toNumber, writeFraction } from "./fraction";

test("large fractions reduce as by Euclid's plain method", () => {
  const random = new Random().seed(1, 0, 0);
  const big = () => BigInt(`1${Array.from({ length: random.below(500) }, () => random.below(10)).join("")}`);
  for (let trial = 0; trial < 300; trial++) {
    const shared = big() * 6n ** BigInt(random.below(60));
    const [top, bottom] = [big() * shared * (trial % 2 ? -1n : 1n), big() * shared];
    const reduced = lowestTerms({ top, bottom });
    expect(`${reduced.top}/${reduced.bottom}`).toBe(fraction(top, bottom));
    expect(writeFraction({ top, bottom })).toBe(fraction(top, bottom));
  }
});

test("a fraction of numbers beyond floating point still has a value", () => {
  expect(toNumber({ top: 6n ** 1000n, bottom: 4n * 6n ** 1000n })).toBeCloseTo(0.25, 12);
});
