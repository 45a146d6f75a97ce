import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { launch } from "../testing/desktop";
import { folderWith } from "../testing/folder";
import { whyNoElectron } from "../testing/machine";
import { RACE } from "../testing/page";

/** Ann wins every race, in five strides. With the head start Bob wins every one, in four. */
const RULES = `${RACE}
action trip during go { require me.score < 0 else "it is level" }
house Lead "Head start" { setup { Bob.score = 1 } }
`;

test.skipIf(whyNoElectron)("Balance answers in a sentence, exports, opens a game, and can be stopped", async () => {
  const folder = folderWith({ "race.rules": RULES });
  const me = await launch(join(folder, "race.rules"));
  const { page } = me;
  await me.seesProblems(0);
  await me.menu("balance");
  await page.getByLabel("Games of each").fill("50");
  await me.click("Run");
  await me.sees(/^50 games each · greedy bots · seed 1 · /);
  await me.sees("Wins for Bob go up by 100.0 points");
  await me.sees("Games take 1 fewer action on average.");
  await page.getByRole("region", { name: "Rules that never ran" }).getByText("action trip").waitFor();
  expect(await me.audit()).toEqual([]);

  await me.willPick(join(folder, "out.csv"));
  await me.click("Save as CSV…");
  await me.sees("Exported out.csv");
  expect(readFileSync(join(folder, "out.csv"), "utf8")).toMatch(/^Wins,Bob,On,1,0\.92\d+,1,50,50$/m);
  await me.willPick(join(folder, "out.png"));
  await me.click("Save “Wins” as an image…");
  await me.sees("Exported out.png");
  expect(readFileSync(join(folder, "out.png")).toString("latin1", 1, 4)).toBe("PNG");

  await page
    .getByRole("row", { name: /^Longest On/ })
    .getByRole("button")
    .click();
  await page.getByRole("region", { name: "Table" }).getByRole("status").filter({ hasText: "Bob won" }).waitFor();

  await me.menu("write");
  await page.locator(".view-line", { hasText: "trip" }).getByText("never ran").waitFor();

  await me.menu("balance");
  await page.getByLabel("Games of each").fill("100000000");
  await me.click("Run");
  await me.sees(/ left$/);
  await me.click("Stop the run");
  await me.sees(/^Stopped after [\d,]+ of 100,000,000 games each/);
});
