/** Answers the scratch line in a worker of its own, so that it never waits for the examples. */
import { createStore, type StoreApi } from "zustand";
import { reasonFor } from "../../host/files";
import type { Rules } from "../../worker/engine";
import type { Trials } from "../../worker/trials";
import TrialsWorker from "../../worker/trials.worker?worker";
import type { HouseSwitch } from "../../worker/trials-odds";
import type { TrialResult } from "./trial-runner";
import { WorkerLink } from "./worker-link";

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
  private about: { readonly rules: Rules; readonly houses: readonly HouseSwitch[] } | null = null;
  private link: WorkerLink<Trials> | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private busy = false;

  ask(text: string): void {
    const isEmpty = text.trim() === "";
    this.store.setState({ text, current: isEmpty, ...(isEmpty && { verdict: null }) });
    clearTimeout(this.timer);
    if (this.busy) this.link?.end();
    this.timer = isEmpty ? undefined : setTimeout(() => void this.answer(text), TYPING_PAUSE);
  }

  follow(rules: Rules, houses: readonly HouseSwitch[]): void {
    this.about = { rules, houses };
    this.ask(this.store.getState().text);
  }

  stop(): void {
    clearTimeout(this.timer);
    this.link?.end();
    if (!this.store.getState().current)
      this.store.setState({ verdict: { kind: "stopped", reason: "It was stopped." }, current: true });
  }

  private async answer(text: string): Promise<void> {
    const { about, timer } = this;
    if (!about) return;
    if (this.link?.ended !== false) this.link = new WorkerLink<Trials>(new TrialsWorker());
    this.busy = true;
    const verdict = await this.link
      .call<TrialResult["verdict"]>((worker) => worker.scratch(about.rules, text, about.houses), TIME_LIMIT)
      .catch((error: unknown) => ({ kind: "stopped", reason: reasonFor(error) }) as const);
    this.busy = false;
    if (timer === this.timer) this.store.setState({ verdict, current: true });
  }
}
