import { expect, test } from "vitest";
import { Random } from "../machine/random";
import { addMoments, MomentCounter, meanOf, pairedRateOf, rateOf } from "./statistics";

function binomial(trials: number, chance: number): number[] {
  const chances = [(1 - chance) ** trials];
  for (let hits = 0; hits < trials; hits++)
    chances.push((chances[hits] * (trials - hits) * chance) / ((hits + 1) * (1 - chance)));
  return chances;
}

function momentsOf(values: number[]) {
  const counter = new MomentCounter();
  for (const value of values) counter.add(value);
  return counter.moments;
}

test.each([
  [50, 0.5],
  [200, 0.1],
  [400, 0.02],
  [500, 0.6],
])("a rate's interval covers the truth about 95%% of the time: %i trials at %f", (trials, truth) => {
  const covered = binomial(trials, truth).reduce((sum, chance, hits) => {
    const { low, high } = rateOf(hits, trials);
    return low <= truth && truth <= high ? sum + chance : sum;
  }, 0);
  expect(Math.abs(covered - 0.95)).toBeLessThan(0.02);
});

test.each([
  [40, 0.3, 0.2],
  [100, 0.25, 0.25],
  [150, 0.1, 0],
  [300, 0.01, 0.04],
])("so does a paired one: %i pairs, gaining at %f and losing at %f", (pairs, gain, loss) => {
  let covered = 0;
  for (const [gained, first] of binomial(pairs, gain).entries()) {
    for (const [lost, second] of binomial(pairs - gained, loss / (1 - gain)).entries()) {
      const { low, high } = pairedRateOf(gained, lost, pairs);
      if (low <= gain - loss && gain - loss <= high) covered += first * second;
    }
  }
  expect(Math.abs(covered - 0.95)).toBeLessThan(0.02);
});

test.each([4, 10, 100])("so does that of a mean of %i rolls of 3d6", (size) => {
  const random = new Random().seed(1, 0, 0);
  const roll = () => random.below(6) + random.below(6) + random.below(6) + 3;
  let covered = 0;
  for (let trial = 0; trial < 4000; trial++) {
    const mean = meanOf(momentsOf(Array.from({ length: size }, roll)));
    if (mean?.low != null && mean.low <= 10.5 && 10.5 <= mean.high) covered++;
  }
  expect(Math.abs(covered / 4000 - 0.95)).toBeLessThan(0.015);
});

test("seeing nothing doesn't claim certainty", () => {
  // With no hits, the score test gives z² / (n + z²).
  const bound = 3.841459 / 103.841459;
  expect(rateOf(0, 100)).toEqual({ rate: 0, low: 0, high: expect.closeTo(bound, 6) });
  expect(pairedRateOf(0, 0, 100)).toEqual({ rate: 0, low: expect.closeTo(-bound, 6), high: expect.closeTo(bound, 6) });
  expect(pairedRateOf(100, 0, 100)).toMatchObject({ rate: 1, high: 1 });
  expect([meanOf(momentsOf([])), meanOf(momentsOf([7]))]).toEqual([null, { mean: 7, low: null, high: null }]);
});

test("moments stay exact for the largest numbers", () => {
  const largest = 2 ** 31 - 1;
  expect(addMoments(momentsOf([3, largest, -5]), momentsOf([largest, 1]))).toEqual({
    count: 5,
    sum: `${2n * BigInt(largest) - 1n}`,
    squares: `${2n * BigInt(largest) ** 2n + 35n}`,
  });
});
