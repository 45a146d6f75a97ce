/** `npm start` and `rulewright studio`: opens the studio in Electron, or else serves it to a browser. */
import { spawn } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gameAmong } from "../host/switches";
import { download, findElectron, hasDisplay, rootSwitches } from "./electron";
import { electronPackage, fetchElectronPackage } from "./electron-package";
import { servePage } from "./serve";

/** A browser keeps preferences for each port, so the same one is tried first. */
const USUAL_PORT = 4826;
const DOWNLOAD_PATIENCE = 15_000;
/** A failure sooner than this is a failure to start. */
const STARTUP_TIME = 10_000;

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer" };

const root = fileURLToPath(new URL("../..", import.meta.url));
const args = process.argv.slice(2);

async function obtainElectron(): Promise<string | null> {
  if (process.env.ELECTRON_OVERRIDE_DIST_PATH) return findElectron();
  if (!electronPackage()) {
    console.log("Fetching Electron's installer with npm. This happens once.");
    await fetchElectronPackage();
  }
  const folder = electronPackage();
  if (folder && !findElectron()) {
    let announced = false;
    await download(join(folder, "install.js"), DOWNLOAD_PATIENCE, () => {
      if (!announced) console.log("Downloading Electron. This happens once.");
      announced = true;
    });
  }
  return findElectron();
}

/** Runs the desktop app to its end, or gives the reason why it can't. */
async function runDesktop(): Promise<string | null> {
  if (!hasDisplay()) return "There is no display";
  const binary = await obtainElectron();
  if (!binary) return "Electron's binary isn't installed and can't be downloaded";
  const began = Date.now();
  // Some editors' terminals set this, and it would make Electron a plain Node.
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  const child = spawn(binary, [root, ...rootSwitches(), ...args], { cwd: env.INIT_CWD, env, stdio: "inherit" });
  let stopped = false;
  const stop = (signal: NodeJS.Signals): void => {
    stopped = true;
    child.kill(signal);
  };
  process.on("SIGINT", stop).on("SIGTERM", stop);
  const code = await new Promise<number | null>((done) => child.once("exit", done).once("error", () => done(1)));
  process.off("SIGINT", stop).off("SIGTERM", stop);
  if (code !== 0 && !stopped && Date.now() - began < STARTUP_TIME) return "Electron couldn't start";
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
