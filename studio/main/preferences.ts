import { readFileSync, writeFileSync } from "node:fs";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";

const VERSION = 1;
const RECENT_LIMIT = 8;

const schema = z.looseObject({
  version: z.int().catch(VERSION),
  recent: z.array(z.string()).catch([]),
  window: z
    .object({ x: z.int().optional(), y: z.int().optional(), width: z.int(), height: z.int(), maximized: z.boolean() })
    .catch({ width: 1440, height: 900, maximized: false }),
});

type Values = z.infer<typeof schema>;

/** What the desktop app remembers between runs. A damaged file counts as empty; a later release's is left alone. */
export class Preferences {
  private readonly file: string;
  private values: Values;

  constructor(file: string) {
    this.file = file;
    try {
      this.values = schema.parse(JSON.parse(readFileSync(file, "utf8")));
    } catch {
      this.values = schema.parse({});
    }
  }

  get recent(): readonly string[] {
    return this.values.recent;
  }

  get window(): Values["window"] {
    return this.values.window;
  }

  addRecent(path: string): void {
    this.update({ recent: [path, ...this.recent.filter((other) => other !== path)].slice(0, RECENT_LIMIT) });
  }

  update(change: Partial<Pick<Values, "recent" | "window">>): void {
    this.values = { ...this.values, ...change };
    if (this.values.version > VERSION) return;
    try {
      const text = JSON.stringify(this.values, null, 2);
      // As in `writeWhole`, but done before the window goes.
      writeFileAtomic.sync(this.file, text, { tmpfileCreated: (draft) => writeFileSync(draft, text) });
    } catch (error) {
      console.warn("The preferences could not be stored.", error);
    }
  }
}
