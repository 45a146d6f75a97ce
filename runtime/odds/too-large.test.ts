import { expect, test, vi } from "vitest";
import { oddsOf, tableOf } from "../../tests/testing/chances";
import { faultOf } from "../../tests/testing/programs";
import { TooLargeError } from "../index";
import { KeyWriter, MARK } from "./key-writer";
import { Meter } from "./meter";
import { Scout } from "./scout";

const RULES = `players Ann
rule tree(depth: Int): Int {
  var n = 0
  repeat depth { n = n * 3 + roll(d3) }
  return n % 2
}
rule strands(count: Int, length: Int): Int {
  let strand = random(1..count)
  var n = 0
  repeat length { n += 1 + 0 * roll(d2) }
  return strand % 2
}
rule rarely_dear(rolls: Int): Int {
  var n = 0
  repeat rolls { if roll(d20) == 1 { for i in 1..20000 { n = (n + i) % 3 } } }
  return n
}
rule push(dice: Int): Int {
  let r = roll(dice of d6)
  return reroll(r, d in r.dice where d.value < 6).dice[1].value
}
rule walk(rim: Int): Int {
  var x = 0
  var y = 0
  while abs(x) < rim and abs(y) < rim { if roll(d2) == 1 { x += roll(dF) } else { y += roll(dF) } }
  return x
}`;

/** The work that each meter was charged, as an effort. The search's comes first. */
function efforts(work: () => unknown): number[] {
  const charge = Meter.prototype.charge;
  const spent = new Map();
  Meter.prototype.charge = function (amount) {
    charge.call(this, amount);
    spent.set(this, (spent.get(this) ?? 0) + amount);
  };
  try {
    work();
  } finally {
    Meter.prototype.charge = charge;
  }
  return [...spent.values()].map((amount) => amount / new Meter(1).left);
}

test.each(["tree(18)", "push(12)", "roll(100d100kh50)", "roll(300d10).faces"])(
  "%s is given up long before its budget is spent",
  (text) => {
    const spent = efforts(() => expect(() => oddsOf(RULES, text)).toThrow(TooLargeError));
    expect(spent.reduce((sum, effort) => sum + effort, 0)).toBeLessThan(0.3);
  },
);

test.each([
  "tree(7)",
  "strands(60, 10)",
  "strands(4, 200)",
  "rarely_dear(20)",
  "push(3)",
  "roll(12d20kh6)",
  "roll(6d6).faces",
])("%s is answered with just the effort that it takes", (text) => {
  const blind = vi.spyOn(Scout.prototype, "findsMoreThan").mockReturnValue(false);
  const effort = 1.001 * Math.max(...efforts(() => oddsOf(RULES, text)));
  blind.mockRestore();
  expect(oddsOf(RULES, text, { effort }).unresolved).toBe("0/1");
});

test.each([
  ["tree(18)", "roll(d3)", "add to a total"],
  ["push(12)", "reroll(r, d in r.dice where d.value < 6)", "In place of `.dice`"],
  ["roll(100d100kh50)", "roll(100d100kh50)", "fewer dice"],
])("%s is blamed on %s, with what to write", (text, code, advice) => {
  const { at, hint } = faultOf(() => oddsOf(RULES, text));
  expect([[RULES, text][at.file].slice(at.start, at.end), hint]).toEqual([code, expect.stringContaining(advice)]);
});

test("a web of cycles is solved: a walk leaves a square by each side alike", () => {
  expect(tableOf(oddsOf(RULES, "walk(7)"))).toMatchObject({ 7: "1/4", "-7": "1/4" });
});

test("keys differ wherever their parts do", () => {
  const writer = new KeyWriter();
  const parts = [
    ...[0, 1, 7, -1, -2, 65_527, 65_528, 65_536, 2 ** 31 - 1, -(2 ** 31)].map((number) => () => writer.number(number)),
    ...["", "a", "aa", "\b"].map((text) => () => writer.text(text)),
    () => writer.marked(MARK.piece, 0),
    () => writer.marked(MARK.list, 0),
  ];
  const keys = parts.flatMap((first) =>
    [() => {}, ...parts].map((second) => {
      first();
      second();
      return writer.finish();
    }),
  );
  expect(new Set(keys).size).toBe(keys.length);
});
