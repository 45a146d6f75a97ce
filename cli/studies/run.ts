import { setTimeout as delay } from "node:timers/promises";
import {
  cutShort,
  digestOf,
  mergeResults,
  playStudy,
  type Quota,
  type Results,
  type Study,
  StudyRunner,
  shardOf,
} from "../../runtime/index";
import { itemAt } from "../../runtime/problem";
import { grouped } from "../../runtime/values/words";
import { type Session, WrongCall } from "../session";
import type { Host } from "../terminal";
import { type FinishedStudy, gamesOf, type Plan, prepare, type Request, type StudyFlags } from "./plan";
import { Progress } from "./progress";
import { report } from "./report";
import { jobsOf, trainedBots } from "./training";

const USUAL_GAMES = 1000;
/** This is more games than the finest precision needs. */
const MOST_GAMES_FOR_A_PRECISION = 10_000_000;
/** How long the games in play get to finish after Ctrl-C. */
const GRACE_MILLISECONDS = 2000;

export async function runStudy(
  session: Session,
  command: Plan["command"],
  requests: readonly Request[],
  flags: StudyFlags,
): Promise<number> {
  if (flags.shard && session.flags.csv) throw new WrongCall("a shard is always JSON. Give --csv to `merge`.");
  if (flags.shard && flags.precision)
    throw new WrongCall("a shard can't know when a precision is reached. Give it --games.");
  return report(session, await outcomeOf(session, command, requests, flags), flags.shard);
}

export async function outcomeOf(
  session: Session,
  command: Plan["command"],
  requests: readonly Request[],
  flags: StudyFlags,
): Promise<FinishedStudy> {
  const { seed, maxActions, shard, precision, games = precision ? MOST_GAMES_FOR_A_PRECISION : USUAL_GAMES } = flags;
  if (flags.first + games > 2 ** 32) throw new WrongCall("--first and --games reach past the last game of a seed.");
  const prepared = requests.map((request) => {
    const { side, setup } = prepare(session, request, flags);
    // Linking here shows a fault beside the sources that it is in, and before any thread starts.
    const bots = setup.bots?.map((bot) => (bot === "trained" ? "greedy" : bot));
    new StudyRunner({ setups: [{ ...setup, bots }], paired: false, seed, maxActions });
    return { side, setup };
  });
  const untrained = prepared.map(({ setup }) => setup);
  const lineUps = untrained.some(({ bots }) => bots?.includes("trained"))
    ? await trainedBots(session, itemAt(requests, 0).file, untrained, flags, !shard)
    : [];
  const sides = prepared.map(({ side }, index) => {
    const lineUp = lineUps[index];
    if (!lineUp) return side;
    const winners = Object.entries(lineUp.winners).filter((_, seat) => side.bots[seat] === "trained");
    return { ...side, training: { digest: digestOf(lineUp.teams), winners: Object.fromEntries(winners) } };
  });
  const setups = untrained.map((setup, index) => ({ ...setup, teams: lineUps[index]?.teams }));
  const plan = { command, first: flags.first - 1, games, seed, maxActions, sides };
  const study = { setups, paired: command === "compare", seed, maxActions };
  const mine = shard ? shardOf(plan, shard.part, shard.parts) : { first: plan.first, games };
  const quota = { ...mine, precision: precision && precision / 100 };
  const played = await play(session.terminal.host, study, quota, Math.max(1, Math.min(jobsOf(flags), mine.games)));
  return { plan: { ...plan, games: precision ? played.planned : games }, ...played };
}

async function play(
  host: Host,
  study: Study,
  quota: Quota,
  workers: number,
): Promise<Omit<FinishedStudy, "plan"> & { planned: number }> {
  const pool = await host.startPool(study, workers);
  const stop = new AbortController();
  const stopListening = host.onInterrupt(() => stop.abort());
  try {
    // An empty batch for each thread waits for it to link the rules, which `seconds` leaves out.
    const empty = await Promise.all(Array.from({ length: workers }, () => pool.play({ first: 0, games: 0 })));
    let latest = { results: empty.reduce(mergeResults), planned: quota.games };
    const gaveUp = new Promise((resolve) => stop.signal.addEventListener("abort", resolve)).then(() =>
      delay(GRACE_MILLISECONDS, null, { ref: false }),
    );
    const started = performance.now();
    const progress = new Progress(host);
    const onProgress = (results: Results, planned: number): void => {
      latest = { results, planned };
      const about = quota.precision ? "about " : "";
      progress.show(`${grouped(gamesOf(results))} of ${about}${grouped(planned)} games`, gamesOf(results) / planned);
    };
    const workforce = { ...pool, clock: () => performance.now() };
    const end = await Promise.race([
      playStudy(quota, latest.results, workforce, onProgress, stop.signal),
      gaveUp,
    ]).finally(() => progress.clear());
    const seconds = (performance.now() - started) / 1000;
    return end?.isWhole
      ? { results: end.results, planned: gamesOf(end.results), seconds, stopped: false }
      : { results: cutShort(latest.results), planned: latest.planned, seconds, stopped: true };
  } finally {
    stop.abort();
    stopListening();
    await pool.close();
  }
}
