import { readFileSync } from "node:fs";
import { z } from "zod";
import { writeWhole } from "../../files/write";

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
  private written: Promise<void> = Promise.resolve();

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
    const text = JSON.stringify(this.values, null, 2);
    this.written = this.written
      .then(() => writeWhole(this.file, text))
      .catch((error) => console.warn("The preferences could not be stored.", error));
  }

  /** Settles when every change so far is on disk. */
  settled(): Promise<void> {
    return this.written;
  }
}
