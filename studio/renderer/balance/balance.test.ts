import { expect, test } from "vitest";
import { offerFor } from "../../../table/engine/offer";
import { USUAL_CHOICE } from "../../../table/ui/start/switching";
import { createBalancePlayer } from "../../worker/balance";
import { compiledWith } from "../../worker/rules";
import { rulesOf } from "../../worker/testing/rules";
import { answerOf } from "./answer";
import { chartsOf } from "./charts";
import { csvOf } from "./csv";
import { neverRan, notableGames } from "./findings";
import { fill, NEW_FORM, obstacleOnOtherSide, overridesIn, planOf } from "./form";

/** Ann steps `goal` times, and wins if that is less than 3. */
const TEXT = `players Ann, Bob
setting goal = 2
state steps = 0
measure debt => -steps
turn go by Ann once
action step during go { steps += 1; if steps == 5 { fail("too far") } }
rule early() { win(Ann) }
rule late() { win(Bob) }
rule never() { tie() }
flow { repeat goal { go() }; if steps < 0 { never() } else if steps < 3 { early() } else { late() } }
house Long "Long way" { set goal = 4; after early { steps = 0 } }
scenario Plain "=1+1" { }
scenario Hard "Hard" with Long { }
scenario Crowd "Crowd" { players Cy; instead of early { win(Cy) } }`;
const rules = rulesOf(TEXT);

const offered = (choice, on = rules) =>
  offerFor((settings) => compiledWith(on, settings), { ...USUAL_CHOICE, ...choice, bots: [], seed: 0 });

function ask({ base, ...changes }) {
  const form = { ...NEW_FORM, precision: "games", games: "20", ...changes };
  return planOf(form, fill(form, offered(base), ["Long"]), offered(base));
}

function run(changes) {
  const plan = ask(changes);
  const player = createBalancePlayer();
  const { value } = player.prepare(rules, plan, []);
  return {
    ...value,
    lineUps: [],
    blank: player.seat([]).value,
    rules,
    plan,
    results: player.play({ first: 0, games: plan.games }),
  };
}

const range = (from, to, step = "1") => ({ comparing: "setting", setting: "goal", values: { from, to, step } });

test.each(["Plain", "Hard"])("a house rule is off and then on, whatever the scenario %s starts with", (scenario) => {
  const { plan, results } = run({ base: { scenario } });
  expect(results.totals.map(({ wins }) => wins)).toEqual([
    { Ann: 20, Bob: 0 },
    { Ann: 0, Bob: 20 },
  ]);
  expect(answerOf(plan, results).besides).toEqual(["Games take 2 more actions on average."]);
});

test("a plan names what all sides share, and leaves out what they differ in", () => {
  const base = { houses: ["Long"], settings: { goal: "3" } };
  expect(ask({ base, comparing: "nothing" }).given).toEqual(["with “Long way”", "with goal 3"]);
  expect(ask({ base }).given).toEqual(["with goal 3"]);
  expect(ask({ base, ...range("2", "4") }).given).toEqual(["with “Long way”"]);
});

test("a rule never ran if it ran on no side that has it", () => {
  expect(neverRan(run({})).map(({ name, at }) => `${name} ${at.line}`)).toEqual(["rule never 9", "after early 11"]);
});

test("a range claims a difference only where there is one, and offers its failed games first", () => {
  const [flat, steep] = [run(range("1", "2")), run(range("2", "5"))];
  expect(answerOf(flat.plan, flat.results).wins).toEqual([expect.stringMatching(/^No difference/)]);
  expect(answerOf(steep.plan, steep.results).wins[0]).toBe("Wins for Ann run from 0% with goal 3 to 100% with goal 2.");
  const games = notableGames(steep).map(({ kind, game }) => `${kind} ${game.setup.settings.goal}`);
  expect([...new Set(games)]).toEqual(["Failed 5", "Shortest 2", "Longest 4"]);
});

test("a setting that only stirs the dice is seldom said to matter, however many values are tried", () => {
  const text = `players Ann, Bob
setting goal = 1
state stirred = 0
scenario Plain "Plain" { }
flow { repeat goal { stirred += roll(d6) }; if roll(d6) > 3 { win(Ann) } else { win(Bob) } }`;
  const plan = { ...ask(range("1", "40")), games: 100 };
  const player = createBalancePlayer();
  player.prepare(rulesOf(text), plan);
  const claims = Array.from({ length: 40 }, (_, run) => answerOf(plan, player.play({ first: run * 100, games: 100 })));
  // One run in twenty may mislead. Plain 95% intervals would mislead in more than half of them.
  expect(claims.filter(({ wins }) => !wins[0].startsWith("No difference")).length).toBeLessThanOrEqual(5);
});

test("a player who sits on one side alone has no change in wins", () => {
  const { plan, results } = run({ comparing: "scenarios", rival: "Crowd" });
  expect(results.totals[1].wins.Cy).toBe(20);
  expect(answerOf(plan, results).wins).toEqual([
    "The change came into play in every game.",
    expect.stringMatching(/^Wins for Ann go down by 100\.0 points/),
  ]);
});

test("what can't be played is said, with the side that has the fault", () => {
  expect(ask(range("5", "1"))).toMatch(/smaller first/);
  expect(ask(range("1", "1000"))).toMatch(/larger step/);
  expect(ask({ games: "1.5" })).toMatch(/whole number/);
  expect(ask({ bots: { Ann: "search" }, strength: "0" })).toMatch(/strength must be/);
  expect(ask({ tested: [] })).toMatch(/Pick a house rule/);
  const plan = ask({ ...range("", ""), values: { list: "1\nmany" } });
  expect(createBalancePlayer().prepare(rules, plan).faults[0].message).toMatch(/^Goal, many: /);
});

test("in the CSV a title that looks like a formula stays text, and a negative number stays a number", () => {
  const { plan, results } = run({ comparing: "scenarios" });
  const lines = csvOf(chartsOf(plan, results), plan.varied).split("\n");
  expect(lines).toContain("Debt,Debt,'=1+1,-2,-2,-2,,20");
  expect(lines).toContain("Debt,Debt,Change,-2,-2,-2,,20");
  expect(lines).toContain("Actions,Step,Hard,1,,,80,80");
  expect(lines).toContain("Spread of lengths,4 actions,Hard,1,,,20,20");
});

test.each([
  ["needs another scenario", 'scenario A "A" { }\nscenario B "B" { }\nhouse Late "Late" needs B { }'],
  ["excludes it", 'scenario A "A" { }\nscenario B "B" { }\nhouse Late "Late" excludes A { }'],
  [
    "is at odds with one that it needs",
    'scenario A "A" needs F { }\nscenario B "B" { }\nhouse F "F" { }\nhouse Late "Late" excludes F { }',
  ],
])("a scenario is never played with a house rule that %s", (_, groups) => {
  const own = rulesOf(`house Early "Early" { }\n${groups}`);
  const [inA, inB] = ["A", "B"].map((scenario) => offered({ scenario, houses: ["Late"] }, own));
  const tested = (form, offer) => fill({ ...NEW_FORM, ...form }, offer, own.ownHouses).tested.map(({ name }) => name);
  expect([tested({}, inA), tested({ tested: ["Late"] }, inA), tested({}, inB)]).toEqual([["Early"], [], ["Late"]]);
  expect(inA.setup.houses).toEqual([]);
  const filled = fill({ ...NEW_FORM, comparing: "scenarios" }, inB, []);
  expect(obstacleOnOtherSide(filled, inB, inA)).toContain("Switch off “Late”");
});

test("a typed setting that hides what is tried is told beside it", () => {
  const offer = offered({ houses: ["Long"], settings: { goal: "3" } });
  expect(overridesIn(fill(NEW_FORM, offer, ["Long"]), offer)).toEqual([
    "Your own value for goal overrides this house rule's.",
  ]);
  expect(overridesIn(fill({ ...NEW_FORM, comparing: "setting" }, offer, []), offer)).toEqual([
    "This overrides “Long way”, under which it would be 4.",
  ]);
});
