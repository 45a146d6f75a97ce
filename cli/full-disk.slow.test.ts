/** A limit on the size of files stands in for a full disk. It needs a real process. */
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { builtCommand } from "./testing/built";
import { project } from "./testing/call";

const command = resolve(builtCommand());
const UNTIDY = readFileSync("docs/examples/pig.rules", "utf8").replace("players ", "players   ");

function onFullDisk(folder: string, line: string, stdout: number | "pipe" = "pipe") {
  const args = ["--fsize=512", process.execPath, command, ...line.split(" ")];
  return spawnSync("prlimit", args, { cwd: folder, stdio: ["ignore", stdout, "pipe"], encoding: "utf8" });
}

describe.runIf(process.platform === "linux")("on a full disk", () => {
  test.each([
    "format pig.rules",
    "build pig.rules --force -o old",
    "rulebook pig.rules --force -o old",
    "play pig.rules --bots random --force --save old",
    "new fresh",
  ])("`%s` says so, and changes nothing", (line) => {
    const { folder } = project({ "pig.rules": UNTIDY, old: "earlier work" });
    const { status, stdout, stderr } = onFullDisk(folder, line);
    expect([status, stderr]).toEqual([1, expect.stringContaining("can't be written")]);
    expect(stdout).not.toMatch(/Tidied|Wrote|Saved/);
    const files = readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]);
    expect(Object.fromEntries(files)).toEqual({ "pig.rules": UNTIDY, old: "earlier work" });
  });

  test.each(["rulebook pig.rules", "odds 20d6 --json"])(
    "`%s` exits 1 if its redirected output is cut short",
    (line) => {
      const { folder } = project({ "pig.rules": UNTIDY });
      const redirect = openSync(join(folder, "out"), "w");
      onTestFinished(() => closeSync(redirect));
      expect(onFullDisk(folder, line, redirect)).toMatchObject({
        status: 1,
        stderr: expect.stringContaining("The output can't be written"),
      });
    },
  );
});

test("a game that is killed while it waits for a person has every move in its file", async () => {
  const { folder, call } = project({
    "a.rules": "players Ann\nstate n = 0\nflow { go() }\nturn go by Ann\naction step during go { n += 1 }",
  });
  const child = spawn(process.execPath, [command, "play", "a.rules", "--save", "a.playtest"], { cwd: folder });
  onTestFinished(() => void child.kill("SIGKILL"));
  child.stdin.write("step\nstep\nstep\n");
  let out = "";
  while ((out.match(/^> /gm) ?? []).length < 4) out += await once(child.stdout, "data");
  child.kill("SIGKILL");
  expect((await call("replay a.playtest --json")).json().moves).toBe(3);
});
