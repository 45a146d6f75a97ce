/** The two fixtures are one workbook, as LibreOffice saves it in each format. */
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as XLSX from "@e965/xlsx";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { project } from "../../../cli/testing/call";
import { check } from "../../public";

function workbook(tabs: Record<string, unknown[][]>): Uint8Array {
  const book = XLSX.utils.book_new();
  for (const [name, rows] of Object.entries(tabs))
    XLSX.utils.book_append_sheet(book, XLSX.utils.aoa_to_sheet(rows), name);
  return XLSX.write(book, { type: "buffer", bookType: "xlsx" });
}

function errorsOf(rules: string, files: Record<string, Uint8Array | string>) {
  const read = (path: string) => (path === "game.rules" ? rules : files[path]);
  return check("game.rules", read).filter(({ severity }) => severity === "error");
}

describe.each(["armoury.xlsx", "armoury.ods"])("%s", (file) => {
  const files = { [file]: readFileSync(join(import.meta.dirname, "fixtures", file)) };
  const RULES = `table Gun(copies: Int, damage: Dice, cost: Int, heavy: Bool, maker: Text) from "${file}" named by "Weapon"
players Ann
flow { let gun = choose(Ann, "Which?", Gun); if gun.heavy { win(Ann) } }
example "Cells" {
  expect Gun == [Épée, Меч, HeavyBolter] and [g.copies for g in Gun] == [3, 3, 1]
  expect [g.cost for g in Gun] == [1200, 3, 2400] and [g.heavy for g in Gun] == [false, true, true]
  expect [g.maker for g in Gun] == ["Guild", "Guild", "Forge"] and Меч.damage == d6 + 2
  expect roll(Épée.damage) == 1 with chance 1/1
}`;

  test("gives the values of its cells, whatever their formats, formulas and merges", async () => {
    const { call } = project({ ...files, "game.rules": RULES });
    expect((await call("test game.rules --json")).json()).toMatchObject({ passed: 1, failed: 0 });
  });

  test("goes into a bundle or a playtest with only the tab that is used, and isn't needed after", async () => {
    const { folder, call } = project({ ...files, "game.rules": RULES, "mine.rules": 'use "game.json"' });
    await call("build game.rules");
    await call("play game.rules --bots greedy --save game.playtest");
    expect((await call(`build game.rules --force -o ${file}`)).code).toBe(2);
    rmSync(join(folder, file));
    const text = readFileSync(join(folder, "game.json"), "utf8");
    expect(text).not.toContain("butler");
    expect(JSON.parse(text).tables[0].rows[0].doc).toMatch(/^Parry, "riposte",\nthen +strike$/);
    for (const line of ["game.json --set Меч.cost=5", "mine.rules"])
      expect((await call(`odds ${line} HeavyBolter.cost --json`)).json().mean).toBe("2400/1");
    expect((await call("replay game.playtest --json")).json()).toMatchObject({ winners: ["Ann"], changed: null });
  });

  test.each([
    ["rounded: Int", "In row 2, column B: `2.6` is not a whole number."],
    ["hits: [Int]", /^In row 2, column C: .* is a date/],
    ["broken: Int", /^In row 2, column D: .* is the spreadsheet's own error/],
    ["share: Int", "In row 2, column E: `100%` is not a number."],
  ])("refuses %s at its cell", (column, message) => {
    expect(errorsOf(`table T(${column}) from "${file}" tab "faults"`, files)).toMatchObject([
      { message: expect.stringMatching(message), file: `${file}/faults.csv` },
    ]);
  });

  test.each([
    ["", "has several tabs: `Private notes`, `Guns` and `Faults`.", 'tab "'],
    ['tab "Gnus"', "has no tab called `Gnus`.", "Did you mean `Guns`?"],
    ['tab "Guns" named by "Wepon"', "No column is headed `Wepon`.", "Is `Weapon` meant?"],
  ])("says what is wrong with `%s`", (clauses, message, hint) => {
    expect(errorsOf(`table Arm(cost: Int) from "${file}" ${clauses}`, files)).toMatchObject([
      { message: expect.stringContaining(message), hint: expect.stringContaining(hint) },
    ]);
  });
});

test.each(["tab Guns", 'named "Title"'])("`%s` gets the way to write it", (clause) => {
  expect(errorsOf(`table Arm from "a.xlsx" ${clause}`, {})).toMatchObject([
    { hint: expect.stringContaining('tab "Guns" named by "Title"') },
  ]);
});

test("a workbook's only tab needs no name", () => {
  const bytes = workbook({
    Sheet1: [
      ["Name", "Cost"],
      ["Axe", 2],
    ],
    Sheet2: [],
  });
  expect(errorsOf('table Arm(cost: Int) from "a.xlsx"\nrule r => Axe.cost', { "a.xlsx": bytes })).toEqual([]);
});

test.each([
  [
    "a formula with no value",
    workbook({
      A: [
        ["Name", "Cost"],
        ["Axe", { t: "n", f: "1+1" }],
      ],
    }),
    "never been worked out",
  ],
  ["a CSV file under another name", Buffer.from("Name,Cost\nAxe,2"), "is no workbook"],
  ["half a file", workbook({ A: [["Name"]] }).subarray(0, 900), "damaged"],
  ["another kind of zip file", zipSync({ "a.txt": new Uint8Array(1) }), "is no workbook"],
  ["an empty one", workbook({ A: [] }), "is empty"],
  ["a huge one", zipSync({ "content.xml": new Uint8Array(65 * 2 ** 20) }, { level: 0 }), "more than 64 MB"],
  ["text in place of bytes", "PK", "as bytes"],
])("refuses %s", (_, content, cause) => {
  expect(errorsOf('table Arm(cost: Int = 0) from "a.xlsx"', { "a.xlsx": content })).toMatchObject([
    { message: expect.stringContaining(cause) },
  ]);
});
