import { join } from "node:path";
import { expect, test } from "vitest";
import { launch } from "./testing/desktop";
import { folderWith } from "./testing/folder";
import { whyNoElectron } from "./testing/machine";

const RULES = `players Ann
odds "Best three of four" => roll(4d6kh3)
odds "Largest set" => roll(10d10).largest_set
odds "In order" => roll(14d6).dice[9].value
`;

test.skipIf(whyNoElectron)("odds are said back, read as at least, and charted together", async () => {
  const me = await launch(join(folderWith({ "dice.rules": RULES }), "dice.rules"));
  const { page } = me;
  await me.showResults("Odds");
  await expect.poll(() => page.locator(".odds-list").innerText()).toMatch(/too large[\s\S]*dice\.rules, line 4/);

  await page.getByRole("textbox", { name: "Odds of any expression" }).fill("2d2; 2d6!kh1");
  const [first, second] = [0, 1].map((place) => page.locator(".odds-scratch").nth(place));
  await expect.poll(() => second.innerText()).toMatch(/Read as: a roll of 2d6[\s\S]*2d6!!kh1/);
  await page.getByRole("combobox", { name: "Read each chance as" }).click();
  await page.getByRole("option", { name: "At least" }).click();
  await expect.poll(() => first.getByRole("row", { name: /^≥ 3/ }).innerText()).toMatch(/75\.0%\s+3\/4/);

  await page.getByRole("button", { name: "Chart with others" }).first().click();
  const chart = page.getByRole("img", { name: "A chart of 2d2, 2d6!kh1, Best three of four" });
  await expect
    .poll(() => chart.locator("div").nth(3).getAttribute("title"))
    .toMatch(/^4\n2d2: 25\.0%\n2d6!kh1: 75\.0%/);
});
