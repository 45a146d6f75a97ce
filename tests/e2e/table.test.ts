import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { launch } from "./testing/desktop";
import { folderWith } from "./testing/folder";
import { ROOT, whyNoElectron } from "./testing/machine";

test.skipIf(whyNoElectron)("Space Crusade by mouse: select, preview, move, fire", async () => {
  const me = await launch(join(ROOT, "rulesets/space-crusade/space-crusade.rules"));
  const { page } = me;
  await page.emulateMedia({ reducedMotion: "reduce" });
  await me.menu("play");
  await page.getByRole("radio", { name: /^Boarding drill/ }).click();
  await page.getByRole("radio", { name: /^Boarding drill/, checked: true }).waitFor();
  await page.getByRole("radiogroup", { name: "Aliens" }).getByRole("radio", { name: "Random bot" }).click();
  await page.getByLabel("Seed").fill("1");
  await me.click("Start game");
  await me.toMove("Marines");

  const centreOf = async (selector) => {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    return [x + width / 2, y + height / 2];
  };
  const marine = '[data-piece="Marine"] .board-ring';
  await page.locator('[data-piece="Marine"] .icon-shape').waitFor();
  await page.mouse.click(...(await centreOf(marine)));
  // Down the corridor he sees one gretchin. The other aliens are behind doors.
  await expect.poll(() => page.locator(".board-eye").count()).toBe(1);

  const square = await centreOf('[data-cell="(4, 4)"]');
  await page.mouse.move(...square);
  // From (1, 4) that is three steps.
  expect((await page.locator(".board-route-line").getAttribute("d")).split("L")).toHaveLength(4);
  await page.mouse.click(...square);
  await me.sees("Marine moves to (4, 4).");
  await expect.poll(async () => Math.abs((await centreOf(marine))[0] - square[0])).toBeLessThan(1);

  await page.mouse.click(...(await centreOf(marine)));
  const target = await centreOf('[data-foreign][data-light="target"] .board-ring');
  await page.mouse.move(...target);
  await page.locator(".board-route[data-aimed]").waitFor({ state: "attached" });
  await page.mouse.click(...target);
  // A bolter rolls two white dice.
  await expect.poll(() => page.locator(".boards-dice .die[data-painted]").count()).toBe(2);
});

const SIEGE = `game "Siege"
players Ann
kind Gate { name: Text; life = 9 }
state gate = spawn Gate(name: "Gate")
rule armor: Int => 4
flow { storm() }
turn storm by Ann
action batter during storm {
  if roll(d6) > armor() { gate.life -= 1; log "It cracks." } else { log "It holds." }
}
house Rust "Rust" { amend armor => result - 1 }
`;

test.skipIf(whyNoElectron)("odds before acting, why, an edit in mid-game, an example and a playtest file", async () => {
  const folder = folderWith({ "siege.rules": SIEGE });
  const me = await launch(join(folder, "siege.rules"));
  const table = me.page.getByRole("region", { name: "Table" });
  const more = async (item) => {
    await me.click("More");
    await me.page.getByRole("menu").getByText(item).click();
  };
  const lifeIs = (life) => expect.poll(() => table.locator(".sheet .field-value").innerText()).toBe(`${life}`);
  const oddsAre = async (percent) => {
    await table.getByRole("button", { name: "Batter", exact: true }).hover();
    await table.getByRole("complementary", { name: "Odds" }).getByText(percent).waitFor();
  };
  const batter = async (face) => {
    await table.getByRole("button", { name: "Batter", exact: true }).first().click();
    await me.click(`d6: ${face}`);
    await me.click("Confirm");
  };
  await table.getByRole("checkbox", { name: "Rust" }).click();
  await me.click("Start game");
  await more("Roll our own dice");

  // Armor 4, less 1 for rust: a 4, 5 or 6 cracks it.
  await oddsAre("50%");
  await batter(4);
  await lifeIs(8);

  await table.getByRole("button", { name: "It cracks.", exact: true }).click();
  await table.locator("[data-detail]").getByRole("button", { name: /Rust/ }).first().waitFor();
  await table.locator("[data-detail]").getByRole("button", { name: /9 → 8/ }).click();
  await expect.poll(() => me.page.locator(".active-line-number").innerText()).toBe("9");

  await more("Save as example…");
  await me.sees("life == 8");
  await me.answer("Add to my rules");
  await me.page.getByRole("tab", { name: /^Examples 1( passed)?$/ }).waitFor();

  await me.select("Int => 4");
  await me.page.keyboard.insertText("Int => 6");
  await me.page.getByRole("tab", { name: "Examples 1 failed" }).waitFor();
  await lifeIs(8);
  await oddsAre("17%");
  await me.click("What if it always had?");
  await lifeIs(9);
  await table.locator("[data-marked]", { hasText: "It holds." }).waitFor();
  await me.click("Back to the game as played");
  await batter(6);
  await lifeIs(7);

  const path = join(folder, "siege.playtest");
  await me.willPick(path);
  await more("Save the playtest…");
  await expect.poll(() => readFileSync(path, "utf8")).toContain("Int => 6");
  await me.click("Restart");
  await lifeIs(9);
  const [chooser] = await Promise.all([me.page.waitForEvent("filechooser"), more("Open a playtest…")]);
  await chooser.setFiles(path);
  await lifeIs(7);

  // With its rules gone, it still opens, and brings them along.
  await me.menu("home");
  await me.answer("Don't save");
  rmSync(join(folder, "siege.rules"));
  await me.drop(path);
  await lifeIs(7);
  await me.menu("write");
  await me.select("Int => 6");
  await me.page.keyboard.insertText("Int => 2");
  // Armor 2, less 1 for rust: only a 1 fails.
  await me.sees("The change applies from now on");
  await oddsAre("83%");
});
