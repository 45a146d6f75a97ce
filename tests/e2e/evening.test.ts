import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { launch } from "./testing/desktop";
import { folderWith } from "./testing/folder";
import { whyNoElectron } from "./testing/machine";

function atTable({ page, click }) {
  const question = page.getByRole("region", { name: "Next move" });
  const press = async (...names) => {
    for (const name of names) await question.getByRole("button", { name, exact: true }).click();
  };
  const moves = () => page.getByRole("slider", { name: "Move" }).inputValue();
  const move = async (step) => {
    const before = await moves();
    await step();
    await expect.poll(moves).not.toBe(before);
  };
  return {
    question,
    press,
    move,
    sheet: (name) => page.locator(".sheets .sheet", { hasText: name }),
    /** The field takes the focus by itself. */
    async type(text) {
      await question.locator("input:focus").waitFor();
      await page.keyboard.insertText(text);
      await move(() => page.keyboard.press("Enter"));
    },
    /** The players take the first option of each choice, and pass their turns. */
    async playUntil(turn) {
      while (!(await question.getByRole("heading", { level: 3 }).innerText()).includes(turn))
        await move(() => question.locator(".ask-button").first().click());
    },
    async more(item) {
      await click("More");
      await page.getByRole("menu").getByText(item).click();
    },
  };
}

const MISSION = `
extend table Mission {
  |           | name         | pay | briefing               |
  | TheRansom | "the ransom" | 6   | "Bring the heir home." |
}
instead of adventure(job) when job == TheRansom => true
`;

test.skipIf(whyNoElectron)("an evening at the open table, and next week the same crew in a new mission", async () => {
  const folder = folderWith();
  const [rules, playtest] = [join(folder, "crew.rules"), join(folder, "first.playtest")];
  const me = await launch();
  const { press, type, move, playUntil } = atTable(me);
  await me.page.getByRole("article", { name: "Spacers" }).getByRole("button", { name: "Play" }).click();
  await me.page.getByRole("radio", { name: /^The open table/ }).click();
  await me.page.getByRole("radiogroup", { name: "Player6" }).waitFor();
  await me.page.getByLabel("Seed").fill("1");
  await me.click("Start game");

  await press("2", "Make your spacer", "Intelligence", "Strength");
  await type("Zoë O'Neil");
  for (const item of ["Two-handed blaster", "Armor", "Black box"]) await move(() => press(item));
  await press("Play as", "Talker", "Call a challenge", "Talker", "Dexterity", "d8");
  await type("jump the gap");
  await playUntil("Narration");
  await me.sees(/Talker (manages|fails) to jump the gap/);

  await press("Add an enemy", "Guard", "d4", "The far side");
  await type("Rex");
  await move(() => press("Start a fight"));
  await playUntil("Twist");
  await press("Remove an enemy");
  await move(() => press("Rex"));
  await playUntil("Narration");
  await press("Award credits");
  await type("9");
  await press("End the evening");

  await me.willPick(playtest);
  await press("Save the playtest…");
  await expect.poll(() => existsSync(playtest)).toBe(true);
  await press("Keep these pieces…");
  await me.click("Tick all");
  await me.page.getByRole("checkbox", { name: /^Credits/ }).click();
  await me.sees("credits = 10");
  await me.answer("Add to my rules");
  await me.seesInEditor("house Survivors");
  await me.willPick(rules);
  await me.menu("save");
  await me.seesState("Saved");
  await me.closeWindow();
  await me.exited;
  expect(readFileSync(playtest, "utf8")).toContain("Zoë O'Neil");

  appendFileSync(rules, MISSION);
  const again = await launch(rules);
  const table = atTable(again);
  await again.menu("play");
  await again.page.getByRole("checkbox", { name: "Survivors", checked: true }).waitFor();
  await again.page.getByRole("radio", { name: /^The open table/, checked: true }).waitFor();
  await again.click("Start game");
  await table.press("Confirm", "0", "Run a mission", "The ransom", "Move on");
  await table.move(() => table.press("Charisma"));
  await table.move(() => table.press("Intelligence"));
  // One credit to begin with, nine from the narrator, and six for the mission, which also raises her d8.
  await again.sees(/Credits\s*16/);
  await expect.poll(() => table.sheet("Zoë O'Neil").innerText()).toMatch(/d6.*d4.*d10.*d4.*black box/s);
  expect(await again.page.locator(".board-piece").count()).toBe(2);
});

const HUNT = `game "Hunt"
players Ann, Bob
board Field = square(3, 1)
kind Beast { name: Text; owner: Player; at: Cell; bite: Dice; life = 3; secret hoard = 7 }
state wolf = spawn Beast(name: "Wolf", owner: Bob, at: Field.cell(1, 1), bite: d4)
flow { rest() }
turn rest by Ann
action wait during rest { }
ending extinct when not exists(Beast) { win(Ann) }
`;

test.skipIf(whyNoElectron)("the referee corrects, renames, moves, adds and removes pieces, on the record", async () => {
  const folder = folderWith({ "hunt.rules": HUNT });
  const me = await launch(join(folder, "hunt.rules"));
  const { page } = me;
  const { sheet, move, more } = atTable(me);
  const desk = page.getByRole("region", { name: "Corrections" });
  const fill = async (field, text) => {
    await desk.getByRole("textbox", { name: field }).fill(text);
    await page.keyboard.press("Enter");
  };
  const clickSquare = async (square) => {
    const { x, y, width, height } = await page.locator(".board-floor").boundingBox();
    await page.mouse.click(x + (width * (square - 0.5)) / 3, y + height / 2);
  };
  await me.menu("play");
  await me.click("Start game");
  await expect.poll(() => sheet("Wolf").innerText()).toContain("hidden");
  await more("Referee");
  await expect.poll(() => sheet("Wolf").innerText()).toMatch(/Hoard\s*7/);

  await clickSquare(1);
  await move(() => fill("Life", "1"));
  await move(() => fill("Name", "Fang"));
  await fill("Bite", "lots");
  await me.sees("“lots” can't be read as dice");
  await move(() => fill("Bite", "2d6"));
  await me.click("At: pick a place");
  await move(() => clickSquare(3));
  await me.sees("The referee moves Fang from (1, 1) to (3, 1).");
  await expect.poll(() => sheet("Fang").innerText()).toMatch(/Bite\s*2d6.*Life\s*1/s);
  expect(await me.audit(".table")).toEqual([]);

  await me.click("Add a piece");
  await fill("Name", "Fox");
  await me.click("At: pick a place");
  await clickSquare(2);
  await move(() => me.click("Add"));
  await me.click("Back");
  await move(() => me.click("Remove"));
  await expect
    .poll(() => page.locator(".sheets .sheet-name").allInnerTexts())
    .toEqual([expect.stringContaining("Fox")]);
  await clickSquare(2);
  await desk.getByRole("combobox", { name: "What to correct" }).filter({ hasText: "Fox" }).waitFor();
  await move(() => me.click("Remove"));
  await me.sees("The game is won by Ann");
  await me.click("Undo");
  await sheet("Fox").waitFor();

  const path = join(folder, "hunt.playtest");
  await me.willPick(path);
  await more("Save the playtest…");
  await expect.poll(() => existsSync(path)).toBe(true);
  await me.click("Restart");
  await sheet("Wolf").waitFor();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), more("Open a playtest…")]);
  await chooser.setFiles(path);
  await sheet("Fox").waitFor();
  await me.sees("The referee removes Fang.");
});
