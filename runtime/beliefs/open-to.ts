/**
 * A player who sees every secret, and knows all that the waiting rules hold, needs no imagined world.
 *
 * Invariant: any two games that give such a player the same observations are in the same position. Guarded by
 * tests/properties/beliefs.slow.test.ts.
 */
import { AUDIENCE } from "../emit/program";
import type { Machine } from "../machine/machine";
import { itemAt } from "../problem";
import type { Holder } from "./observations";
import { everyPiece } from "./relocate";

/** Which of these seats can see the whole position that the machine holds, but for the order in which pieces were made. */
export function wholeIsSeenBy(machine: Machine, seats: number): number {
  const { frames, knowledge, layout, pieces, program, question } = machine;
  const { fields, states } = program.weave.bundle;
  let left = machine.together.isRunning ? 0 : seats & knowledge.audience;
  const look = (index: number, holder: Holder): void => {
    const { secret } = holder === null ? itemAt(states, index) : itemAt(fields, index);
    if (secret) left &= knowledge.seersOfVariable(index, holder);
  };
  for (const index of layout.states.keys()) look(index, null);
  if (left === 0) return 0;
  for (const piece of everyPiece(machine)) {
    const { hasSecrets, fields: own } = pieces.layoutOf(piece);
    if (hasSecrets) for (const index of own) look(index, piece);
    if (left === 0) return 0;
  }
  for (const { point, slots } of frames)
    for (const [slot, type] of itemAt(program.points, point).types.entries())
      if (type === AUDIENCE && slots[slot] !== undefined) left &= Number(slots[slot]);
  for (const { running, parameters } of layout.watches.values())
    if (parameters.length > 0 && machine.read(running, null)) return 0;
  return question && "prompt" in question && question.isFaceDown ? 0 : left;
}
