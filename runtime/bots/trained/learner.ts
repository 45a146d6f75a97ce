/**
 * Teaches one network a game by self-play, with proximal policy optimisation.
 *
 * Invariant: work is counted and never timed, and all chance comes from the seed. So a lesson gives the same weights on
 * any machine, however it is cut into slices. Guarded by trained.slow.test.ts.
 */

import { advance } from "../../beliefs/history";
import type { Program } from "../../emit/program";
import { Autoplay, TooManyChoices } from "../../machine/autoplay";
import { Machine } from "../../machine/machine";
import { Random } from "../../machine/random";
import { itemAt, RulesError } from "../../problem";
import { answeringInPlace } from "../in-place";
import { Inputs } from "./inputs";
import { LearningNetwork, LONGEST_RUN } from "./network";
import { type Decision, Policy, USUAL } from "./policy";
import { Rewards } from "./rewards";
import { Average, HIDDEN, Weights, WIDTH } from "./weights";

/** One way to learn. No way suits every game, so several are tried. */
export interface Way {
  /** How much progress counts at first, beside a win. */
  readonly progress: number;
  /** The share of the lesson by which progress has faded to nothing. Past 1, some of it lasts. */
  readonly guidedUntil: number;
  /** How far back the credit for a surprise reaches, from each decision to the one before it. */
  readonly reach: number;
  /** How much it is paid at first for keeping its options open. */
  readonly curiosity: number;
  readonly rate: number;
}

export interface Lesson {
  readonly way: Way;
  readonly seed: number;
  /** Work is counted in units of about a microsecond. */
  readonly work: number;
  /** A lesson ends after this many games, even with work left. */
  readonly games: number;
  /** The weights to go on from. */
  readonly start: string | null;
}

interface Experience extends Decision {
  /** The player's progress when they decided. */
  readonly progress: number;
  advantage: number;
}

/** Some decisions that one player made in a row. After the first, each has only the inputs in which it differs. */
type Run = readonly Experience[];

/** Self-play circles round a good mix, such as how often to bluff. So the result is the mean of the weights from this share of a lesson on. */
const AVERAGED_FROM = 0.7;
const DECISIONS_IN_A_BATCH = 512;
const DECISIONS_IN_A_STEP = 64;
/** Curiosity ends a lesson at this share of what it began with. */
const LAST_CURIOSITY = 0.3;
/** The pull towards even chances, as a share of curiosity. */
const REVIVAL = 0.5;
const PASSES = 2;
const OPTIONS_WEIGHED = 24;
/** How far one batch may move the chance of a pick. */
const TRUST = 0.2;
/** A win is worth a little less with each decision, so that a bot which is ahead ends the game. */
const PATIENCE = 0.998;
/** How much more it likes the `usually` answer before it has learned anything. */
const TRUST_IN_USUAL = 2;
/** Inherited likings are softened by this much, so that a learner tries what an edit has made better. */
const DOUBT = 0.7;
/** A row that moved in fewer steps is mostly still its first noise. */
const LEAST_STEPS = 8;
/** A game is cut short at this many times the mean length of those that have ended. */
const LENGTH = { times: 4, least: 100, first: 2_000, most: 20_000 } as const;
const COST = { game: 5, step: 0.005, question: 2.5, option: 0.25, input: 0.15, learned: 0.13, row: 0.15 } as const;

export class Learner {
  private readonly inputs: Inputs;
  private readonly network: LearningNetwork;
  private readonly policy: Policy;
  private readonly machine: Machine;
  private readonly autoplay: Autoplay;
  private readonly rewards: Rewards;
  private readonly random: Random = new Random();
  private readonly average: Average;
  private readonly inherited: number;
  private batch: Run[] = [];
  private decisions: number = 0;
  private game: Experience[] = [];
  private spent: number = 0;
  /** What was left of the rules' budget when their steps were last counted. Each action fills it again. */
  private fuel: number = 0;
  private games: number = 0;
  private readonly ended = { games: 0, actions: 0 };
  /** The mean square of an advantage. */
  private surprise: number = 0;

  /** The program must be able to pause, since only those can list their options. */
  constructor(
    program: Program,
    private readonly lesson: Lesson,
  ) {
    const weights = lesson.start === null ? new Weights() : Weights.read(lesson.start);
    this.inherited = weights.count;
    weights.seed = lesson.seed;
    for (let at = 0; at < weights.count * WIDTH; at++) weights.values[at] = (weights.values[at] ?? 0) * DOUBT;
    if (lesson.start === null) weights.values[weights.row(USUAL) * WIDTH + HIDDEN] = TRUST_IN_USUAL;
    const { random } = this;
    random.seed(lesson.seed, 0, 0);
    const autoplay = new Autoplay(program, () => random);
    const machine = new Machine(program, autoplay);
    [this.autoplay, this.machine] = [autoplay, machine];
    this.inputs = new Inputs(weights);
    this.average = new Average(weights);
    this.network = new LearningNetwork(this.inputs);
    this.rewards = new Rewards(machine);
    const policy = new Policy(machine, this.inputs, this.network, {
      mostOptions: OPTIONS_WEIGHED,
      note: ({ player, inputs, worth, stages }) => {
        const progress = lesson.way.progress > 0 ? this.rewards.progress(player) : 0;
        this.game.push({ player, inputs, worth, stages, progress, advantage: 0 });
      },
    });
    this.policy = policy;
    machine.answerers = answeringInPlace(machine, autoplay, random, (question) => {
      this.spent += COST.question;
      this.countSteps();
      if (question.kind === "action") this.fuel = machine.budget;
      return policy.decide(question, random);
    });
  }

  /** How much of the lesson is done, from 0 to 1. */
  get done(): number {
    return Math.min(1, Math.max(this.work / this.lesson.work, this.games / this.lesson.games));
  }

  get weights(): string {
    const isKept = (row: number): boolean => row < this.inherited || itemAt(this.network.steps, row) >= LEAST_STEPS;
    return this.inputs.weights.write(this.average.values, isKept);
  }

  /** Goes on until that share of the lesson is done. */
  learn(share: number): void {
    while (this.done < share) {
      this.play();
      if (this.decisions >= DECISIONS_IN_A_BATCH) this.improve();
    }
  }

  private get work(): number {
    return this.spent + this.policy.optionsSeen * COST.option;
  }

  private play(): void {
    const { machine, autoplay, ended, inputs } = this;
    const limit =
      ended.games < 8 ? LENGTH.first : Math.ceil(Math.max(LENGTH.least, (LENGTH.times * ended.actions) / ended.games));
    const allowed = Math.min(limit, LENGTH.most);
    const before = inputs.length;
    this.game = [];
    this.games++;
    this.spent += COST.game;
    machine.load(machine.blank);
    autoplay.limit(allowed);
    this.fuel = machine.fuel;
    try {
      try {
        advance(machine, null);
      } catch (error) {
        if (!(error instanceof TooManyChoices)) throw error;
      }
      if (machine.isOver)
        [ended.games, ended.actions] = [ended.games + 1, ended.actions + allowed - autoplay.actionsLeft];
      for (const player of machine.pieces.players) this.credit(player);
    } catch (error) {
      // A bot that learned to steer round a fault in the rules would hide it, so a failed game teaches nothing.
      if (!(error instanceof RulesError)) throw error;
    }
    this.countSteps();
    this.spent += (inputs.close().end - before) * COST.input;
    if (this.batch.length === 0) inputs.clear();
  }

  private countSteps(): void {
    this.spent += COST.step * Math.max(0, this.fuel - this.machine.fuel);
    this.fuel = this.machine.fuel;
  }

  /** Works out how much better than expected each of a player's decisions turned out. */
  private credit(player: number): void {
    const { way } = this.lesson;
    const own = this.game.filter((decision) => decision.player === player);
    if (own.length === 0) return;
    const trail = [...own.map(({ progress }) => progress), way.progress > 0 ? this.rewards.progress(player) : 0];
    const gains = this.rewards.gainsAlong(trail);
    const weight = way.progress * Math.max(0, 1 - this.done / way.guidedUntil);
    let [next, advantage] = [this.rewards.result(player), 0];
    for (let index = own.length - 1; index >= 0; index--) {
      const decision = itemAt(own, index);
      const surprise = weight * itemAt(gains, index) + PATIENCE * next - decision.worth;
      advantage = surprise + PATIENCE * way.reach * advantage;
      decision.advantage = advantage;
      next = decision.worth;
    }
    this.decisions += own.length;
    const { inputs } = this;
    for (let first = 0; first < own.length; first += LONGEST_RUN) {
      const run = own.slice(first, first + LONGEST_RUN);
      const shortened = run.map((decision, index) => {
        const earlier = run[index - 1];
        return earlier ? { ...decision, inputs: inputs.difference(earlier.inputs, decision.inputs) } : decision;
      });
      this.batch.push(shortened);
    }
  }

  private improve(): void {
    const { batch, network, random } = this;
    const left = 1 - this.done;
    const { rate, curiosity } = this.lesson.way;
    const square = batch.flat().reduce((sum, { advantage }) => sum + advantage * advantage, 0) / this.decisions;
    this.surprise += (square - this.surprise) * (this.surprise === 0 ? 1 : 0.1);
    const scale = 1 / Math.max(0.02, Math.sqrt(this.surprise));
    for (let pass = 0; pass < PASSES; pass++) {
      let pushed = 0;
      for (let index = 0; index < batch.length; index++) {
        const other = index + random.below(batch.length - index);
        const run = itemAt(batch, other);
        batch[other] = itemAt(batch, index);
        batch[index] = run;
        for (const [place, decision] of run.entries())
          this.push(decision, place > 0, scale, curiosity * (LAST_CURIOSITY + (1 - LAST_CURIOSITY) * left));
        network.endRun();
        pushed += run.length;
        if (pushed < DECISIONS_IN_A_STEP && index < batch.length - 1) continue;
        this.spent += COST.row * network.step(rate * (0.1 + 0.9 * left));
        pushed = 0;
      }
    }
    this.batch = [];
    this.decisions = 0;
    if (this.done > AVERAGED_FROM) this.average.note();
    this.inputs.clear();
  }

  private push(
    { inputs, worth, stages, advantage }: Experience,
    isDifference: boolean,
    scale: number,
    curiosity: number,
  ): void {
    const { network } = this;
    const { chances } = network;
    const miss = worth + advantage - network.see(inputs, isDifference);
    this.spent += COST.learned * (inputs.end - inputs.start);
    for (const stage of stages) {
      network.weigh(stage);
      const count = stage.optionRows.length;
      this.spent +=
        COST.learned * (3 * count + itemAt(stage.optionInputs, count - 1).end - itemAt(stage.optionInputs, 0).start);
      const ratio = (chances[stage.picked] ?? 0) / stage.chance;
      const isFarEnough = advantage > 0 ? ratio > 1 + TRUST : ratio < 1 - TRUST;
      const urge = isFarEnough ? 0 : advantage * scale * Math.min(ratio, 3);
      let entropy = 0;
      for (let option = 0; option < count; option++) entropy -= weighted(chances[option] ?? 0);
      for (let option = 0; option < count; option++) {
        const chance = chances[option] ?? 0;
        // The pay for entropy dwindles with an option's chance, so by itself it never brings back one that was given up.
        const openness = REVIVAL * (1 / count - chance) - weighted(chance) - chance * entropy;
        const push = urge * (Number(option === stage.picked) - chance) + curiosity * openness;
        if (Math.abs(push) > 1e-4) network.pushOption(stage, option, push);
      }
    }
    network.pushPosition(inputs, miss * scale);
  }
}

function weighted(chance: number): number {
  return chance > 0 ? chance * Math.log(chance) : 0;
}
