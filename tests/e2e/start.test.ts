import { chmodSync, readdirSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "./testing/folder";
import { ROOT } from "./testing/machine";
import { startServing } from "./testing/start";

test("--browser serves the built page and nothing else, and lets only the rules' workers eval", async () => {
  const { lines, address } = await startServing(["--browser"]);
  expect(lines).toHaveLength(1);
  const page = await fetch(address);
  expect(await page.text()).toContain("<title>Rulewright</title>");
  expect(page.headers.get("content-security-policy")).toContain("script-src 'self';");

  const mayEval = [];
  for (const name of readdirSync(join(ROOT, "dist/renderer/workers")).sort()) {
    const { headers } = await fetch(`${address}workers/${name}`, { method: "HEAD" });
    if (headers.get("content-security-policy").includes("unsafe-eval")) mayEval.push(name.split(".")[0]);
  }
  expect(mayEval).toEqual(["balance", "documents", "engine", "trials"]);

  for (const path of ["/package.json", "/../main/start.js", "/%2e%2e/main/start.js"]) {
    const status = await new Promise((done) =>
      get(address, { path }, (response) => done(response.resume().statusCode)),
    );
    expect(status, path).toBe(404);
  }
});

test("a second server takes another port", async () => {
  const first = await startServing(["--browser"]);
  const second = await startServing(["--browser"]);
  expect(second.address).not.toBe(first.address);
  expect((await fetch(second.address)).status).toBe(200);
});

test.runIf(process.platform === "linux")("says in one line why it falls back to the browser", async () => {
  const broken = folderWith({ electron: "#!/bin/sh\nexit 127\n" });
  chmodSync(join(broken, "electron"), 0o755);
  const reasons = [];
  for (const env of [
    { DISPLAY: "", WAYLAND_DISPLAY: "" },
    { DISPLAY: "unused", ELECTRON_OVERRIDE_DIST_PATH: folderWith() },
    { DISPLAY: "unused", ELECTRON_OVERRIDE_DIST_PATH: broken },
  ]) {
    const { lines } = await startServing([], env);
    expect(lines).toHaveLength(2);
    reasons.push(lines[0]);
  }
  expect(reasons).toEqual(
    [/no display/, /binary isn't installed/, /couldn't start/].map((each) => expect.stringMatching(each)),
  );
});
