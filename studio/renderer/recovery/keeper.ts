import type { HostResult } from "../../host/host";

const INTERVAL = 250;
const RETRY = 5000;

/** Stores something that changes often: within a quarter of a second of each change, and no more often than that. */
export class Keeper {
  private readonly write: () => Promise<HostResult<unknown>>;
  private readonly onResult: (fault: string | null) => void;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private retry: ReturnType<typeof setTimeout> | undefined;
  private resting = false;

  constructor(write: () => Promise<HostResult<unknown>>, onResult: (fault: string | null) => void) {
    this.write = write;
    this.onResult = onResult;
  }

  changed(): void {
    this.resting = false;
    this.timer ??= setTimeout(() => void this.flush(), INTERVAL);
  }

  async flush(): Promise<void> {
    if (this.timer === undefined) return;
    this.clearTimers();
    const result = await this.write();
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
