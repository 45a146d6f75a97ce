/**
 * The folders that the user has opened or saved to.
 *
 * Invariant: the page reaches only rules, sheets, pictures and bundles inside those folders, links followed.
 * Guarded by folders.test.ts.
 */
import { randomUUID } from "node:crypto";
import { readFile, realpath, stat } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { nullIfMissing, writeWhole } from "../../files/write";
import { checkSize, type FileStore, isGameFile, Refusal } from "../host/files";
import type { Bytes, Folder, Place } from "../host/host";

export class DiskFolder implements FileStore {
  readonly root: string;
  /** The file that the user picked may have any name. */
  readonly picked: string | null;

  constructor(root: string, picked: string | null) {
    this.root = root;
    this.picked = picked;
  }

  async read(path: string): Promise<Bytes | null> {
    const file = await this.locate(path);
    const stats = await stat(file).catch(nullIfMissing);
    if (!stats) return null;
    if (!stats.isFile()) throw new Refusal("It isn't a file.");
    checkSize(stats.size);
    const bytes = new Uint8Array(await readFile(file));
    checkBundle(file, bytes);
    return bytes;
  }

  async write(path: string, bytes: Bytes): Promise<void> {
    const file = await this.locate(path);
    checkBundle(file, bytes);
    checkSize(bytes.length);
    await writeWhole(file, bytes);
  }

  async locate(path: string): Promise<string> {
    const named = resolve(this.root, path);
    const file = isInside(this.root, named) ? await followLinks(named) : named;
    if (!isInside(this.root, file)) throw new Refusal("It lies outside the game's folder.");
    if (!isGameFile(file) && relative(this.root, file) !== this.picked)
      throw new Refusal("It isn't a rules file, a sheet, a picture or a bundle.");
    return file;
  }
}

/** A folder's other JSON files are settings and keys, which a stranger's rules have no business with. */
function checkBundle(file: string, bytes: Bytes): void {
  const opening = new TextDecoder().decode(bytes.subarray(0, 200));
  if (/\.json$/i.test(file) && !opening.includes('"rulewright-bundle"')) throw new Refusal("It isn't a bundle.");
}

export class Folders {
  private readonly granted = new Map<string, DiskFolder>();

  async grantFile(path: string): Promise<Place> {
    const file = await realpath(path);
    if (!(await stat(file)).isFile()) throw new Refusal("It isn't a file. Open the game's `.rules` file.");
    return { folder: await this.grant(dirname(file), basename(file)), files: [basename(file)] };
  }

  async grant(directory: string, picked: string | null): Promise<Folder> {
    const root = await followLinks(directory);
    const id = randomUUID();
    this.granted.set(id, new DiskFolder(root, picked));
    return { id, key: root, name: basename(root) || root };
  }

  get(id: string): DiskFolder {
    const folder = this.granted.get(id);
    if (!folder) throw new Refusal("That folder hasn't been opened.");
    return folder;
  }
}

export function isInside(root: string, path: string): boolean {
  const way = relative(root, path);
  return way !== "" && way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** Like `realpath`, for a path whose last parts may not exist yet. */
async function followLinks(path: string): Promise<string> {
  const real = await realpath(path).catch(nullIfMissing);
  if (real !== null || dirname(path) === path) return real ?? path;
  return join(await followLinks(dirname(path)), basename(path));
}
