/**
 * Tells early that a search can't finish, from random walks through the question.
 *
 * The search must follow every answer at every position that a walk meets, and at those that the walks missed.
 *
 * Invariant: it errs towards "may fit", leaves the search only rolls that it would work out anyway, and is seeded, so every machine gives
 * up on the same questions. Guarded by too-large.test.ts.
 */
import type { Machine } from "../machine/machine";
import type { Answer } from "../machine/menu";
import type { Position } from "../machine/position";
import { CHANCE_STREAM, Random } from "../machine/random";
import { LimitError, RulesError } from "../problem";
import { ThrownRoll, throwPool } from "../values/roll";
import { Branches, type RollQuestion } from "./branches";
import { Census } from "./census";
import { mapped, type Outcomes } from "./chances";
import { COST, type Meter, OverBudget, sizeOf } from "./meter";
import { keysFor, type PositionKeys } from "./position-key";
import type { Exploration } from "./search";
import { answerCost, bytesOf, keepingCost, type OddsTask, type StageQuestion, Stepper } from "./steps";

/** How far beyond the budget the least work must be. */
const MARGIN = 1.05;
/** One step stands for the others at its position up to this share of the budget, in case it is the only dear one. */
const MOST_FROM_ONE_STEP = 0.01;
/** What a walk's own bookkeeping costs at each position. */
const VISIT_COST = 8000;
const DIE_COST = 500;
const SCAN_COST = 15;

interface Drawn {
  readonly answer: Answer;
  readonly answers: number;
  /** For how many answers its step may stand. A likely answer may be dearer than the others, so this goes by chance. */
  readonly standsFor: number;
}

function drawnFrom({ total, weighted }: Outcomes<Answer>, answer: Answer, weight: bigint): Drawn {
  return { answer, answers: weighted.length, standsFor: Math.min(weighted.length, Number(total / weight)) };
}

export class Scout {
  private readonly keys: PositionKeys;
  private readonly branches: Branches;
  private readonly stepper: Stepper;
  private readonly random = new Random().seed(1, 0, CHANCE_STREAM);
  private readonly census = new Census();

  private readonly machine: Machine;

  constructor(
    private readonly shared: Exploration,
    inquiry: OddsTask<unknown>,
    private readonly meter: Meter,
  ) {
    const { machine } = shared;
    this.machine = machine;
    this.keys = keysFor(machine, inquiry);
    this.branches = new Branches(machine, meter, shared.branches.readings);
    this.stepper = new Stepper(shared, inquiry, meter);
  }

  /** Walks until it is sure, or its own meter runs out. Leaves the machine in no particular state. */
  findsMoreThan(budget: number): boolean {
    const enough = budget * MARGIN;
    const allowance = this.meter.left;
    while (this.census.leastWork <= enough) {
      // The bound grows with the square of the walks at best, so it may already be clear that it won't get there.
      const used = 1 - this.meter.left / allowance;
      if (used > 0.1 && this.census.leastWork < enough * used * used) break;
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
    let key = stop.question ? this.keys.key(stop) : "";
    while (stop.question && census.seenWork <= enough) {
      const { question } = stop;
      const position = machine.snapshot();
      meter.charge(VISIT_COST + answerCost(position) + bytesOf(position) * COST.byte);
      const keeping = keepingCost(this.keys.start?.pack() ?? position);
      const beforeListing = meter.left;
      const drawn = this.drawnFor(question, position);
      // The ways that dice can fall are worked out once, however many positions roll them.
      const listing = question.kind === "roll" ? 0 : beforeListing - meter.left;
      if (!drawn) return;

      const [here, beforeStep] = [key, meter.left];
      stop = this.stepper.answer(position, stop, drawn.answer);
      key = stop.question ? this.keys.key(stop) : "";
      meter.charge(key.length * COST.keyLetter);
      const step = beforeStep - meter.left;
      const steps = Math.min(step * drawn.standsFor, step + enough * MOST_FROM_ONE_STEP);
      census.note(here, COST.node + keeping + listing + drawn.answers * answerCost(position) + steps);
    }
  }

  /**
   * Draws an answer, or gives null where the walk ends. What a shortcut saves can't be told from one walk, so that is
   * left to the search.
   */
  private drawnFor(question: StageQuestion["question"], position: Position): Drawn | null {
    if (question.kind === "roll") return this.thrown(question);
    if (question.kind === "solved")
      return this.draw(mapped(question.outcomes(this.shared.solverAt(position)), (value) => ({ value })));
    return "holds" in question ? null : this.draw(this.branches.of(question));
  }

  /** Where every order or set of the dice counts, one is thrown, since listing them all is what may be too much. */
  private thrown(question: RollQuestion): Drawn | null {
    const sets = this.branches.setsOf(question);
    const orders = sets?.size ?? this.branches.ordersOf(question);
    if (orders === null) return this.draw(this.shared.branches.of(question));
    this.meter.charge(question.pool.size * DIE_COST);
    const roll = throwPool(question.pool, (die) => this.random.face(die));
    const dice = sets ? roll.dice().toSorted((a, b) => b.value - a.value) : roll.dice();
    const value = new ThrownRoll(
      dice.map((rolled, place) => rolled.at(place)),
      roll.modifier,
    );
    return { answer: { value }, answers: Math.min(orders, Number.MAX_SAFE_INTEGER), standsFor: 1 };
  }

  /** Gives null where an exploding die was cut short. */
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
