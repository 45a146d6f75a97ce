/** Sheets that were made for people, and not for us. */
import { expect, test } from "vitest";
import { build, diagnose, failuresOf, passes } from "../../../tests/testing/programs";

const said = (heading: string, sheet: string) =>
  diagnose({ "game.rules": `table ${heading}`, "t.csv": sheet }).problems.map(
    ({ severity, message }) => `${severity}: ${message}`,
  );

passes("plain numbers among dice, T and F, and lists parted by bars", {
  "game.rules": `table Gun(damage: Dice, loud: Bool, tags: [Text], hits: [Int]) from "t.csv"
    house More "More" { extend table Gun(damage, loud, tags, hits) from "more.csv" }
    example "Flat" { expect roll(Sling.damage) == 1 and roll(Balm.damage) == -2 with chance 1/1 }
    example "Dice" { expect roll(Cannon.damage) == 8 with chance 1/6 }
    example "Added" with More { expect roll(Dart.damage) == 4 with chance 1/1 }
    example "Others" {
      expect [g.loud for g in Gun] == [false, true, false]
      expect Cannon.tags == ["BLAST", "HEAVY"] and Cannon.hits == [2, 5]
    }`,
  "t.csv": "Name,Damage,Loud,Tags,Hits\nSling,1,F,,\nCannon,D6+2,T,BLAST | HEAVY,2|5\nBalm,−2.0,f,,",
  "more.csv": "Name,Damage,Loud,Tags,Hits\nDart,4,F,,",
});

test.each([
  ["a count, and a title", "", "Copies,Cost,Title\n3,1,Spark\n2,2,Torch", "Spark and Torch"],
  ["numbers that repeat, and the next column", "", "N,Spell,Cost\n2,Spark,1\n2,Torch,2", "Spark and Torch"],
  ["a column of the table, and one headed like the table", "", "Cost,Card\n1,Spark\n2,Torch", "Spark and Torch"],
  ["a count, and no names", "", "Qty,Cost\n3,1\n2,2", "Card 1 and Card 2"],
  ["no names", "", "Cost,Colour\n1,red\n\n2,red", "Card 1 and Card 2"],
  ["numbers to roll", "", "Roll,Cost\n5,1\n6,2", "5 and 6"],
  [
    "the column that the rules name",
    'named by "Name (fr)"',
    "Name,Name (fr),Cost\nSpark,Feu,1\nTorch,Torche,2",
    "Feu and Torche",
  ],
])("the names of the rows, where the first column is %s", (_, clause, sheet, names) => {
  const rules = `table Card(cost: Int) from "t.csv" ${clause}
    example "Names" { expect "{Card}" == "${names}" and [c.cost for c in Card] == [1, 2] }`;
  const files = { "game.rules": rules, "t.csv": sheet };
  expect([diagnose(files).report, failuresOf(build(files))]).toEqual(["", []]);
});

test("numbers that may or may not be the names are a warning, until the rules say", () => {
  const sheet = "ID,Title,Cost\n1,Spark,1\n2,Torch,2";
  expect(said('Card(cost: Int) from "t.csv"', sheet)).toEqual([
    expect.stringMatching(/^warning: .*not by the column `Title`/),
  ]);
  expect(said('Card(cost: Int) from "t.csv" named by "ID"', sheet)).toEqual([]);
});

passes("rows with no names are numbered on through a second sheet", {
  "game.rules": `table Card(cost: Int) from "t.csv"
    extend table Card(cost) from "more.csv"
    example "Rows" { expect Card == [Card1, Card2, Card3] and Card3.cost == 9 }`,
  "t.csv": "cost\n1\n1",
  "more.csv": "cost\n9",
});

test("a line of totals doesn't pass for a row with no name, nor make names of a count", () => {
  expect(said('Card(ore: Int, wood: Int) from "t.csv"', "ore,wood\n1,2\n3,5\n4,7")).toEqual([
    expect.stringMatching(/^warning: In row 4.* adds up/),
  ]);
  expect(said('Card(cost: Int) from "t.csv"', "Copies,Title,Cost\n3,Spark,1\n2,Torch,2\nTotal,,3")).toEqual([
    "error: In row 4, column B: This row has no name.",
  ]);
});

const STRAY = 'Name,Cost,Flavor\nPike,2,"Hold the line\nAxe,3,plain\nBow,4,Reaches 12"\nSling,5,plain\n';

test.each([STRAY, STRAY.replace('12"', "12")])("between tabs, a stray quote is a letter", (sheet) => {
  const rules = `table Card(cost: Int, flavor: Text) from "t.tsv"
    example "All" { expect [c.cost for c in Card] == [2, 3, 4, 5] and Pike.flavor == "\\"Hold the line" }`;
  expect(failuresOf(build({ "game.rules": rules, "t.tsv": sheet.replaceAll(",", "\t") }))).toEqual([]);
});

test("between commas, it is an error at its cell, while a text of several lines is none", () => {
  const heading = 'Card(cost: Int) from "t.csv"';
  expect(said(heading, STRAY)).toEqual([
    "error: In row 2, column C: This cell opens with a quote, and so takes in the next 2 rows.",
  ]);
  expect(said(heading, 'Name,Cost,Flavor\nPike,2,"Hold, men,\nthe line"\nAxe,3,plain')).toEqual([]);
});

test("letters that were read in the wrong alphabet are a warning, and accents are none", () => {
  const heading = 'Card(cost: Int) from "t.csv"';
  // These are the bytes of Меч in Windows-1251.
  expect(said(heading, "Name;Cost\n\xCC\xE5\xF7;1")).toEqual([
    expect.stringMatching(/^warning: .*garbled.*Windows-1251/),
  ]);
  expect(said(heading, "Name;Cost;Note\nCréée;1;×××\nÞórðr;2;à é")).toEqual([]);
});
