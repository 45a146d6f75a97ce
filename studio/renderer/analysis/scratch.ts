/** Answers the scratch line in a worker of its own, so that it never waits for the examples. */
import { createStore, type StoreApi } from "zustand";
import type { GameChoice } from "../../../table/engine/index";
import { reasonFor } from "../../host/files";
import type { Rules } from "../../worker/rules";
import type { Trials } from "../../worker/trials";
import TrialsWorker from "../../worker/trials.worker?worker";
import { JobWorker } from "./job-worker";
import type { TrialResult } from "./trial-runner";

const TYPING_PAUSE = 250;
const TIME_LIMIT = 30_000;

export interface ScratchState extends Pick<TrialResult, "verdict" | "current"> {
  readonly text: string;
}

export class Scratch {
  readonly store: StoreApi<ScratchState> = createStore<ScratchState>(() => ({
    text: "",
    verdict: null,
    current: true,
  }));
  private readonly jobs = new JobWorker<Trials>(() => new TrialsWorker(), TIME_LIMIT);
  private about: { readonly rules: Rules; readonly choice: GameChoice } | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;

  ask(text: string): void {
    const isEmpty = text.trim() === "";
    this.store.setState({ text, current: isEmpty, ...(isEmpty && { verdict: null }) });
    clearTimeout(this.timer);
    this.jobs.cancel();
    this.timer = isEmpty ? undefined : setTimeout(() => void this.answer(text), TYPING_PAUSE);
  }

  follow(rules: Rules, choice: GameChoice): void {
    this.about = { rules, choice };
    this.ask(this.store.getState().text);
  }

  stop(reason: string): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.jobs.dispose();
    if (!this.store.getState().current) this.store.setState({ verdict: { kind: "stopped", reason }, current: true });
  }

  private async answer(text: string): Promise<void> {
    const { about, timer } = this;
    if (!about) return this.stop("The rules must first have no errors.");
    const verdict = await this.jobs
      .run<TrialResult["verdict"]>((worker) => worker.scratch(about.rules, text, about.choice))
      .catch((error: unknown) => ({ kind: "stopped", reason: reasonFor(error) }) as const);
    if (timer === this.timer) this.store.setState({ verdict, current: true });
  }
}
