import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { launch } from "./testing/desktop";
import { folderWith } from "./testing/folder";
import { ROOT, whyNoElectron } from "./testing/machine";
import { RACE } from "./testing/page";

const SPACERS = join(ROOT, "rulesets/spacers");

/** Spacers' first setting that is a number, wherever it stands. */
function someSetting() {
  for (const file of readdirSync(SPACERS).filter((name) => name.endsWith(".rules"))) {
    const found = /^ *setting (\w+) = (\d+)$/m.exec(readFileSync(join(SPACERS, file), "utf8"));
    if (found) return { file: file.replace(".rules", ""), name: found[1], value: Number(found[2]) };
  }
  throw new Error("Spacers has no such setting.");
}

describe.skipIf(whyNoElectron)("in Electron", () => {
  test("open, edit, see the error, mend it, play to the end, save and reopen", async () => {
    const file = join(folderWith({ "race.rules": RACE }), "race.rules");
    const userData = folderWith();
    const me = await launch(file, userData);
    await me.seesProblems(0);

    await me.select(">= goal");
    await me.page.keyboard.type(">= goall - 1");
    await me.seesProblems(1);
    await me.page.locator(".squiggly-error").waitFor();
    await me.page.getByRole("button", { name: /goall.*race\.rules:9/ }).waitFor();
    await me.click("Change to “goal”");
    await me.seesProblems(0);
    await me.seesInEditor(">= goal - 1");

    await me.playRace(3);

    await me.menu("save");
    await me.seesState("Saved");
    expect(readFileSync(file, "utf8")).toBe(RACE.replace(">= goal", ">= goal - 1"));
    await me.closeWindow();
    await me.exited;

    const again = await launch(undefined, userData);
    await again.click(/^race\.rules/);
    await again.seesInEditor(">= goal - 1");
  });

  test("a change typed into a shipped game becomes a house rule, which is played and saved", async () => {
    const { file, name, value } = someSetting();
    const me = await launch();
    await me.page.getByRole("article", { name: "Spacers" }).getByRole("button", { name: "Read the rules" }).click();
    await me.page
      .getByRole("navigation", { name: "Files", exact: true })
      .getByRole("button", { name: file, exact: true })
      .first()
      .click();
    await me.select(`setting ${name} = ${value}`);
    await me.page.keyboard.type(`setting ${name} = ${value} + 1`);
    await me.click("A house rule");
    await me.seesInEditor(`set ${name} = ${value} + 1`);
    await me.seesProblems(0);
    await me.page.getByRole("checkbox", { name: /My house rule/, checked: true }).waitFor();
    await me.click(/^Start/);
    await me.page.getByRole("button", { name: /^Undo/ }).waitFor();

    const folder = folderWith();
    await me.willPick(join(folder, "mine"));
    await me.click("Save");
    await me.seesState("Saved");
    expect(readdirSync(folder)).toEqual(["mine.rules"]);
    const saved = readFileSync(join(folder, "mine.rules"), "utf8");
    expect(saved).toMatch(/^use "spacers"\n/);
    expect(saved).toContain(`  set ${name} = ${value} + 1\n`);
  });

  test("Home starts a house rule or a game, and an unfinished game waits on the table", async () => {
    const me = await launch();
    const choose = (name) => me.page.getByRole("article", { name: "Spacers" }).getByRole("button", { name }).click();
    await choose("Write a house rule");
    await me.seesInEditor('use "spacers"');
    await me.seesProblems(0);
    await me.click("Home");

    await choose("Play");
    await me.click("Start game");
    await me.click(/^Take the ready/);
    const undo = me.page.getByRole("button", { name: /^Undo/, disabled: false });
    await undo.waitFor();
    await me.click("Home");
    await choose("Play");
    await undo.waitFor();
  });

  test("a copy of a shipped game keeps the edit, and is saved whole", async () => {
    const me = await launch();
    await me.page.getByRole("article", { name: "Spacers" }).getByRole("button", { name: "Read the rules" }).click();
    await me.append("// mine");
    await me.click("A copy of the game");
    const folder = folderWith();
    await me.willPick(folder);
    await me.click("Save");
    await me.seesState("Saved");
    await me.seesProblems(0);
    const rulesIn = (root) =>
      readdirSync(root, { recursive: true })
        .filter((path) => path.endsWith(".rules"))
        .sort();
    expect(rulesIn(folder)).toEqual(rulesIn(SPACERS));
    expect(readFileSync(join(folder, "spacers.rules"), "utf8")).toBe(
      `${readFileSync(join(SPACERS, "spacers.rules"), "utf8")}// mine`,
    );
  });

  test("an edit is kept as a house rule, and one that can't be stays where it is", async () => {
    const me = await launch();
    await me.page.getByRole("article", { name: "Coriolis" }).getByRole("button", { name: "Read the rules" }).click();
    await me.select("players Blue, Red");
    await me.page.keyboard.insertText("players Red, Blue");
    await me.click("A house rule");
    await me.asked("This change can't be kept as a house rule");
    await me.answer("Cancel");
    await me.select("players Red, Blue");
    await me.page.keyboard.insertText("players Blue, Red");

    await me.select("=> turn_number");
    await me.page.keyboard.insertText("=> turn_number + 1");
    await me.click("A house rule");
    await me.seesInEditor("replace measure turns => turn_number + 1");
    await me.seesProblems(0);
  });

  test("a new game passes its examples and shows its odds, and a failing example says why", async () => {
    const me = await launch();
    await me.click("New game");
    await me.seesProblems(0);
    await me.showResults("Odds");
    // One tick, at the table, also reaches the odds.
    await me.page.getByRole("form", { name: "New game" }).getByRole("checkbox").click();
    await me.button("Scenario, house rules and settings: With “Sure-footed”").waitFor();
    await me.page.getByRole("tabpanel").getByRole("button", { name: "Exact chances" }).click();
    // Eleven of the 36 throws of two dice show a one, and the house rule makes those a 2.
    await me.page.getByRole("row", { name: "0 30.6% → 0% 11/36 → 0/1" }).waitFor();

    await me.showResults("Examples 2");
    await me.append('example "Too far" { play walk; expect Blue.steps == 4 }');
    await me.page.getByRole("tab", { name: "Examples 1 failed" }).waitFor();
    expect(await me.page.locator(".result-failure").innerText()).toMatch(/3[\s\S]*walk/i);
    await me.page.locator(".trial-mark-failed").waitFor();
  });

  test("a slow odds question holds up neither errors nor the table, and can be stopped", async () => {
    // The runtime gives up on each of these after a while, so it takes many to keep it busy.
    const slow = `rule slog(): Int {
  let face = roll(d100000)
  var sum = 0
  for i in 1..900000 { sum = (sum + i * 7 + face) % 9973 }
  return sum
}
${Array.from({ length: 200 }, (_, index) => `odds "Slow ${index}" => slog() + ${index}`).join("\n")}
`;
    const me = await launch(join(folderWith({ "race.rules": RACE + slow }), "race.rules"));
    await me.showResults("Odds 200");
    await me.sees("Working it out…");
    await me.append("rule");
    await me.seesProblems(1);
    await me.page.keyboard.press("ControlOrMeta+z");
    await me.seesProblems(0);
    await me.click("Stop");
    await me.sees("No answer. It was stopped.");
    await me.playRace(5);
  });
});
