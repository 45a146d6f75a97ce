/** `npm start`: opens the studio in Electron, or else serves it to a browser. */
import { spawn } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { download, electronPackage, findElectron, hasDisplay, rootSwitches } from "./electron";
import { servePage } from "./serve";

/** A browser keeps preferences for each port, so the same one is tried first. */
const USUAL_PORT = 4826;
const DOWNLOAD_PATIENCE = 15_000;
/** A failure sooner than this is a failure to start. */
const STARTUP_TIME = 10_000;

const root = fileURLToPath(new URL("../..", import.meta.url));
const args = process.argv.slice(2);

async function obtainElectron(): Promise<string | null> {
  const folder = electronPackage();
  if (!findElectron() && folder && !process.env.ELECTRON_OVERRIDE_DIST_PATH) {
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

const inBrowser = args.includes("--browser");
const obstacle = inBrowser ? null : await runDesktop();
if (obstacle) console.log(`${obstacle}, so the studio will run in your browser.`);
if (obstacle || inBrowser) {
  const address = await servePage(join(root, "dist", "renderer"), USUAL_PORT);
  console.log(`Rulewright is at ${address} (Ctrl+C stops it)`);
}
