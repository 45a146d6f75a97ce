/** Tries every scenario and house rule once typing has stopped, in a worker that neither the editor nor the table waits for. */
import type { Finding } from "../../worker/findings";
import type { Rules } from "../../worker/rules";
import type { Trials } from "../../worker/trials";
import TrialsWorker from "../../worker/trials.worker?worker";
import { JobWorker } from "./job-worker";

const LONG_PAUSE = 1000;
const TIME_LIMIT = 60_000;

export class Auditor {
  private readonly jobs = new JobWorker<Trials>(() => new TrialsWorker(), TIME_LIMIT);
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** An audit that is overtaken or stopped finds nothing. */
  soon(rules: Rules, onFound: (findings: readonly Finding[]) => void): void {
    this.cancel();
    this.timer = setTimeout(async () => {
      const findings = await this.jobs.run((worker) => worker.audit(rules)).catch(() => null);
      if (findings) onFound(findings);
    }, LONG_PAUSE);
  }

  cancel(): void {
    clearTimeout(this.timer);
    this.jobs.cancel();
  }

  stop(): void {
    clearTimeout(this.timer);
    this.jobs.dispose();
  }
}
