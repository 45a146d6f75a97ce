import { expect, test } from "vitest";
import { columnsOf, decimal, percent } from "./figures";

test("only certainty is 100%, and nothing possible is 0%", () => {
  const shown = [
    ["1/1", 1],
    ["9999/10000", 0.9999],
    ["1/6", 1 / 6],
    ["1/46656", 1 / 46656],
  ].map(([p, chance]) => percent({ p, chance }));
  expect(shown).toEqual(["100%", ">99.9%", "16.7%", "<0.1%"]);
});

test("fractions too large for a number still give their decimal", () => {
  const zeros = "0".repeat(400);
  expect(["7/1", "21/2", "-2/3", `1${zeros}/3${zeros}`].map(decimal)).toEqual(["7", "10.50", "-0.67", "0.33"]);
});

test("columns keep gaps, and pool values when there are too many", () => {
  const outcomes = [0, 3, 4].map((value) => ({ value, p: "", chance: value === 0 ? 0.5 : 0.25 }));
  expect(columnsOf(outcomes, 9).map(({ chance }) => chance)).toEqual([0.5, 0, 0, 0.25, 0.25]);
  expect(columnsOf(outcomes, 2)).toEqual([
    { from: 0, to: 2, chance: 0.5 },
    { from: 3, to: 4, chance: 0.5 },
  ]);
});
