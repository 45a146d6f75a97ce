import type { Fault, Outcome, TableApi } from "../../engine/index";

/** The table's calls as the page makes them. */
export type RemoteTable = {
  readonly [Name in keyof TableApi]: (...given: Parameters<TableApi[Name]>) => Promise<ReturnType<TableApi[Name]>>;
};

class Refusal extends Error {
  readonly faults: readonly Fault[];

  constructor(faults: readonly Fault[]) {
    super(faults[0]?.message);
    this.faults = faults;
  }
}

function faultsOf(error: unknown): readonly Fault[] {
  if (error instanceof Refusal) return error.faults;
  const message = "The table met a fault of its own, not of these rules. The game is as it was.";
  return [{ message, hint: error instanceof Error ? error.message : null, places: [] }];
}

/** The line to one worker. Jobs run one after another, and once the line is closed no answer gets through. */
export class Line {
  readonly api: RemoteTable;
  private last: Promise<void> = Promise.resolve();
  private closed = false;

  constructor(api: RemoteTable) {
    this.api = api;
  }

  close(): void {
    this.closed = true;
  }

  queue(job: () => Promise<void>, onFaults: (faults: readonly Fault[]) => void): Promise<void> {
    this.last = this.last
      .then(() => (this.closed ? undefined : job()))
      .catch((error: unknown) => (this.closed ? undefined : onFaults(faultsOf(error))));
    return this.last;
  }

  async ask<T>(call: (api: RemoteTable) => Promise<Outcome<T>>): Promise<T> {
    const outcome = await call(this.api);
    if (this.closed) throw new Refusal([]);
    if (!outcome.ok) throw new Refusal(outcome.faults);
    return outcome.value;
  }
}
