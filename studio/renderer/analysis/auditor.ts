/** Tries every scenario and house rule once typing has stopped, in a worker that neither the editor nor the table waits for. */
import type { Rules } from "../../worker/engine";
import type { Report } from "../../worker/findings";
import type { Trials } from "../../worker/trials";
import TrialsWorker from "../../worker/trials.worker?worker";
import { WorkerLink } from "./worker-link";

const LONG_PAUSE = 1000;
const TIME_LIMIT = 60_000;

export class Auditor {
  private link: WorkerLink<Trials> | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private busy = false;

  /** An audit that is overtaken or stopped gives no report. */
  soon(rules: Rules, onReport: (report: Report) => void): void {
    this.cancel();
    this.timer = setTimeout(async () => {
      if (this.link?.ended !== false) this.link = new WorkerLink<Trials>(new TrialsWorker());
      this.busy = true;
      const report = await this.link.call((worker) => worker.audit(rules), TIME_LIMIT).catch(() => null);
      this.busy = false;
      if (report) onReport(report);
    }, LONG_PAUSE);
  }

  /** A worker that is idle is kept, since it is quicker than a new one. */
  cancel(): void {
    clearTimeout(this.timer);
    if (this.busy) this.link?.end();
  }

  stop(): void {
    clearTimeout(this.timer);
    this.link?.end();
  }
}
