import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { chromium } from "playwright-core";
import { describe, expect, onTestFinished, test } from "vitest";
import { folderWith } from "./testing/folder";
import { chromiumPath } from "./testing/machine";
import { designerAt, RACE } from "./testing/page";
import { startServing } from "./testing/start";

const GAME = { "main.rules": 'use "parts/race.rules"\n', "parts/race.rules": RACE };

async function keptDesks() {
  const settled = (request) => new Promise((done) => request.addEventListener("success", () => done(request.result)));
  const database = await settled(indexedDB.open("rulewright.desk.v1"));
  return (await settled(database.transaction("kept").objectStore("kept").getAll())).map(({ text }) => text).join();
}

async function visit(prepare: () => void) {
  const { address } = await startServing(["--browser"]);
  const browser = await chromium.launchPersistentContext(folderWith(), {
    executablePath: chromiumPath,
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
    viewport: { width: 1400, height: 900 },
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.addInitScript(prepare);
  await page.goto(address);
  return designerAt(page);
}

describe.skipIf(!chromiumPath)("in a browser", () => {
  test("with uploads alone, it says that a sheet isn't watched, and reads it again", async () => {
    const me = await visit(() => {
      window.showOpenFilePicker = window.showSaveFilePicker = window.showDirectoryPicker = undefined;
    });
    const main = 'table Gun(range: Int) from "data/guns.csv"\nodds "Reach" => Bow.range\n';
    const folder = folderWith({ "main.rules": main, "data/guns.csv": "name,range\nBow,4\n" });
    const pick = async (button, path) => {
      const [chooser] = await Promise.all([me.page.waitForEvent("filechooser"), me.click(button)]);
      await chooser.setFiles(path);
    };
    await pick("Open a folder…", folder);
    await me.sees("Average 4.");
    await me.sees("This browser can't see changes to guns.csv.");
    writeFileSync(join(folder, "data/guns.csv"), "name,range\nBow,9\n");
    await pick("Read a sheet again…", join(folder, "data/guns.csv"));
    await me.sees("Average 9.");
  });

  test("with uploads and downloads, a game of several files is opened, played, guarded and saved", async () => {
    const me = await visit(() => {
      window.showOpenFilePicker = window.showSaveFilePicker = window.showDirectoryPicker = undefined;
    });
    const [chooser] = await Promise.all([me.page.waitForEvent("filechooser"), me.click("Open a folder…")]);
    await chooser.setFiles(folderWith(GAME));
    await me.click("race");
    await me.playRace(5);
    await me.append("// mine");

    const [question] = await Promise.all([me.page.waitForEvent("dialog"), me.page.close({ runBeforeUnload: true })]);
    expect(question.type()).toBe("beforeunload");
    await question.dismiss();

    const [download] = await Promise.all([me.page.waitForEvent("download"), me.page.keyboard.press("ControlOrMeta+s")]);
    const zipped = Object.entries(unzipSync(readFileSync(await download.path())));
    const files = Object.fromEntries(zipped.map(([path, bytes]) => [path.replace(/^[^/]*\//, ""), strFromU8(bytes)]));
    expect(files).toEqual({ ...GAME, "parts/race.rules": `${RACE}// mine` });
  });

  test("folders of the same name each have their own game, and the edits of two closed tabs are both offered", async () => {
    const me = await visit(() => {
      window.showDirectoryPicker = async () => {
        const parent = await (await navigator.storage.getDirectory()).getDirectoryHandle(window.parentName, {
          create: true,
        });
        const folder = await parent.getDirectoryHandle("game", { create: true });
        const file = await (await folder.getFileHandle("race.rules", { create: true })).createWritable();
        await file.write(window.race);
        await file.close();
        return folder;
      };
    });
    async function openIn(parentName) {
      await me.page.reload();
      await me.page.evaluate((given) => Object.assign(window, given) && null, { parentName, race: RACE });
      await me.click("Open a folder…");
    }
    await openIn("work");
    await me.click("Start game");
    await me.stride("Ann");
    await me.page.waitForTimeout(500);
    await openIn("home");
    await me.button("Start game").waitFor();
    await openIn("work");
    await me.sees("Move 1");

    const [context, address] = [me.page.context(), me.page.url()];
    async function newTab() {
      const page = await context.newPage();
      await page.goto(address);
      return designerAt(page);
    }
    const other = await newTab();
    await other.click("New game");
    await other.append("// in the second tab");
    await me.append("// in the first tab");
    await expect.poll(() => me.page.evaluate(keptDesks)).toMatch(/^(?=.*first tab)(?=.*second tab)/);
    await context.newPage();
    for (const { page } of [me, other]) await page.close();
    const later = await newTab();
    await later.page
      .getByRole("dialog")
      .getByRole("button", { name: /my-game/ })
      .click();
    await later.append("!");
    await later.seesInEditor("// in the second tab!");
    await (await newTab()).sees("Your unsaved edits from last time are back.");
  });

  test("with file handles, a folder is saved in place and comes back among the recent files", async () => {
    // The picker can't be driven, so it hands out a real folder from the browser's private storage.
    const me = await visit(() => {
      window.showDirectoryPicker = async () =>
        (await navigator.storage.getDirectory()).getDirectoryHandle("game", { create: true });
    });
    await me.page.evaluate(async (race) => {
      const folder = await window.showDirectoryPicker({});
      const parts = await folder.getDirectoryHandle("parts", { create: true });
      for (const [parent, name, text] of [
        [folder, "main.rules", 'use "parts/race.rules"'],
        [parts, "race.rules", race],
      ]) {
        const stream = await (await parent.getFileHandle(name, { create: true })).createWritable();
        await stream.write(text);
        await stream.close();
      }
    }, RACE);
    await me.click("Open a folder…");
    await me.click("race");
    await me.append("// mine");
    await me.click("Save");
    await me.seesState("Saved");

    await me.page.reload();
    await me.click(/^main\.rules/);
    await me.click("race");
    await me.seesInEditor("// mine");

    await me.append(" and unsaved");
    await expect.poll(() => me.page.evaluate(keptDesks)).toContain("and unsaved");
    me.page.once("dialog", (question) => question.accept());
    await me.page.reload();
    await me.sees("Your unsaved edits from last time are back.");
    await me.click("Save");
    await me.seesState("Saved");
    await me.seesInEditor("// mine and unsaved");

    await me.drop(join(folderWith({ "other.rules": `${RACE}// dropped` }), "other.rules"));
    await me.seesInEditor("// dropped");
  });

  test("a file opens though what it was dropped on has just been redrawn", async () => {
    const me = await visit(() => {
      for (const type of ["dragenter", "dragover"])
        window.addEventListener(type, ({ target }) => target.replaceWith(target.cloneNode()), { capture: true });
    });
    await me.button("Open a folder…").waitFor();
    await me.page.evaluate(() => {
      document.body.appendChild(document.createElement("div")).style.cssText = "position: fixed; inset: 0; z-index: 9";
    });
    await me.drop(join(folderWith({ "race.rules": `${RACE}// dropped` }), "race.rules"));
    await me.seesInEditor("// dropped");
  });
});
