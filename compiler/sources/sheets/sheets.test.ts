import { describe, expect, test } from "vitest";
import { build, diagnose, failuresOf, passes } from "../../../tests/testing/programs";

const GUNS = `enum Slot { OneHand, TwoHands }
table Gun(dice: Dice, range: Int, is_heavy: Bool, slot: Slot) from "guns.csv"
example "The table" {
  expect Gun == [HeavyBolter, Épée] and "{Gun}" == "Heavy bolter and Épée"
  expect [gun.dice for gun in Gun] == [2d6, d8 - 1] and [gun.range for gun in Gun] == [24, -1]
  expect HeavyBolter.is_heavy and not Épée.is_heavy and [gun.slot for gun in Gun] == [TwoHands, OneHand]
}`;
const CLEAN = "name,dice,range,is_heavy,slot\nHeavy bolter,2d6,24,true,TwoHands\nÉpée,d8 - 1,-1,false,OneHand\n";

describe("gives the same table with", () => {
  const variants = {
    "a clean file": CLEAN,
    semicolons: CLEAN.replaceAll(",", ";").replace("24", "24,00"),
    tabs: CLEAN.replaceAll(",", "\t"),
    "a sep= line": `\uFEFFsep=:\r\n${CLEAN.replaceAll(",", ":")}`,
    "Windows line ends": CLEAN.replaceAll("\n", "\r\n"),
    "old Mac line ends, and none at the end": CLEAN.trim().replaceAll("\n", "\r"),
    "a title and empty rows": `Guns; by range, and name\n,,,,\n\n${CLEAN.replaceAll("\n", "\n,,,,\n\n")}`,
    "empty columns on the left": CLEAN.replace(/^(?=.)/gm, ",,").replace("name", "Weapon"),
    "an empty first heading": CLEAN.replace("name", ""),
    "the header twice": CLEAN.replace("Épée", "name,dice,range,is_heavy,slot\nÉpée"),
    "other columns, in another order":
      'id,slot,Notes,range,NAME,is_heavy,dice\n1,TwoHands,"a, ""b""\nc",24,Heavy bolter,true,2d6\n2,OneHand,12" long,-1,Épée,false,d8-1',
    "loose headings": CLEAN.replace("dice,range,is_heavy", " DICE ,Range (in),Is heavy?"),
    padding: CLEAN.replaceAll(",", " \u00A0, ").replace("Heavy bolter \u00A0", ' "Heavy bolter " '),
    "a spreadsheet's spellings": CLEAN.replace("2d6,24,true,TwoHands", "2D6,24.0,TRUE,two hands")
      .replaceAll("-", "\u2212")
      .replace("false,OneHand", "no,ONE-HAND"),
    "wide digits, an exponent and a no-break space": CLEAN.replace("24", "2.40E+01")
      .replace("-1", "－１")
      .replace("Heavy b", "Heavy\u00A0b"),
    "decomposed accents": CLEAN.normalize("NFD"),
  };
  test.each(Object.entries(variants))("%s", (_, sheet) => {
    expect(failuresOf(build({ "game.rules": GUNS, "guns.csv": sheet }))).toEqual([]);
  });
});

function reportOn(type, cell) {
  const sheet = `Prices €😀\r\nname;x\r\nÉpée;${cell}\r\n`;
  return diagnose({ "game.rules": `enum Slot { Hand }\ntable T(x: ${type}) from "t.csv"`, "t.csv": sheet });
}

test.each([
  ["Int", "2.5", "not a whole number"],
  ["Int", "2,5", "not a whole number"],
  ["Int", "1,000", "1000 in some countries"],
  ["Int", "24.000", "24000 in some countries"],
  ["Int", "1.2E+03", "may have been rounded"],
  ["Int", "3-4", "not a number"],
  ["Int", "(3)", "not a number"],
  ["Int", "50%", "not a number"],
  ["Int", "3000000000", "too large"],
  ["Int", "", "empty"],
  ["Int", "#REF!", "own error"],
  ["[Int]", "1-Jun", "is a date"],
  ["[Int]", "06/01/2024", "is a date"],
  ["[Int]", "2024-01-06", "is a date"],
  ["[Int]", "01. Jun", "is a date"],
  ["[Int]", "6-1", "backwards"],
  ["[Int]", "1,000", "one number or several"],
  ["Text", "1-Jun", "is a date"],
  ["Bool", "maybe", "neither true nor false"],
  ["Dice", "2d", "can't be read as dice"],
  ["Dice", "7", "that many dice or that amount"],
  ["Slot", "Hnad", "Did you mean `Hand`"],
  ["Text", '"open', "don't pair up"],
])("a column of %s refuses %j", (type, cell, cause) => {
  const { problems, report } = reportOn(type, cell);
  expect(problems, report).toHaveLength(1);
  expect(report).toMatch(/^t\.csv:3:6: \w+: In row 3, column B: /);
  expect(report).toContain(cause);
});

test.each([
  ["name,x\nBig gun,1\n\nbig-gun,2", "t.csv:4:1: error: In row 4, column A: `BigGun` is declared twice."],
  ["name,x\n,1", "t.csv:2:1: error: In row 2, column A: This row has no name."],
  ["name,x\nA,1,5", "t.csv:2:5: error: In row 2, column C: This cell stands beyond the last heading."],
  ["name,x,X\nA,1,5", "t.csv:1:8: error: In row 1, column C: Two columns are headed `x`."],
  ["name,y\nA,1", "t.csv:1:1: error: In row 1, column A: No column is headed `x`."],
  ["", "t.csv:1:1: error: This sheet is empty."],
  ["PK\u0003\u0004", "game.rules:1:22: error: `t.csv` is not plain text."],
  [undefined, "game.rules:1:22: error: There is no file called `t.csv`."],
])("refuses the sheet %j", (sheet, line) => {
  const { problems, report } = diagnose({ "game.rules": 'table T(x: Int) from "t.csv"', "t.csv": sheet });
  expect(problems, report).toHaveLength(1);
  expect(report.split("\n")[0]).toBe(line);
});

test("the empty cells of a column are one error, which says how to give them a value", () => {
  const files = {
    "game.rules": 'table T(wood: Int, rare: Bool) from "t.csv"',
    "t.csv": "name,wood,rare\nA,,\nB,2,x\nC,,x\nD,,x",
  };
  expect(diagnose(files).problems).toMatchObject([
    {
      message: "In row 2, column B: This cell is empty, and so are 2 more below it.",
      hint: expect.stringContaining("`wood: Int = 0`"),
    },
    { message: "In row 2, column C: This cell is empty.", hint: expect.stringContaining("`rare: Bool = false`") },
  ]);
});

test.each([
  ["A,2,1\nB,,4\nTotal,2,5", 1],
  ["A,2,1\nB,3,4\nSumme:,5,", 1],
  ["None,0,0\nPartial,1,2\nTotal,1,9", 0],
  ["A,2,1\nB,3,4\nC,5,5", 0],
])("a row of totals is a warning: %j", (rows, warnings) => {
  const files = { "game.rules": 'table T(x: Int = 0, y: Int = 0) from "t.csv"', "t.csv": `name,x,y\n${rows}` };
  const said = diagnose(files).problems.map(({ severity, message }) => `${severity}: ${message}`);
  expect(said).toEqual(Array(warnings).fill(expect.stringMatching(/^warning: In row 4, column A: .* adds up/)));
});

test.each(["Guns.csv", "gun.csv", "guns.tsv"])("the sheet %s is missing, with the near name", (written) => {
  const { problems } = diagnose({ "game.rules": `table T from "${written}"`, "guns.csv": "name\nA" });
  expect(problems).toMatchObject([{ fix: { text: '"guns.csv"' } }]);
});

passes("lists, ranges, blanks and numbers in groups", {
  "game.rules": `table Unit(hits: [Int], guns: [Gun], spare: Gun?, cost: Int = 7, note: Text) from "data/units.tsv"
    table Gun from "guns.csv"
    example "Cells" {
      expect Scout.hits == [4, 5, 6] and Tank.hits == [1, 3] and Wall.hits == []
      expect Scout.guns == [Gun9mmPistol, SwordPlus1] and Tank.guns == [] and Wall.guns == [GunD6]
      expect Scout.spare == none and Tank.spare == KingsBow and Wall.spare == none
      expect [unit.cost for unit in Unit] == [7, 1200, 1000000] and Scout.note == "\\{a}" and Tank.note == ""
    }`,
  "guns.csv": "name\n9mm pistol\nSword +1\nKing’s bow\nD6",
  "data/units.tsv": [
    "Unit\thits\tguns\tspare\tcost\tnote",
    "scout\t4–6\t9mm pistol, sword +1\t\t\t{a}",
    "Tank\t1; 3\t-\tking's bow\t1 200\t",
    "Wall\t\tD6\tn/a\t1,000,000.00",
  ].join("\n"),
});

passes("a number with leading zeros, after another", {
  "game.rules": 'table Card(cost: Int, code: Int) from "cards.csv"\nexample "Codes" { expect Spy.code == 7 }',
  "cards.csv": "name,cost,code\nSpy,1,007",
});

passes("a sheet adds rows and columns to a table, and a table to a sheet", {
  "game.rules": `table Gun {
      |           | range: Int |
      | LongRifle | 8          |
    }
    house More "More" { extend table Gun(range) from "more.csv" }
    house Most "Most" { extend table Gun(range) from "most.csv" }
    house Costs "Costs" { extend table Gun(cost: Int = 1) from "costs.csv" }
    table Card(name: Text) from "more.csv"
    extend table Card {
      |       | name      |
      | Joker | "a joker" |
    }
    example "Rows" with More, Most { expect "{Gun}" == "LongRifle, short bow and Sling" and Gun.ShortBow.range == 3 }
    example "Columns" with Costs { expect LongRifle.cost == 5 and "{Card}" == "short bow and a joker" }`,
  "more.csv": "name,range\nshort bow,3",
  "most.csv": "name,range\nSling,2",
  "costs.csv": "name,cost\nlong rifle,5",
});

test("the bundle carries the sheet, and its rule text", () => {
  const sheet = "name,Rule text\nBow,Needs both hands.";
  const bundle = build({ "game.rules": 'table Gun from "guns.csv"', "guns.csv": sheet });
  expect(bundle.sources[1]).toEqual({ path: "guns.csv", text: sheet });
  expect(bundle.tables[0].rows).toMatchObject([{ name: "Bow", doc: "Needs both hands." }]);
});
