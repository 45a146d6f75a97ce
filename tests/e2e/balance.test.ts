import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { launch } from "./testing/desktop";
import { folderWith } from "./testing/folder";
import { ROOT, whyNoElectron } from "./testing/machine";
import { RACE } from "./testing/page";

/** Ann wins every race, in five strides. With the head start Bob wins every one, in four. */
const RULES = `${RACE}
action trip during go { require me.score < 0 else "it is level" }
house Lead "Head start" { setup { Bob.score = 1 } }
`;

async function choose(page, list: string, option: string) {
  await page.getByRole("combobox", { name: list }).click();
  await page.getByRole("option", { name: option }).click();
}

async function countGames(page, games: string) {
  await choose(page, "How sure?", "Count games");
  await page.getByLabel("Games of each").fill(games);
}

test.skipIf(whyNoElectron)("Balance answers in a sentence, exports, opens a game, and can be stopped", async () => {
  const folder = folderWith({ "race.rules": RULES });
  const me = await launch(join(folder, "race.rules"));
  const { page } = me;
  await me.seesProblems(0);
  await me.menu("balance");
  await countGames(page, "50");
  await me.click("Run");
  await me.sees(/^50 games each · greedy bots · seed 1 · /);
  await me.sees("Wins for Bob go up by 100.0 points");
  await me.sees("Games take 1 fewer action on average.");
  await page.getByRole("region", { name: "Rules that never ran" }).getByText("action trip").waitFor();
  expect(await me.audit()).toEqual([]);

  await me.willPick(join(folder, "out.csv"));
  await me.click("Save as CSV…");
  await me.sees("Saved out.csv");
  expect(readFileSync(join(folder, "out.csv"), "utf8")).toMatch(/^Wins,Bob,On,1,0\.92\d+,1,50,50$/m);
  await me.willPick(join(folder, "out.png"));
  await me.click("Save “Wins” as an image…");
  await me.sees("Saved out.png");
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

/** Games of uneven length, in which looking further ahead pays. */
const PILE = `game "Pile"
players Ann, Bob
state left = 0
state taken = 0
measure haul => taken
setup { left = 2 + roll(d6) }
flow { repeat { for p in Player { go(p) } } }
turn go(p: Player) by p once
action take(some in 1..3) during go {
  left -= some
  taken += some
  if left <= 0 { win(me) }
}
house Deep "Deep" { setup { left += 3 } }
`;

test.skipIf(whyNoElectron)("one worker and four give the same figures, which the command line gives too", async () => {
  const folder = folderWith({ "pile.rules": PILE });
  const me = await launch(join(folder, "pile.rules"));
  const { page } = me;
  await me.menu("balance");
  await page.getByRole("combobox", { name: "Bot for Ann" }).click();
  await page.getByRole("option", { name: "Search" }).click();
  await page.getByLabel("Strength of Search").fill("2");
  await countGames(page, "12");

  let started = 0;
  page.on("worker", (worker) => (started += Number(worker.url().includes("balance"))));
  async function figuresOn(workers) {
    started = 0;
    await page.evaluate(
      (value) => Object.defineProperty(navigator, "hardwareConcurrency", { value, configurable: true }),
      workers + 1,
    );
    await me.click("Run");
    await expect.poll(() => started).toBe(workers);
    await me.button("Run").waitFor();
    await me.sees(/^12 games each · Ann search ×2 and Bob greedy · seed 1 · /);
    await me.willPick(join(folder, `${workers}.csv`));
    await me.click("Save as CSV…");
    await me.sees(`Saved ${workers}.csv`);
    const games = await page.getByRole("region", { name: "Games to look at" }).innerText();
    return { csv: readFileSync(join(folder, `${workers}.csv`), "utf8"), games };
  }
  const alone = await figuresOn(1);
  expect(await figuresOn(4)).toEqual(alone);

  const line = "simulate pile.rules --games 12 --seed 1 --bots search,greedy --strength 2 --jobs 1 --json".split(" ");
  const command = [join(ROOT, "dist/cli/rulewright.js"), ...line];
  const { length } = JSON.parse(execFileSync(process.execPath, command, { cwd: folder, encoding: "utf8" }));
  expect(alone.csv).toContain(`\nLength,Actions,Off,${length.mean},`);
});

/** The sword wins `edge` games in ten, and the spoon none. Only a bot that has learned sees that, an action ahead. */
const ARMOURY = `game "Armoury"
players Ann, Bob
setting edge = 9
enum Weapon { Sword, Spoon }
state held = Spoon
turn arming by Ann once
action take(weapon in Weapon) during arming { held = weapon }
turn duel by Ann once
action strike during duel { if held == Sword and roll(d10) <= edge { win(Ann) } }
flow { arming(); duel(); win(Bob) }
`;

test.skipIf(whyNoElectron)("Balance trains bots, opens their game, and finds a number", async () => {
  const me = await launch(join(folderWith({ "armoury.rules": ARMOURY }), "armoury.rules"));
  const { page } = me;
  await me.seesProblems(0);
  await me.menu("balance");
  await page.getByRole("radio", { name: "Nothing: the game as it is" }).click();
  await me.click("Run");
  await me.sees(/These bots did no better than/);

  await choose(page, "Bot for Ann", "Trained");
  await page.getByLabel("Effort of training").fill("0.2");
  await me.click("Run");
  await page.getByRole("progressbar", { name: "Training" }).waitFor();
  await me.sees(/^[\d,]+ games · Ann trained and Bob greedy · seed 1 · /);
  await me.sees(/^(8[5-9]|9[0-4])[.\d]*% of games go to Ann/);
  await page.getByRole("region", { name: "Take weapon: picks" }).waitFor();
  await page
    .getByRole("row", { name: /^Longest/ })
    .getByRole("button")
    .click();
  await page.getByRole("region", { name: "Table" }).getByText(/Sword/).first().waitFor();

  await me.menu("balance");
  await choose(page, "Bot for Ann", "Random");
  await page.getByRole("radio", { name: "Values that meet a goal" }).click();
  await page.getByLabel("Settings or cells").fill("edge = 0..10:2");
  await page.getByLabel("Goal", { exact: true }).fill("Ann = 20%");
  await me.click("Run");
  await page.getByRole("region", { name: "As a house rule" }).getByText("set edge = 4").waitFor();
  expect(await me.audit()).toEqual([]);
  await me.click("Add to my rules");
  await page.locator(".view-line", { hasText: "Tuned" }).first().waitFor();
  await me.seesProblems(0);
});
