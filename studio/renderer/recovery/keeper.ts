import type { Outcome } from "../../host/host";

const INTERVAL = 250;

/** Stores something that changes often: within a quarter of a second of each change, and no more often than that. */
export class Keeper {
  private readonly write: () => Promise<Outcome<unknown>>;
  private readonly onResult: (fault: string | null) => void;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(write: () => Promise<Outcome<unknown>>, onResult: (fault: string | null) => void) {
    this.write = write;
    this.onResult = onResult;
  }

  changed(): void {
    this.timer ??= setTimeout(() => void this.flush(), INTERVAL);
  }

  async flush(): Promise<void> {
    if (this.timer === undefined) return;
    this.cancel();
    const result = await this.write();
    this.onResult(result.ok ? null : result.reason);
  }

  cancel(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}
