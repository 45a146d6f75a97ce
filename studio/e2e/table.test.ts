import { join } from "node:path";
import { expect, test } from "vitest";
import { launch } from "../testing/desktop";
import { ROOT, whyNoElectron } from "../testing/machine";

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
