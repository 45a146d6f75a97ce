/** The `trained` bot: it answers each question stage by stage, by its network's likings, and tries no moves. */

import type { Type } from "../../bundle/code";
import { type ChoiceQuestion, evenAnswer, validAnswer } from "../../machine/choices";
import type { Machine } from "../../machine/machine";
import { type Answer, FACE_DOWN, Menu, type Picked } from "../../machine/menu";
import type { ActionQuestion } from "../../machine/position";
import type { Random } from "../../machine/random";
import { itemAt } from "../../problem";
import { distinct, equal, isList, type List, type Value } from "../../values/value";
import { countOffers } from "../offer";
import { Inputs, type Stretch } from "./inputs";
import { MOST_OPTIONS, Network, type Stage } from "./network";
import { PositionEncoder } from "./position-encoder";
import { both, keyOf, Weights } from "./weights";

/** The input that marks the answer which the rules call usual. */
export const USUAL = keyOf("usual");
const QUESTION = keyOf("question");
const OPTION = keyOf("option");
const ENOUGH = keyOf("enough");
const SO_FAR = keyOf("so far");
/** The option to take no more. */
const STOP = Symbol("stop");

/**
 * When it plays in earnest, a bot never picks what it likes less than this share of its favourite. That much is left
 * from exploring.
 */
const SLIP = 0.15;
/** Many points are shared out in this many handfuls. */
const MOST_HANDFULS = 12;

/** A position in which it had something to decide. */
export interface Decision {
  readonly player: number;
  readonly inputs: Stretch;
  readonly worth: number;
  readonly stages: Stage[];
}

export class Policy {
  /** How many options it has been offered, which stands for the rules' work in listing them. */
  optionsSeen: number = 0;
  private readonly encoder: PositionEncoder;
  private decision: Decision | null = null;
  private asked: { player: number; key: number; question: ActionQuestion | null } = {
    player: 0,
    key: 0,
    question: null,
  };
  /** What the earlier stages of this answer picked. */
  private earlier: number[] = [];

  /** With a `pupil` it explores, weighs a sample of its options, and keeps the inputs of each decision for the pupil. */
  constructor(
    private readonly machine: Machine,
    private readonly inputs: Inputs,
    private readonly network: Network,
    private readonly pupil: { readonly mostOptions: number; note(decision: Decision): void } | null = null,
  ) {
    this.encoder = new PositionEncoder(machine, inputs);
  }

  static of(machine: Machine, weights: string): Policy {
    const inputs = new Inputs(Weights.read(weights));
    return new Policy(machine, inputs, new Network(inputs));
  }

  /**
   * Gives the policy's answer, or null if no action is legal. It counts the legal actions in the driver's marks, as the
   * other bots do.
   */
  decide(question: ActionQuestion | ChoiceQuestion, random: Random): Answer | null {
    if (question.kind !== "action") return { value: this.answer(question, random) };
    const menu = new Menu(this.machine, question);
    const legal = menu.actions.filter((action) => menu.allows(action));
    this.optionsSeen += menu.actions.length;
    countOffers(this.machine, legal);
    return legal.length === 0 ? null : this.act(menu, legal, random);
  }

  private act(menu: Menu, legal: readonly number[], random: Random): Picked {
    const { encoder, inputs } = this;
    const { question } = menu;
    const turn = itemAt(encoder.words.turns, question.turn);
    this.begin(question.player, turn, question);
    const action = this.among(turn, legal, random, (each) => {
      const { key } = itemAt(encoder.words.actions, each);
      inputs.add(key);
      return key;
    });
    const values: Value[] = [];
    const { stages } = itemAt(encoder.words.actions, action);
    for (const { key, type } of stages) {
      const options = menu.openOptions(action, values);
      const value = options.includes(FACE_DOWN)
        ? FACE_DOWN
        : this.among(key, options, random, (option) => this.describe(key, option, type));
      if (values.push(value) < stages.length) this.carry(key, value, type);
    }
    return { action, values };
  }

  private answer(choice: ChoiceQuestion, random: Random): Value {
    if (choice.isFaceDown) return evenAnswer(choice, random);
    const { player, options, optionType, usually } = choice;
    const key = this.encoder.words.choice(choice.site);
    this.begin(player, key, null);
    if (choice.kind === "some") return this.some(key, choice, random);
    if (choice.kind === "share") return this.share(key, choice, random);
    return this.among(key, options, random, (option) => {
      if (equal(option, usually)) this.addUsual(key);
      return this.describe(key, option, optionType);
    });
  }

  /** Picks options one by one, until the policy has had enough. */
  private some(key: number, choice: Extract<ChoiceQuestion, { kind: "some" }>, random: Random): Value {
    const { sizes, optionType, usually } = choice;
    const left = [...choice.options];
    const wanted = isList(usually) ? [...usually] : null;
    const taken: Value[] = [];
    const takeOut = (list: Value[], item: Value): void => {
      const place = list.findIndex((other) => equal(other, item));
      if (place >= 0) list.splice(place, 1);
    };
    while (taken.length < (sizes.at(-1) ?? 0)) {
      const offered: readonly (Value | typeof STOP)[] = sizes.includes(taken.length)
        ? [...distinct(left), STOP]
        : distinct(left);
      const item = this.among(key, offered, random, (option) => {
        this.inputs.addNumber(both(key, SO_FAR), taken.length);
        if (option === STOP ? wanted?.length === 0 : wanted?.some((other) => equal(other, option))) this.addUsual(key);
        if (option !== STOP) return this.describe(key, option, optionType);
        this.inputs.add(both(key, ENOUGH));
        return ENOUGH;
      });
      if (item === STOP) break;
      taken.push(item);
      takeOut(left, item);
      if (wanted) takeOut(wanted, item);
    }
    return validAnswer(choice, taken);
  }

  private share(key: number, choice: Extract<ChoiceQuestion, { kind: "share" }>, random: Random): List {
    const { options, optionType, usually } = choice;
    const amounts = options.map(() => 0);
    const places = [...options.keys()];
    for (let left = choice.points, handfuls = MOST_HANDFULS; left > 0; handfuls--) {
      const place = this.among(key, places, random, (each) => {
        const amount = itemAt(amounts, each);
        this.inputs.addNumber(both(key, SO_FAR), amount);
        if (isList(usually) && Number(usually[each]) > amount) this.addUsual(key);
        return this.describe(key, options[each], optionType);
      });
      const handful = Math.ceil(left / handfuls);
      amounts[place] = itemAt(amounts, place) + handful;
      left -= handful;
    }
    return amounts;
  }

  private addUsual(key: number): void {
    this.inputs.add(USUAL);
    this.inputs.add(both(key, USUAL));
  }

  private begin(player: number, key: number, question: ActionQuestion | null): void {
    this.asked = { player, key, question };
    this.decision = null;
    this.earlier = [];
    if (!this.pupil) this.inputs.clear();
  }

  /** The position is only taken in once there is something to decide. */
  private look(): Decision {
    if (this.decision) return this.decision;
    const { inputs } = this;
    const { player, key, question } = this.asked;
    this.encoder.position(player, key, question);
    const seen = inputs.close();
    this.decision = { player, inputs: seen, worth: this.network.see(seen), stages: [] };
    this.pupil?.note(this.decision);
    return this.decision;
  }

  private describe(key: number, option: Value, type: Type): number {
    for (const earlier of this.earlier) this.inputs.add(both(key, earlier));
    return this.encoder.option(key, option, type);
  }

  private carry(key: number, value: Value, type: Type): void {
    this.asSeen(() => {
      this.look();
      this.earlier.push(both(key, this.encoder.identityOf(value, type)));
      this.encoder.pick(key, value, type);
    });
  }

  /** Inside a `together`, the position already holds the other players' answers, which this player has yet to see. */
  private asSeen<Result>(work: () => Result): Result {
    const { together, knowledge } = this.machine;
    return together.asSeenBy(knowledge.bitOf(this.asked.player), work);
  }

  /** `describe` writes an option's inputs, and gives a key for what it is. */
  private among<Option>(
    key: number,
    all: readonly Option[],
    random: Random,
    describe: (option: Option) => number,
  ): Option {
    this.optionsSeen += all.length;
    if (all.length === 1) return itemAt(all, 0);
    const { inputs, network, pupil } = this;
    const options = sampleOf(all, pupil?.mostOptions ?? MOST_OPTIONS, random);
    const optionInputs: Stretch[] = [];
    const optionRows: number[] = [];
    const decision = this.asSeen(() => {
      const seen = this.look();
      for (const option of options) {
        optionRows.push(inputs.weights.row(both(both(key, OPTION), describe(option))));
        optionInputs.push(inputs.close());
      }
      return seen;
    });
    const stage = {
      optionInputs,
      questionRow: inputs.weights.row(both(key, QUESTION)),
      optionRows,
      picked: 0,
      chance: 0,
    };
    network.weigh(stage);
    stage.picked = drawn(network.chances, options.length, pupil ? 0 : SLIP, random);
    stage.chance = itemAt(network.chances, stage.picked);
    decision.stages.push(stage);
    return itemAt(options, stage.picked);
  }
}

function drawn(chances: Float64Array, count: number, slip: number, random: Random): number {
  let [most, total] = [0, 0];
  for (let option = 0; option < count; option++) most = Math.max(most, chances[option] ?? 0);
  const weightOf = (option: number): number => Math.max(0, (chances[option] ?? 0) - slip * most);
  for (let option = 0; option < count; option++) total += weightOf(option);
  let mark = ((random.below(2 ** 30) + 0.5) / 2 ** 30) * total;
  for (let option = 0; option < count - 1; option++) {
    mark -= weightOf(option);
    if (mark < 0) return option;
  }
  return count - 1;
}

function sampleOf<Option>(all: readonly Option[], size: number, random: Random): readonly Option[] {
  if (all.length <= size) return all;
  let wanted = size;
  return all.filter((_, place) => random.below(all.length - place) < wanted && wanted-- > 0);
}
