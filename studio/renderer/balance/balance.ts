/**
 * Runs a plan on workers of its own, whichever view is showing.
 *
 * Invariant: only the newest run writes to the store, and a run that is stopped keeps what it has found.
 */
import { createStore, type StoreApi } from "zustand";
import { mergeResults, playInBatches, type Results, type Workforce } from "../../../runtime/index";
import type { BotGame, Fault, Outcome } from "../../../table/engine/index";
import { reasonFor } from "../../host/files";
import type { BalancePlayer, Plan, Prepared } from "../../worker/balance";
import BalanceWorker from "../../worker/balance.worker?worker";
import type { Rules } from "../../worker/rules";
import { Stopped, WorkerLink } from "../analysis/worker-link";
import { type Form, NEW_FORM } from "./form";

const MOST_WORKERS = 12;
const REDRAW_INTERVAL = 300;
const TIME_TO_PREPARE = 300_000;
/** A batch is at least one game of every side, which searching bots may take very long over. */
const TIME_FOR_A_BATCH = 6 * 3600_000;

export interface Run extends Prepared {
  readonly rules: Rules;
  readonly plan: Plan;
  readonly results: Results;
  readonly seconds: number;
}

export interface BalanceState {
  readonly form: Form;
  readonly progress: "idle" | "preparing" | "playing";
  /** The latest that came as far as playing. */
  readonly run: Run | null;
  readonly faults: readonly Fault[];
  /** The last game that was sent to the table. */
  readonly visit: BotGame | null;
}

export class Balance {
  readonly store: StoreApi<BalanceState> = createStore<BalanceState>(() => ({
    form: NEW_FORM,
    progress: "idle",
    run: null,
    faults: [],
    visit: null,
  }));
  private links: readonly WorkerLink<BalancePlayer>[] = [];

  change(change: Partial<Form>): void {
    this.store.setState(({ form }) => ({ form: { ...form, ...change }, faults: [] }));
  }

  async start(rules: Rules, plan: Plan): Promise<void> {
    this.stop();
    // One core is left for the page and the editor.
    const count = Math.max(1, Math.min(navigator.hardwareConcurrency - 1, MOST_WORKERS, plan.games));
    const links = Array.from({ length: count }, () => new WorkerLink<BalancePlayer>(new BalanceWorker()));
    this.links = links;
    const publish = (state: Partial<BalanceState>): void => {
      if (this.links === links) this.store.setState(state);
    };
    publish({ progress: "preparing", faults: [] });
    try {
      const [prepared] = await Promise.all(
        links.map((link) => link.call<Outcome<Prepared>>((player) => player.prepare(rules, plan), TIME_TO_PREPARE)),
      );
      if (prepared?.ok) {
        const run = { ...prepared.value, rules, plan, results: prepared.value.blank, seconds: 0 };
        publish({ progress: "playing", run });
        await play(run, links, (next) => publish({ run: next }));
      } else publish({ faults: prepared?.faults });
    } catch (error) {
      const message = `The games couldn't go on. ${reasonFor(error)}`;
      if (!(error instanceof Stopped)) publish({ faults: [{ message, hint: null, places: [] }] });
    }
    for (const link of links) link.end();
    publish({ progress: "idle" });
  }

  stop(): void {
    for (const link of this.links) link.end();
  }
}

async function play(run: Run, links: readonly WorkerLink<BalancePlayer>[], show: (run: Run) => void): Promise<void> {
  const free = [...links];
  const workforce: Workforce = {
    workers: links.length,
    clock: () => performance.now(),
    async play(batch) {
      const link = free.pop();
      if (!link) throw new Error("Every worker is busy.");
      return link.call<Results>((player) => player.play(batch), TIME_FOR_A_BATCH).finally(() => free.push(link));
    },
  };
  const started = performance.now();
  let latest = run;
  let redraw: ReturnType<typeof setTimeout> | undefined;
  const flush = (): void => {
    clearTimeout(redraw);
    redraw = undefined;
    show(latest);
  };
  const take = (more: Results): void => {
    latest = { ...run, results: mergeResults(latest.results, more), seconds: (performance.now() - started) / 1000 };
    redraw ??= setTimeout(flush, REDRAW_INTERVAL);
  };
  await playInBatches({ first: 0, games: run.plan.games }, workforce, take, { aborted: false }).finally(flush);
}
