import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { findElectron, hasDisplay } from "../../../studio/launch/electron";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

export const whyNoElectron = !findElectron()
  ? "Electron's binary isn't installed"
  : hasDisplay()
    ? null
    : "there is no display";

function onPath(...names: string[]) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((path) => existsSync(path));
}

export const chromiumPath = onPath("chromium", "google-chrome");
export const firefoxPath = onPath("firefox-esr", "firefox");

/** A new folder with these files, and the way to remove it. */
export function scratchFolder(files: Record<string, string | Uint8Array> = {}) {
  const path = realpathSync(mkdtempSync(join(tmpdir(), "rulewright-test-")));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), content);
  }
  return { path, remove: () => rmSync(path, { recursive: true, force: true, maxRetries: 5 }) };
}
