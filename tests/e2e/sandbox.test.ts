import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { launch } from "./testing/desktop";
import { folderWith } from "./testing/folder";
import { ROOT, whyNoElectron } from "./testing/machine";
import { RACE } from "./testing/page";

test.skipIf(whyNoElectron)("the page is confined", async () => {
  const requests = [];
  const server = createServer((request, response) => response.end(String(requests.push(request.url))));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const address = `http://127.0.0.1:${server.address().port}/`;
  const root = folderWith({ "game/race.rules": RACE, "game/notes.txt": "private", "outside.rules": "private" });
  const { app, page, seesProblems, willPick } = await launch(join(root, "game/race.rules"));
  await seesProblems(0);

  const settings = await app.evaluate(({ webContents }) => webContents.getAllWebContents()[0].getLastWebPreferences());
  expect(settings).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
  expect(await page.evaluate("[typeof require, typeof process]")).toEqual(["undefined", "undefined"]);

  // In a timer, because the debugger's own evaluation is exempt from the policy.
  const evaluates =
    "new Promise((done) => setTimeout(() => { try { done(new Function('return true')()) } catch { done(false) } }))";
  const fetches = `fetch("${address}", { mode: "no-cors" }).then(() => true, () => false)`;
  const engine = page.workers().find((worker) => worker.url().includes("engine"));
  expect([await page.evaluate(evaluates), await page.evaluate(fetches)]).toEqual([false, false]);
  expect([await engine.evaluate(evaluates), await engine.evaluate(fetches)]).toEqual([true, false]);

  await willPick(join(root, "game/race.rules"));
  const answers = await page.evaluate(
    async (outside) => {
      const host = window.rulewrightHost;
      const { id } = (await host.open("file")).value.folder;
      const reads = ["race.rules", "notes.txt", "../outside.rules", outside].map((path) => host.read(id, path));
      const others = [host.read("/", outside), host.openRecent(outside), host.read(id, 7).catch(() => ({ ok: false }))];
      return (await Promise.all([...reads, ...others])).map(({ ok }) => ok);
    },
    join(root, "outside.rules"),
  );
  expect(answers).toEqual([true, false, false, false, false, false, false]);

  // Another window with the same bridge and the same page is still a stranger.
  const stranger = await app.evaluate(
    async ({ BrowserWindow }, preload) => {
      const other = new BrowserWindow({ show: false, webPreferences: { preload } });
      await other.loadURL("rulewright://studio/");
      const answer = await other.webContents.executeJavaScript(
        "rulewrightHost.recent().then(() => 'answered', String)",
      );
      other.destroy();
      return answer;
    },
    join(ROOT, "dist/preload/index.cjs"),
  );
  expect(stranger).toContain("Only the studio's page may ask.");
  expect(await page.evaluate("Notification.requestPermission()")).toBe("denied");

  expect(await page.evaluate(`window.open("${address}") === null`)).toBe(true);
  await app.evaluate(({ webContents }) => {
    globalThis.stopped = new Promise((done) =>
      webContents.getAllWebContents()[0].once("will-frame-navigate", (event) => done(event.defaultPrevented)),
    );
  });
  await page.evaluate(`location.href = "${address}"`);
  expect(await app.evaluate(() => globalThis.stopped)).toBe(true);
  expect(app.windows().map((each) => each.url())).toEqual(["rulewright://studio/"]);
  expect(requests).toEqual([]);
});

test.skipIf(whyNoElectron)("markup in the rules is shown as text", async () => {
  const markup = (place) => `<img id=planted src=x>${place}`;
  const rules = `/// ${markup("doc")}\n${RACE}`
    .replace('"Race"', `"${markup("title")}"`)
    .replace("me.score += 1", `me.score += 1; log "${markup("log")}"`);
  const example = `example "${markup("example")}" { play stride; expect Ann.score == 2 }\n`;
  const me = await launch(join(folderWith({ "race.rules": rules + example }), "race.rules"));
  const seesAsText = async (pane, place) => {
    await me.page.locator(pane).getByText(markup(place)).first().waitFor();
    expect(await me.page.locator("#planted").count()).toBe(0);
  };
  await seesAsText(".app-header", "title");
  await seesAsText(".table-pane", "doc");
  await me.showResults("Examples");
  await seesAsText(".results", "example");
  await seesAsText(".results", "log");
  await me.click("Start game");
  await me.stride("Ann");
  await seesAsText(".table-pane", "log");
});
