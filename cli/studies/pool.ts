import type { OnProgress, Study, StudyWorker, TrainingForce, Workforce } from "../../runtime/index";

export interface WorkerPool extends Omit<Workforce, "clock">, TrainingForce {
  /** Closing also ends the jobs under way, which then reject. */
  close(): Promise<void>;
}

/** What a thread posts while it learns. */
export interface LessonProgress {
  readonly job: number;
  readonly share: number;
}

/** Even one job gets a thread, so that Ctrl-C is heard in the middle of a long game. */
export async function startThreads(study: Study, workers: number): Promise<WorkerPool> {
  const { Piscina } = await import("piscina");
  const threads = new Piscina({
    // The build puts studies/worker.ts beside the command.
    filename: new URL(/* @vite-ignore */ "./worker.js", import.meta.url).href,
    workerData: study,
    minThreads: workers,
    maxThreads: workers,
  });
  // A thread that dies rejects its job as well, and is reported there.
  threads.on("error", () => {});
  const listeners: OnProgress[] = [];
  threads.on("message", ({ job, share }: LessonProgress) => listeners[job]?.(share));
  const run = <Name extends keyof StudyWorker>(name: Name, task: unknown): Promise<ReturnType<StudyWorker[Name]>> =>
    threads.run(task, { name });
  return {
    workers,
    play: (batch) => run("play", batch),
    scenarioThatReaches: () => run("scenarioThatReaches", null),
    learn: (setup, lesson, onProgress) => run("learn", { setup, lesson, job: listeners.push(onProgress) - 1 }),
    match: (setup, pairing) => run("match", { setup, pairing }),
    close: () => threads.destroy(),
  };
}
