import { FrameReader } from "../../engine/frames";
import type { Fault, Frame, FrameNews, TableApi, TableResult } from "../../engine/index";
import { SafetyCopy } from "../../engine/saved-game";

/** The table's calls as the page makes them. */
export type RemoteTable = {
  readonly [Name in keyof TableApi]: (...given: Parameters<TableApi[Name]>) => Promise<ReturnType<TableApi[Name]>>;
};

export type FrameCall = (api: RemoteTable) => Promise<TableResult<FrameNews>>;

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

/** The connection to one worker. Jobs run one after another, and once the connection is closed no answer gets through. */
export class Connection {
  readonly api: RemoteTable;
  /** The game that this worker holds, as of the last frame. */
  readonly copy = new SafetyCopy();
  private readonly frames = new FrameReader();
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

  /** Makes a call that may change the game. The safety copy has the change before the screen does. */
  async frame(call: FrameCall): Promise<Frame> {
    const frame = this.frames.read(await this.ask(call));
    this.copy.take(await this.ask((api) => api.unsaved()));
    return frame;
  }

  async ask<T>(call: (api: RemoteTable) => Promise<TableResult<T>>): Promise<T> {
    const outcome = await call(this.api);
    if (this.closed) throw new Refusal([]);
    if (!outcome.ok) throw new Refusal(outcome.faults);
    return outcome.value;
  }
}
