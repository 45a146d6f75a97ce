/**
 * Tells early that a search can't finish, from random walks through the question.
 *
 * The search must follow every answer at every position that a walk meets, and at those that the walks missed.
 *
 * Invariant: it errs towards "may fit", changes nothing that the search relies on, and is seeded, so every machine gives
 * up on the same questions. Guarded by too-large.test.ts.
 */
import type { Machine } from "../machine/machine";
import type { Question } from "../machine/position";
import { CHANCE_STREAM, Random } from "../machine/random";
import { LimitError, RulesError } from "../problem";
import { type Filter, ThrownRoll, throwPool } from "../values/roll";
import { type Answer, Branches } from "./branches";
import { Census } from "./census";
import { type Meter, OverBudget, sizeOf } from "./meter";
import type { Outcomes } from "./pools";
import { PositionKeys } from "./position-key";
import { measure, SummaryRoll } from "./readings";
import { answerCost, bytesOf, COST, type Inquiry, keepingCost, Stepper } from "./steps";

/** How far beyond the budget the least work must be. */
const MARGIN = 1.2;
/** One step stands for the others at its position up to this share of the budget, in case it is the only dear one. */
const MOST_FROM_ONE_STEP = 0.01;
/** Once walks meet often, a bound that is below this share of the budget won't rise to it. */
const HOPELESS = 0.4;
/** Of a walk's own bookkeeping, at each position. */
const VISIT_COST = 8000;
const DIE_COST = 500;
const SCAN_COST = 15;

/** Real dice, so that the rules may read anything. Its key shows only what the search tells apart so far. */
class GlimpsedRoll extends ThrownRoll {
  constructor(
    roll: ThrownRoll,
    private readonly glimpse: string,
  ) {
    super(roll.dice(), roll.modifier);
  }

  override get key(): string {
    return this.glimpse;
  }

  override filter(filter: Filter): ThrownRoll {
    return new GlimpsedRoll(super.filter(filter), this.glimpse);
  }
}

interface Drawn {
  readonly answer: Answer;
  /** For how many answers its step may stand. A likely answer may be dearer than the others, so this goes by chance. */
  readonly standsFor: number;
}

function drawnFrom({ total, weighted }: Outcomes<Answer>, answer: Answer, weight: bigint): Drawn {
  return { answer, standsFor: Math.min(weighted.length, Number(total / weight)) };
}

export class Scout {
  private readonly keys: PositionKeys;
  private readonly branches: Branches;
  private readonly stepper: Stepper;
  private readonly random = new Random().seed(1, 0, CHANCE_STREAM);
  private readonly census = new Census();

  constructor(
    private readonly machine: Machine,
    inquiry: Inquiry<unknown>,
    readings: Branches["readings"],
    private readonly meter: Meter,
  ) {
    this.keys = new PositionKeys(machine);
    this.branches = new Branches(machine, meter, readings);
    this.stepper = new Stepper(machine, inquiry, meter);
  }

  /** Walks until it is sure, or its own meter runs out. Leaves the machine in no particular state. */
  findsMoreThan(budget: number): boolean {
    const enough = budget * MARGIN;
    while (this.census.leastWork <= enough) {
      if (this.census.isSettled && this.census.leastWork < budget * HOPELESS) break;
      try {
        this.walk(enough);
      } catch (error) {
        if (error instanceof OverBudget || error instanceof LimitError) break;
        // A failure ends only this walk. The search reports it, with its chance.
        if (!(error instanceof RulesError)) throw error;
      }
    }
    return this.census.leastWork > enough;
  }

  private walk(enough: number): void {
    const { machine, meter, census } = this;
    census.beginWalk();
    meter.charge(VISIT_COST);
    let stop = this.stepper.start();
    let key = stop.question ? this.keys.key(stop.stage) : "";
    while (stop.question && census.seenWork <= enough) {
      const { stage, question } = stop;
      const position = machine.snapshot();
      meter.charge(VISIT_COST + answerCost(position) + bytesOf(position) * COST.byte);
      const beforeListing = meter.left;
      const answers = this.branches.of(question);
      // The ways that dice can fall are worked out once, however many positions roll them.
      const listing = question.kind === "roll" ? 0 : beforeListing - meter.left;
      const drawn =
        question.kind === "roll" && question.reads === "unknown" ? this.thrown(question, answers) : this.draw(answers);
      if (!drawn) return;

      const [here, beforeStep] = [key, meter.left];
      stop = this.stepper.answer(position, stage, drawn.answer);
      key = stop.question ? this.keys.key(stop.stage) : "";
      meter.charge(key.length * COST.keyLetter);
      const step = beforeStep - meter.left;
      const steps = Math.min(step * drawn.standsFor, step + enough * MOST_FROM_ONE_STEP);
      census.note(
        here,
        COST.node + keepingCost(position) + listing + answers.weighted.length * answerCost(position) + steps,
      );
    }
  }

  private thrown({ site, pool }: Extract<Question, { kind: "roll" }>, answers: Outcomes<Answer>): Drawn {
    this.meter.charge(pool.size * DIE_COST + answers.weighted.length * SCAN_COST);
    const roll = throwPool(pool, (die) => this.random.face(die));
    const readings = this.branches.readings.get(site) ?? [];
    const glimpse = readings.map((reading) => measure(new ThrownRoll(roll.dice(), 0), reading)).join("|");
    const [, weight = answers.total] =
      answers.weighted.find(
        ([each]) => "value" in each && each.value instanceof SummaryRoll && each.value.measured === glimpse,
      ) ?? [];
    return drawnFrom(answers, { value: new GlimpsedRoll(roll, glimpse) }, weight);
  }

  /** Null where an exploding die was cut short. */
  private draw(answers: Outcomes<Answer>): Drawn | null {
    const { total, weighted } = answers;
    this.meter.charge(weighted.length * (SCAN_COST + sizeOf(total)));
    let left = (total * BigInt(this.random.below(2 ** 32))) >> 32n;
    for (const [answer, weight] of weighted) {
      left -= weight;
      if (left < 0n) return drawnFrom(answers, answer, weight);
    }
    return null;
  }
}
