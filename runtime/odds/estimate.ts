/** Rough odds, by trying many times, for a question that is too large for exact ones. */

import type { Bundle } from "../bundle/bundle";
import { SIGNAL } from "../emit/signal";
import { LIMITS } from "../limits";
import { Autoplay } from "../machine/autoplay";
import { evenAnswer, validAnswer } from "../machine/choices";
import { Machine } from "../machine/machine";
import { CHANCE_STREAM, Random } from "../machine/random";
import { fault, itemAt, RulesError } from "../problem";
import { DEFAULT_MAX_ACTIONS } from "../simulation/setup";
import { type Interval, type Mean, MomentCounter, meanOf, rateOf } from "../simulation/statistics";
import { compare, type Value } from "../values/value";
import { counted } from "../values/words";
import type { Plain } from "../views/plain";
import {
  type AskingOptions,
  isNumeric,
  linkQuestion,
  type OutcomeValue,
  outcomeOf,
  stagesOf,
  withRemark,
} from "./outcomes";

export interface Estimate {
  readonly samples: number;
  readonly seed: number;
  /** The outcomes in order, with 95% intervals. A rare value may be missing. */
  readonly outcomes: readonly ({ readonly value: Plain; readonly chance: number } & Interval)[];
  /** There is no mean unless every outcome is a number. */
  readonly mean: Mean | null;
  readonly choices: { readonly usual: boolean; readonly even: boolean };
}

export interface EstimateOptions extends AskingOptions {
  /**
   * The default is as many samples as about a second's work allows. Work is counted, so that is the same on every
   * machine.
   */
  readonly samples?: number;
  readonly seed?: number;
}

const SAMPLES = { least: 50, most: 100_000, step: 50 };
/** The budget misses much of what an action costs in a large game, so the size of the program stands in for that. */
const WORK = { allowed: 100_000_000, ofAction: 30, ofLetter: 0.02 };

/** Adds up the budget that each action spends. */
class WorkingMachine extends Machine {
  work: number = 0;

  override beginAction(action: number): boolean {
    this.work += LIMITS.work - this.fuel + WORK.ofAction + this.program.source.length * WORK.ofLetter;
    return super.beginAction(action);
  }
}

/** The outcomes, with numbers gathered into ranges of a round width, such as `10..19`, if there are more than `most`. */
export function inRanges({ outcomes, samples, mean }: Estimate, most: number): Estimate["outcomes"] {
  if (!mean || outcomes.length <= most) return outcomes;
  const spread = Number(outcomes.at(-1)?.value) - Number(outcomes[0]?.value);
  const scale = 10 ** Math.floor(Math.log10(spread / most));
  const width = [1, 2, 5, 10].map((step) => step * scale).find((each) => spread / each < most) ?? 10 * scale;
  const hits = new Map<number, number>();
  for (const { value, chance } of outcomes) {
    const start = Math.floor(Number(value) / width) * width;
    hits.set(start, (hits.get(start) ?? 0) + Math.round(chance * samples));
  }
  return [...hits].map(([start, count]) => seenIn(`${start}..${start + width - 1}`, count, samples));
}

function seenIn(value: Plain, hits: number, samples: number): Estimate["outcomes"][number] {
  const { rate, low, high } = rateOf(hits, samples);
  return { value, chance: rate, low, high };
}

export function estimateOdds(bundle: Bundle, index: number, options: EstimateOptions = {}): Estimate {
  const { seed = 1 } = options;
  const question = itemAt(bundle.questions, index);
  const program = linkQuestion(bundle, index, options, false);
  const random = new Random();
  const autoplay = new Autoplay(program, () => random);
  const machine = new WorkingMachine(program, autoplay);
  const stages = stagesOf(machine, index, options);
  const choices = { usual: false, even: false };
  machine.answerers = {
    chance: random,
    chooser(choice, lone) {
      if (lone !== undefined) return lone;
      choices[choice.usually === undefined ? "even" : "usual"] = true;
      return choice.usually === undefined ? evenAnswer(choice, random) : validAnswer(choice, choice.usually);
    },
  };

  function sample(number: number): Value {
    random.seed(seed, number, CHANCE_STREAM);
    machine.load(machine.blank);
    autoplay.actionsLeft = DEFAULT_MAX_ACTIONS;
    let value: Value;
    for (const stage of stages) {
      value = stage.begin();
      machine.refuseStrayEndTurn();
      if (machine.signal === SIGNAL.halt)
        throw fault(`The game has not ended after ${counted(DEFAULT_MAX_ACTIONS, "action")}.`, question.value.at);
    }
    if (machine.signal === SIGNAL.over) throw fault("The game ends before this has a value.", question.value.at);
    machine.work += LIMITS.work - machine.fuel + machine.wordCount / 20;
    return value;
  }

  const wantsMore = (done: number): boolean =>
    options.samples === undefined
      ? done < SAMPLES.least || done % SAMPLES.step > 0 || (done < SAMPLES.most && machine.work < WORK.allowed)
      : done < options.samples;
  const seen = new Map<string, OutcomeValue & { hits: number }>();
  const numbers = new MomentCounter();
  let samples = 0;
  try {
    for (; wantsMore(samples); samples++) {
      const { key, outcome } = outcomeOf(machine, question, sample(samples));
      seen.set(key, { ...outcome, hits: (seen.get(key)?.hits ?? 0) + 1 });
      if (isNumeric(outcome)) numbers.add(Number(outcome.plain));
    }
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    throw withRemark(error, `This happened in try ${samples + 1} of an estimate.`);
  }

  const outcomes = [...seen.values()].sort((a, b) => compare(a.order, b.order));
  return {
    samples,
    seed,
    outcomes: outcomes.map(({ plain, hits }) => seenIn(plain, hits, samples)),
    mean: outcomes.every(({ plain }) => typeof plain === "number") ? meanOf(numbers.moments) : null,
    choices: { usual: choices.usual, even: choices.even || autoplay.taken.some((times) => times > 0) },
  };
}
