/**
 * Runs the examples and odds questions of the last good rules, in a worker of their own.
 *
 * Invariant: only the newest run writes results, a verdict is `current` only for the newest rules and choice, and no
 * trial holds up the others for longer than its time limit. Guarded by trial-runner.test.ts.
 */

import { createStore, type StoreApi } from "zustand";
import { isShippedPath } from "../../../compiler/index";
import type { GameChoice } from "../../../table/engine/index";
import { reasonFor } from "../../host/files";
import type { Texts } from "../../worker/findings";
import type { Rules } from "../../worker/rules";
import type { Trial, Trials, Verdict } from "../../worker/trials";
import TrialsWorker from "../../worker/trials.worker?worker";
import { Scratch } from "./scratch";
import { WorkerLink } from "./worker-link";

const TIME_LIMIT = 30_000;
/** How long an outdated trial may go on. A worker that is kept is quicker than a new one. */
const GRACE = 400;
const REDRAW_INTERVAL = 120;
const STOPPED = "It was stopped.";

export interface TrialResult extends Trial {
  readonly verdict: Verdict | { readonly kind: "stopped"; readonly reason: string } | null;
  /** This is false while the verdict is that of earlier rules, or there is none. */
  readonly current: boolean;
}

export interface TrialState {
  readonly texts: Texts;
  readonly results: readonly TrialResult[];
  readonly running: boolean;
}

function trialKey({ kind, index }: Trial): string {
  return `${kind} ${index}`;
}

export class TrialRunner {
  readonly store: StoreApi<TrialState> = createStore<TrialState>(() => ({
    texts: new Map(),
    results: [],
    running: false,
  }));
  readonly scratch: Scratch = new Scratch();
  private link: WorkerLink<Trials> | null = null;
  private newest = 0;
  private lastRun: Promise<void> = Promise.resolve();

  /** The trials in the file `first` run before the others. */
  start(rules: Rules, choice: GameChoice, first: string): void {
    const run = ++this.newest;
    this.scratch.follow(rules, choice);
    this.store.setState(({ results }) => ({
      running: true,
      results: results.map((each) => ({ ...each, current: false })),
    }));
    const impatience = setTimeout(() => this.link?.end(), GRACE);
    this.lastRun = this.lastRun.then(() => {
      clearTimeout(impatience);
      return run === this.newest ? this.run(rules, choice, first, () => run === this.newest) : undefined;
    });
  }

  stop(): void {
    this.scratch.stop(STOPPED);
    this.newest += 1;
    this.link?.end();
    this.finish(this.store.getState().results, STOPPED);
  }

  private finish(results: readonly TrialResult[], reason: string): void {
    const verdict = { kind: "stopped", reason } as const;
    this.store.setState({
      running: false,
      results: results.map((each) => (each.current ? each : { ...each, verdict, current: true })),
    });
  }

  private async load(rules: Rules, choice: GameChoice): Promise<[WorkerLink<Trials>, Trial[]]> {
    const link = this.link && !this.link.ended ? this.link : new WorkerLink<Trials>(new TrialsWorker());
    this.link = link;
    return [link, await link.call<Trial[]>((worker) => worker.load(rules, choice), TIME_LIMIT)];
  }

  private async run(rules: Rules, choice: GameChoice, first: string, isNewest: () => boolean): Promise<void> {
    const results = new Map<string, TrialResult>();
    let redraw: ReturnType<typeof setTimeout> | undefined;
    const show = (): void => {
      redraw = undefined;
      if (isNewest()) this.store.setState({ texts: rules.texts, results: [...results.values()] });
    };
    let fault = "";
    try {
      let [link, trials] = await this.load(rules, choice);
      if (!isNewest()) return;
      const earlier = new Map(this.store.getState().results.map(({ kind, title, verdict }) => [kind + title, verdict]));
      for (const trial of trials) {
        results.set(trialKey(trial), {
          ...trial,
          verdict: earlier.get(trial.kind + trial.title) ?? null,
          current: false,
        });
      }
      show();
      // A shipped game has hundreds of examples, which an edit seldom upsets, and a few odds, which it may well move.
      const rank = ({ kind, at }: Trial): number => {
        const isShipped = at.path !== first && isShippedPath(at.path);
        return (at.path === first ? 0 : isShipped ? 4 : 2) + Number((kind === "odds") !== isShipped);
      };
      const order = trials.toSorted((a, b) => rank(a) - rank(b));
      let queued = false;
      for (const [index, trial] of order.entries()) {
        if (link.ended && isNewest()) [link] = await this.load(rules, choice);
        if (!isNewest()) return;
        if (!queued) await link.call((worker) => worker.queue(order.slice(index)), TIME_LIMIT);
        const verdict = await link
          .call<Verdict>((worker) => worker.next(), TIME_LIMIT)
          .catch((error: unknown) => ({ kind: "stopped", reason: reasonFor(error) }) as const);
        queued = verdict.kind !== "stopped";
        results.set(trialKey(trial), { ...trial, verdict, current: true });
        redraw ??= setTimeout(show, REDRAW_INTERVAL);
      }
    } catch (error) {
      fault = reasonFor(error);
    } finally {
      clearTimeout(redraw);
    }
    // If the rules couldn't even be read, the earlier trials stay listed, to show why.
    if (isNewest())
      this.finish(fault && results.size === 0 ? this.store.getState().results : [...results.values()], fault);
  }
}
