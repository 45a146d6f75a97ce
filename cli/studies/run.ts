import { availableParallelism } from "node:os";
import { setTimeout as delay } from "node:timers/promises";
import {
  type Batch,
  mergeResults,
  playInBatches,
  type Results,
  type Study,
  StudyRunner,
  shardOf,
} from "../../runtime/index";
import { type Session, WrongCall } from "../session";
import type { Host } from "../terminal";
import { gamesOf, type Outcome, type Plan, prepare, type Request, type StudyFlags } from "./plan";
import { Progress } from "./progress";
import { report } from "./report";

/** Each thread holds its own copy of the rules, so more than this must be asked for. */
const MOST_JOBS_BY_DEFAULT = 16;
/** How long the games in play get to finish after Ctrl-C. */
const GRACE_MILLISECONDS = 2000;

export async function runStudy(
  session: Session,
  command: Plan["command"],
  requests: readonly Request[],
  flags: StudyFlags,
): Promise<number> {
  const { games, seed, maxActions, shard } = flags;
  if (shard && session.flags.csv) throw new WrongCall("a shard is always JSON. Give --csv to `merge`.");
  if (flags.first + games > 2 ** 32) throw new WrongCall("--first and --games reach past the last game of a seed.");
  const prepared = requests.map((request) => {
    const { side, setup } = prepare(session, request, flags);
    // Linking here shows a fault beside the sources that it is in, and before any thread starts.
    new StudyRunner({ setups: [setup], paired: false, seed, maxActions });
    return { side, setup };
  });
  const plan = { command, first: flags.first - 1, games, seed, maxActions, sides: prepared.map(({ side }) => side) };
  const study = { setups: prepared.map(({ setup }) => setup), paired: command === "compare", seed, maxActions };
  const mine = shard ? shardOf(plan, shard.part, shard.parts) : plan;
  const jobs = flags.jobs ?? Math.min(availableParallelism(), MOST_JOBS_BY_DEFAULT);
  const played = await play(session.terminal.host, study, mine, Math.max(1, Math.min(jobs, mine.games)));
  return report(session, { plan, ...played }, shard);
}

async function play(host: Host, study: Study, all: Batch, workers: number): Promise<Omit<Outcome, "plan">> {
  const pool = await host.startPool(study, workers);
  const stop = new AbortController();
  const stopListening = host.onInterrupt(() => stop.abort());
  const progress = new Progress(host, all.games);
  try {
    // An empty batch for each thread waits for it to link the rules, which `seconds` leaves out.
    const empty = await Promise.all(Array.from({ length: workers }, () => pool.play({ first: 0, games: 0 })));
    let results = empty.reduce(mergeResults);
    const gaveUp = new Promise((resolve) => stop.signal.addEventListener("abort", resolve)).then(() =>
      delay(GRACE_MILLISECONDS, null, { ref: false }),
    );
    const started = performance.now();
    const onResults = (more: Results): void => {
      results = mergeResults(results, more);
      progress.show(gamesOf(results), performance.now() - started);
    };
    const workforce = { workers, play: pool.play, clock: () => performance.now() };
    await Promise.race([playInBatches(all, workforce, onResults, stop.signal), gaveUp]);
    return { results, seconds: (performance.now() - started) / 1000, stopped: gamesOf(results) < all.games };
  } finally {
    stop.abort();
    progress.clear();
    stopListening();
    await pool.close();
  }
}
