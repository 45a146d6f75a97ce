/** How much there is of a value, so that work on it can be charged and a heap of them refused. */
import { Pool } from "./dice";
import { ThrownRoll } from "./roll";
import { isList, type List, type Value } from "./value";

const LETTERS_PER_ITEM = 16;
/** A shorter list is quicker to add up again than to look up. */
const WORTH_REMEMBERING = 32;
const weights = new WeakMap<List, number>();

/**
 * A value's weight in items. An item that stands in a list twice counts twice, as it does for whatever walks through
 * that list.
 */
export function weightOf(value: Value): number {
  if (typeof value === "string") return 1 + Math.floor(value.length / LETTERS_PER_ITEM);
  if (typeof value !== "object" || value === null) return 1;
  if (!isList(value)) {
    // A roll that stands in for many, in odds, must not be asked for its dice.
    return Math.max(
      1,
      value instanceof ThrownRoll ? value.dice().length : value instanceof Pool ? value.terms.length : 1,
    );
  }
  if (typeof value[0] === "number" || typeof value[0] === "boolean") return value.length;
  let weight = weights.get(value) ?? 0;
  if (weight > 0) return weight;
  for (const item of value) weight += Math.max(1, weightOf(item));
  if (weight >= WORTH_REMEMBERING) weights.set(value, weight);
  return weight;
}

/** How many items these values hold. A list that several places share counts once, as it does in memory. */
export function footprintOf(values: List, seen: Set<List> = new Set()): number {
  if (seen.has(values)) return 0;
  if (values.length >= WORTH_REMEMBERING) seen.add(values);
  let items = 0;
  for (const value of values) items += isList(value) ? 1 + footprintOf(value, seen) : weightOf(value);
  return items;
}
