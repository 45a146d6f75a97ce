export type Stored = { readonly ok: true } | { readonly ok: false; readonly reason: string };

const INTERVAL = 250;
const RETRY = 5000;

/** Stores something that changes often: within a quarter of a second of each change, and no more often than that. */
export class Autosaver {
  private readonly write: () => Promise<Stored>;
  private readonly onResult: (fault: string | null) => void;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private retry: ReturnType<typeof setTimeout> | undefined;
  private writing: Promise<Stored> | null = null;
  private unfinishedWrites: number = 0;
  private resting = false;

  constructor(write: () => Promise<Stored>, onResult: (fault: string | null) => void) {
    this.write = write;
    this.onResult = onResult;
  }

  /** A change waits for its write, or the write is under way. */
  get isBusy(): boolean {
    return this.timer !== undefined || this.unfinishedWrites > 0;
  }

  changed(): void {
    this.resting = false;
    this.timer ??= setTimeout(() => void this.flush(), INTERVAL);
  }

  async flush(): Promise<void> {
    if (this.timer === undefined) return void (await this.writing);
    this.clearTimers();
    // Writes take turns, so that an earlier one can't land on top of a later.
    this.writing = this.writing ? this.writing.then(this.write) : this.write();
    this.unfinishedWrites++;
    const result = await this.writing.finally(() => this.unfinishedWrites--);
    this.onResult(result.ok ? null : result.reason);
    // Room may be made on the disk while nothing more is typed.
    if (!result.ok && !this.resting) this.retry = setTimeout(() => this.changed(), RETRY);
  }

  /** Nothing more is stored until the next change. */
  cancel(): void {
    this.resting = true;
    this.clearTimers();
  }

  private clearTimers(): void {
    clearTimeout(this.retry);
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}
