/**
 * Finds the `electron` package, which holds the installer of the binary.
 *
 * npm leaves out an optional package that asks for a newer Node, as Electron does of Node 20, though its installer
 * runs there. So the first start fetches it into the user's cache.
 */
import { spawn } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { optionalDependencies } from "../../package.json";
import { failureOf } from "./failures";

function cacheFolder(): string {
  const cache = process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || join(homedir(), ".cache");
  return join(cache, "rulewright", `electron-${optionalDependencies.electron.replace(/[^\d.]/g, "")}`);
}

export function electronPackage(): string | null {
  for (const from of [import.meta.url, join(cacheFolder(), "package.json")]) {
    try {
      return dirname(createRequire(from).resolve("electron/package.json"));
    } catch {
      // It may be in the next place.
    }
  }
  return null;
}

/** Gives null, or the reason why it failed. */
export async function fetchElectronPackage(): Promise<string | null> {
  const cwd = cacheFolder();
  try {
    mkdirSync(cwd, { recursive: true });
    writeFileSync(join(cwd, "package.json"), JSON.stringify({ private: true, dependencies: optionalDependencies }));
  } catch (error) {
    return error instanceof Error ? error.message : String(error);
  }
  const flags = [
    "--prefix=.",
    "--global=false",
    "--engine-strict=false",
    "--ignore-scripts",
    "--no-audit",
    "--fetch-retries=0",
    "--fetch-timeout=60000",
  ];
  // On Windows `npm` is a script, which only a shell can run.
  const shell = process.platform === "win32";
  return failureOf(spawn("npm", ["install", ...flags], { cwd, shell, stdio: ["ignore", "ignore", "pipe"] }));
}
