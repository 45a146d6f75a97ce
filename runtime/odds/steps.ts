/** How the search and the scout both get from one question to the next, and what that costs. */
import type { Span } from "../bundle/code";
import { SIGNAL } from "../emit/signal";
import { LIMITS } from "../limits";
import type { Machine } from "../machine/machine";
import { type Answer, takeAction } from "../machine/menu";
import type { Position, Question } from "../machine/position";
import { fault, itemAt } from "../problem";
import type { Value } from "../values/value";
import { COST, type Meter } from "./meter";
import type { Exploration } from "./search";
import type { Shortcut, ShortcutHost } from "./shortcuts";

/** One part of what is asked, such as the setup or an action. The last one gives the value. */
export interface Stage {
  begin(): Value;
  /** Whether the stage is done at the action that the machine now waits for. Otherwise that turn is played evenly. */
  stopsHere?(): boolean;
}

export interface OddsTask<T> {
  readonly at: Span;
  readonly from: Position;
  readonly stages: readonly Stage[];
  /** The effort is a multiple of a few seconds' work. */
  readonly effort?: number;
  /** Pieces that are there from the start and differ in nothing may be taken for one another, as no outcome names them. */
  readonly mergesAlike?: boolean;
  /**
   * With this, a question that is too large is followed likeliest branches first, as far as the effort goes, and is
   * answered if that leaves no more than this chance unresolved.
   */
  readonly tolerance?: number;
  /** Called while the machine holds the position that gave the value. Outcomes with the same key are one. */
  outcomeOf(value: Value): { readonly key: string; readonly outcome: T };
}

/** Where the machine has come to rest: at a question, or with the value. */
export type Stop = StageQuestion | { readonly question: null; readonly value: Value };

export interface StageQuestion {
  readonly stage: number;
  readonly question: Question | Shortcut;
}

export function bytesOf({ words, values }: Position): number {
  return words.byteLength + 8 * values.length;
}

/** What it costs to give one answer, before the rules run. */
export function answerCost({ words }: Position): number {
  return COST.answer + words.length * COST.word;
}

export function keepingCost(position: Position): number {
  return COST.position + bytesOf(position) * COST.byte;
}

/** A choice with a usual answer is no fork, and so needs no position, unless so many in a row suggest a loop. */
const MOST_USUAL = 20;

export class Stepper {
  private readonly machine: Machine;
  private readonly host: ShortcutHost | null;

  constructor(
    private readonly shared: Pick<Exploration, "machine" | "host" | "branches">,
    private readonly inquiry: OddsTask<unknown>,
    private readonly meter: Meter,
  ) {
    this.machine = shared.machine;
    this.host = shared.host;
  }

  start(): Stop {
    this.load(this.inquiry.from);
    return this.runOn(0, itemAt(this.inquiry.stages, 0).begin(), 1);
  }

  /** The steps of the rules are charged at that `rate`. */
  answer(position: Position, { stage }: StageQuestion, answer: Answer, rate: number = 1): Stop {
    const { machine, host } = this;
    if (host && "value" in answer) host.given = answer.value;
    this.load(position);
    return this.runOn(stage, "action" in answer ? takeAction(machine, answer) : machine.resume(answer.value), rate);
  }

  private load(position: Position): void {
    this.machine.load(position);
    this.machine.fuel = LIMITS.work;
  }

  /** Goes through the stages until something is asked or the value exists. */
  private runOn(from: number, first: Value, rate: number): Stop {
    const { machine } = this;
    const { stages, at } = this.inquiry;
    for (let stage = from, value = first; ; value = itemAt(stages, ++stage).begin()) {
      for (let left = MOST_USUAL; left > 0; left--) {
        const usual = machine.question ? this.shared.branches.usualAnswer(machine.question) : undefined;
        if (usual === undefined) break;
        value = machine.resume(usual);
      }
      const { question } = machine;
      this.meter.charge((LIMITS.work - machine.fuel) * COST.step * rate);
      if (!question && machine.signal === SIGNAL.pause && this.host?.asked) return { stage, question: this.host.asked };
      if (question && !(question.kind === "action" && itemAt(stages, stage).stopsHere?.())) return { stage, question };
      machine.refuseStrayEndTurn();
      if (stage < stages.length - 1) continue;
      if (machine.signal === SIGNAL.over) throw fault("The game ends before this has a value.", at);
      return { question: null, value };
    }
  }
}
