/** The workers of one run of Balance. */
import { proxy, type Remote } from "comlink";
import type {
  Batch,
  Candidate,
  Goal,
  Lesson,
  LineUp,
  OnProgress,
  Pairing,
  Results,
  Standing,
  Training,
  TrainingForce,
  Workforce,
} from "../../../runtime/index";
import type { Fault, TableResult } from "../../../table/engine/index";
import type { BalancePlayer, Plan, Prepared } from "../../worker/balance";
import BalanceWorker from "../../worker/balance.worker?worker";
import type { Rules } from "../../worker/rules";
import { WorkerLink } from "../analysis/worker-link";

const MOST_WORKERS = 12;
const TIME_TO_PREPARE = 300_000;
/** A batch is at least one game of every side, which searching bots may take very long over. */
const TIME_FOR_A_JOB = 6 * 3600_000;

/** The rules can't be played as the plan asks. */
export class Refused extends Error {
  constructor(readonly faults: readonly Fault[]) {
    super(faults[0]?.message);
  }
}

export class Crew implements Workforce, TrainingForce {
  readonly workers: number;
  private readonly links: readonly WorkerLink<BalancePlayer>[];
  private readonly free: WorkerLink<BalancePlayer>[];

  constructor(most: number) {
    // One core is left for the page and the editor.
    this.workers = Math.max(1, Math.min(navigator.hardwareConcurrency - 1, MOST_WORKERS, most));
    this.links = Array.from({ length: this.workers }, () => new WorkerLink<BalancePlayer>(new BalanceWorker()));
    this.free = [...this.links];
  }

  prepare(rules: Rules, plan: Plan, kept: readonly Training[]): Promise<Prepared> {
    return this.all<Prepared>((player) => player.prepare(rules, plan, kept));
  }

  seat(lineUps: readonly LineUp[]): Promise<Results> {
    return this.all<Results>((player) => player.seat(lineUps));
  }

  learn(side: number, lesson: Lesson, onProgress: OnProgress): Promise<string> {
    return this.one((player) => player.learn(side, lesson, proxy(onProgress)));
  }

  match(side: number, pairing: Pairing): Promise<Standing[]> {
    return this.one((player) => player.match(side, pairing));
  }

  play(batch: Batch): Promise<Results> {
    return this.one((player) => player.play(batch));
  }

  scenarioThatReaches(): Promise<string | null> {
    return this.one((player) => player.scenarioThatReaches());
  }

  houseRule(values: Candidate, goals: readonly Goal[]): Promise<string> {
    return this.one((player) => player.houseRule(values, goals));
  }

  clock(): number {
    return performance.now();
  }

  end(): void {
    for (const link of this.links) link.end();
  }

  private async all<T>(request: (player: Remote<BalancePlayer>) => Promise<TableResult<T>>): Promise<T> {
    const [outcome] = await Promise.all(this.links.map((link) => link.call(request, TIME_TO_PREPARE)));
    if (outcome?.ok) return outcome.value;
    throw new Refused(outcome?.faults ?? []);
  }

  private async one<T>(request: (player: Remote<BalancePlayer>) => Promise<T>): Promise<T> {
    const link = this.free.pop();
    if (!link) throw new Error("Every worker is busy.");
    return link.call(request, TIME_FOR_A_JOB).finally(() => this.free.push(link));
  }
}
