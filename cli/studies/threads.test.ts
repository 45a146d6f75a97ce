/** Builds the command, because worker threads and signals need a real process. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { builtCommand } from "../testing/built";

const PIG = "docs/examples/pig.rules";
const command = builtCommand();

function start(line: string, ...nodeFlags: string[]) {
  const child = spawn(process.execPath, [...nodeFlags, command, ...line.split(" ")], { env: { TERM: "xterm" } });
  onTestFinished(() => void child.kill("SIGKILL"));
  return { child, done: Promise.all([text(child.stdout), once(child, "exit")]) };
}

test("any number of threads gives the same results", async () => {
  const run = async (jobs: number) => {
    const [out] = await start(`compare ${PIG} --house Mercy --games 500 --json --jobs ${jobs}`).done;
    return JSON.parse(out, (key, value) => (key === "seconds" ? 0 : value));
  };
  const one = await run(1);
  expect(one.base.wins.Ann + one.base.wins.Bob).toBe(500);
  expect(await run(3)).toEqual(one);
});

test("any number of threads trains the same bots, and Ctrl-C ends a training", async () => {
  const folder = mkdtempSync(join(tmpdir(), "rulewright-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const rules = join(folder, "pig.rules");
  copyFileSync(PIG, rules);
  const trained = async (jobs: number) => {
    await start(`train ${rules} --afresh --effort 0.02 --jobs ${jobs}`).done;
    return readFileSync(join(folder, "pig.bots"), "utf8");
  };
  const kept = await trained(1);
  expect(await trained(3)).toBe(kept);
  if (process.platform === "win32") return;

  const { child, done } = start(
    `train ${rules} --effort 20 --jobs 1`,
    "--import=data:text/javascript,process.stderr.isTTY=true",
  );
  expect(String(await once(child.stderr, "data"))).toMatch(/Training the bots .* left/);
  child.kill("SIGINT");
  expect([(await done)[1][0], readFileSync(join(folder, "pig.bots"), "utf8")]).toEqual([130, kept]);
});

test.skipIf(process.platform === "win32")("a terminal sees progress, and Ctrl-C gives the results so far", async () => {
  const asTerminal = "--import=data:text/javascript,process.stderr.isTTY=true";
  const { child, done } = start(`simulate ${PIG} --games 2000000000 --jobs 2 --json`, asTerminal);
  expect(String(await once(child.stderr, "data"))).toMatch(/of 2,000,000,000 games .* left/);
  child.kill("SIGINT");
  const [out, [code]] = await done;
  const { games, wins, stopped } = JSON.parse(out);
  expect([code, stopped, games > 0, wins.Ann + wins.Bob]).toEqual([130, true, true, games]);
});
