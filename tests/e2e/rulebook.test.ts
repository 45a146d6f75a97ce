import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { launch } from "./testing/desktop";
import { folderWith } from "./testing/folder";
import { whyNoElectron } from "./testing/machine";
import { RACE } from "./testing/page";

const RULES = `${RACE.replace('"Race"', '"</script><b>Race"')}
/// For a long evening.
house Far "Marathon" { set goal = 42 }
`;

test.skipIf(whyNoElectron)("the rulebook follows the house rules, and every export writes its file", async () => {
  const folder = folderWith({ "race.rules": RULES });
  const me = await launch(join(folder, "race.rules"));
  const { page } = me;
  await me.seesProblems(0);
  await me.menu("rulebook");
  const pages = page.getByRole("region", { name: "Pages" });
  await pages.getByRole("heading", { name: "</script><b>Race" }).waitFor();
  await me.click("House rules: None");
  await page.getByRole("checkbox", { name: "Marathon" }).click();
  await page.keyboard.press("Escape");
  await pages.getByText("Goal: 42 (usually 3). House rule: Marathon").waitFor();
  expect(await me.audit()).toEqual([]);
  await pages.getByRole("link", { name: "Stride" }).first().click();

  await me.willPick(join(folder, "book.pdf"));
  await me.click("Save as PDF…");
  await me.sees("Saved book.pdf");
  expect(readFileSync(join(folder, "book.pdf"), "latin1")).toMatch(/^%PDF-.*Marathon/s);

  await me.willPick(join(folder, "handout.html"));
  await me.menu("export-handout");
  await me.answer("Save as HTML…");
  await me.sees("Saved handout.html");
  const handout = readFileSync(join(folder, "handout.html"), "utf8");
  expect(handout).toContain("For a long evening.");
  expect(handout).not.toMatch(/stride|<\/script>/i);

  for (const [entry, file, holds] of [
    [/^Page/, "race.html", "<!doctype html>"],
    [/^Bundle/, "race.json", '"Far"'],
    [/^Module/, "race.zip", "script-b-race.d.ts"],
  ]) {
    await me.willPick(join(folder, file));
    await me.click("Export");
    await page.getByRole("menuitem", { name: entry }).click();
    await me.answer("Save…");
    await me.sees(`Saved ${file}`);
    expect(readFileSync(join(folder, file), "latin1")).toContain(holds);
  }
});
