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

  test("keeps the games of two tabs, and a finished one", async () => {
    const { path } = built({ "race.rules": RACE }, "race.rules");
    const { page: left, tap } = await opened(path);
    async function stride(page, ...moves) {
      for (const move of moves) {
        await page.getByRole("button", { name: /^stride/i }).click();
        await page.getByText(`Move ${move}`, { exact: true }).waitFor();
      }
    }
    await tap("Start game");
    await stride(left, 1);
    await left.reload();
    const right = await left.context().newPage();
    await right.goto(left.url());
    await stride(right, 2);
    await right.reload();
    await stride(left, 2, 3, 4, 5);
    await left.reload();
    await left.getByRole("status").filter({ hasText: "Ann won" }).waitFor();
    await right.reload();
    await right.getByText("Move 2", { exact: true }).waitFor();
    await right.getByRole("button", { name: "Switch to it" }).click();
    await right.getByRole("status").filter({ hasText: "Ann won" }).waitFor();
  });

  test("takes a double click on the curtain, or Enter held down, for one press", async () => {
    const orders = `players Red, Blue
      extend kind Player { secret order = 0 }
      flow { for side in Player { side.order = choose(side, "Your order?", 1..12) } }`;
    const { page } = await opened(built({ "orders.rules": orders }, "orders.rules").path);
    await page.getByRole("button", { name: "Start game" }).click();
    const option = page.getByRole("button", { name: "7", exact: true });
    await page.getByRole("button", { name: "Play as Red" }).click();
    await page.getByRole("button", { name: "3", exact: true }).hover();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await option.click();
    await page.getByRole("button", { name: "Play as Blue" }).focus();
    await page.keyboard.down("Enter");
    await option.waitFor();
    await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
    await option.click();
    await page.getByText("Move 2", { exact: true }).waitFor();
    await page.getByRole("button", { name: "More" }).click();
    await page.getByRole("menuitemcheckbox", { name: /^Referee/ }).click();
    await page.getByText("Your order? Red: 7").waitFor();
    await page.getByText("Your order? Blue: 7").waitFor();
  });

  test("at 360 px, keeps its whole toolbar on the screen, and each track inside its card", async () => {
    const rules = `${RACE.replace("go(p) }", "the_long_march_of_the_morning(p) }")}
      phase the_long_march_of_the_morning(p: Player) { go(p) }
      look Player.score { most: 20 }`;
    const { page, tap, seatBot, toMove } = await opened(built({ "race.rules": rules }, "race.rules").path);
    await page.setViewportSize({ width: 360, height: 700 });
    await seatBot("Bob");
    await tap("Start game");
    await toMove("Ann");
    const overflowing = await page
      .locator(".play-bar, .sheet-player")
      .evaluateAll((parts) => parts.map(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth));
    expect(overflowing).toEqual([false, false, false]);
  });

  test("holds Space Crusade in under 1.7 MB, and its bots play", async () => {
    const { path } = built({}, "space-crusade", "--scenario", "Drill");
    expect(statSync(path).size).toBeLessThan(1_700_000);
    expect(readFileSync(path, "utf8")).not.toMatch(/chevrotain|monaco/i);
    const { page, troubles, tap, seatBot } = await opened(path);
    for (const player of ["Marines", "Aliens"]) await seatBot(player);
    await tap("Start game");
    await page.getByText(/^Move ([3-9]|\d\d)/).waitFor();
    expect(await page.locator(".icon-shape").count()).toBeGreaterThan(3);
    expect(troubles).toEqual([]);
  });
});
