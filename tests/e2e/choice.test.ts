import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { launch } from "./testing/desktop";
import { folderWith } from "./testing/folder";
import { ROOT, whyNoElectron } from "./testing/machine";
import { RACE } from "./testing/page";

const RULES = `${RACE}setting uphill = false
house Long "Long way" { set goal = 5 }
house Lead "Head start" { setup { Bob.score = 1 } }
odds "Goal" => goal
`;
const command = (folder, ...words) =>
  execFileSync(process.execPath, [join(ROOT, "dist/cli/rulewright.js"), ...words], { cwd: folder });

describe.skipIf(whyNoElectron)("one choice", () => {
  test("a bundle's flags hold at the table, in Odds, Balance, the rulebook and a new export", async () => {
    const folder = folderWith({ "race.rules": RULES });
    command(folder, "build", "race.rules", "--house", "Long", "--set", "goal=2");
    const me = await launch(join(folder, "race.json"));
    const { page } = me;
    const start = page.getByRole("form", { name: "New game" });
    await expect.poll(() => start.getByLabel("Goal").inputValue()).toBe("2");
    await start.getByText("This overrides “Long way”, under which it would be 5.").waitFor();
    await start.getByRole("checkbox", { name: "Uphill" }).click();

    await me.menu("write");
    await me.showResults("Odds");
    await page.getByRole("tabpanel").getByText("Average 3 → 2.").waitFor();

    await me.menu("balance");
    await page.getByRole("radio", { name: /^Nothing/ }).click();
    await me.button("Settings: Goal 2, Uphill yes").waitFor();
    await page.getByRole("combobox", { name: "How sure?" }).click();
    await page.getByRole("option").last().click();
    await page.getByLabel("Games", { exact: true }).fill("20000");
    await me.button("Run").dblclick();
    // Ann's second stride is the third of the game.
    await me.sees("A game takes 3 actions on average.");
    await me.sees(/^20,000 games · /);

    await me.menu("rulebook");
    await me.click("House rules: Long way");
    await page.getByRole("dialog").getByRole("checkbox", { name: "Head start" }).click();
    await page.keyboard.press("Escape");
    await me.willPick(join(folder, "again.json"));
    await me.menu("export-bundle");
    await me.answer("Save…");
    await me.sees("Saved again.json");
    const { selection, sources } = JSON.parse(readFileSync(join(folder, "again.json"), "utf8"));
    expect(selection.houses).toEqual(["Lead", "Long"]);
    expect(sources.slice(1).map(({ text }) => text)).toEqual(["goal=2", "uphill=true"]);

    await me.menu("play");
    await start.getByRole("checkbox", { name: "Head start", checked: true }).waitFor();
    await me.click("Start game");
    await me.stride("Ann", "Bob");
    await page.getByRole("status").filter({ hasText: "Bob won" }).waitFor();
  });

  test("a file that uses a bundle starts with that bundle's flags", async () => {
    const folder = folderWith({ "race.rules": RULES, "mine.rules": 'use "race.json"\n' });
    command(folder, "build", "race.rules", "--house", "Lead", "--set", "goal=2");
    const me = await launch(join(folder, "mine.rules"));
    await me.page.getByRole("checkbox", { name: "Head start", checked: true }).waitFor();
    await me.click("Start game");
    await me.stride("Ann", "Bob");
    await me.page.getByRole("status").filter({ hasText: "Bob won" }).waitFor();
  });
});
