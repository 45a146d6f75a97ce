/** Finds the tests of rolled dice that read only a die's face and sort. Odds try those on faces, and not on dice. */
import type { Expression, Selector } from "../bundle/code";
import { expressionParts } from "../bundle/walk";
import { isSameVariable } from "./uses/shapes";

/** The roll whose dice a selector picks by their faces alone, or null. `each` is what is taken of every die. */
export function rollPickedByFace(
  { item, list, where, sortedBy }: Selector,
  each: Expression | null = null,
): Expression | null {
  const isItem = (part: Expression | undefined): boolean => part?.kind === "local" && part.id === item.id;
  const isByFace = (part: Expression): boolean =>
    (part.kind === "operate" && ["dieValue", "dieOf"].includes(part.operation) && isItem(part.operands[0])) ||
    (!isItem(part) && expressionParts(part).every(isByFace));
  if (list.kind !== "operate" || list.operation !== "dice" || sortedBy) return null;
  return [where, each].every((part) => !part || isByFace(part)) ? (list.operands[0] ?? null) : null;
}

/** In `reroll(r, d in r.dice where d.value == 1)` or `reroll(r, r.dice)`, the `r.dice`. Otherwise null. */
export function diceRerolledByFace(roll: Expression, chosen: Expression): Expression | null {
  if (chosen.kind === "operate" && chosen.operation === "dice")
    return isSameVariable(roll, chosen.operands[0]) ? chosen : null;
  if (chosen.kind !== "select" || chosen.value) return null;
  return isSameVariable(roll, rollPickedByFace(chosen.selector) ?? undefined) ? chosen.selector.list : null;
}
