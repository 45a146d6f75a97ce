import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { launch } from "./testing/desktop";
import { folderWith } from "./testing/folder";
import { ROOT, whyNoElectron } from "./testing/machine";
import { RACE } from "./testing/page";

describe.skipIf(whyNoElectron)("in Electron", () => {
  test("files come by a drop, a second start and the menu; the window and its panes are remembered", async () => {
    const folder = folderWith({ "a.rules": `${RACE}// dropped`, "b.rules": `${RACE}// started`, "notes.txt": "" });
    const userData = folderWith();
    const me = await launch(undefined, userData);
    await me.sees("Start from a game");
    await me.drop(join(folder, "notes.txt"));
    await me.asked("That can't be opened");
    await me.answer("OK");
    await me.drop(join(folder, "a.rules"));
    await me.seesInEditor("// dropped");

    const args = [join(ROOT, "dist/main/start.js"), "--disable-gpu", `--user-data-dir=${userData}`, "b.rules"];
    const second = spawn(process.execPath, args, { env: { ...process.env, INIT_CWD: folder }, stdio: "ignore" });
    onTestFinished(() => void second.kill());
    expect((await once(second, "exit"))[0]).toBe(0);
    await me.seesInEditor("// started");

    await me.app.evaluate(({ Menu }) => {
      const { submenu } = Menu.getApplicationMenu().getMenuItemById("recent");
      submenu.items.find(({ label }) => label.startsWith("a.rules")).click();
    });
    await me.seesInEditor("// dropped");

    const place = { x: 40, y: 50, width: 1100, height: 700 };
    await me.app.evaluate(({ BrowserWindow }, place) => BrowserWindow.getAllWindows()[0].setBounds(place), place);
    await me.page.waitForFunction(() => innerWidth <= 1100);
    const height = async ({ page }) => (await page.locator(".results").boundingBox()).height;
    const usual = await height(me);
    await me.page.getByRole("separator", { name: "Height of the results" }).press("ArrowUp");
    await expect.poll(() => height(me)).toBeGreaterThan(usual + 10);
    const chosen = await height(me);
    await me.closeWindow();
    await me.exited;

    const again = await launch(join(folder, "a.rules"), userData);
    expect(await again.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds())).toEqual(
      place,
    );
    await expect.poll(async () => Math.abs((await height(again)) - chosen)).toBeLessThan(3);
  });

  test("the keyboard alone reaches every pane, plays, and searches the reference", async () => {
    const me = await launch(join(folderWith({ "race.rules": RACE }), "race.rules"));
    const { page } = me;
    const focusIn = (pane) => page.locator(`${pane}:focus-within`).waitFor();
    await me.button("Start game").waitFor();
    for (const pane of [".editor-pane", ".results", ".table-pane", ".app-header", ".file-list"]) {
      await focusIn(pane);
      await me.menu("next-pane");
    }
    await focusIn(".editor-pane");

    await me.menu("reference");
    await focusIn(".reference");
    await page.keyboard.press("Tab");
    await me.menu("find");
    await page.locator(".reference input:focus").waitFor();
    await page.keyboard.type("playwright-core");
    await page.getByRole("heading", { name: "Testing the studio" }).waitFor();
    await page.keyboard.press("Escape");
    await focusIn(".editor-pane");

    await me.menu("play");
    await page.locator('.workspace[data-view="play"]').waitFor();
    for (const name of [/Start game/, /^stride/i]) {
      const button = await me.button(name).elementHandle();
      const focused = () => button.evaluate((element) => element === document.activeElement);
      for (let presses = 0; presses < 40 && !(await focused()); presses += 1) await page.keyboard.press("Tab");
      await page.keyboard.press("Enter");
    }
    await me.toMove("Bob");
  });
});
