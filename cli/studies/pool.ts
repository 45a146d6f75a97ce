import type { Batch, Results, Study } from "../../runtime/index";

export interface Pool {
  play(batch: Batch): Promise<Results>;
  /** Also ends the batches in play, which then reject. */
  close(): Promise<void>;
}

/** Even one job gets a thread, so that Ctrl-C is heard in the middle of a long game. */
export async function startThreads(study: Study, jobs: number): Promise<Pool> {
  const { Piscina } = await import("piscina");
  const threads = new Piscina<Batch, Results>({
    // The build puts studies/worker.ts beside the command.
    filename: new URL(/* @vite-ignore */ "./worker.js", import.meta.url).href,
    workerData: study,
    minThreads: jobs,
    maxThreads: jobs,
  });
  // A thread that dies rejects its batch as well, and is reported there.
  threads.on("error", () => {});
  return { play: (batch) => threads.run(batch), close: () => threads.destroy() };
}
