/** Paths use "/" and start at the opened file's folder. A shipped game's folder is `@name`. */

export function shippedPath(game: string): string {
  return `@${game}/${game}.rules`;
}

export function isShippedPath(path: string): boolean {
  return /^@[^/]*\//.test(path);
}

export function isGameName(written: string): boolean {
  return /^[\p{L}\p{N}_-]+$/u.test(written);
}

export function isBundlePath(path: string): boolean {
  return path.endsWith(".json");
}

/** Gives `game.json/` for a file inside that bundle, and otherwise nothing. */
export function bundleAround(path: string): string {
  return /^.*\.json\//s.exec(path)?.[0] ?? "";
}

export function isSheetPath(path: string): boolean {
  return /\.(?:csv|tsv)$/i.test(path);
}

export function isWorkbookPath(path: string): boolean {
  return /\.(?:xlsx|ods)$/i.test(path);
}

/** Gives `stats.xlsx` for a tab of that workbook, and otherwise null. */
export function workbookAround(path: string): string | null {
  const folder = path.slice(0, Math.max(0, path.lastIndexOf("/")));
  return isWorkbookPath(folder) ? folder : null;
}

/** Where `written` leads from the file `from`, or null if that is outside the folder. */
export function resolvePath(from: string, written: string): string | null {
  // A bundle has its own copy of any shipped game that it uses.
  const bundle = bundleAround(from);
  const path = resolveInFolder(from.slice(bundle.length), written);
  return path === null ? null : bundle + path;
}

function resolveInFolder(from: string, written: string): string | null {
  if (isGameName(written)) return shippedPath(written);
  const path = written.replaceAll("\\", "/");
  if (/^(\/|~|[a-z][a-z0-9+.-]*:)/i.test(path)) return null;
  const parts = path.startsWith("@") ? [] : from.split("/").slice(0, -1);
  for (const part of path.split("/")) {
    if (part === "" || part === ".") continue;
    if (part !== "..") parts.push(part);
    else if (parts.length === 0 || (parts.length === 1 && parts[0]?.startsWith("@"))) return null;
    else parts.pop();
  }
  return parts.join("/");
}
