/** Finds Electron's binary. `require("electron")` won't do: it starts a download, and waits for it without end. */
import { spawn } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { electronPackage } from "./electron-package";

const BINARIES: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "Electron.app/Contents/MacOS/Electron",
  win32: "electron.exe",
};

export function hasDisplay(): boolean {
  if (process.platform === "darwin" || process.platform === "win32") return true;
  return Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** Chromium won't start as root with its sandbox on. Everyone else keeps it. */
export function rootSwitches(): string[] {
  return process.getuid?.() === 0 ? ["--no-sandbox"] : [];
}

export function findElectron(): string | null {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (override) return ifPresent(join(override, BINARIES[process.platform] ?? "electron"));
  const folder = electronPackage();
  const note = folder && ifPresent(join(folder, "path.txt"));
  return folder && note ? ifPresent(join(folder, "dist", readFileSync(note, "utf8"))) : null;
}

/** Runs Electron's installer, and ends it once nothing has arrived for `patience` milliseconds. */
export async function download(installer: string, patience: number, onProgress: () => void): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), "rulewright-electron-"));
  const env = { ...process.env, TMPDIR: scratch, TEMP: scratch, TMP: scratch };
  const child = spawn(process.execPath, [installer], { env, stdio: "ignore" });
  let size = 0;
  let changed = Date.now();
  const watch = setInterval(() => {
    const now = sizeOf(scratch);
    if (now > size) onProgress();
    if (now !== size) changed = Date.now();
    else if (Date.now() - changed > patience) child.kill("SIGKILL");
    size = now;
  }, 250);
  await new Promise((done) => child.once("exit", done).once("error", done));
  clearInterval(watch);
  rmSync(scratch, { recursive: true, force: true });
}

function sizeOf(folder: string): number {
  try {
    const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) =>
      statSync(join(folder, name)),
    );
    return files.reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0);
  } catch {
    // The installer moved a file while it was being counted.
    return 0;
  }
}

function ifPresent(path: string): string | null {
  return existsSync(path) ? path : null;
}
