import { expect, test } from "vitest";
import { COUNTING, must, sample, setup, tableOn } from "./testing/table";

const GROUPS = `${COUNTING}
scenario Plain "Plain" { }
scenario Long "The long way" with Far { players Cy }
/// Twice as far.
house Far "Far" { set goal = 20 }
house Near "Near" excludes Far { set goal = 5 }
house Farther "Farther" needs Far { setting extra = 3 }
`;

function offered(change) {
  const offer = must(tableOn(GROUPS).api.offer(setup(change)));
  return { ...offer, house: Object.fromEntries(offer.houses.map((house) => [house.name, house])) };
}

test("offers a game's house rules with their text, and its settings as they would be", () => {
  const offer = must(tableOn(sample("pig")).api.offer(setup({ houses: ["Sprint"] })));
  expect(offer.players.map(({ name }) => name)).toEqual(["Ann", "Bob"]);
  expect(offer.houses).toMatchObject([
    { title: "A short game", on: true },
    { title: "Keep half", on: false, doc: "A bust still banks half of the pot." },
  ]);
  expect(offer.settings).toMatchObject([{ name: "goal", usual: "30", fault: null }]);
});

test("a scenario brings its players, and house rules that can be switched off", () => {
  expect(offered({}).scenario).toBe("Plain");
  const long = offered({ scenario: "Long" });
  expect(long.players.map(({ name }) => name)).toEqual(["Ann", "Bob", "Cy"]);
  expect(long.house.Far).toMatchObject({ on: true, startsOn: true, neededBy: [] });
  expect(offered({ scenario: "Long", without: ["Far"] }).house.Far.on).toBe(false);
});

test("what a house rule needs comes on with it", () => {
  const { house, settings } = offered({ houses: ["Farther"] });
  expect(house.Far).toMatchObject({ on: true, neededBy: ["Farther"] });
  expect(settings.map(({ name }) => name)).toEqual(["goal", "extra"]);
});

test("a clash is told at both house rules, and the rest of the screen stays", () => {
  const { house, faults, settings } = offered({ houses: ["Near", "Farther"] });
  expect([house.Near.clashesWith, house.Far.clashesWith, house.Farther.clashesWith]).toEqual([["Far"], ["Near"], []]);
  expect(faults).toEqual([]);
  expect(settings.map(({ name }) => name)).toContain("goal");
});

test("house rules that set the same thing are a fault with both lines", () => {
  const { api } = tableOn(`${COUNTING}house A "A" { set goal = 1 }\nhouse B "B" { set goal = 2 }`);
  const [fault] = must(api.offer(setup({ houses: ["A", "B"] }))).faults;
  expect(new Set(fault.places.map(({ line }) => line))).toEqual(new Set([15, 16]));
});

test.each(["lots", "true", "1 +", "1 / 0"])("the setting %s is faulted in place", (text) => {
  const { settings } = offered({ houses: ["Farther"], settings: { goal: text, extra: "4" } });
  expect(settings).toMatchObject([{ fault: expect.any(String) }, { fault: null }]);
});

test("names that the rules no longer have are dropped", () => {
  const stale = { scenario: "Gone", houses: ["Lost", "Near"], settings: { old: "1", goal: "3" }, bots: ["Cy", "Bob"] };
  expect(offered(stale).setup).toEqual(setup({ houses: ["Near"], settings: { goal: "3" }, bots: ["Bob"] }));
});

test("a seat has the look that its player will have", () => {
  const { api } = tableOn(`${COUNTING}look Bob { colour: "teal" }\nlook Bob when total > 5 { colour: "red" }`);
  expect(must(api.offer(setup())).players.map(({ look }) => look)).toEqual([{}, { colour: "teal" }]);
});

test("a typed setting that overrides a house rule in play is told at both", () => {
  const { house, settings } = offered({ houses: ["Farther"], settings: { goal: "7" } });
  expect(settings.map(({ overrides }) => overrides)).toEqual([["Far"], []]);
  expect([house.Far.overriddenBy, house.Near.overriddenBy]).toEqual([["Goal"], []]);
  expect(offered({ houses: ["Farther"] }).house.Far.overriddenBy).toEqual([]);
});

test("a cell that a bundle was built with stays changed, and a yes-or-no setting is known as one", () => {
  const { api } = tableOn(`${COUNTING}setting sudden = false\ntable Gun {\n| | range: Int |\n| Bow | 2 |\n}`);
  const offer = must(api.offer(setup({ settings: { "Bow.range": "5" } })));
  expect(offer.setup.settings).toEqual({ "Bow.range": "5" });
  expect(offer.settings.map(({ name, isYesNo, fault }) => [name, isYesNo, fault])).toEqual([
    ["goal", false, null],
    ["sudden", true, null],
    ["Bow.range", false, null],
  ]);
});
