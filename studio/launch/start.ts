/** `npm start` and `rulewright studio`: opens the studio in Electron, or else serves it to a browser. */
import { spawn } from "node:child_process";
import { join } from "node:path";
import { finished } from "node:stream/promises";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { gameAmong } from "../host/switches";
import { findElectron, hasDisplay, rootSwitches, withProxy } from "./electron";
import { electronPackage, fetchElectronPackage } from "./electron-package";
import { failureOf, sandboxRemedy } from "./failures";
import { servePage } from "./serve";

/** A browser keeps preferences for each port, so the same one is tried first. */
const USUAL_PORT = 4826;
/** A failure sooner than this is a failure to start. */
const STARTUP_TIME = 10_000;
/** How long the last of what Electron said may take to arrive, once it has ended. */
const LAST_WORDS_TIME = 1000;

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer" };

const root = fileURLToPath(new URL("../..", import.meta.url));
const args = process.argv.slice(2);

/** Gives null, or the reason why Electron can't be had. */
async function installElectron(): Promise<string | null> {
  if (process.env.ELECTRON_OVERRIDE_DIST_PATH) return "ELECTRON_OVERRIDE_DIST_PATH names a folder without it";
  if (!electronPackage()) {
    console.log("Fetching Electron's installer with npm. This happens once.");
    const failure = await fetchElectronPackage();
    if (failure) return `npm can't fetch its installer: ${failure}`;
  }
  const folder = electronPackage();
  if (!folder || findElectron()) return null;
  const programs = [join(root, "dist", "main", "install.js"), join(folder, "install.js")];
  const env = withProxy({ ...process.env, ELECTRON_GET_NO_PROGRESS: "true" });
  const failure = await failureOf(spawn(process.execPath, programs, { env, stdio: ["ignore", "inherit", "pipe"] }));
  return failure && `its download failed: ${failure}`;
}

/** Runs the desktop app to its end, or gives the reason why it can't. */
async function runDesktop(): Promise<string | null> {
  if (!hasDisplay()) return "There is no display";
  const failure = findElectron() ? null : await installElectron();
  const binary = findElectron();
  if (!binary) return `Electron's binary isn't installed${failure ? ` (${failure})` : ""}`;
  const began = Date.now();
  // Some editors' terminals set this, and it would make Electron a plain Node.
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  const child = spawn(binary, [root, ...rootSwitches(), ...args], {
    cwd: env.INIT_CWD,
    env,
    stdio: ["inherit", "inherit", "pipe"],
  });
  let said = "";
  child.stderr.on("data", (chunk) => {
    process.stderr.write(chunk);
    if (Date.now() - began < STARTUP_TIME) said += chunk;
  });
  let stopped = false;
  const stop = (signal: NodeJS.Signals): void => {
    stopped = true;
    child.kill(signal);
  };
  process.on("SIGINT", stop).on("SIGTERM", stop);
  const code = await new Promise<number | null>((done) => child.once("exit", done).once("error", () => done(1)));
  process.off("SIGINT", stop).off("SIGTERM", stop);
  if (code !== 0 && !stopped && Date.now() - began < STARTUP_TIME) {
    await Promise.race([finished(child.stderr).catch(() => undefined), delay(LAST_WORDS_TIME, null, { ref: false })]);
    const remedy = sandboxRemedy(binary, said);
    if (remedy) console.log(remedy);
    return "Electron couldn't start";
  }
  // A process that Electron has left behind may still hold the pipe, which would keep this one alive.
  child.stderr.destroy();
  process.exitCode = code ?? 1;
  return null;
}

function openInBrowser(address: string): void {
  const opener = OPENERS[process.platform] ?? "xdg-open";
  // The address is printed, so a failure here needs no word.
  spawn(opener, [address], { stdio: "ignore", detached: true })
    .on("error", () => undefined)
    .unref();
}

const inBrowser = args.includes("--browser");
const obstacle = inBrowser ? null : await runDesktop();
if (obstacle) console.log(`${obstacle}, so the studio will run in your browser.`);
if (obstacle || inBrowser) {
  const address = await servePage(join(root, "dist", "renderer"), USUAL_PORT);
  const game = gameAmong(args);
  const page = game === null ? address : `${address}#${game}`;
  const file = args.find((argument) => !argument.startsWith("-"));
  if (file !== undefined) console.log(`A browser reads only the files that you pick, so open this one there: ${file}`);
  console.log(`Rulewright is at ${page} (Ctrl+C stops it)`);
  if (hasDisplay() && process.stdout.isTTY) openInBrowser(page);
}
