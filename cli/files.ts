/**
 * Finds, reads and writes files.
 *
 * Invariant: `use` reads nothing outside the opened file's folder or a shipped game's, not even through a link.
 */

import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type * as SheetJS from "@e965/xlsx";
import { artText, isArtPath, isWorkbookPath, type ReadSource, workbookAround, workbookText } from "../compiler/index";
import { isShippedPath, shippedPath } from "../compiler/sources/paths";
import { writeWhole } from "../files/write";
import { decodeText } from "../language/index";
import { RulesError } from "../runtime/index";
import { PACKAGE } from "./paths/package";

export interface Project {
  readonly entry: string;
  readonly read: ReadSource;
  /** A source's path as the user would type it. Names that are no file, such as that of a `--set`, stay as they are. */
  readonly display: (path: string) => string;
}

const SHIPPED = join(PACKAGE, "rulesets");

/** Playtests and results are read here too, so this is far above the limit on rules. */
const MOST_MEGABYTES = 128;

export function inputFault(message: string, hint?: string): RulesError {
  return new RulesError({ severity: "error", message, ...(hint && { hint }) });
}

export function shippedGames(): string[] {
  const folders = existsSync(SHIPPED) ? readdirSync(SHIPPED) : [];
  return folders.filter((name) => existsSync(join(SHIPPED, name, `${name}.rules`)));
}

export function openProject(file: string, from: string): Project {
  const path = resolve(from, file);
  const shipped = !isFile(path) && shippedGames().includes(file);
  const entry = shipped ? shippedPath(file) : basename(path);
  const entryText = shipped ? undefined : readEntry(file, from);
  const places = new Map<string, string>();

  function read(source: string): string | undefined {
    const game = isShippedPath(source);
    const root = game ? SHIPPED : dirname(path);
    const place = resolve(root, game ? source.slice(1) : source);
    const text = source === entry && !shipped ? entryText : readInside(root, place);
    if (text !== undefined) places.set(source, place);
    return text;
  }

  function display(source: string): string {
    const workbook = workbookAround(source);
    if (workbook !== null && places.has(workbook)) return join(display(workbook), basename(source));
    const place = places.get(source);
    if (place === undefined) return source;
    if (isAbsolute(file)) return place;
    const nearby = relative(from, place);
    return nearby.length <= place.length ? nearby : place;
  }

  return { entry, read, display };
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function readEntry(typed: string, from: string): string {
  const path = resolve(from, typed);
  if (!isFile(path)) {
    const near = [`${typed}.rules`, join(typed, `${basename(path)}.rules`)];
    const found = [`${path}.rules`, join(path, `${basename(path)}.rules`)].findIndex(isFile);
    throw inputFault(
      existsSync(path) ? `\`${typed}\` is not a file.` : `There is no file or shipped game called \`${typed}\`.`,
      found >= 0
        ? `Did you mean \`${near[found]}\`?`
        : `Name a \`.rules\` file, or one of: ${shippedGames().join(", ")}.`,
    );
  }
  return readText(typed, from);
}

export function readText(typed: string, from: string): string {
  const path = resolve(from, typed);
  if (!existsSync(path)) throw inputFault(`There is no file called \`${typed}\`.`);
  try {
    return textAt(path);
  } catch (error) {
    throw inputFault(`\`${typed}\` can't be read: ${reasonOf(error)}.`);
  }
}

/** All of the text is written, or none. */
export async function writeText(typed: string, from: string, text: string): Promise<void> {
  try {
    await writeWhole(resolve(from, typed), text);
  } catch (error) {
    throw inputFault(`\`${typed}\` can't be written: ${reasonOf(error)}.`);
  }
}

/** The path of something that `npm run build` puts in dist/. */
export function builtPart(...parts: readonly string[]): string {
  const path = join(PACKAGE, "dist", ...parts);
  if (existsSync(path)) return path;
  throw inputFault("This copy of Rulewright is only partly built.", "Run `npm run build` in its folder.");
}

function readInside(root: string, place: string): string | undefined {
  if (!isFile(place)) return undefined;
  try {
    const real = realpathSync(place);
    const inside = relative(realpathSync(root), real);
    return inside.split(sep)[0] === ".." || isAbsolute(inside) ? undefined : textAt(real);
  } catch (error) {
    throw new Error(`${reasonOf(error)}.`);
  }
}

function textAt(path: string): string {
  if (statSync(path).size > MOST_MEGABYTES * 2 ** 20) throw new Error(`it is larger than ${MOST_MEGABYTES} MB`);
  if (isArtPath(path)) return artText(readFileSync(path));
  if (isWorkbookPath(path)) {
    // Loaded only now, so that other games start no slower.
    const { read }: typeof SheetJS = createRequire(import.meta.url)("@e965/xlsx");
    return workbookText(readFileSync(path), read);
  }
  return decodeText(readFileSync(path)).text.replace(/^\uFEFF/, "");
}

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: "its folder doesn't exist",
  EACCES: "permission is denied",
  EISDIR: "it is a folder",
  ENOTDIR: "a file stands where its folder should be",
  EEXIST: "a file stands where its folder should be",
  EFBIG: "it is larger than this system allows",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk is full",
  EPERM: "permission is denied",
  EROFS: "the disk is read-only",
  EBUSY: "another program is using it",
};

export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return REASONS["code" in error ? String(error.code) : ""] ?? error.message;
}
