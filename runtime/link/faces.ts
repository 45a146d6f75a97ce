/** Finds the tests of rolled dice that read only a die's face and sort. Odds try those on faces, and not on dice. */
import type { Expression, Local, Selector } from "../bundle/code";
import { expressionParts } from "../bundle/walk";
import { isSameVariable } from "./uses/shapes";

/** Whether some code reads nothing of a rolled die but its face and sort. */
export function readsFaceAlone(code: Expression, die: Local): boolean {
  const isDie = (part: Expression | undefined): boolean => part?.kind === "local" && part.id === die.id;
  if (code.kind === "operate" && ["dieValue", "dieOf"].includes(code.operation) && isDie(code.operands[0])) return true;
  return !isDie(code) && expressionParts(code).every((part) => readsFaceAlone(part, die));
}

/** The roll whose dice a selector picks by their faces alone, or null. `each` is what is taken of every die. */
export function rollPickedByFace(
  { item, list, where, sortedBy }: Selector,
  each: Expression | null = null,
): Expression | null {
  if (list.kind !== "operate" || list.operation !== "dice" || sortedBy) return null;
  return [where, each].every((part) => !part || readsFaceAlone(part, item)) ? (list.operands[0] ?? null) : null;
}

/**
 * Finds the `r.dice` in `reroll(r, d in r.dice where d.value == 1)` or `reroll(r, r.dice)`, and otherwise gives null.
 */
export function diceRerolledByFace(roll: Expression, chosen: Expression): Expression | null {
  if (chosen.kind === "operate" && chosen.operation === "dice")
    return isSameVariable(roll, chosen.operands[0]) ? chosen : null;
  if (chosen.kind !== "select" || chosen.value) return null;
  return isSameVariable(roll, rollPickedByFace(chosen.selector) ?? undefined) ? chosen.selector.list : null;
}
