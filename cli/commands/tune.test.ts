import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "../testing/call";

/** Ann wins `skill + Sword.bonus` games in a hundred, and a game has `2 * pace` rounds. */
const RULES = `players Ann, Bob
setting skill = 5
setting pace = 30
table Weapon {
  |       | bonus: Int |
  | Sword | 0          |
}
measure rounds => 2 * pace
flow { if roll(d100) <= skill + Sword.bonus { win(Ann) } else { win(Bob) } }
house Slow "Slow" { set pace = 40 }`;
const tune = (flags: string[]) => project({ "a.rules": RULES }).call(["tune", "a.rules", "--bots", "random", ...flags]);

test("finds the value that makes a game even, and confirms it on games that it hasn't seen", async () => {
  const { set, met, confirmed } = (await tune(["--set", "skill=0..400", "--games", "2000", "--json"])).json();
  expect(Math.abs(set.skill - 50)).toBeLessThanOrEqual(3);
  expect([met, confirmed.games]).toEqual([true, 2000]);
});

test("meets two goals with a setting and a cell, in a house rule that plays as it says", async () => {
  const flags = ["--house", "Slow", "--set", "Sword.bonus=0..90", "--set", "pace=1..40", "--json"];
  const { set, houseRule } = (await tune([...flags, "--goal", "Ann wins 75%, rounds < 12"])).json();
  expect(Math.abs(set["Sword.bonus"] - 70)).toBeLessThanOrEqual(4);
  expect(set.pace).toBeLessThanOrEqual(6);
  const { call, folder } = project({ "a.rules": RULES });
  writeFileSync(join(folder, "b.rules"), `use "a.rules"\n${houseRule}`);
  const { measures } = (await call("simulate b.rules --house Slow,Tuned --games 5 --json")).json();
  expect(measures.rounds.mean).toBe(2 * set.pace);
});

test("says so where no value in the range will do", async () => {
  const { out } = await tune(["--set", "skill=0..20:10", "--goal", "Ann=90%"]);
  expect(out).toMatch(/^Nothing tried meets every goal\. The nearest is skill=20\..*`Ann=90%` is missed/s);
});

test.each([
  [["--set", "skill=3"], 2, "say what to tune"],
  [["--set", "skill=9..3"], 2, "smaller number first"],
  [["--set", "skill=1..3", "--goal", "Ann should win"], 2, "is not a goal"],
  [["--set", "skill=1..3", "--goal", "Cy=50%"], 1, "`Ann`"],
  [["--set", "skill=1..3", "--goal", "Ann=0.5"], 1, "in percent"],
])("refuses %s", async (flags, code, words) => {
  expect(await tune(flags)).toMatchObject({ code, out: "", err: expect.stringContaining(words) });
});
