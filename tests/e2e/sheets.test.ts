import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as XLSX from "@e965/xlsx";
import { describe, test } from "vitest";
import { launch } from "./testing/desktop";
import { folderWith } from "./testing/folder";
import { whyNoElectron } from "./testing/machine";

const RULES = `players Zoë
table Gun(range: Int) from "données/guns.csv"
turn go by Zoë
flow { go() }
state held = Gun[1]
action fire during go { while held.range > 0 { } }
action rest during go { end turn }
`;

describe.skipIf(whyNoElectron)("in Electron", () => {
  test("a sheet is read again when it is saved, and a runaway rule is refused", async () => {
    const folder = folderWith({
      "mes règles/guns.rules": Buffer.from(`\uFEFF${RULES}`, "utf16le"),
      "mes règles/données/guns.csv": "Name;Range\r\nPistol;2,5\r\n",
    });
    const me = await launch(join(folder, "mes règles/guns.rules"));
    await me.seesInEditor("players Zoë");
    await me.seesProblems(1);
    await me.sees(/In row 2, column B: .*2,5.* is not a whole number/);

    // In Windows-1252, 0x96 is a dash.
    writeFileSync(join(folder, "mes règles/données/guns.csv"), "Name;Range\r\nÉpée \x96 long;2,0\r\n", "latin1");
    await me.click("Start game");
    await me.sees("Épée – long");
    await me.click(/^Fire/);
    await me.sees(/The rules run on and on here/);
  });

  test("so is a workbook, whose faulty tab opens at its cell", async () => {
    const saved = (range: number, name: string) => {
      const book = XLSX.utils.book_new(
        XLSX.utils.aoa_to_sheet([
          ["Name", "Range"],
          [name, range],
        ]),
        "Guns",
      );
      return XLSX.write(book, { type: "buffer", bookType: "xlsx" });
    };
    const rules = RULES.replace("données/guns.csv", "stats.xlsx");
    const folder = folderWith({ "guns.rules": rules, "stats.xlsx": saved(2.5, "Pistol") });
    const me = await launch(join(folder, "guns.rules"));
    await me.seesProblems(1);
    await me.page.getByText(/In row 2, column B: .*2\.5.* is not a whole number/).click();
    await me.seesInEditor("Pistol,2.5");

    writeFileSync(join(folder, "stats.xlsx"), saved(2, "Rifle"));
    await me.seesInEditor("Rifle,2");
    await me.click("Start game");
    await me.page.locator(".sheets").getByText("Rifle").waitFor();
    writeFileSync(join(folder, "stats.xlsx"), saved(2, "Lance"));
    await me.seesInEditor("Lance,2");
  });
});
