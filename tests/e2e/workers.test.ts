import { join } from "node:path";
import { expect, test } from "vitest";
import { launch } from "./testing/desktop";
import { folderWith } from "./testing/folder";
import { whyNoElectron } from "./testing/machine";
import { RACE } from "./testing/page";

/** Stands in for rules that take two minutes to compile. */
const STALL = "void setTimeout(() => { const end = Date.now() + 120000; while (Date.now() < end); })";
const CRASH = "void setTimeout(() => { throw new Error('crash') })";

test.skipIf(whyNoElectron)("a check is stopped, overtaken or crashes, and the game goes on", async () => {
  const me = await launch(join(folderWith({ "race.rules": RACE }), "race.rules"));
  const engine = () => me.page.workers().findLast((worker) => worker.url().includes("engine"));
  await me.click("Start game");
  await me.stride("Ann");

  await engine().evaluate(STALL);
  await me.append("oops");
  await me.sees("Still checking…");
  await me.click("Stop");
  await me.sees("These rules haven't been checked");
  await me.click("Run again");
  await me.seesProblems(1);
  await me.stride("Bob");

  // The stalled check is of a text that has an error. The edit that mends it doesn't wait for that answer.
  await engine().evaluate(STALL);
  await me.append("s");
  await me.sees("Still checking…");
  await me.page.keyboard.press("ControlOrMeta+/");
  await me.seesProblems(0);
  await me.stride("Ann");

  const doomed = engine();
  await Promise.all([me.page.waitForEvent("worker"), doomed.evaluate(CRASH).catch(() => undefined)]);
  await me.stride("Bob", "Ann");
  await me.sees("Ann won");
  expect(engine()).not.toBe(doomed);
});
