import type { Lesson } from "../bots/trained/learner";
import { type Batch, type Results, type Study, StudyRunner } from "./study";
import { type OnProgress, type Pairing, type Standing, Trainer, type TrainingJobs } from "./training/trainer";

/** All that a thread does for a study. It links the rules for a sort of job when the first one comes. */
export class StudyWorker implements TrainingJobs {
  private readonly trainer: Trainer;
  private linked: StudyRunner | null = null;

  constructor(private readonly study: Study) {
    this.trainer = new Trainer(study.setups);
  }

  play(batch: Batch): Results {
    return this.runner.play(batch);
  }

  scenarioThatReaches(): string | null {
    return this.runner.scenarioThatReaches();
  }

  learn(setup: number, lesson: Lesson, onProgress: OnProgress): string {
    return this.trainer.learn(setup, lesson, onProgress);
  }

  match(setup: number, match: Pairing): Standing[] {
    return this.trainer.match(setup, match);
  }

  private get runner(): StudyRunner {
    this.linked ??= new StudyRunner(this.study);
    return this.linked;
  }
}
