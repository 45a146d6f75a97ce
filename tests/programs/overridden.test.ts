import { expect, test } from "vitest";
import { overriddenSets, withSettings } from "../../runtime/index";
import { build } from "../testing/programs";

const RULES = `players Ann
setting goal = 100
setting pace = 1
table Gun {
  |       | range: Int |
  | Rifle | 6          |
}
flow { }
house Sprint "A short race" { set goal = 20 + 5; set pace = 2 }
house Scopes "Scopes" { set Rifle.range = 9 }`;

test("a setting overrides the `set` of a house rule that is on, for a setting or a cell", () => {
  const bundle = build(RULES, { settings: { goal: "50", "Rifle.range": "7" } });
  expect(overriddenSets(bundle, {})).toEqual([]);
  expect(overriddenSets(bundle, { houses: ["Sprint", "Scopes"] })).toMatchObject([
    { house: "Sprint", houseTitle: "A short race", setting: "goal", houseValue: "20 + 5", value: "50" },
    { house: "Scopes", setting: "Rifle.range", houseValue: "9", value: "7" },
  ]);
});

test("so does one that is added with no compiler, unless it agrees with the house rule", () => {
  const bundle = withSettings(build(RULES), { goal: "50", pace: "2" });
  expect(overriddenSets(bundle, { houses: ["Sprint"] })).toMatchObject([{ setting: "goal", value: "50" }]);
});
