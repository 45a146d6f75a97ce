/** What each thread of the pool runs. */
import { workerData } from "node:worker_threads";
import { type Batch, type Results, type Study, StudyRunner } from "../../runtime/index";

const study: Study = workerData;
const runner = new StudyRunner(study);

export default function play(batch: Batch): Results {
  return runner.play(batch);
}
