import { expect, test } from "vitest";
import { runOf } from "./number-field";

const options = (numbers) => numbers.map((value) => ({ value: { kind: "number", value } }));
const upTo = (count) => [...Array(count).keys()];

test("only a long list of consecutive numbers is a field", () => {
  expect(runOf(options(upTo(20).map((n) => n - 5)))).toEqual({ least: -5, most: 14 });
  expect(runOf(options(upTo(20).reverse()))).toEqual({ least: 0, most: 19 });
  for (const numbers of [upTo(6), upTo(20).map((n) => n * 2), [...upTo(20), 25], upTo(20).fill(3)])
    expect(runOf(options(numbers))).toBeNull();
});
