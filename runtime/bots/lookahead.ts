/** Tries moves out on imagined positions. */

import { advance } from "../beliefs/history";
import { NO_ACTION } from "../emit/program";
import { LIMITS } from "../limits";
import { playsForScore } from "../link/advice";
import { HEADER } from "../link/layout";
import { evenAnswer, validAnswer } from "../machine/choices";
import type { Answerers, Machine } from "../machine/machine";
import { type Answer, Menu, type Picked } from "../machine/menu";
import type { ActionQuestion, Position } from "../machine/position";
import { type Chance, Random } from "../machine/random";
import { RulesError } from "../problem";
import { isList, type Value } from "../values/value";
import { payoffsIn, standingsIn } from "./payoff";

/** A won game is worth more than any advice. */
export const WON = 2 ** 34;

/** How many choices a try goes through: fewer as a run of them grows, so that the cost of a game of choices stays linear. */
const CHOICES_AHEAD = { most: 200, least: 8, shared: 10_000 } as const;
/** Each try that runs away halves the budget of later ones, down to this. */
const LEAST_BUDGET = 20_000;

export interface Prospect {
  readonly answer: Answer;
  /** The mean, over some tries, of how good it leaves the position. */
  readonly worth: number;
  /** A world in which neither chance nor a choice had a say in where it led. */
  readonly certainIn: Position | null;
}

/** What all the answers to one question are tried on. */
export interface Trial {
  readonly player: number;
  readonly samples: readonly Position[];
  /** Where luck has a say. */
  readonly tries: number;
  readonly seed: number;
}

export class Lookahead {
  /** A score stands in where there is no advice. */
  readonly hasAdvice: boolean;
  readonly random: Random = new Random();
  /** Rolls and choices are answered in place, the latter as a sensible player would. */
  private readonly sensibly: Answerers;
  /** These answer as `sensibly` does, and pick actions in place too. */
  private readonly onward: Answerers;
  private actionsAhead: number = 0;
  private pickAhead: (question: ActionQuestion) => number = () => NO_ACTION;
  private doubtsAtBegin: number = 0;
  /** How many choices it has answered in all its tries. */
  choicesAnswered: number = 0;
  /** How many moves it has tried. */
  tries: number = 0;
  private luck: number = 0;
  private choicesAhead: number = Number.POSITIVE_INFINITY;
  private readonly standing: ((player: number) => number) | null;
  /** Only rules that `play for score` have a final score. */
  private readonly finalScore: ((player: number) => number) | null;
  private choicesLeft: number = 0;
  private budget: number = LIMITS.work;

  constructor(readonly machine: Machine) {
    const { random } = this;
    const counted = (result: number): number => {
      this.luck++;
      return result;
    };
    const chance: Chance = { face: (die) => counted(random.face(die)), lot: (options) => counted(random.lot(options)) };
    this.standing = standingsIn(machine);
    this.hasAdvice = this.standing !== null;
    this.finalScore = playsForScore(machine.program.weave) ? payoffsIn(machine) : null;
    this.sensibly = {
      chance,
      chooser: (choice, lone) => {
        if (lone !== undefined) return lone;
        if (--this.choicesLeft < 0) return undefined;
        this.choicesAnswered++;
        if (choice.usually !== undefined) return validAnswer(choice, choice.usually);
        this.luck++;
        return evenAnswer(choice, random);
      },
    };
    this.onward = {
      ...this.sensibly,
      actor: (question) => {
        this.tries++;
        this.choicesLeft = this.choicesAhead;
        if (--this.actionsAhead <= 0) machine.answerers = this.sensibly;
        return this.pickAhead(question);
      },
    };
  }

  begin(position: Position): void {
    this.machine.load(position);
    this.machine.answerers = this.sensibly;
    this.doubtsAtBegin = this.luck + this.choicesAnswered;
  }

  /** From now on a try stops at a choice that is far enough ahead, given how many the game has just asked in a row. */
  limitChoices(choicesInARow: number): void {
    const { most, least, shared } = CHOICES_AHEAD;
    this.choicesAhead = Math.max(least, Math.min(most, Math.floor(shared / (choicesInARow + 1))));
  }

  /** The share of its usual work that a search may do. It is 1 until a run of choices grows long. */
  get shareOfEffort(): number {
    return Math.min(1, this.choicesAhead / CHOICES_AHEAD.most) ** 2;
  }

  /** Plays an answer, and goes on without a pause, for at most so many `actions` more. */
  playAhead(answer: Answer, actions: number, pick: (question: ActionQuestion) => number): boolean {
    [this.actionsAhead, this.pickAhead] = [actions, pick];
    if (actions > 0) this.machine.answerers = this.onward;
    return this.play(answer);
  }

  /** Whether neither chance nor a choice has had a say since `begin`. */
  get isCertain(): boolean {
    return this.luck + this.choicesAnswered === this.doubtsAtBegin;
  }

  /** Plays the answer, and gives false if the rules fail. */
  play(answer: Answer): boolean {
    const { machine } = this;
    this.tries++;
    this.choicesLeft = this.choicesAhead;
    machine.budget = this.budget;
    machine.fuel = Math.min(machine.fuel, this.budget);
    try {
      advance(machine, answer);
      return true;
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      if (machine.fuel < 0) this.budget = Math.max(LEAST_BUDGET, this.budget >> 1);
      return false;
    } finally {
      machine.budget = LIMITS.work;
    }
  }

  /** How good the loaded position is for this player. */
  worth(player: number): number {
    const { machine } = this;
    if (this.finalScore && machine.isOver) return this.finalScore(player);
    if (machine.isLost) return -WON;
    const winners = machine.word(HEADER.winners);
    if (winners !== 0) return winners & (1 << machine.pieces.seatOf(player)) ? WON : -WON;
    return this.standing?.(player) ?? 0;
  }

  /**
   * Every answer meets the same worlds and the same dice, so that luck doesn't decide between them. A `sequel` is played
   * after it if the same turn goes on, and still allows that.
   */
  weigh(answer: Answer, { player, samples, tries, seed }: Trial, sequel: Picked | null = null): Prospect {
    let [total, count] = [0, 0];
    let certainIn: Position | null = null;
    this.luck = 0;
    for (let round = 0; round < (this.luck > 0 ? Math.max(tries, samples.length) : samples.length); round++) {
      const sample = samples[round % samples.length];
      if (!sample) break;
      this.random.seed(seed, round, 0);
      this.begin(sample);
      if (!this.play(answer)) continue;
      if (sequel && this.goesOnWith(sequel, sample) && !this.play(sequel)) continue;
      total += this.worth(player);
      if (count++ === 0 && this.luck === 0) certainIn = sample;
    }
    return { answer, worth: count > 0 ? total / count : -WON / 2, certainIn };
  }

  /**
   * The digest of the position that a prospect is certain to lead to. A digest goes through every word, so ask only for
   * the best few.
   */
  digestAfter({ answer, certainIn }: Prospect): number | null {
    if (!certainIn) return null;
    this.begin(certainIn);
    return this.play(answer) ? this.digest() : null;
  }

  private goesOnWith({ action }: Picked, before: Position): boolean {
    const { machine } = this;
    const { question, frames, turnsOpened } = machine;
    const isSameTurn = question?.kind === "action" && turnsOpened === 0 && frames.length === before.frames.length;
    return isSameTurn && new Menu(machine, question).allows(action);
  }

  /** Tells apart the positions of one turn. */
  digest(): number {
    const { words, wordCount, values, valueCount, frames } = this.machine;
    let hash = frames[0]?.point ?? 0;
    const { start, end } = this.machine.fixedWords;
    for (let address = 0; address < wordCount; address = address + 1 === start ? end : address + 1)
      hash = (Math.imul(hash, 31) + (words[address] ?? 0)) | 0;
    for (let index = this.machine.layout.kinds.length; index < valueCount; index++)
      hash = mixValue(hash, values[index]);
    return hash;
  }
}

function mixValue(hash: number, value: Value): number {
  if (isList(value)) return value.reduce<number>(mixValue, Math.imul(hash, 37) + value.length);
  const part =
    typeof value === "string"
      ? value.length
      : typeof value === "object" && value
        ? value.key.length
        : Number(value ?? -1);
  return (Math.imul(hash, 31) + part) | 0;
}
