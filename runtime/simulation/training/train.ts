/**
 * Finds or makes the trained bots of a study's setups.
 *
 * Invariant: all setups get bots that went on from the same start for the same work, so that none has an edge from more
 * practice. The jobs are the same on any number of workers. Guarded by trained.slow.test.ts.
 */
import type { Lesson, Way } from "../../bots/trained/learner";
import { digestOf } from "../../bundle/digest";
import { itemAt } from "../../problem";
import type { Setup } from "../setup";
import { subjectOf, type Training } from "./kept";
import type { OnProgress, Pairing, Standing } from "./trainer";

export interface TrainingForce {
  /** How many jobs can be under way at once. */
  readonly workers: number;
  learn(setup: number, lesson: Lesson, onProgress: OnProgress): Promise<string>;
  match(setup: number, match: Pairing): Promise<Standing[]>;
}

/** What is still to be done for a study. */
export interface Curriculum {
  readonly subjects: readonly ReturnType<typeof subjectOf>[];
  /** The training that each setup has already, if any. */
  readonly found: readonly (Training | null)[];
  readonly start: Training | null;
  readonly effort: number;
  readonly seed: number;
}

const WAYS: readonly Way[] = [
  { progress: 0, guidedUntil: 1, reach: 0.9, curiosity: 0.08, rate: 0.005 },
  { progress: 0.3, guidedUntil: 0.6, reach: 0.9, curiosity: 0.05, rate: 0.005 },
  { progress: 0.5, guidedUntil: 0.9, reach: 0.85, curiosity: 0.05, rate: 0.007 },
  { progress: 1, guidedUntil: 1.5, reach: 0.7, curiosity: 0.04, rate: 0.007 },
];
export const LEARNERS = WAYS.length;
export const LEAST_EFFORT = 0.01;
export const MOST_EFFORT = 1000;

/** The size of a lesson at effort 1. Work is in units of about a microsecond. */
const LESSON = { work: 5e6, games: 50_000 } as const;
/** The work of each match, as a share of a lesson's. */
const MATCH = { greedy: 0.4, againstGreedy: 0.2, againstPeers: 0.1, search: 0.5 } as const;
const LEAST_ROUNDS = 6;
const SHARES = LEARNERS * (1 + MATCH.againstGreedy + MATCH.againstPeers) + MATCH.greedy + MATCH.search;

function startOf(training: Training | null): string | null {
  return training && digestOf(training.learners.map(({ weights }) => weights));
}

/** The latest of the same rules, or else of the same scenario and house rules, or else of the same scenario. */
function nearestTo(setup: Setup, kept: readonly Training[]): Training | null {
  const { rules, scenario, houses } = subjectOf(setup);
  const akin = kept.filter((each) => each.scenario === scenario);
  return (
    akin.findLast((each) => each.rules === rules) ??
    akin.findLast((each) => `${each.houses}` === `${houses}`) ??
    akin.at(-1) ??
    null
  );
}

/** Uses what is kept where it can. With an `effort`, only a training of at least that much will do. */
export function curriculumFor(setups: readonly Setup[], kept: readonly Training[], effort?: number): Curriculum {
  const subjects = setups.map(subjectOf);
  const alongside = (lead: Training): (Training | null)[] =>
    subjects.map(
      ({ rules }) =>
        kept.findLast(
          (each) =>
            each.rules === rules && each.start === lead.start && each.effort === lead.effort && each.seed === lead.seed,
        ) ?? null,
    );
  const leads = kept.filter((each) => each.rules === subjects[0]?.rules && each.effort >= (effort ?? 0));
  const whole = leads.findLast((lead) => !alongside(lead).includes(null));
  if (whole) return { subjects, found: alongside(whole), start: null, effort: whole.effort, seed: whole.seed };

  // Where the first setup's bots came cheaply from a start that is still there, the others can catch up with them.
  const lead = leads.at(-1);
  const start = kept.find((each) => startOf(each) === lead?.start) ?? null;
  if (lead && lead.effort === (effort ?? 1) && startOf(start) === lead.start)
    return { subjects, found: alongside(lead), start, effort: lead.effort, seed: lead.seed };
  return furtherTraining(setups, kept, effort ?? 1, 1);
}

/** Trains every setup, going on from the nearest that is kept. */
export function furtherTraining(
  setups: readonly Setup[],
  kept: readonly Training[],
  effort: number,
  seed: number,
): Curriculum {
  return {
    subjects: setups.map(subjectOf),
    found: setups.map(() => null),
    start: nearestTo(itemAt(setups, 0), kept),
    effort,
    seed,
  };
}

/** Gives a training for each setup. */
export function train(
  { subjects, found, start, effort, seed }: Curriculum,
  force: TrainingForce,
  onProgress: OnProgress,
): Promise<Training[]> {
  const inTurn = queueOf(force.workers);
  const work = LESSON.work * effort;
  const whole = SHARES * found.filter((training) => !training).length;
  let done = 0;
  const advance = (share: number): void => {
    done += share;
    onProgress(Math.min(1, done / whole));
  };

  async function trainOne(setup: number): Promise<Training> {
    const play = async (
      sort: keyof typeof MATCH,
      match: Omit<Pairing, "work" | "leastRounds">,
    ): Promise<Standing[]> => {
      // A bot with more effort behind it needs no longer a tournament in proportion.
      const budget = {
        work: LESSON.work * Math.min(effort, Math.sqrt(effort)) * MATCH[sort],
        leastRounds: sort === "search" ? 0 : LEAST_ROUNDS,
      };
      const standings = await inTurn(() => force.match(setup, { ...match, ...budget }));
      advance(MATCH[sort]);
      return standings;
    };
    const learn = (way: Way, index: number): Promise<string> => {
      const inherited = start?.learners[index]?.weights ?? null;
      const lesson = { way, seed: seed * LEARNERS + index, work, games: LESSON.games * effort, start: inherited };
      let reached = 0;
      return inTurn(() =>
        force.learn(setup, lesson, (share) => {
          advance(share - reached);
          reached = share;
        }),
      );
    };
    const [learned, greedy] = await Promise.all([
      Promise.all(WAYS.map(learn)),
      play("greedy", { entrant: "greedy", rivals: [], seats: null }),
    ]);
    const seats = [...greedy.keys()].filter((seat) => itemAt(greedy, seat).games > 0);
    const peers = learned.map((weights) => ({ weights }));
    const [search, learners] = await Promise.all([
      play("search", { entrant: "search", rivals: peers, seats }),
      Promise.all(
        peers.map(async (entrant) => {
          const [againstGreedy, againstPeers] = await Promise.all([
            play("againstGreedy", { entrant, rivals: ["greedy"], seats }),
            play("againstPeers", { entrant, rivals: peers, seats }),
          ]);
          return { ...entrant, againstGreedy, againstPeers };
        }),
      ),
    ]);
    return { ...itemAt(subjects, setup), start: startOf(start), effort, seed, learners, greedy, search };
  }
  return Promise.all(found.map((training, setup) => training ?? trainOne(setup)));
}

/** Gives a way to run tasks in the order in which they come, with at most so many under way. */
function queueOf(places: number): <T>(task: () => Promise<T>) => Promise<T> {
  const waiting: (() => void)[] = [];
  let free = places;
  return async (task) => {
    if (free-- <= 0) await new Promise<void>((resolve) => waiting.push(resolve));
    try {
      return await task();
    } finally {
      free++;
      waiting.shift()?.();
    }
  };
}
