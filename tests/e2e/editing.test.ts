import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { launch } from "./testing/desktop";
import { folderWith } from "./testing/folder";
import { ROOT, whyNoElectron } from "./testing/machine";
import { RACE } from "./testing/page";

const MAP = `use "race.rules"
board Floor
extend kind Edge { wall = false }
legend Floor { edge "|", "-" => edge.wall = true }
map Floor with edges """
  +-+-+
  |. .|
  + + +
  |. .|
  +-+-+
  """
`;

describe.skipIf(whyNoElectron)("in Electron", () => {
  test("Change this rule: from a shipped game to a house rule on the table", async () => {
    const me = await launch();
    await me.page
      .getByRole("article", { name: "Space Crusade" })
      .getByRole("button", { name: "Read the rules" })
      .click();
    await me.seesProblems(0);
    await me.showResults("Search");
    await me.page.getByRole("textbox", { name: "Search all files" }).fill("rule armor(");
    await me.page.locator(".search-list button").first().click();
    await me.seesInEditor("rule armor(");

    await me.page.locator(".codelens-decoration a").first().waitFor({ state: "attached" });
    const lensAbove = async () => {
      for (const lens of await me.page.getByText("Change this rule").all()) {
        const [box, rule] = [
          await lens.boundingBox(),
          await me.page.locator(".view-line", { hasText: /rule\sarmor\(/ }).boundingBox(),
        ];
        if (box && rule && Math.abs(box.y + box.height - rule.y) < rule.height / 2) return lens;
      }
      return null;
    };
    await expect.poll(async () => (await lensAbove()) !== null).toBe(true);
    await (await lensAbove()).click();
    await me.click(/^Adjust its result/);
    await me.seesInEditor('house MyArmor "Armor, my way"');
    await expect.poll(() => me.page.locator(".monaco-editor.focused").count()).toBe(1);
    await me.page.keyboard.type("result + 2");
    await me.seesInEditor("when true => result + 2");
    await me.seesInEditor('use "space-crusade"');

    await me.page.getByRole("checkbox", { name: /Armor, my way/ }).waitFor();
    await me.seesProblems(0);
    await me.showResults("Odds");
    await me.page
      .getByRole("textbox", { name: "Odds of any expression" })
      .fill("armor(best(Unit)) - best(Unit).profile.armor");
    await expect.poll(() => me.page.locator(".odds-scratch").innerText()).toContain("Average 0 → 2.");
  });

  test("odds follow the rule as it is typed, without and with the house rule", async () => {
    const rules = `${RACE}rule needed: Int => 5\nodds "A hit" => roll(d6) >= needed\n`;
    const me = await launch(join(folderWith({ "race.rules": rules }), "race.rules"));
    const yes = (chart) => expect.poll(() => chart.getByRole("row", { name: /^yes/ }).innerText());
    const inset = me.page.getByRole("region", { name: "Odds: A hit" });
    await yes(inset).toMatch(/33\.3%\s+1\/3/);
    await me.select("=> 5");
    await me.page.keyboard.type("=> 4");
    await yes(inset).toMatch(/50\.0%\s+1\/2/);
    await me.append('house Hard "Hard" { amend needed => result + 2 }');
    await yes(inset).toContain("50.0% → 16.7%");

    await me.showResults("Odds");
    const scratch = me.page.getByRole("textbox", { name: "Odds of any expression" });
    await scratch.fill("roll(2d6) > 2 * needed");
    await yes(me.page.locator(".odds-scratch")).toContain("27.8% → 0%");
    await me.click(/^Scenario, house rules and settings/);
    await me.page.getByRole("dialog").getByRole("checkbox", { name: "Hard" }).click();
    await yes(inset).toMatch(/50\.0%\s+1\/2/);
  });

  test("the rules inside a used bundle can be read and given a house rule, but not edited", async () => {
    const folder = folderWith({ "race.rules": RACE, "mine.rules": 'use "race.json"\nmeasure lead => goal' });
    execFileSync(process.execPath, [join(ROOT, "dist/cli/rulewright.js"), "build", "race.rules"], { cwd: folder });
    const me = await launch(join(folder, "mine.rules"));
    await me.page.getByRole("heading", { name: "race.json" }).waitFor();
    await me.append("");
    await me.page.keyboard.press("F12");
    await me.sees("Inside race.json");
    await me.page.keyboard.type("x");
    await me.seesInEditor("setting goal = 3");
    await me.seesState("Saved");

    await me.page.keyboard.press("ControlOrMeta+e");
    await me.page.locator(".ways button").first().click();
    await me.seesInEditor("set goal");
    await me.page.getByRole("form", { name: "New game" }).getByRole("checkbox", { checked: true }).waitFor();
    await me.menu("rulebook");
    await me.button(/^House rules: Goal/).waitFor();
  });

  test("Undo takes back a stroke or a Replace, and no move of the game", async () => {
    const me = await launch(join(folderWith({ "mine.rules": MAP, "race.rules": RACE }), "mine.rules"));
    const { keyboard, mouse } = me.page;
    await me.click(/^Paint edges/);
    await me.click("Start game");
    await me.stride("Ann");
    const { x, y, width, height } = await me.page.getByRole("img", { name: "A map of 2 by 2 cells" }).boundingBox();
    await mouse.click(x + width / 2, y + height * 0.3);
    await me.seesInEditor("|.|.|");
    await me.sees("So the game is replayed from its start.");
    await keyboard.press("ControlOrMeta+z");
    await me.seesState("Saved");
    await me.toMove("Bob");

    await me.showResults("Search");
    await me.page.getByRole("textbox", { name: "Search all files" }).fill("wall");
    await me.page.getByRole("textbox", { name: "Replace with" }).fill("fence");
    await me.click("Replace 2");
    await me.seesInEditor("edge.fence");
    await keyboard.press("ControlOrMeta+z");
    await me.seesState("Saved");
    await me.toMove("Bob");
  });

  test("menus are whole, one missing file is offered, and the manual covers nothing", async () => {
    const text = `${RACE}measure two => 2 * strides_that_are_still_to_g\nrule strides_that_are_still_to_go => 1`;
    const me = await launch(join(folderWith({ "race.rules": text }), "race.rules"));
    const { page } = me;
    await me.button("Change to “strides_that_are_still_to_go”").waitFor();
    await me.select("still_to_g");
    await page.keyboard.press("ControlOrMeta+.");
    const title = page.locator(".action-widget .action .title");
    expect(await title.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
    await page.keyboard.press("Enter");
    await me.seesProblems(0);

    await page.locator(".view-lines").click({ button: "right" });
    const menu = page.locator(".monaco-menu-container > .monaco-scrollable-element");
    expect(await menu.evaluate((element) => getComputedStyle(element).backgroundColor)).toMatch(/^rgb\(/);
    await page.keyboard.press("Escape");

    await me.menu("reference");
    const manual = await page.locator(".reference").boundingBox();
    const start = await me.button("Start game").boundingBox();
    expect(start.x + start.width).toBeLessThanOrEqual(manual.x);

    await me.append('\nuse "gear.rules"');
    await me.button("Create gear.rules").waitFor();
    expect(await page.locator(".file-absent").count()).toBe(1);
  });

  test("complete, go to a declaration, rename across files with one undo, and paint a wall", async () => {
    const folder = folderWith({ "mine.rules": MAP, "race.rules": RACE });
    const me = await launch(join(folder, "mine.rules"));
    const { keyboard, mouse } = me.page;
    await me.click(/^Paint edges/);
    const { x, y, width, height } = await me.page.getByRole("img", { name: "A map of 2 by 2 cells" }).boundingBox();
    await mouse.move(x + width / 2, y + height * 0.3);
    await mouse.down();
    await mouse.move(x + width * 0.6, y + height * 0.7);
    await mouse.up();

    await me.page.locator(".view-line").first().click();
    await keyboard.press(process.platform === "darwin" ? "Meta+ArrowDown" : "Control+End");
    await keyboard.type("measure lead => Ann.sc");
    await me.page.locator(".suggest-widget .focused", { hasText: "score" }).waitFor();
    await keyboard.press("Tab");
    await keyboard.press("F2");
    await me.page.locator(".rename-input:focus").fill("steps");
    await keyboard.press("Enter");
    await me.seesInEditor("Ann.steps");
    const otherFile = me.page
      .getByRole("navigation", { name: "Files", exact: true })
      .getByRole("button", { name: /^race/ });
    await otherFile.getByRole("img", { name: "edited" }).waitFor();
    await me.menu("undo");
    await me.seesInEditor("Ann.score");
    await otherFile.getByRole("img", { name: "edited" }).waitFor({ state: "detached" });
    await me.menu("redo");
    await me.seesInEditor("Ann.steps");
    await keyboard.press("End");
    await keyboard.press("F12");
    await me.seesInEditor("extend kind Player { steps = 0 }");

    await me.menu("save");
    await me.seesState("Saved");
    expect(readFileSync(join(folder, "race.rules"), "utf8")).toBe(RACE.replaceAll("score", "steps"));
    expect(readFileSync(join(folder, "mine.rules"), "utf8")).toBe(
      `${MAP.replaceAll("|. .|", "|.|.|")}measure lead => Ann.steps`,
    );
  });
});
