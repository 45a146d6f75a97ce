/**
 * Out of a seat's sight, the referee may have set any secret to anything. An imagined world supposes that nothing
 * changed, until it can't be mended otherwise: then it supposes whichever settings mend it.
 */
import type { Type } from "../bundle/code";
import { required } from "../bundle/types";
import { variableSlot } from "../link/layout";
import type { Machine } from "../machine/machine";
import type { Random } from "../machine/random";
import { itemAt } from "../problem";
import { asList, asNumber, isList, type List, type Value } from "../values/value";
import type { Possibilities } from "./outcomes";
import { everyPiece } from "./relocate";

/** Its value is a list of settings. Each is a holder, which of its unseen secrets is meant, and a value to give or add. */
export const UNSEEN_CORRECTION: Possibilities = {
  ways: 1,
  waysTo: (value) => Number(isList(value) && value.every(isList)),
  draw: () => [],
  values: () => null,
};

/** A number that nothing points to is tried below this. */
const SMALL_NUMBERS = 32;

export function withAnotherSetting(settings: Value, holders: List, clues: List, random: Random): List {
  const one = (items: List): Value => items[random.below(items.length)] ?? null;
  const value = clues.length > 0 ? one(clues) : random.below(SMALL_NUMBERS);
  return [...asList(settings), [one(holders), random.below(2 ** 16), value]];
}

/** Settings that make no sense are passed over. */
export function applySettings(machine: Machine, seat: number, settings: Value): void {
  const { knowledge, layout, pieces } = machine;
  for (const [given, which, value] of asList(settings).map(asList)) {
    const holder = typeof given === "number" ? given : null;
    if (holder !== null && ![...everyPiece(machine)].includes(holder)) continue;
    const variables = holder === null ? [...layout.states.keys()] : pieces.layoutOf(holder).fields;
    const unseen = variables.filter((index) => !(knowledge.seersOfVariable(index, holder) & (1 << seat)));
    if (unseen.length === 0) continue;
    const slot = variableSlot(layout, itemAt(unseen, asNumber(which) % unseen.length), holder);
    const held = machine.read(slot, holder);
    const next = [value, isList(held) ? [...held, value] : undefined].find((each) => fits(machine, each, slot.type));
    if (next === undefined) continue;
    machine.write(slot, holder, next);
    if (slot.marks) machine.write(slot.marks, holder, undefined);
  }
}

function fits(machine: Machine, value: Value, declared: Type): boolean {
  const type = required(declared);
  const { tables } = machine.program.weave.bundle;
  if (value === null) return declared.kind === "optional";
  if (type.kind === "list" || type.kind === "map") {
    const isWhole = isList(value) && (type.kind === "list" || value.length === itemAt(tables, type.table).rows.length);
    return isWhole && value.every((item) => fits(machine, item, type.item));
  }
  if (typeof value !== "number")
    return type.kind === "bool" ? typeof value === "boolean" : type.kind === "text" && typeof value === "string";
  if (type.kind === "row") return value >= 0 && value < itemAt(tables, type.table).rows.length;
  return type.kind === "piece" ? machine.pieces.members(type.of).includes(value) : type.kind === "int";
}
