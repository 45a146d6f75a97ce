import { expect, test } from "vitest";
import { analyse, definitions, plainText, rename, skeletons } from "./index";

const RULES = `table Gun(note: Text, heavy: Bool, dice: Dice, reach: Int = 1) from "guns.csv"
rule shot => HeavyBolter.reach`;
const FILES = { "a.rules": RULES, "guns.csv": 'Gun,Note,Heavy,Dice,Reach\nHeavy bolter,"Loud, {very}",yes,2d6+1,-8\n' };
const analysis = analyse("a.rules", (path) => FILES[path]);

test("a sheet is found from its table and its rows, and what it names isn't renamed", () => {
  expect(definitions(analysis, 0, RULES.indexOf("guns"))).toEqual([{ file: 1, start: 0, end: 0 }]);
  expect(definitions(analysis, 0, RULES.indexOf("Bolter"))[0].file).toBe(1);
  for (const name of ["Bolter", "reach"])
    expect(rename(analysis, 0, RULES.indexOf(name), "other").refusal).toContain("spreadsheet");
  expect(rename(analysis, 0, RULES.indexOf("shot"), "other").edits).toHaveLength(1);
});

test("a change to a sheet's row starts from its values, as rules write them", () => {
  const { ways } = skeletons(analysis, 0, RULES.indexOf("Bolter"));
  expect(ways.map(({ snippet }) => plainText(snippet).split(/ = |\n/)[2])).toEqual([
    '"Loud, \\{very}"',
    "true",
    "2d6+1",
    "-8",
    '"Heavy bolter"',
  ]);
});
