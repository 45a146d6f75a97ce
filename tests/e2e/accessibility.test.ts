import { join } from "node:path";
import { expect, test } from "vitest";
import { launch } from "./testing/desktop";
import { ROOT, whyNoElectron } from "./testing/machine";

test.skipIf(whyNoElectron)("axe finds nothing serious in any view, in either theme, at 1100 by 700", async () => {
  const me = await launch();
  const { page } = me;
  await me.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(1100, 700));
  const faults = [];
  async function audit(view, within = "body") {
    faults.push(...(await me.audit(within)).map((fault) => `${view}, ${fault}`));
  }

  await me.sees("Start from a game");
  await audit("home");
  await me.click("Language reference");
  await page.getByRole("searchbox").fill("rules file");
  await expect.poll(() => page.getByRole("navigation", { name: "Contents" }).count()).toBe(0);
  await audit("reference", ".reference");
  await me.click("Close the reference");

  await me.willPick(join(ROOT, "docs/examples/corridor.rules"));
  await me.click("Open…");
  await me.button("Start game").waitFor();
  await me.append('example "Wrong" in Patrol { expect 1 == 2 }\nodds "Two dice" => roll(2d6).total\n');
  await me.showResults("Examples 1 failed");
  await audit("examples and the start of a game");
  await me.showResults("Odds");
  await page.getByRole("tabpanel").getByRole("button", { name: "Exact chances" }).first().click();
  await audit("odds", ".results");
  await me.showResults("Problems");
  await me.append("rule slip(): Int => roun");
  await me.seesProblems(1);
  await audit("an error", "#writing");

  await me.menu("play");
  await me.click("Start game");
  await me.click(/^Play as/);
  await me.toMove("Wardens");
  await audit("play");
  await me.click("Home");
  await me.asked(/^Save your edits/);
  await audit("a question", ".dialog");
  expect(faults).toEqual([]);
});
