import { expect, test } from "vitest";
import { build } from "../../tests/testing/programs";
import { courseOf, differenceOf, doubtsAboutBots, StudyRunner, simulate, verdictOf } from "../index";
import { Random } from "../machine/random";
import { anytimeWidening, luckWidening, rateOf } from "./statistics";

/** Going safely wins half the time and rashly a sixth, but the advice likes rashness. */
const RULES = `players Ann
setting need = 4
setting unread = 1
state is_rash = false
state is_wet = false
state has_key = false
turn plan by Ann once
action safely during plan { }
action rashly during plan { is_rash = true }
rule attempt(die: Int): Bool => die >= (if is_rash then 6 else need)
rule finish { if attempt(roll(d6)) { win(Ann) } }
turn go by Ann once
action try_it during go { finish() }
flow { plan(); go() }
advice daring(side) => if is_rash then 1 else 0
scenario Dry "Dry" { }
scenario Wet "Wet" { setup { is_wet = true } }
house Mud "Mud" { amend attempt when is_wet => false }
house Luck "Luck" { amend attempt(die) when die == 1 => true }
house Easy "Easy" { set need = 2 }
house Careful "Careful" { forbid rashly because "no" }
house Key "Key" {
  action take_key during plan { has_key = true }
  amend attempt when has_key => true
}`;

function compare(house, { bot = "greedy", settings = {}, games = 300 } = {}) {
  const bundle = build(RULES, { settings });
  const setups = [[], [house]].map((houses) => ({ bundle, selection: { houses }, bots: [bot] }));
  const runner = new StudyRunner({ setups, paired: true, seed: 1, maxActions: 100 });
  const results = runner.play({ first: 0, games });
  return {
    runner,
    results,
    reached: results.pairs.reached / games,
    verdict: verdictOf(results, differenceOf(results)),
  };
}

test("a change that applies on one face of six comes into play in a sixth of the games", () => {
  const { reached, verdict } = compare("Luck", { bot: "random", games: 3000 });
  expect(reached).toBeCloseTo(1 / 6, 1);
  expect(verdict[0]).toMatch(/^The change came into play in \d+ of 3,000 games/);
});

test("a rule that never came up is called that, with a scenario in which it does", () => {
  const { reached, verdict, runner } = compare("Mud");
  expect([reached, verdict]).toEqual([0, [expect.stringMatching(/^The change never came into play/)]]);
  expect(runner.scenarioThatReaches()).toBe("Wet");
});

test("a change that only the advice meets has not come into play", () => {
  const bundle = build(`players Ann, Bob
rule armor(thick: Bool): Int => 1
advice guard(side) => armor(true)
turn go by Ann once
action hit(n in 1..2) during go { if n > armor(false) { win(Ann) } }
flow { go() }
house Thick "Thick" { amend armor(thick) when thick => 2 }`);
  const setups = [[], ["Thick"]].map((houses) => ({ bundle, selection: { houses }, bots: ["greedy"] }));
  expect(
    new StudyRunner({ setups, paired: true, seed: 1, maxActions: 9 }).play({ first: 0, games: 5 }).pairs.reached,
  ).toBe(0);
});

test("a setting comes into play where it changes the game", () => {
  // It matters to the half who go safely, on a 2 or a 3.
  expect(compare("Easy", { bot: "random", games: 3000 }).reached).toBeCloseTo(1 / 6, 1);
  const setups = [{}, { unread: "2" }].map((settings) => ({ bundle: build(RULES, { settings }), selection: {} }));
  const runner = new StudyRunner({ setups, paired: true, seed: 1, maxActions: 100 });
  expect(runner.play({ first: 0, games: 50 }).pairs.reached).toBe(0);
});

test("an action that no bot took is named in place of a verdict", () => {
  const { reached, verdict } = compare("Key");
  expect([reached, verdict]).toEqual([0, [expect.stringMatching(/^No bot took `take_key` in 300 chances/)]]);
});

test("a setting that overrides the house rule is named", () => {
  expect(compare("Easy", { settings: { need: "5" } }).verdict).toEqual([
    expect.stringMatching(/sets `need`, .* overrides/),
  ]);
});

test("a gain from a pure handicap is put down to the bots", () => {
  expect(compare("Careful").verdict[0]).toMatch(/only takes options away/);
});

test("bots that do no better than random are called that, and better ones are not", () => {
  const doubts = (rules) => {
    const setups = [{ bundle: build(rules), selection: {}, bots: ["greedy"] }];
    const runner = new StudyRunner({ setups, paired: false, seed: 1, maxActions: 100 });
    return doubtsAboutBots(runner.play({ first: 0, games: 700 }).totals);
  };
  expect(doubts(RULES)).toEqual([expect.stringMatching(/no better than `random`, as far as 157 trial games/)]);
  expect(doubts(RULES.replace("then 1 else 0", "then 0 else 1"))).toEqual([]);
});

test("picks count each row's offers, and how those who took it fared", () => {
  const rules = `players Ann, Bob
enum Door { Gold, Goat, Locked }
turn enter by Ann once
action open(door in Door) during enter { require door != Locked else "locked"; if door == Gold { win(Ann) } }
flow { enter(); win(Bob) }`;
  const totals = simulate(build(rules), {}, { games: 200, seed: 1, bots: ["random", "greedy"] });
  const { picks, firstSeat } = courseOf(totals);
  expect(picks.toSorted((a, b) => a.row.localeCompare(b.row))).toMatchObject([
    { row: "Goat", offered: 200, taken: totals.wins.Bob, takers: { rate: 0 }, others: { rate: 1 } },
    { row: "Gold", offered: 200, taken: totals.wins.Ann, takers: { rate: 1 }, others: { rate: 0 } },
  ]);
  expect(firstSeat.mean).toBe((totals.wins.Ann - totals.wins.Bob) / 200);
});

test("the leader is counted at each quarter of a game", () => {
  const rules = `players Ann, Bob
state round = 0
score standing(side) => if (side == Ann) == (round < 5) then 1 else 0
turn go by Ann once
action step during go { round += 1 }
flow { repeat 8 { go() }; win_by_score() }`;
  const { leads } = courseOf(simulate(build(rules), {}, { games: 5, seed: 1, bots: ["greedy"] }));
  expect(leads.map(({ at, rate }) => [at, rate])).toEqual([
    [0.25, 0],
    [0.5, 0],
    [0.75, 1],
  ]);
});

test("someone who stops as soon as a fair coin looks unfair is misled less than one time in twenty", () => {
  const random = new Random().seed(1, 0, 0);
  const misled = (widening) =>
    Array.from({ length: 400 }).filter(() => {
      for (let [games, heads] = [1, random.below(2)]; games <= 1000; games++, heads += random.below(2)) {
        const { low, high } = rateOf(heads, games, widening(games));
        if (low > 0.5 || high < 0.5) return true;
      }
      return false;
    }).length;
  expect(misled(anytimeWidening)).toBeLessThan(20);
  expect(misled(() => 1)).toBeGreaterThan(100);
});

test.each([0, 0.03, 0.1])("intervals cover the truth where each team's own rate is off by up to %s", (luck) => {
  const random = new Random().seed(2, 0, 0);
  const covered = Array.from({ length: 1000 }).filter(() => {
    const teams = Array.from({ length: 4 }, () => {
      const chance = 0.5 + (luck * (random.below(1001) - random.below(1001))) / 1000;
      return Array.from({ length: 250 }).filter(() => random.below(10_000) < chance * 10_000).length;
    });
    const wins = teams.reduce((a, b) => a + b);
    const widening = luckWidening(
      teams.map((won) => won / 250),
      ((wins / 1000) * (1 - wins / 1000)) / 1000,
    );
    const { low, high } = rateOf(wins, 1000, widening);
    return low <= 0.5 && 0.5 <= high;
  });
  expect(covered.length).toBeGreaterThan(930);
  expect(covered.length).toBeLessThan(990);
});
