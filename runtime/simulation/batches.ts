import { type Batch, mergeResults, type Results } from "./study";
import { marginOf } from "./summary";

export interface Workforce {
  /** How many batches can be in play at once. */
  readonly workers: number;
  play(batch: Batch): Promise<Results>;
  /** See `StudyRunner.scenarioThatReaches`. */
  scenarioThatReaches(): Promise<string | null>;
  /** The time in milliseconds. It only sizes the batches, which never changes the results. */
  clock(): number;
}

/** A batch is long enough that messages cost nothing, and short enough for smooth progress and a prompt stop. */
const BATCH_MILLISECONDS = 120;

/** The games of a run for a precision before it first looks at its intervals, and how much one look may add. */
const LOOKS = { first: 100, leastGrowth: 1.05, mostGrowth: 4 } as const;

export interface Quota extends Batch {
  /**
   * A run ends sooner, once no interval for wins reaches further than this to either side. It is a share from 0 to 1.
   */
  readonly precision?: number | null;
}

/**
 * Plays a study, starting from the results of no games. `onProgress` gets the results so far, and how many games are planned.
 *
 * Invariant: a run for a precision looks only at the width of its intervals, never at what they show, and only after
 * numbers of games that the results alone decide. So it ends at the same game on any number of workers, and its
 * intervals still hold. Guarded by study.test.ts.
 */
export async function playStudy(
  { first, games, precision }: Quota,
  blank: Results,
  workforce: Workforce,
  onProgress: (results: Results, planned: number) => void,
  stop: { readonly aborted: boolean },
): Promise<{ results: Results; isWhole: boolean }> {
  let results = blank;
  let played = 0;
  let planned = precision ? Math.min(games, LOOKS.first) : games;
  let expected = planned;
  const take = (more: Results): void => {
    results = mergeResults(results, more);
    onProgress(results, expected);
  };
  while (played < planned) {
    await playInBatches({ first: first + played, games: planned - played }, workforce, take, stop);
    played = results.totals[0]?.games ?? 0;
    if (played < planned) return { results, isWhole: false };
    const shortfall = precision ? (marginOf(results) / precision) ** 2 : 0;
    if (shortfall <= 1) break;
    expected = Math.min(games, Math.ceil(played * Math.max(LOOKS.leastGrowth, shortfall)));
    planned = Math.min(expected, played * LOOKS.mostGrowth);
  }
  if (results.pairs?.reached === 0 && played > 0 && !stop.aborted)
    results = { ...results, pairs: { ...results.pairs, elsewhere: await workforce.scenarioThatReaches() } };
  return { results, isWhole: true };
}

/** Plays all the games, in batches that grow to suit their speed. After a stop, it finishes only the batches in play. */
async function playInBatches(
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
