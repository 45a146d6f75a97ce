/** The package and the desktop app as users get them, outside the checkout. `.ci/try-install` adds the registry. */
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { chmodSync, mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { rootSwitches } from "../../studio/launch/electron";
import { folderWith } from "./testing/folder";
import { ROOT, scratchFolder, whyNoElectron } from "./testing/machine";
import { designerAt, RACE } from "./testing/page";

const TITLE = '</script><b>*/ $& {x} "hunt"';
const HUNT = `game ${JSON.stringify(TITLE).replace("{", "\\{")}
players Ann, Bob
/// Ends a comment: */ export const leak = 1; /*
setting goal = 6
enum Bait { Worm, Fly }
kind Trap { owner: Player; bait: Bait }
flow { repeat { for p in Player { go(p) } } }
turn go(p: Player) by p once
action set_trap(bait in Bait) during go {
  spawn Trap(owner: me, bait: bait)
  if count(Trap) >= goal { win(me) }
}
action rebait(new in Bait, class in Bait) during go { require new != class and goal < 0 else "never" }
house Short "Short" { set goal = 3 }
`;

const PROGRAM = `import hunt from "./hunt.js";
const game = hunt.start({ seed: 1 });
game.act("set_trap", "Fly");
const bait: "Worm" | "Fly" | undefined = game.view("Bob").pieces[0]?.fields.bait;
while (game.deciding !== null) game.playBot();
console.log(JSON.stringify([hunt.title, bait, game.view(null).waiting]));
`;
// With Short, the third trap wins, which is Ann's.
const PRINTED = [TITLE, "Fly", { kind: "over", winners: ["Ann"] }];

const outside = scratchFolder({ "package.json": '{"type": "module"}', "hunt.rules": HUNT, "main.ts": PROGRAM });
const installed = join(outside.path, "node_modules/rulewright");
const command = join(installed, "dist/cli/rulewright.js");
const node = (...args) => execFileSync(process.execPath, args, { cwd: outside.path, encoding: "utf8" });
const tool = (path) => join(ROOT, "node_modules", path);

beforeAll(() => {
  const packed = execFileSync("npm", ["pack", "--ignore-scripts", "--silent", "--pack-destination", outside.path], {
    cwd: ROOT,
  });
  execFileSync("tar", ["-xzf", packed.toString().trim().split("\n").at(-1)], { cwd: outside.path });
  mkdirSync(join(outside.path, "node_modules"));
  renameSync(join(outside.path, "package"), installed);
  symlinkSync(tool("piscina"), join(outside.path, "node_modules/piscina"));
  node(command, "build", "hunt.rules", "--house", "Short", "--format", "module");
}, 180_000);
afterAll(outside.remove);

/** Starts a program, and gives what it has printed so far. */
function started(program, args, env = {}) {
  const child = spawn(program, args, { cwd: outside.path, env: { ...process.env, ...env } });
  // Electron's own children hold the pipes open for as long as they may still write to its folder.
  const closed = new Promise((done) => child.once("close", done));
  onTestFinished(async () => {
    child.kill();
    await closed;
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  return () => output;
}

const studio = (args, env = {}) => started(process.execPath, [command, "studio", ...args], env);
const drivable = () => ["--disable-gpu", `--user-data-dir=${folderWith()}`, "--remote-debugging-port=0"];

/** The window of an app that was started as `drivable`. */
async function windowOf(output) {
  await expect.poll(output).toMatch(/ws:\/\/127\.0\.0\.1\S+\n/);
  const browser = await chromium.connectOverCDP(/ws:\S+/.exec(output())[0]);
  onTestFinished(() => browser.close());
  await expect.poll(() => browser.contexts()[0].pages().length).toBe(1);
  return designerAt(browser.contexts()[0].pages()[0]);
}

describe.skipIf(process.platform === "win32")("the package", () => {
  test("plays a shipped game on threads, and holds no tests and no path of this checkout", () => {
    const results = JSON.parse(
      node(command, ..."simulate coriolis --games 2 --jobs 2 --bots random --json".split(" ")),
    );
    expect(results).toMatchObject({ games: 2, errors: 0 });
    expect(readdirSync(installed, { recursive: true }).filter((path) => /\.test\.|desktop/.test(path))).toEqual([]);
    expect(spawnSync("grep", ["-rlF", ROOT, installed], { encoding: "utf8" }).stdout).toBe("");
  });

  test("writes a module that plays under Node with no eval, and under Vite", () => {
    writeFileSync(join(outside.path, "main.js"), PROGRAM.replace(/bait: .*? =/, "bait ="));
    expect(JSON.parse(node("--disallow-code-generation-from-strings", "main.js"))).toEqual(PRINTED);
    expect(readFileSync(join(outside.path, "hunt.js"), "utf8")).not.toContain("</script");

    writeFileSync(join(outside.path, "index.html"), '<script type="module" src="./main.ts"></script>');
    writeFileSync(join(outside.path, "vite.config.js"), "export default { build: { modulePreload: false } };");
    node(tool("vite/bin/vite.js"), "build", "--logLevel", "error");
    const [script] = readdirSync(join(outside.path, "dist/assets"));
    expect(JSON.parse(node("--disallow-code-generation-from-strings", `dist/assets/${script}`))).toEqual(PRINTED);
  });

  test("has types in which every misspelt name is an error, and nothing else is", () => {
    const slips = [
      'game.act("set_trip", "Fly");',
      'game.act("set_trap", "Flea");',
      'game.act("set_trap");',
      'game.view("Anne");',
      'game.view(null).pieces[0]?.kind === "Trip";',
      "game.view(null).pieces[0]?.fields.bite;",
      "hunt.start({ settings: { gaol: 3 } });",
      'hunt.start({ settings: { goal: "3" } });',
      'hunt.start({ houses: ["Shirt"] });',
      'import { leak } from "./hunt.js";',
      "load(7);",
    ];
    const sound = `${PROGRAM}import { load } from "rulewright/runtime";
import { compile } from "rulewright/compiler";
import "./crusade.js";
load(compile("a.rules", () => "").bundle ?? "").start({ settings: { any: 1 } }).act("any", 1, "thing");
hunt.start({ houses: ["Short"], settings: { goal: 2 } }).options("set_trap").map(({ key }) => game.act("set_trap", key));`;
    writeFileSync(join(outside.path, "slips.ts"), [sound, ...slips].join("\n"));
    node(command, "build", "space-crusade", "-o", "crusade.js");
    const flags = "--noEmit --strict --module nodenext --pretty false slips.ts".split(" ");
    const { stdout } = spawnSync(tool(".bin/tsc"), flags, { cwd: outside.path, encoding: "utf8" });
    const first = sound.split("\n").length + 1;
    expect(stdout.match(/^\S+\(\d+/gm), stdout).toEqual(slips.map((_, index) => `slips.ts(${first + index}`));
  });

  test("has a runtime with no compiler in it, which plays what the compiler gives", () => {
    const script = `import { load } from "rulewright/runtime"; import { compile } from "rulewright/compiler";
      const { bundle } = compile("hunt.rules", () => ${JSON.stringify(HUNT)});
      const game = load(bundle).start({ settings: { goal: 1 } });
      game.act("set_trap", "Worm");
      process.stdout.write(JSON.stringify([game.view(null).waiting.winners, bundle]));`;
    node(command, "build", "hunt.rules");
    const built = readFileSync(join(outside.path, "hunt.json"), "utf8");
    expect(JSON.parse(node("--input-type=module", "-e", script))).toEqual([["Ann"], built]);
    expect(readFileSync(join(installed, "dist/runtime/index.js"), "utf8")).not.toMatch(/chevrotain|from "node:/i);
  });

  test.runIf(process.platform === "linux")(
    "fetches Electron's package, where npm left it out, and starts it",
    async () => {
      const npm = `#!/bin/sh
      mkdir -p node_modules/electron/dist && cd node_modules/electron
      echo '{}' >package.json; printf electron >path.txt
      printf '#!/bin/sh\\necho "Started with $*"\\n' >dist/electron; chmod +x dist/electron`;
      const tools = folderWith({ npm });
      chmodSync(join(tools, "npm"), 0o755);
      const env = {
        PATH: `${tools}:${process.env.PATH}`,
        XDG_CACHE_HOME: folderWith(),
        ELECTRON_OVERRIDE_DIST_PATH: "",
        DISPLAY: "unused",
        NODE_PATH: "",
      };
      await expect.poll(studio(["hunt.rules"], env)).toMatch(/Fetching.*\nStarted with .*hunt\.rules\n/);
    },
  );

  test.skipIf(whyNoElectron).each([
    ["coriolis", /^Coriolis/],
    ["hunt.json", TITLE],
  ])("opens %s in the studio's window", async (file, title) => {
    node(command, "build", "hunt.rules", "--house", "Short");
    const { page } = await windowOf(studio([file, ...drivable()]));
    await page.getByRole("form", { name: "New game" }).getByRole("heading", { name: title, level: 2 }).waitFor();
    if (file === "hunt.json") expect(await page.getByRole("checkbox", { name: "Short" }).isChecked()).toBe(true);
  });
});

// With no Electron of its own to copy, electron-builder would download one.
const canPackage = !whyNoElectron && process.platform === "linux" && process.env.ELECTRON_OVERRIDE_DIST_PATH;

test.runIf(canPackage)("the Linux app is built, opens a file and plays it, and adds its file type", async () => {
  const output = folderWith({ "race.rules": RACE });
  const config = ["--config", "electron-builder.config.ts", `-c.directories.output=${output}`];
  execFileSync(process.execPath, [tool("electron-builder/cli.js"), ...config], { cwd: ROOT });
  const folder = join(
    output,
    readdirSync(output).find((name) => name.endsWith("unpacked")),
  );

  const data = folderWith();
  execFileSync(join(folder, "add-to-menu.sh"), { env: { ...process.env, XDG_DATA_HOME: data }, stdio: "ignore" });
  const entry = readFileSync(join(data, "applications/rulewright.desktop"), "utf8");
  expect(readFileSync(join(data, "mime/packages/rulewright.xml"), "utf8")).toContain(/MimeType=(.*);/.exec(entry)[1]);
  expect(readFileSync(/Icon=(.*)/.exec(entry)[1], "latin1")).toMatch(/^.PNG/);

  // With its fuses set, the app takes no notice of a request to run as a plain Node.
  const args = [...rootSwitches(), ...drivable(), join(output, "race.rules")];
  const me = await windowOf(started(/Exec="(.*)"/.exec(entry)[1], args, { ELECTRON_RUN_AS_NODE: "1" }));
  await me.playRace(5);
});
