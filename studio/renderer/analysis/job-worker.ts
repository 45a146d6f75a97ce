import type { Remote } from "comlink";
import { WorkerLink } from "./worker-link";

/** A worker for jobs of which only the newest matters. It starts with the first, and is kept while it is idle. */
export class JobWorker<Api> {
  private link: WorkerLink<Api> | null = null;
  private busy: WorkerLink<Api> | null = null;

  constructor(
    private readonly startWorker: () => Worker,
    private readonly milliseconds: number,
  ) {}

  /** Rejects with `Stopped` if it is cancelled, or a newer one takes its place. */
  async run<T>(request: (remote: Remote<Api>) => Promise<T>): Promise<T> {
    this.cancel();
    const link = this.link?.ended === false ? this.link : new WorkerLink<Api>(this.startWorker());
    this.link = this.busy = link;
    try {
      return await link.call(request, this.milliseconds);
    } finally {
      if (this.busy === link) this.busy = null;
    }
  }

  cancel(): void {
    this.busy?.end();
  }

  dispose(): void {
    this.link?.end();
  }
}
