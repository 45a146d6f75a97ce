import { createStore, type StoreApi } from "zustand";
import type { Trials } from "../../worker/trials";
import TrialsWorker from "../../worker/trials.worker?worker";
import { Checker } from "../analysis/checker";
import { JobWorker } from "../analysis/job-worker";
import { TrialRunner } from "../analysis/trial-runner";
import { Balance } from "../balance/balance";
import { Chooser } from "../choice/chooser";
import { Effects } from "../effect/effects";
import { Exporter } from "../exports/exporter";
import { editedFiles, type Project } from "../project/project";
import { Desk } from "../recovery/desk";
import { TableShelf } from "../recovery/table-shelf";
import { Tuner } from "../tune/tuner";

const SAMPLING_LIMIT = 30_000;

/** `suspect` rules may be what ended the last run, so they aren't checked until the designer edits them or asks. */
export type Origin = "opened" | "recovered" | "suspect";

export interface Safety {
  /** Whether the edits are still those that an earlier run left. */
  readonly recovered: boolean;
  /** Why the open files couldn't be kept, and why the game in progress couldn't. */
  readonly deskFault: string | null;
  readonly tableFault: string | null;
}

/** An open game, with the workers that follow it and the stores that outlast it. */
export class Session {
  readonly project: Project;
  readonly origin: Origin;
  readonly checker: Checker;
  readonly chooser: Chooser;
  readonly tuner: Tuner;
  readonly trials: TrialRunner = new TrialRunner();
  readonly balance: Balance = new Balance();
  readonly effects: Effects = new Effects();
  readonly exporter: Exporter = new Exporter();
  /** Sets games up, to see how their maps look. */
  readonly sampler: JobWorker<Trials> = new JobWorker(() => new TrialsWorker(), SAMPLING_LIMIT);
  readonly safety: StoreApi<Safety>;
  readonly desk: Desk;
  readonly shelf: TableShelf;

  constructor(project: Project, origin: Origin) {
    this.project = project;
    this.origin = origin;
    const hasEdits = (): boolean => editedFiles(project.state).length > 0;
    this.safety = createStore<Safety>(() => ({
      recovered: origin !== "opened" && hasEdits(),
      deskFault: null,
      tableFault: null,
    }));
    project.store.subscribe(() => {
      if (this.safety.getState().recovered && !hasEdits()) this.safety.setState({ recovered: false });
    });
    this.desk = new Desk(project, origin !== "opened", (deskFault) => this.safety.setState({ deskFault }));
    this.shelf = new TableShelf(project, (tableFault) => this.safety.setState({ tableFault }));

    this.checker = new Checker(project, origin === "suspect");
    this.chooser = new Chooser(this.checker, project);
    this.tuner = new Tuner(project, this.checker, this.chooser);
    this.chooser.store.subscribe(() => this.runTrials());
    const noteCalm = (): void => {
      if (this.checker.store.getState().progress === "done" && !this.trials.store.getState().running)
        this.desk.clearSuspicion();
    };
    this.checker.store.subscribe((now, before) => {
      if (now.good !== before.good) this.runTrials();
      noteCalm();
    });
    this.trials.store.subscribe(noteCalm);
  }

  /** The table's worker is ended only if it is holding up a check, or if `everything` is to stop. */
  stop(everything: boolean = false): void {
    this.trials.stop();
    this.sampler.cancel();
    this.effects.stop();
    if (everything) this.balance.stop();
    if (everything || this.checker.store.getState().progress === "slow") this.checker.stop();
  }

  runAgain(): void {
    if (this.checker.store.getState().progress === "stopped") this.checker.checkSoon();
    this.runTrials();
  }

  /** Ends the workers and drops the safety copy, so the edits must have been saved or given up. */
  async close(): Promise<void> {
    const closed = Promise.all([this.desk.close(), this.shelf.close()]);
    this.checker.dispose();
    this.balance.stop();
    this.exporter.dispose();
    this.tuner.dispose();
    this.effects.stop();
    this.sampler.dispose();
    this.trials.stop();
    await closed;
  }

  private runTrials(): void {
    const { good } = this.checker.store.getState();
    if (good) this.trials.start(good, this.chooser.current, this.project.state.active);
  }
}

/** With no session, the home screen shows. */
export const studio: StoreApi<{ readonly session: Session | null }> = createStore<{ session: Session | null }>(() => ({
  session: null,
}));

export function setProject(project: Project | null, origin: Origin = "opened"): void {
  void studio.getState().session?.close();
  studio.setState({ session: project && new Session(project, origin) });
}
