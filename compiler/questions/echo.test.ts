import { expect, test } from "vitest";
import { compileDice, echoOf } from "../index";

function echo(text: string) {
  const { bundle, diagnostics } = compileDice(text);
  if (!bundle) throw new Error(diagnostics[0]?.hint);
  return echoOf(bundle, 0);
}

test.each([
  ["6d4kh3!", "a roll of 6d4 (keep the highest 3; a highest face adds another die)"],
  ["2d6ro<3 [fire] + 1", "a roll of 2d6 (roll any 2 or less again, once) + 1"],
  ["5d10cs>=8", "a roll of 5d10 (count the dice that show 8 or more)"],
  ["5d10>=8", "whether a roll of 5d10 is at least 8"],
  ["roll(3d6).reroll(1..2)", "the total of a roll of 3d6 with the dice that show 1 to 2 rolled again"],
  ["60 // d6", "60 ÷ a roll of d6 (rounded down)"],
])("%s is said back", (text, words) => expect(echo(text).words).toBe(words));

test.each([
  ["5d10>=8", "`5d10cs>=8`"],
  ["2d6!kh1", "`2d6!!kh1`"],
  ["6d4kh3!", "`6d4!kh3`"],
  ["2d6ro<3", "`2d6ro<=3`"],
  ["2d6r1", "`2d6ro1`"],
  ["2d6!=5", "`2d6 != 5`"],
  ["2d6!>=5", "`2d6! >= 5`"],
])("%s names the other spelling, %s", (text, other) => {
  expect(echo(text).notes).toEqual([expect.stringContaining(other)]);
});

test.each(["4d6kh3 >= 15", "d20 >= 8", "2d20kh1 >= 8", "roll(5d10) >= 8", "5d10cs>=8 >= 2"])(
  "%s has only one reading",
  (text) => {
    expect(echo(text).notes).toEqual([]);
  },
);

test.each([
  ["4d6d1", "`dl1`"],
  ["2d6x10", "`* 10`"],
  ["2d6ro", "`ro1`"],
])("%s is refused, with the way to write it", (text, hint) => expect(() => echo(text)).toThrow(hint));
