/**
 * Tells early that a search can't finish, from random walks through the question.
 *
 * The search must follow every answer at every position that a walk meets, and at those that the walks missed.
 *
 * Invariant: it errs towards "may fit", shares nothing with the search but the machine, and is seeded, so every machine gives
 * up on the same questions. Guarded by too-large.test.ts.
 */
import type { Machine } from "../machine/machine";
import { CHANCE_STREAM, Random } from "../machine/random";
import { LimitError, RulesError } from "../problem";
import { type Answer, Branches } from "./branches";
import { Census } from "./census";
import { toNumber } from "./fraction";
import { type Meter, OverBudget, productCost, sizeOf } from "./meter";
import type { Outcomes } from "./pools";
import { PositionKeys } from "./position-key";
import { Unread } from "./readings";
import { answerCost, bytesOf, COST, type Inquiry, keepingCost, Stepper } from "./steps";

/** How far beyond the budget the least work must be. */
const MARGIN = 1.2;
/** Of a walk's own bookkeeping, at each position. */
const VISIT_COST = 8000;

export class Scout {
  private readonly keys: PositionKeys;
  private readonly branches: Branches;
  private readonly stepper: Stepper;
  private readonly random = new Random().seed(1, 0, CHANCE_STREAM);
  private census = new Census();

  constructor(
    private readonly machine: Machine,
    inquiry: Inquiry<unknown>,
    private readonly meter: Meter,
  ) {
    this.keys = new PositionKeys(machine);
    this.branches = new Branches(machine, meter);
    this.stepper = new Stepper(machine, inquiry, meter);
  }

  /** Walks until it is sure, or its own meter runs out. Leaves the machine in no particular state. */
  findsMoreThan(budget: number): boolean {
    const enough = budget * MARGIN;
    while (this.census.leastWork <= enough) {
      try {
        this.walk(enough);
      } catch (error) {
        if (error instanceof OverBudget || error instanceof LimitError) break;
        if (error instanceof Unread) {
          // Positions are told apart more finely from now on, so those seen so far would count twice.
          this.branches.learn(error.site, error.reading);
          this.census = new Census();
        } else if (!(error instanceof RulesError)) throw error;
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
      const drawn = this.draw(answers);
      if (!drawn) return;

      const [here, beforeStep] = [key, meter.left];
      stop = this.stepper.answer(position, stage, drawn.answer);
      key = stop.question ? this.keys.key(stop.stage) : "";
      meter.charge(key.length * COST.keyLetter);
      const { length } = answers.weighted;
      // A likely answer may be dearer than the others, so it stands for no more of them than its chance warrants.
      const steps = (beforeStep - meter.left) * Math.min(length, 1 / drawn.chance);
      census.note(here, COST.node + keepingCost(position) + listing + length * answerCost(position) + steps);
    }
  }

  /** Null where an exploding die was cut short. */
  private draw({ total, weighted }: Outcomes<Answer>): { answer: Answer; chance: number } | null {
    this.meter.charge((weighted.length * productCost(sizeOf(total), 1)) / 8);
    let left = (total * BigInt(this.random.below(2 ** 32))) >> 32n;
    for (const [answer, weight] of weighted) {
      left -= weight;
      if (left < 0n) return { answer, chance: toNumber({ top: weight, bottom: total }) };
    }
    return null;
  }
}
