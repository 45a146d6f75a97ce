import { expect, test } from "vitest";
import { compile } from "../../compiler/index";
import { createEngine } from "./engine";
import { houseSwitches } from "./ticks";
import { answer, answerScratch } from "./trials-odds";

const GAME = `rule needed: Int => 5
rule hits => roll(d6) >= needed
house Easy "Easy" { instead of needed => 3 }
house Hard "Hard" { instead of needed => 6; setting luck = 2 }
odds "A hit" => hits
`;
const rulesOf = (text: string) => ({ entry: "a.rules", texts: new Map([["a.rules", text]]) });
const { bundle } = compile("a.rules", () => GAME);
const yes = ({ outcomes }) => outcomes.find(({ value }) => value === true).p;

const ticked = (...names) => new Map(names.map((name) => [name, true]));

test("the house rule that was ticked last wins a clash", () => {
  const usual = houseSwitches(bundle, ticked("Gone", "Easy", "Hard"));
  expect(usual.map(({ on, fault }) => [on, fault !== null])).toEqual([
    [false, true],
    [true, false],
  ]);
  const { plain, housed } = answer(bundle, 0, houseSwitches(bundle, ticked("Hard", "Easy")));
  expect([yes(plain), yes(housed.chances), housed.titles]).toEqual(["1/3", "2/3", ["Easy"]]);
});

test("the scratch line takes the game's names, a house rule's, and plain dice", () => {
  const ask = (text: string) => answerScratch(rulesOf(GAME), text, ticked("Hard"));
  expect(yes(ask("hits and hits").housed.chances)).toBe("1/36");
  expect(yes(ask("roll(d6) <= luck").plain)).toBe("1/3");
  expect(yes(ask("2d6 >= 11").plain)).toBe("1/12");
  expect(ask("hitz").finding.hint).toContain("`hits`");
});

test("a question that is too large gets a marked estimate", () => {
  const { plain } = answerScratch(rulesOf(GAME), "100d100kh50", ticked());
  // The upper half of a d100 averages about 75, a little less in a sample.
  expect(Math.abs(plain.estimate.mean - 3760)).toBeLessThan(25);
  expect(plain.outcomes.every(({ p }) => p === "")).toBe(true);
});

test("the table never gets one's own house rule if it can't be linked, and the rest is found behind", () => {
  const engine = createEngine();
  expect(engine.check(rulesOf(`${GAME}house Odd "Odd" { amend needed when hits => 1 }`), false).title).toBeNull();
  const clash = ({ findings }) => findings.some(({ message }) => message.includes("Easy"));
  expect(clash(engine.check(rulesOf(GAME), false))).toBe(false);
  expect(clash(engine.check(rulesOf(GAME), true))).toBe(true);
});
