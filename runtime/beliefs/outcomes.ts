/** What a die, a draw or a player's pick may come to. A player who isn't seen is taken to pick evenly. */
import { allAnswers, type ChoiceQuestion, evenAnswer, isOpen, validAnswer } from "../machine/choices";
import type { Random } from "../machine/random";
import type { Die } from "../values/dice";
import { distinct, equal, type List, type Value } from "../values/value";
import { without } from "./difference";

export interface Possibilities {
  /** How many equally likely ways it can go. */
  readonly ways: number;
  /** How many of the equally likely ways give this value. */
  waysTo(value: Value): number;
  draw(random: Random): Value;
  /** The different values, or null if they are too many to list. */
  values(): List | null;
}

const MOST_LISTED = 10_000;

export class ListOutcomes implements Possibilities {
  constructor(private readonly options: List) {}

  get ways(): number {
    return this.options.length;
  }

  waysTo(value: Value): number {
    let ways = 0;
    for (const option of this.options) if (equal(option, value)) ways++;
    return ways;
  }

  draw(random: Random): Value {
    return this.options[random.below(this.options.length)];
  }

  /** Leaves one copy of each of those values in the list, if it can. */
  drawSparing(spared: List, random: Random): Value {
    const left = without(this.options, spared);
    return left.length > 0 ? left[random.below(left.length)] : this.draw(random);
  }

  values(): List {
    return distinct(this.options);
  }
}

export class DieOutcomes implements Possibilities {
  constructor(private readonly die: Die) {}

  get ways(): number {
    return this.die.sides;
  }

  waysTo(value: Value): number {
    if (typeof value !== "number") return 0;
    return this.die.isNumbered ? Number(this.die.shows(value)) : this.faces().filter((face) => face === value).length;
  }

  draw(random: Random): Value {
    return random.face(this.die);
  }

  values(): List | null {
    return this.die.sides > MOST_LISTED ? null : distinct(this.faces());
  }

  private faces(): number[] {
    return Array.from({ length: this.die.sides }, (_, side) => this.die.face(side));
  }
}

export function outcomesOf(choice: ChoiceQuestion): Possibilities {
  return choice.kind === "one" && !isOpen(choice) ? new ListOutcomes(choice.options) : new ChoiceOutcomes(choice);
}

/** The answers to a choice. They are counted only if someone asks, since there may be very many. */
class ChoiceOutcomes implements Possibilities {
  private listed: List | null | undefined;

  constructor(private readonly choice: ChoiceQuestion) {}

  get ways(): number {
    return this.values()?.length ?? MOST_LISTED;
  }

  waysTo(value: Value): number {
    return Number(validAnswer(this.choice, value) !== undefined);
  }

  draw(random: Random): Value {
    return evenAnswer(this.choice, random);
  }

  values(): List | null {
    if (this.listed === undefined) this.listed = isOpen(this.choice) ? null : this.list();
    return this.listed;
  }

  private list(): List | null {
    const answers: Value[] = [];
    for (const answer of allAnswers(this.choice)) if (answers.push(answer) > MOST_LISTED) return null;
    return answers;
  }
}

/**
 * For each copy of an item in a list, where its run of neighbouring copies starts. Drawing any copy of one run leaves
 * the same list behind, and drawing from another run leaves it in another order.
 */
export function runsOf(options: List, item: Value): number[] {
  const starts: number[] = [];
  let start = -1;
  for (let index = 0; index < options.length; index++) {
    if (!equal(options[index], item)) start = -1;
    else {
      if (start < 0) start = index;
      starts.push(start);
    }
  }
  return starts;
}
