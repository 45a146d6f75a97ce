/** What has happened in a game, move by move, as bots imagine it again. */
import type { Type } from "../bundle/code";
import { LOG_NUMBER, LOG_TEXT, type Site } from "../emit/program";
import { SIGNAL } from "../emit/signal";
import type { Machine } from "../machine/machine";
import { type Picked, takeAction } from "../machine/menu";
import type { Frame, Position, Stack } from "../machine/position";
import type { Chance } from "../machine/random";
import { itemAt } from "../problem";
import type { Die } from "../values/dice";
import { equal, type List, type Value } from "../values/value";

export type Answer = Picked | { readonly value: Value };

/** A die's face, or the item that a lot gave. */
export interface Drawn {
  readonly site: Site;
  readonly value: Value;
  readonly isLot: boolean;
}

export interface Played {
  /** How many came before it. */
  readonly index: number;
  /** Null for the first, and once no bot will look back that far. */
  previous: Played | null;
  /** Null for the start of the game, and for a referee's correction or a change of rules. */
  readonly answer: Answer | null;
  readonly drawn: readonly Drawn[];
  readonly wroteSecret: boolean;
  readonly position: Position;
}

/** Passes on another source of chance, and remembers what it gave. */
export class Witness implements Chance {
  private drawn: Drawn[] = [];

  constructor(private readonly source: Chance) {}

  face(die: Die, site: Site): number {
    const value = this.source.face(die, site);
    this.drawn.push({ site, value, isLot: false });
    return value;
  }

  lot(options: List, site: Site): number {
    const index = this.source.lot(options, site);
    this.drawn.push({ site, value: options[index], isLot: true });
    return index;
  }

  forget(machine: Machine): void {
    this.drawn = [];
    machine.wroteSecret = false;
  }

  /** The move that has brought the machine to rest since `forget`. */
  played(machine: Machine, previous: Played | null, answer: Answer | null): Played {
    const { drawn } = this;
    const { wroteSecret } = machine;
    this.forget(machine);
    return {
      index: previous ? previous.index + 1 : 0,
      previous,
      answer,
      drawn,
      wroteSecret,
      position: machine.snapshot(),
    };
  }
}

/** Runs on to the next question: from the blank position with no answer, and from the setup into the flow. */
export function advance(machine: Machine, answer: Answer | null, afterSetup?: () => void): void {
  const inSetup = answer === null || routineAt(machine, machine, machine.frames.length - 1) === "setup";
  if (answer === null) machine.start("setup");
  else if ("action" in answer) takeAction(machine, answer);
  else machine.resume(answer.value);
  if (inSetup && machine.signal === SIGNAL.none) {
    afterSetup?.();
    machine.start("flow");
  }
  machine.refuseStrayEndTurn();
}

export function routineAt({ program }: Machine, { frames }: Stack, frame: number): string {
  return itemAt(program.points, itemAt(frames, frame).point).routine;
}

/** As far as the rules can tell. */
export function isSameFrame({ program }: Machine, a: Frame, b: Frame | undefined): boolean {
  const isSameSlot = (type: Type, slot: number): boolean =>
    type === LOG_NUMBER || type === LOG_TEXT || equal(a.slots[slot], b?.slots[slot]);
  return a.point === b?.point && itemAt(program.points, a.point).types.every(isSameSlot);
}

/** Who is asked, if anyone is. */
export function deciderIn({ question }: Stack): number | null {
  return question && "player" in question ? question.player : null;
}
