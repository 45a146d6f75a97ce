/** Finds Electron's binary. `require("electron")` won't do: it starts a download, and waits for it without end. */
import { existsSync, readFileSync } from "node:fs";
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

/** Electron's installer heeds a proxy only when told to, and never the one that npm is set to use. */
export function withProxy(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const own = env.https_proxy || env.HTTPS_PROXY || env.http_proxy || env.HTTP_PROXY;
  const npms = env.npm_config_https_proxy || env.npm_config_proxy;
  if (own) return { ...env, ELECTRON_GET_USE_PROXY: "true" };
  if (!npms) return env;
  const no_proxy = env.no_proxy ?? env.NO_PROXY ?? env.npm_config_noproxy;
  return { ...env, ELECTRON_GET_USE_PROXY: "true", https_proxy: npms, http_proxy: npms, no_proxy };
}

function ifPresent(path: string): string | null {
  return existsSync(path) ? path : null;
}
