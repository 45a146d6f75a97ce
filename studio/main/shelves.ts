/**
 * What the page keeps between runs: one small file for each shelf and key.
 *
 * Invariant: requests take turns, so a read sees every write that was asked for before it. Guarded by shelves.test.ts.
 */
import { createHash } from "node:crypto";
import { readdir, readFile, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { z } from "zod";
import { writeWhole } from "../../files/write";
import type { Shelf } from "../host/host";

const schema = z.object({
  version: z.literal(1),
  key: z.string(),
  text: z.string(),
  folder: z.object({ root: z.string(), picked: z.string().nullable() }).nullable(),
});

type Entry = z.infer<typeof schema>;

/** The key of a file that can't be read is unknown, so the file goes by its name. */
const DAMAGED_KEY = /^damaged:(\w+\.json)$/;

export class Shelves {
  private readonly root: string;
  private last: Promise<unknown> = Promise.resolve();

  constructor(root: string) {
    this.root = root;
  }

  put(shelf: Shelf, key: string, content: Pick<Entry, "text" | "folder"> | null): Promise<void> {
    const file = this.fileOf(shelf, key);
    return this.inTurn(async () => {
      if (!content) return rm(file, { force: true });
      await writeWhole(file, JSON.stringify({ version: 1, key, ...content }));
    });
  }

  get(shelf: Shelf, key: string): Promise<Entry | null> {
    return this.inTurn(() => readEntry(this.fileOf(shelf, key)));
  }

  keys(shelf: Shelf): Promise<string[]> {
    return this.inTurn(async () => {
      const names = await readdir(join(this.root, shelf)).catch(() => []);
      const files = names.filter((name) => name.endsWith(".json")).map((name) => join(this.root, shelf, name));
      return (await Promise.all(files.map(readEntry))).flatMap((entry) => entry?.key ?? []);
    });
  }

  /** Settles when all that was asked for so far is on disk. */
  settled(): Promise<unknown> {
    return this.last;
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.last.then(work);
    this.last = result.catch(() => undefined);
    return result;
  }

  private fileOf(shelf: Shelf, key: string): string {
    const damaged = DAMAGED_KEY.exec(key)?.[1];
    return join(this.root, shelf, damaged ?? `${createHash("sha256").update(key).digest("hex").slice(0, 32)}.json`);
  }
}

/** A damaged file, or a later release's, is given as it stands, so that the page can tell of it. */
async function readEntry(file: string): Promise<Entry | null> {
  const text = await readFile(file, "utf8").catch(() => null);
  try {
    return text === null ? null : schema.parse(JSON.parse(text));
  } catch {
    return { version: 1, key: `damaged:${basename(file)}`, text: text ?? "", folder: null };
  }
}
