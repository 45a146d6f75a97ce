import { join } from "node:path";
import { expect, test } from "vitest";
import { launch } from "./testing/desktop";
import { folderWith } from "./testing/folder";
import { whyNoElectron } from "./testing/machine";

const SIEGE = `game "Siege"
players Ann
kind Gate { life = 20 }
state gate = spawn Gate()
rule armor: Int => 1
flow { repeat { assault() } }
phase assault { storm() }
turn storm by Ann once
action batter(force in [5]) during storm {
  let damage = force - armor()
  gate.life -= damage
  log "The gate takes {damage}, and stands at {gate.life}."
}
action chant during storm {
  for verse in 1..3400 { log "Verse {verse}." }
}
house Dug "Dug in" {
  amend armor => result + 1
}
`;

test.skipIf(whyNoElectron)("a number in the log opens into its rules, by mouse and by keys", async () => {
  const me = await launch(join(folderWith({ "siege.rules": SIEGE }), "siege.rules"));
  const { page } = me;
  const table = page.getByRole("region", { name: "Table" });
  const log = table.getByRole("region", { name: "Log" });
  const act = async (name, told) => {
    await table.locator(".play-side").getByRole("button", { name, exact: true }).first().click();
    await log.getByText(told).last().waitFor();
  };
  await table.getByRole("checkbox", { name: "Dug in" }).check();
  await me.click("Start game");
  await me.click("Batter");
  await act("5", "stands at 17");

  await log.getByRole("button", { name: "3", exact: true }).click();
  const three = log.getByRole("group", { name: "Why 3?" });
  await three.getByText("1, +1 Dug in = 2").waitFor();
  await three.getByText("picked by Ann").waitFor();
  expect(await me.audit(".log")).toEqual([]);
  await three.getByRole("button", { name: /^\+1 Dug in/ }).click();
  await expect.poll(() => page.locator(".active-line-number").innerText()).toBe("18");

  await log.getByRole("button", { name: "3", exact: true }).focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await log.getByRole("group", { name: "Why 17?" }).getByText("20, −3 = 17").waitFor();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Escape");
  await log.getByRole("group").waitFor({ state: "detached" });
  expect(await page.evaluate(() => document.activeElement.textContent)).toBe("17");

  await log.getByRole("button", { name: "Assault", exact: true }).first().click();
  await log.getByText("stands at 17").waitFor({ state: "detached" });

  // Of over 10,000 lines, only those in sight are on the page.
  for (const moves of [2, 3, 4]) {
    await act("Chant", "Verse 3400.");
    await expect.poll(() => log.getByRole("slider").inputValue()).toBe(`${moves}`);
  }
  expect(await log.locator("li").count()).toBeLessThan(100);
  await log.getByRole("button", { name: "3400", exact: true }).click();
  await log.getByText("counted by this loop").waitFor();
});
