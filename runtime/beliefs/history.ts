/** What has happened in a game, move by move. */
import type { Site } from "../emit/program";
import { SIGNAL } from "../emit/signal";
import type { Machine } from "../machine/machine";
import { type Answer, takeAction } from "../machine/menu";
import type { Position, Stack } from "../machine/position";
import { itemAt } from "../problem";
import type { Value } from "../values/value";
import type { ObservedMove } from "./observations";

/** A die's face, or the item that a lot gave. */
export interface Drawn {
  readonly site: Site;
  readonly value: Value;
  readonly isLot: boolean;
}

export interface Played {
  /** How many came before it. */
  readonly index: number;
  /** The move before, or null for the first move and where a simulation has let go of the earlier ones. */
  previous: Played | null;
  /** The start of the game has no answer, and nor has a referee's correction or a change of rules. */
  readonly answer: Answer | null;
  readonly drawn: readonly Drawn[];
  /** This is null for as long as nothing has been hidden from anyone. */
  readonly observed: ObservedMove | null;
  readonly position: Position;
}

/** Runs on to the next question: from the blank position with no answer, and from the setup into the flow. */
export function advance(machine: Machine, answer: Answer | null, afterSetup?: () => void): void {
  const inSetup = answer === null || isSettingUp(machine);
  if (answer === null) machine.start("setup");
  else if ("action" in answer) takeAction(machine, answer);
  else machine.resume(answer.value);
  if (inSetup && machine.signal === SIGNAL.none) {
    afterSetup?.();
    machine.start("flow");
  }
  machine.refuseStrayEndTurn();
}

/** Whether the question that the machine waits for is one of the setup. */
export function isSettingUp({ program, frames }: Machine): boolean {
  return itemAt(program.points, itemAt(frames, frames.length - 1).point).routine === "setup";
}

/** Who is asked, if anyone is. */
export function deciderIn({ question }: Stack): number | null {
  return question && "player" in question ? question.player : null;
}
