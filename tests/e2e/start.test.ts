import { once } from "node:events";
import { chmodSync, existsSync, readdirSync } from "node:fs";
import { createServer, get } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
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
  expect(mayEval).toEqual(["balance", "documents", "engine", "trials", "tuning"]);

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

test.runIf(process.platform === "linux")("gives the remedy where the system refuses Electron's sandbox", async () => {
  const refusal = "FATAL: The SUID sandbox helper binary was found, but is not configured correctly.";
  const folder = folderWith({ electron: `#!/bin/sh\necho "${refusal}" >&2\nexit 133\n` });
  chmodSync(join(folder, "electron"), 0o755);
  const { lines } = await startServing([], { DISPLAY: "unused", ELECTRON_OVERRIDE_DIST_PATH: folder });
  expect(lines.join("\n")).toContain(`sudo chmod 4755 '${join(folder, "chrome-sandbox")}'`);
});

const isDownloaded = existsSync(join(ROOT, "node_modules/electron/path.txt"));

test.skipIf(isDownloaded).each(["http_proxy", "npm_config_proxy"])(
  "Electron's own installer goes through the proxy in %s, and its failure is told",
  async (variable) => {
    const server = createServer((_, response) => response.writeHead(404).end());
    const tunnels = [];
    // It is both the proxy and the mirror at the end of the tunnel.
    server.on("connect", ({ url }, socket) => {
      tunnels.push(url);
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      server.emit("connection", socket);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    const host = `127.0.0.1:${server.address().port}`;
    const others = Object.keys(process.env).filter((name) => /proxy|electron.*mirror/i.test(name));
    const { lines } = await startServing([], {
      ...Object.fromEntries(others.map((name) => [name, undefined])),
      [variable]: `http://${host}`,
      DISPLAY: "unused",
      ELECTRON_OVERRIDE_DIST_PATH: "",
      ELECTRON_MIRROR: `http://${host}/`,
      electron_config_cache: folderWith(),
    });
    expect(tunnels).toEqual([host]);
    expect(lines[0]).toMatch(/download failed: Response code 404/);
  },
);
