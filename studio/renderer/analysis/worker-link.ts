import { type Remote, wrap } from "comlink";

/** The worker was ended on purpose. */
export class Stopped extends Error {}

/** A worker whose calls always settle: ending it, or its crash, rejects those that are under way. */
export class WorkerLink<Api> {
  readonly remote: Remote<Api>;
  private readonly worker: Worker;
  private readonly waiting = new Set<(error: Error) => void>();
  private ending: Error | null = null;

  constructor(worker: Worker, onCrash?: () => void) {
    this.worker = worker;
    this.remote = wrap<Api>(worker);
    worker.addEventListener("error", (event) => {
      this.end(new Error(event.message || "The worker couldn't start."));
      onCrash?.();
    });
  }

  get ended(): boolean {
    return this.ending !== null;
  }

  call<T>(request: (remote: Remote<Api>) => Promise<T>, milliseconds: number): Promise<T> {
    if (this.ending) return Promise.reject(this.ending);
    return new Promise<T>((resolve, reject) => {
      const timer = setTimeout(
        () => this.end(new Error(`It took more than ${milliseconds / 1000} seconds.`)),
        milliseconds,
      );
      const settle = (): void => {
        clearTimeout(timer);
        this.waiting.delete(fail);
      };
      const fail = (error: Error): void => {
        settle();
        reject(error);
      };
      this.waiting.add(fail);
      request(this.remote).then(resolve, reject).finally(settle);
    });
  }

  end(reason: Error = new Stopped("It was stopped.")): void {
    this.ending ??= reason;
    this.worker.terminate();
    for (const fail of this.waiting) fail(this.ending);
  }
}
