/** What each thread of the pool runs. */
import { parentPort, workerData } from "node:worker_threads";
import { type Batch, type Lesson, type Pairing, type Results, type Standing, StudyWorker } from "../../runtime/index";
import type { LessonProgress } from "./pool";

const worker = new StudyWorker(workerData);

export default function play(batch: Batch): Results {
  return worker.play(batch);
}

export { play };

export function scenarioThatReaches(): string | null {
  return worker.scenarioThatReaches();
}

export function learn({ setup, lesson, job }: { setup: number; lesson: Lesson; job: number }): string {
  return worker.learn(setup, lesson, (share) => parentPort?.postMessage({ job, share } satisfies LessonProgress));
}

export function match({ setup, pairing }: { setup: number; pairing: Pairing }): Standing[] {
  return worker.match(setup, pairing);
}
