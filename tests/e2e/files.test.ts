import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { launch } from "./testing/desktop";
import { folderWith } from "./testing/folder";
import { whyNoElectron } from "./testing/machine";
import { RACE } from "./testing/page";

async function editing(content: string | Uint8Array = RACE) {
  const file = join(folderWith({ "race.rules": content }), "race.rules");
  const me = await launch(file);
  await me.append("// mine");
  await me.seesState("Edited");
  return { me, file };
}

describe.skipIf(whyNoElectron)("in Electron", () => {
  test("every way of leaving asks first, and Cancel keeps the edit", async () => {
    const { me, file } = await editing();
    await me.willPick(join(folderWith({ "other.rules": RACE }), "other.rules"));
    const ways = [
      () => me.click("Home"),
      () => me.click("Close race.rules"),
      () => me.menu("new"),
      () => me.menu("open"),
      () => me.closeWindow(),
      () => me.app.evaluate(({ app }) => app.quit()),
      () => me.app.evaluate(({ webContents }) => webContents.getAllWebContents()[0].reload()),
    ];
    for (const leave of ways) {
      await leave();
      await me.asked("Save your edits to race.rules?");
      await me.answer("Cancel");
      await me.seesInEditor("// mine");
    }
    await me.closeWindow();
    await me.answer("Save").catch(() => undefined);
    await me.exited;
    expect(readFileSync(file, "utf8")).toBe(`${RACE}// mine`);
  });

  test("a file that changed on disk isn't overwritten unasked, and a failed save keeps the text", async () => {
    const { me, file } = await editing();
    writeFileSync(file, "// theirs");
    await me.click("Save");
    await me.asked("race.rules changed on disk");
    expect(readFileSync(file, "utf8")).toBe("// theirs");
    await me.answer("Overwrite");
    await me.seesState("Saved");
    expect(readFileSync(file, "utf8")).toBe(`${RACE}// mine`);

    await me.append(" too");
    rmSync(file);
    mkdirSync(file);
    await me.click("Save");
    await me.asked("race.rules couldn't be saved");
    const elsewhere = join(folderWith(), "rescued.rules");
    await me.willPick(elsewhere);
    await me.answer("Save elsewhere…");
    await me.seesState("Saved");
    expect(readFileSync(elsewhere, "utf8")).toBe(`${RACE}// mine too`);
  });

  test("a file that isn't UTF-8 is converted only with consent", async () => {
    const latin = Buffer.from(`// café\n${RACE}`, "latin1");
    const { me, file } = await editing(latin);
    await me.page.getByText("This file isn't UTF-8").waitFor();
    await me.click("Save");
    await me.answer("Cancel");
    expect(readFileSync(file)).toEqual(latin);
    await me.click("Save");
    await me.answer("Convert and save");
    await me.seesState("Saved");
    expect(readFileSync(file, "utf8")).toBe(`// café\n${RACE}// mine`);
  });
});
