import { createStore, type StoreApi } from "zustand";
import { Checker } from "../analysis/checker";
import { TrialRunner } from "../analysis/trial-runner";
import type { Project } from "../project/project";
import { TableShelf } from "../recovery/table-shelf";

/** An open game, with the workers that follow it. */
export class Session {
  readonly project: Project;
  readonly checker: Checker;
  readonly shelf: TableShelf;
  readonly trials: TrialRunner = new TrialRunner();

  constructor(project: Project) {
    this.project = project;
    this.shelf = new TableShelf(project, () => undefined);
    this.checker = new Checker(project);
    this.checker.store.subscribe((now, before) => {
      if (now.good !== before.good) this.runTrials();
    });
  }

  /** The table's worker is ended only if it is holding up a check, or if the menu asks. */
  stop(everything: boolean = false): void {
    this.trials.stop();
    if (everything || this.checker.store.getState().progress === "slow") this.checker.stop();
  }

  runAgain(): void {
    if (this.checker.store.getState().progress === "stopped") this.checker.checkSoon();
    this.runTrials();
  }

  private runTrials(): void {
    const { good } = this.checker.store.getState();
    if (good) this.trials.start(good, this.project.state.active);
  }

  dispose(): void {
    this.checker.dispose();
    this.trials.stop();
    void this.shelf.close();
  }
}

/** With no session, the home screen shows. */
export const studio: StoreApi<{ readonly session: Session | null }> = createStore<{ session: Session | null }>(() => ({
  session: null,
}));

export function setProject(project: Project | null): void {
  studio.getState().session?.dispose();
  studio.setState({ session: project && new Session(project) });
}
