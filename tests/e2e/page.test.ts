import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { seriousFaults } from "./testing/axe";
import { browserPage } from "./testing/browser";
import { folderWith } from "./testing/folder";
import { chromiumPath, ROOT } from "./testing/machine";
import { RACE } from "./testing/page";

const TITLE = "</title></script><b>$& <!--game-->";
const GAME = `${RACE.replace('"Race"', () => `"${TITLE}"`)}
look Ann { icon: "broadsword" }
setting pace = 1
after stride { me.score += pace - 1 }
house Long "A long race" { set goal = 50 }
`;
const TABLET = { viewport: { width: 1180, height: 820 }, hasTouch: true, offline: true };

function built(files, ...args) {
  const cwd = folderWith(files);
  const rulewright = (...line) =>
    execFileSync(process.execPath, [join(ROOT, "dist/cli/rulewright.js"), ...line], { cwd, encoding: "utf8" });
  rulewright("build", ...args, "-o", "game.html");
  return { cwd, rulewright, path: join(cwd, "game.html") };
}

async function opened(path) {
  const { page, troubles } = await browserPage(TABLET);
  await page.goto(pathToFileURL(path).href);
  const tap = (name, role = "button") => page.getByRole(role, { name }).first().tap();
  const seatBot = (player) =>
    page
      .getByRole("radiogroup", { name: player })
      .getByRole("radio", { name: /greedy/i })
      .tap();
  const toMove = (player) => page.locator(".ask-head", { hasText: player }).waitFor();
  return { page, troubles, tap, seatBot, toMove };
}

describe.skipIf(!chromiumPath)("an exported page, opened as a file on a tablet with no network,", () => {
  test("switches house rules and settings, keeps the game, and saves one that the designer can replay", async () => {
    const { cwd, path, rulewright } = built(
      { "race.rules": GAME },
      "race.rules",
      "--house",
      "Long",
      "--set",
      "pace=1+1",
    );
    const { page, troubles, tap, seatBot, toMove } = await opened(path);
    await page.getByRole("heading", { name: TITLE }).waitFor();
    expect([await page.title(), await page.locator("b").count()]).toEqual([TITLE, 0]);
    expect(await seriousFaults(page)).toEqual([]);

    expect(await page.getByRole("checkbox", { name: "A long race" }).isChecked()).toBe(true);
    await tap("A long race", "checkbox");
    await page.getByLabel("Goal").fill("many");
    await page.getByText("takes a whole number").waitFor();
    await page.getByLabel("Goal").fill("5");
    await page.getByText("takes a whole number").waitFor({ state: "detached" });
    await tap("Start game");
    // Each stride scores one, is tried for the goal, and then scores another: Ann's third makes five.
    for (const player of ["Ann", "Bob", "Ann"]) {
      await toMove(player);
      await tap(/^stride/i);
    }
    await toMove("Bob");
    expect(await page.locator(".game-icon path, .icon-shape").count()).toBeGreaterThan(0);

    await page.reload();
    await toMove("Bob");
    await tap("More");
    const [download] = await Promise.all([page.waitForEvent("download"), tap(/^Save the playtest/, "menuitem")]);
    await download.saveAs(join(cwd, "game.playtest"));
    expect(JSON.parse(rulewright("replay", "game.playtest", "--json"))).toMatchObject({ moves: 3, over: false });

    await tap("Set up a new game");
    await seatBot("Bob");
    await tap("Start game");
    await toMove("Ann");
    await tap("More");
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), tap(/^Open a playtest/, "menuitem")]);
    await chooser.setFiles(join(cwd, "game.playtest"));
    for (const player of ["Bob", "Ann"]) {
      await toMove(player);
      await tap(/^stride/i);
    }
    await page.getByRole("status").filter({ hasText: "Ann won" }).waitFor();
    expect(troubles).toEqual([]);
  });

  test("holds Space Crusade in under 1.5 MB, and its bots play", async () => {
    const { path } = built({}, "space-crusade", "--scenario", "Drill");
    expect(statSync(path).size).toBeLessThan(1_500_000);
    expect(readFileSync(path, "utf8")).not.toMatch(/chevrotain|monaco/i);
    const { page, troubles, tap, seatBot } = await opened(path);
    for (const player of ["Marines", "Aliens"]) await seatBot(player);
    await tap("Start game");
    await page.getByText(/^Move ([3-9]|\d\d)/).waitFor();
    expect(await page.locator(".icon-shape").count()).toBeGreaterThan(3);
    expect(troubles).toEqual([]);
  });
});
