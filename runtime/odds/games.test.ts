import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { enumerate, oddsOf, type Pick, tableOf, upTo } from "../../tests/testing/chances";
import { build } from "../../tests/testing/programs";
import { type EstimateOptions, estimateOdds, inRanges, TooLargeError } from "../index";

const ticTacToe = readFileSync("docs/examples/tic-tac-toe.rules", "utf8");
const connectFour = readFileSync("docs/examples/connect-four.rules", "utf8");

const risk = `players Ann
rule battle(attackers: Int, defenders: Int): Bool {
  var a = attackers
  var b = defenders
  while a > 0 and b > 0 {
    let x = roll(min(a, 3) of d6).faces
    let y = roll(min(b, 2) of d6).faces
    for i in 1..min(count(x), count(y)) {
      if x[i] > y[i] { b -= 1 } else { a -= 1 }
    }
  }
  return a > 0
}`;

const ruin = `players Ann
rule rich(stake: Int, goal: Int): Bool {
  var coins = stake
  while coins > 0 and coins < goal { coins += if roll(d3) == 1 then 1 else -1 }
  return coins > 0
}`;

function estimate(program: string, text: string, options?: EstimateOptions) {
  return estimateOdds(build(program, { question: { text } }), 0, options);
}

test("a small battle of Risk agrees with listing every roll", () => {
  function battle(pick: Pick) {
    let [a, b] = [2, 2];
    while (a > 0 && b > 0) {
      const [x, y] = [a, b].map((dice) =>
        upTo(dice)
          .map(() => pick(upTo(6)))
          .sort()
          .reverse(),
      );
      for (let i = 0; i < Math.min(x.length, y.length); i++) x[i] > y[i] ? b-- : a--;
    }
    return a > 0;
  }
  expect(tableOf(oddsOf(risk, "battle(2, 2)"))).toEqual(enumerate(battle));
});

test("ten armies against ten have their published chance", () => {
  const { outcomes, unresolved } = oddsOf(risk, "battle(10, 10)");
  expect([outcomes[1].chance.toFixed(6), unresolved]).toEqual(["0.567593", "0/1"]);
});

test("all of tic-tac-toe", () => {
  const odds = oddsOf(ticTacToe, "winner", { played: true });
  expect(tableOf(odds)).toEqual({ Cross: "737/1260", Nought: "121/420", null: "8/63" });
  expect(odds.choices.even).toBe(true);
});

test("a long cycle is solved exactly: the gambler's ruin", () => {
  // At odds of 2 to 1 against, the chance is (2^stake - 1) / (2^goal - 1), in lowest terms since 150 and 301 share no factor.
  const odds = oddsOf(ruin, "rich(150, 301)");
  expect([tableOf(odds).true, odds.unresolved]).toEqual([`${2n ** 150n - 1n}/${2n ** 301n - 1n}`, "0/1"]);
});

test.each([
  ["rule f: Int => match roll(d6) { 1 => f(); 2..3 => 0; 4..6 => 1 }", { 0: "2/5", 1: "3/5" }],
  [
    "rule f: Int { if roll(d2) == 1 { return 0 }; return g() }\nrule g: Int => if roll(d2) == 1 then 1 else f()",
    { 0: "2/3", 1: "1/3" },
  ],
  ["state n = 0\nrule go { n = roll(d3); if n == 3 { go() } }\nrule f: Int { go(); return n }", { 1: "1/2", 2: "1/2" }],
])("rolling again by recursion is a finite cycle: %s", (rules, table) => {
  const odds = oddsOf(`players Ann\n${rules}`, "f()");
  expect([tableOf(odds), odds.unresolved]).toEqual([table, "0/1"]);
});

test.each([
  "rule f: Int => if roll(d4) > 1 then 1 else 1 + f()",
  "rule f: Int => if roll(d4) > 1 then 0 else f()\namend f => result + 1",
  "state n = 0\nrule go { if roll(d4) == 1 { go() }; n += 1 }\nrule f: Int { go(); return n }",
  "state n = 0\nrule go { if roll(d4) == 1 { go() } }\nafter go { n += 1 }\nrule f: Int { go(); return n }",
])("recursion with something left to do keeps its depth: %s", (rules) => {
  expect(tableOf(oddsOf(`players Ann\n${rules}`, "f()", { effort: 0.01 }))).toMatchObject({
    1: "3/4",
    2: "3/16",
    3: "3/64",
  });
});

test("effort decides what is too large", () => {
  expect(() => oddsOf(connectFour, "winner", { played: true, effort: 0.01 })).toThrow(TooLargeError);
  expect(() => oddsOf(risk, "battle(10, 10)", { effort: 0.001 })).toThrow(TooLargeError);
});

test("with no loop, nothing is cut off to make a question fit", () => {
  // As the effort grows by small steps, it first covers all but the far tail of the first roll, and then the whole.
  let unresolved: string | undefined;
  for (let effort = 0.012; unresolved === undefined; effort *= 1.1) {
    try {
      unresolved = oddsOf("players Ann", "roll(40d6) - roll(40d6)", { effort }).unresolved;
    } catch (error) {
      expect(error).toBeInstanceOf(TooLargeError);
    }
  }
  expect(unresolved).toBe("0/1");
});

test("an estimate's intervals hold the exact chances, and a seed repeats it", () => {
  const options = { played: true, samples: 5000 };
  const found = estimate(ticTacToe, "winner", options);
  expect(found.outcomes.map(({ value }) => value)).toEqual([null, "Cross", "Nought"]);
  for (const [index, exact] of [8 / 63, 737 / 1260, 121 / 420].entries()) {
    const { low, high } = found.outcomes[index];
    expect([low < exact, exact < high, high - low < 0.03]).toEqual([true, true, true]);
  }
  expect(estimate(ticTacToe, "winner", options)).toEqual(found);
  expect(estimate(ticTacToe, "winner", { ...options, seed: 2 }).outcomes).not.toEqual(found.outcomes);
});

test("an estimate follows `usually`, and fails where a rule does", () => {
  const found = estimate("players Ann", 'choose(Ann, "?", 1..9, usually: 4)', { samples: 50 });
  expect(found).toMatchObject({ outcomes: [{ value: 4, chance: 1 }], choices: { usual: true, even: false } });
  expect(() => estimate("players Ann", "6 / (roll(d2) - 1)")).toThrow("divides by zero");
});

test("a wide estimate is gathered into round ranges", () => {
  const ranges = inRanges(estimate("players Ann", "roll(d100) - 51", { samples: 4000 }), 5);
  expect(ranges.map(({ value }) => value)).toEqual(["-60..-41", "-40..-21", "-20..-1", "0..19", "20..39", "40..59"]);
  expect(ranges.reduce((sum, { chance }) => sum + chance, 0)).toBeCloseTo(1, 10);
});
