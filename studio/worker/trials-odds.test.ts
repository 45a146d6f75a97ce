import { expect, test } from "vitest";
import { USUAL_CHOICE } from "../../table/ui/start/switching";
import { createEngine } from "./engine";
import { rulesOf } from "./testing/rules";
import { answerQuestion, answerScratch } from "./trials-odds";

const GAME = `setting bonus = 0
rule needed: Int => 5
rule hits => roll(d6) + bonus >= needed
house Easy "Easy" { instead of needed => 3 }
house Hard "Hard" { instead of needed => 6; setting luck = 2 }
odds "A hit" => hits
`;
const STAGED = `${GAME}scenario Day "Day" { setting sun = 4 }
scenario Dusk "Dusk" with Hard { set bonus = 2 }
odds "Sun" => roll(d6) <= sun
odds "By day" in Day => hits
`;
const yes = ({ outcomes }) => outcomes.find(({ value }) => value === true).p;
const choice = (change) => ({ ...USUAL_CHOICE, ...change });

test("the house rule that was ticked last wins a clash", () => {
  const engine = createEngine();
  engine.check(rulesOf(GAME), false);
  expect(engine.displaced(choice({ houses: ["Gone", "Easy", "Hard"] }))).toMatchObject([{ name: "Easy" }]);
  expect(engine.displaced(choice({ houses: ["Hard", "Easy"] }))).toMatchObject([{ name: "Hard" }]);
  expect(engine.displaced(choice({ houses: ["Gone", "Easy"] }))).toEqual([]);
});

test.each([
  [{ houses: ["Easy"] }, "with “Easy”", "2/3"],
  [{ settings: { bonus: "1" } }, "with bonus 1", "1/2"],
  [{ scenario: "Dusk" }, "in “Dusk”", "1/2"],
  [{ scenario: "Dusk", without: ["Hard"] }, "in “Dusk”, without “Hard”", "2/3"],
  [{ scenario: "Dusk", settings: { bonus: "1" } }, "in “Dusk”, with bonus 1", "1/3"],
])("a question and the scratch line are answered as written, and with %j", (change, words, chance) => {
  const rules = rulesOf(STAGED);
  for (const { plain, chosen } of [
    answerQuestion(rules, 0, choice(change)),
    answerScratch(rules, "hits", choice(change)),
  ])
    expect([yes(plain), chosen.words, yes(chosen.chances)]).toEqual(["1/3", words, chance]);
});

test("a choice that adds nothing gives no second answer, and a question keeps the scenario that it names", () => {
  const rules = rulesOf(STAGED);
  expect(answerQuestion(rules, 0, choice({ scenario: "Day", houses: ["Gone"] })).chosen).toBeNull();
  expect(answerQuestion(rules, 2, choice({ scenario: "Dusk" })).chosen).toBeNull();
});

test("a question about the usual scenario's own names has no answer in another", () => {
  const { plain, chosen } = answerQuestion(rulesOf(STAGED), 1, choice({ scenario: "Dusk" }));
  expect(yes(plain)).toBe("2/3");
  expect(chosen).toEqual({ words: "in “Dusk”", fault: expect.stringContaining("sun") });
});

test("the scratch line takes the game's names, a house rule's, and plain dice", () => {
  const ask = (text: string) => answerScratch(rulesOf(GAME), text, choice({ houses: ["Hard"] }));
  expect(yes(ask("hits and hits").chosen.chances)).toBe("1/36");
  expect(yes(ask("roll(d6) <= luck").plain)).toBe("1/3");
  expect(yes(ask("2d6 >= 11").plain)).toBe("1/12");
  expect(ask("hitz").finding.hint).toContain("`hits`");
});

test("a question that is too large gets a marked estimate", () => {
  const { plain } = answerScratch(rulesOf(GAME), "100d100kh50", USUAL_CHOICE);
  // The upper half of a d100 averages about 75, a little less in a sample.
  expect(Math.abs(plain.estimate.mean - 3760)).toBeLessThan(25);
  expect(plain.outcomes.every(({ p }) => p === "")).toBe(true);
});

test("the table never gets one's own house rule if it can't be linked, and the rest is found behind", () => {
  const engine = createEngine();
  const odd = engine.check(rulesOf(`${GAME}house Odd "Odd" { amend needed when hits => 1 }`), false);
  expect(odd.map(({ severity }) => severity)).toContain("error");
  expect(engine.table.offer({ ...USUAL_CHOICE, bots: [], seed: 0 }).ok).toBe(false);
  const clash = (findings) => findings.some(({ message }) => message.includes("Easy"));
  expect(clash(engine.check(rulesOf(GAME), false))).toBe(false);
  expect(clash(engine.check(rulesOf(GAME), true))).toBe(true);
});
