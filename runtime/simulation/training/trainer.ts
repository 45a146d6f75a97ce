/** The two sorts of job that training is made of. Each depends only on what it is given, so any worker may do it. */
import type { Bot } from "../../bots/bot";
import { Learner, type Lesson } from "../../bots/trained/learner";
import type { Program } from "../../emit/program";
import { itemAt, RulesError } from "../../problem";
import { GameRunner, linkForBots } from "../game-runner";
import type { Setup } from "../setup";

/** What a bot made of one seat: the mean and the variance of its payoffs. */
export interface Standing {
  readonly games: number;
  readonly mean: number;
  readonly variance: number;
}

export interface Pairing {
  readonly entrant: Bot;
  /** The rivals take turns to fill all the other seats. */
  readonly rivals: readonly Bot[];
  /** The seats that the entrant tries, one after another. With null it fills every seat at once, and has no rivals. */
  readonly seats: readonly number[] | null;
  /** Work is counted in units of about a microsecond. */
  readonly work: number;
  /** A match plays this many rounds whatever they cost. With 0 it gives up a game for which the work doesn't last. */
  readonly leastRounds: number;
}

/** Hears how much of a job is done, from 0 to 1. */
export type OnProgress = (share: number) => void;

export interface TrainingJobs {
  learn(setup: number, lesson: Lesson, onProgress: OnProgress): string;
  /** Gives the entrant's standing in each seat. A seat that had nothing to decide, or wasn't tried, has no games. */
  match(setup: number, match: Pairing): Standing[];
}

const SLICES = 25;
const MOST_ROUNDS = 400;
const MOST_ACTIONS = 3000;
/** No simulation can be given this seed, so none meets the games that picked its bots. */
const SEED = 2 ** 32;
/** What a question costs besides looking ahead, in units of about a microsecond: by itself, and one more for so many words. */
const QUESTION = { plain: 15, words: 20, most: 200 } as const;

export class Trainer implements TrainingJobs {
  private readonly programs = new Map<number, Program>();

  constructor(private readonly setups: readonly Setup[]) {}

  learn(setup: number, lesson: Lesson, onProgress: OnProgress): string {
    const learner = new Learner(this.program(setup), lesson);
    for (let slice = 1; slice <= SLICES; slice++) {
      learner.learn(slice / SLICES);
      onProgress(slice / SLICES);
    }
    return learner.weights;
  }

  match(setup: number, { entrant, rivals, seats, work, leastRounds }: Pairing): Standing[] {
    const runner = new GameRunner(this.program(setup), false, MOST_ACTIONS);
    const { machine } = runner;
    const { players } = machine.pieces;
    const payoffs = players.map((): number[] => []);
    let [left, deciders] = [work, 0];
    for (let round = 0; round < MOST_ROUNDS && (left > 0 || round < leastRounds); round++) {
      for (const tried of seats ?? [null]) {
        const bots = players.map((_, seat) =>
          tried === null || seat === tried ? entrant : itemAt(rivals, round % rivals.length),
        );
        if (leastRounds === 0) runner.mostWork = left;
        try {
          runner.play(SEED, round, bots);
          if (runner.work <= runner.mostWork)
            for (const seat of tried === null ? players.keys() : [tried])
              itemAt(payoffs, seat).push(runner.payoff(itemAt(players, seat)));
        } catch (error) {
          if (!(error instanceof RulesError)) throw error;
          if (machine.fuel < 0) left -= machine.budget / 100;
        }
        deciders |= runner.deciders;
        left -=
          runner.work + runner.questions * Math.min(QUESTION.most, QUESTION.plain + machine.wordCount / QUESTION.words);
      }
    }
    return payoffs.map((list, seat) => standingOf((deciders >> seat) & 1 ? list : []));
  }

  private program(setup: number): Program {
    const { bundle, selection } = itemAt(this.setups, setup);
    const program = this.programs.get(setup) ?? linkForBots(bundle, selection, false);
    this.programs.set(setup, program);
    return program;
  }
}

function standingOf(payoffs: readonly number[]): Standing {
  const games = payoffs.length;
  const mean = payoffs.reduce((a, b) => a + b, 0) / (games || 1);
  return { games, mean, variance: payoffs.reduce((sum, payoff) => sum + (payoff - mean) ** 2, 0) / (games || 1) };
}
