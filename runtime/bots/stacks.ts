/**
 * The paused rules of an imagined position, after a move that didn't come out there as it really did. They stand where
 * the true ones do, but a variable that may hold a secret or someone's answer is never taken from those.
 */
import type { Type } from "../bundle/code";
import type { Machine } from "../machine/machine";
import type { Frame, Stack } from "../machine/position";
import { itemAt } from "../problem";
import { equal, type Value } from "../values/value";

/** Innermost first, as in a position. */
export interface Stacks {
  readonly before: readonly Frame[];
  readonly after: readonly Frame[];
}

/** `standIn` gives an imagined value if the true position can hold it, and otherwise one that says nothing. */
export function imaginedStack(
  machine: Machine,
  truth: Stacks & Pick<Stack, "question">,
  imagined: Stacks,
  standIn: (value: Value, type: Type) => Value,
): Frame[] {
  const { points } = machine.program;
  const onTurn = truth.question?.kind === "action" ? truth.question.context : [];
  return truth.after.map(({ point, slots }, index) => {
    const { routine, variables, types, privateSlots } = itemAt(points, point);
    const heldIn = (frames: readonly Frame[], variable: number): Value => {
      const frame = frames.at(index - truth.after.length);
      const other = frame && points[frame.point];
      return other?.routine === routine ? frame?.slots[other.variables.indexOf(variable)] : undefined;
    };
    const imagine = (value: Value, slot: number): Value => {
      if (value === undefined || !privateSlots.includes(slot)) return value;
      // Whose turn it is, and for what, is there for all to see.
      if (index === 0 && onTurn.some((shown) => equal(shown, value))) return value;
      const variable = itemAt(variables, slot);
      const [earlier, later] = [heldIn(imagined.before, variable), heldIn(imagined.after, variable)];
      const stays = earlier !== undefined && equal(value, heldIn(truth.before, variable));
      return standIn(later === undefined && stays ? earlier : later, itemAt(types, slot));
    };
    return { point, slots: slots.map(imagine) };
  });
}
