/**
 * Follows the effect of one house rule, in a worker of its own.
 *
 * Invariant: what is shown is of the newest rules and choice that were asked about, or is marked as outdated.
 */
import { createStore, type StoreApi } from "zustand";
import type { Fault, GameChoice, TableResult } from "../../../table/engine/index";
import { reasonFor } from "../../host/files";
import type { Effect } from "../../worker/effects";
import type { Rules } from "../../worker/rules";
import type { TuningWorker } from "../../worker/tuning.worker";
import StartTuning from "../../worker/tuning.worker?worker";
import { Stopped, WorkerLink } from "../analysis/worker-link";

const TYPING_PAUSE = 400;
/** After this long, a search goes on only if it is asked to. */
const PATIENCE = 20_000;
const TIME_FOR_A_STEP = 60_000;

export interface EffectState {
  readonly house: string | null;
  readonly effect: Effect | null;
  readonly faults: readonly Fault[];
  readonly progress: "outdated" | "searching" | "paused" | "done";
}

interface Subject {
  readonly rules: Rules;
  readonly choice: GameChoice;
  readonly house: string;
}

export class Effects {
  readonly store: StoreApi<EffectState> = createStore<EffectState>(() => ({
    house: null,
    effect: null,
    faults: [],
    progress: "done",
  }));
  private link: WorkerLink<TuningWorker> | null = null;
  private subject: Subject | null = null;
  /** The subject that the worker has begun on. */
  private begun: Subject | null = null;
  private run = 0;

  /** Asking again about the same thing takes up a search that was left. */
  follow(asked: Subject): void {
    const { subject } = this;
    const isSame = subject?.rules === asked.rules && subject.choice === asked.choice && subject.house === asked.house;
    if (!isSame) {
      this.subject = asked;
      const kept = subject?.house === asked.house ? this.store.getState().effect : null;
      this.store.setState({ house: asked.house, effect: kept, faults: [], progress: "outdated" });
    }
    if (this.store.getState().progress !== "done") void this.search(isSame ? 0 : TYPING_PAUSE);
  }

  /** Call this when nobody is looking any more. */
  pause(): void {
    this.run += 1;
    if (this.store.getState().progress === "searching") this.store.setState({ progress: "paused" });
  }

  stop(): void {
    this.pause();
    this.link?.end();
  }

  async search(delay: number = 0): Promise<void> {
    const [run, { subject }] = [++this.run, this];
    await new Promise((done) => setTimeout(done, delay));
    if (!subject || run !== this.run) return;
    if (this.link?.ended !== false) [this.link, this.begun] = [new WorkerLink<TuningWorker>(new StartTuning()), null];
    const { link } = this;
    const show = (state: Partial<EffectState>): void => {
      if (run === this.run) this.store.setState(state);
    };
    try {
      if (this.begun !== subject) {
        const { rules, choice, house } = subject;
        this.begun = null;
        const first = await link.call<TableResult<Effect>>(
          (worker) => worker.beginEffect(rules, choice, house),
          TIME_FOR_A_STEP,
        );
        if (!first.ok) return show({ effect: null, faults: first.faults, progress: "done" });
        if (run === this.run) this.begun = subject;
        show({ effect: first.value });
      }
      show({ progress: "searching" });
      for (const until = performance.now() + PATIENCE; run === this.run && performance.now() < until; ) {
        const effect = await link.call<Effect>((worker) => worker.continueEffect(), TIME_FOR_A_STEP);
        if (effect.isDone) return show({ effect, progress: "done" });
        show({ effect });
      }
      show({ progress: "paused" });
    } catch (error) {
      const faults = [{ message: `Its effect couldn't be worked out. ${reasonFor(error)}`, hint: null, places: [] }];
      if (!(error instanceof Stopped)) show({ effect: null, faults, progress: "done" });
    }
  }
}
