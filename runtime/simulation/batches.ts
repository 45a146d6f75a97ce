import type { Batch, Results } from "./study";

export interface Workforce {
  /** How many batches can be in play at once. */
  readonly workers: number;
  play(batch: Batch): Promise<Results>;
  /** In milliseconds. It only sizes the batches, which never changes the results. */
  clock(): number;
}

/** Long enough that messages cost nothing, and short enough for smooth progress and a prompt stop. */
const BATCH_MILLISECONDS = 120;

/** Plays all the games, in batches that grow to suit their speed. After a stop, it finishes only the batches in play. */
export async function playInBatches(
  all: Batch,
  workforce: Workforce,
  onResults: (results: Results) => void,
  stop: { readonly aborted: boolean },
): Promise<void> {
  const end = all.first + all.games;
  let next = all.first;

  async function keepBusy(): Promise<void> {
    for (let size = 1; next < end && !stop.aborted; ) {
      // Near the end, what is left is shared out, so that no worker finishes long after the others.
      const batch = { first: next, games: Math.min(size, Math.ceil((end - next) / workforce.workers)) };
      next += batch.games;
      const started = workforce.clock();
      onResults(await workforce.play(batch));
      size = Math.ceil(batch.games * Math.min(8, BATCH_MILLISECONDS / Math.max(1, workforce.clock() - started)));
    }
  }
  await Promise.all(Array.from({ length: workforce.workers }, keepBusy));
}
