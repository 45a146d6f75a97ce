/** Playwright drives only its own build of Firefox, so this speaks WebDriver BiDi to the one that people have. */
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { describe, expect, onTestFinished, test } from "vitest";
import { folderWith } from "./testing/folder";
import { firefoxPath, ROOT } from "./testing/machine";
import { RACE } from "./testing/page";

async function opened(files: Record<string, string>, ...args: string[]) {
  const cwd = folderWith(files);
  execFileSync(process.execPath, [join(ROOT, "dist/cli/rulewright.js"), "build", ...args, "-o", "game.html"], { cwd });
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: firefoxPath, timeout: 90_000 });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(45_000);
  const troubles: string[] = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(pathToFileURL(join(cwd, "game.html")).href);
  const click = (text: string) => page.locator(`::-p-xpath(//button[contains(., "${text}")])`).click();
  const textOf = (selector: string) =>
    expect.poll(() => page.$$eval(selector, (found) => found.map((each) => each.textContent).join("\n")));
  return { page, troubles, click, textOf };
}

describe.skipIf(!firefoxPath)("an exported page, opened as a file in Firefox,", () => {
  test("plays a game to its end, and keeps it over a reload", async () => {
    const { page, troubles, click, textOf } = await opened({ "race.rules": RACE }, "race.rules", "--set", "goal=3");
    await click("Start game");
    // Each stride scores one, so Ann's third wins.
    for (const [move, player] of ["Ann", "Bob", "Ann", "Bob", "Ann"].entries()) {
      await textOf(".ask-head").toContain(player);
      if (move === 3) await page.reload();
      await textOf(".ask-head").toContain(player);
      await page.locator('::-p-xpath(//button[contains(@class, "ask-") and contains(., "Stride")])').click();
    }
    await textOf("[role=status]").toContain("Ann won");
    expect(troubles).toEqual([]);
  });

  test("draws Space Crusade's board and icons, and its bots play", async () => {
    const { page, troubles, click, textOf } = await opened({}, "space-crusade", "--scenario", "Drill");
    for (const seat of [1, 2])
      await page
        .locator(`::-p-xpath((//*[@role="radiogroup"]//*[@role="radio" and contains(., "reedy")])[${seat}])`)
        .click();
    await click("Start game");
    await textOf("main").toMatch(/Move ([3-9]|\d\d)/);
    const widths = await page.$$eval(".icon-shape", (icons) => icons.map((icon) => icon.getBoundingClientRect().width));
    expect(widths.filter((width) => width > 4).length).toBeGreaterThan(3);
    expect(troubles).toEqual([]);
  });
});
