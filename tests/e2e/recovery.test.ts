import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { Shelves } from "../../studio/main/shelves";
import { launch } from "./testing/desktop";
import { folderWith } from "./testing/folder";
import { whyNoElectron } from "./testing/machine";
import { RACE } from "./testing/page";

const CRLF = RACE.replaceAll("\n", "\r\n");

function nestedGame() {
  const main = 'use "parts/race.rules"\nuse "parts/deep/empty.rules"\n';
  const folder = folderWith({ "main.rules": main, "parts/race.rules": CRLF, "parts/deep/empty.rules": "" });
  const [entry, race, empty] = ["main", "parts/race", "parts/deep/empty"].map((name) => join(folder, `${name}.rules`));
  return { folder, entry, race, empty };
}

const read = (file) => readFileSync(file, "utf8");

function keptTexts(userData, shelf) {
  const folder = join(userData, "kept", shelf);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".json")) : [];
  return names.map((name) => JSON.parse(read(join(folder, name))).text).join("\n");
}

/** Makes the app's writes below `folder` stop halfway. folders.test.ts has the system itself do so. */
function fillDisk(app, folder) {
  return app.evaluate((_, folder) => {
    const { promises } = process.getBuiltinModule("fs");
    globalThis.realWrite ??= promises.writeFile;
    promises.writeFile = async (file, bytes) => {
      if (!folder || !file.startsWith(folder)) return globalThis.realWrite(file, bytes);
      await globalThis.realWrite(file, bytes.slice(0, bytes.length / 2));
      throw Object.assign(new Error("ENOSPC"), { code: "ENOSPC" });
    };
    process.getBuiltinModule("module").syncBuiltinESMExports();
  }, folder);
}

/** Each read takes longer than a window takes to close. */
function slowDisk(app) {
  return app.evaluate(() => {
    const { promises } = process.getBuiltinModule("fs");
    const { readFile } = promises;
    promises.readFile = (...given) => new Promise((done) => setTimeout(done, 1500)).then(() => readFile(...given));
    process.getBuiltinModule("module").syncBuiltinESMExports();
  });
}

/** Root heeds no folder's mode, so for a while the app acts as nobody. */
const actAs = (app, user) => app.evaluate((_, user) => void (process.getuid() === 0 && process.seteuid(user)), user);

describe.skipIf(whyNoElectron)("in Electron", () => {
  test("after a kill the edits and the game come back; edits that were given up don't", async () => {
    const { entry, race, empty } = nestedGame();
    const userData = folderWith();
    const me = await launch(entry, userData);
    await me.click("empty");
    await me.append("// first");
    await me.click("race");
    await me.append("// second\n");
    await me.click("Start game");
    await me.stride("Ann", "Bob", "Ann");
    await expect.poll(() => keptTexts(userData, "desk")).toContain("// second\\n");
    await expect.poll(() => keptTexts(userData, "table")).toMatch(/"player":"Ann".*"player":"Bob".*"player":"Ann"/);
    await me.kill();
    expect([read(race), read(empty)]).toEqual([CRLF, ""]);

    const again = await launch(entry, userData);
    await again.sees("Your unsaved edits from last time are back.");
    await again.seesInEditor("// second");
    await again.stride("Bob", "Ann");
    await again.sees("Ann won");
    await again.click("Save");
    await again.seesState("Saved");
    expect([read(race), read(empty)]).toEqual([`${CRLF}// second\r\n`, "// first"]);

    await again.append("// unwanted");
    await expect.poll(() => keptTexts(userData, "desk")).toContain("// unwanted");
    await again.closeWindow();
    await again.answer("Don't save").catch(() => undefined);
    await again.exited;
    expect(keptTexts(userData, "desk")).toBe("");
    expect(read(race)).not.toContain("unwanted");
  });

  test("a game that was never saved outlasts a crash of the page", async () => {
    const userData = folderWith();
    const me = await launch(undefined, userData);
    await me.click("New game");
    await me.append("// mine");
    await expect.poll(() => keptTexts(userData, "desk")).toContain("// mine");
    await me.app.evaluate(async ({ dialog, webContents }) => {
      const [page] = webContents.getAllWebContents();
      dialog.showMessageBox = () => new Promise((done) => setTimeout(done, 200, { response: 0 }));
      process.kill(page.getOSProcessId(), "SIGKILL");
      await new Promise((done) => page.once("did-finish-load", done));
    });
    // Playwright doesn't follow a page through a crash.
    const shown = () =>
      me.app.evaluate(({ webContents }) =>
        webContents.getAllWebContents()[0].executeJavaScript("document.body.innerText"),
      );
    await expect.poll(shown).toMatch(/my-game\.rules[\s\S]*edits from last time are back/);
    expect(keptTexts(userData, "desk")).toContain("// mine");
  });

  test("a game on an unedited template is there after a restart, and a damaged safety copy is told of", async () => {
    const userData = folderWith();
    const me = await launch(undefined, userData);
    await me.click("New game");
    await me.click("Start game");
    const firstOption = me.page.locator(".ask-body button:not([aria-disabled=true])").first();
    await firstOption.waitFor();
    await slowDisk(me.app);
    await firstOption.click();
    await me.sees("Move 1");
    await me.closeWindow();
    await me.exited;

    writeFileSync(join(userData, "kept", "desk", "cut.json"), '{"version":1,"text":"// my edi');
    const again = await launch(undefined, userData);
    const rescued = join(folderWith(), "rescued.txt");
    await again.willPick(rescued);
    await again.asked(/safety copy of your work can't be read/);
    await again.answer("Save it as text…");
    await expect.poll(() => existsSync(rescued) && read(rescued)).toContain("// my edi");
    await again.click("New game");
    await again.sees("Move 1");
  });

  test("rules that ended the last two runs come back unchecked", async () => {
    const userData = folderWith();
    const files = [{ path: "a.rules", stored: null, text: RACE }];
    const desk = { version: 1, entry: "a.rules", tabs: [], active: "a.rules", view: "play", suspect: true, files };
    await new Shelves(join(userData, "kept")).put("desk", "key", { text: JSON.stringify(desk), folder: null });
    const me = await launch(undefined, userData);
    await me.seesInEditor("action stride");
    await me.sees("These rules haven't been checked");
    await me.click("Try them now");
    await me.seesProblems(0);
    await expect.poll(() => keptTexts(userData, "desk")).toContain('"suspect":false');
  });

  test("files that change or vanish on disk each get a choice, with the text kept", async () => {
    const { folder, entry, race, empty } = nestedGame();
    const me = await launch(entry);
    await me.click("race");
    writeFileSync(race, `${CRLF}// taken in`);
    await me.seesInEditor("// taken in");
    await me.seesState("Saved");

    await me.append(" and mine");
    writeFileSync(race, `${CRLF}// theirs`);
    await me.sees("Another program changed parts/race.rules");
    await me.seesInEditor("and mine");
    await me.click("Take the one on disk");
    await me.seesInEditor("// theirs");
    await me.menu("undo");
    await me.seesInEditor("and mine");

    writeFileSync(race, `${CRLF}// theirs again`);
    await me.click("Keep mine");
    await me.click("Save");
    await me.seesState("Saved");

    rmSync(join(folder, "parts"), { recursive: true });
    await me.sees("was moved or deleted on disk");
    await me.page.getByRole("button", { name: "empty edited" }).waitFor();
    await me.click("Save it again");
    await me.seesState("Saved");
    expect([read(race), read(empty)]).toEqual([`${CRLF}// taken in and mine`, ""]);
  });

  test.skipIf(process.platform === "win32")("a full disk and a read-only folder lose nothing", async () => {
    const { folder, entry, race } = nestedGame();
    const userData = folderWith();
    const me = await launch(entry, userData);
    await me.click("race");
    await fillDisk(me.app, userData);
    await me.append("// mine");
    await me.sees(/No safety copy.*The disk is full/);

    await fillDisk(me.app, folder);
    await me.click("Save");
    await me.page.getByRole("dialog").getByText("The disk is full. Your text is still in the editor.").waitFor();
    expect(read(race)).toBe(CRLF);
    expect(readdirSync(join(folder, "parts")).sort()).toEqual(["deep", "race.rules"]);
    await fillDisk(me.app, null);
    await me.page.getByText("No safety copy").waitFor({ state: "detached" });

    chmodSync(folder, 0o755);
    chmodSync(race, 0o666);
    chmodSync(join(folder, "parts"), 0o555);
    onTestFinished(() => chmodSync(join(folder, "parts"), 0o755));
    await actAs(me.app, "nobody");
    await me.answer("Try again");
    await me.page.getByRole("dialog").getByText("You don't have permission").waitFor();
    await actAs(me.app, 0);
    expect(read(race)).toBe(CRLF);

    const elsewhere = folderWith();
    await me.willPick(elsewhere);
    await me.answer("Save elsewhere…");
    await me.seesState("Saved");
    expect(read(join(elsewhere, "parts/race.rules"))).toBe(`${CRLF}// mine`);
    expect(read(join(elsewhere, "parts/deep/empty.rules"))).toBe("");
  });
});
