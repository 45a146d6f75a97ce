/**
 * What rules compute with. Rows and pieces are numbers, `none` is null, and `undefined` stands where there is no value:
 * the result of a rule that gives none, or a gap in a map.
 *
 * Invariant: no value is ever changed, so positions and frames can share them.
 */
import { damaged } from "../problem";
import { Pool } from "./dice";
import { Roll, RolledDie } from "./roll";
import type { Unopened } from "./unopened";

export type Value = number | boolean | string | null | undefined | Pool | Roll | RolledDie | Unopened | List;
export type List = readonly Value[];

export function isList(value: Value): value is List {
  return Array.isArray(value);
}

export function asList(value: Value): List {
  if (!isList(value)) throw damaged();
  return value;
}

export function asNumber(value: Value): number {
  if (typeof value !== "number") throw damaged();
  return value;
}

export function equal(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  if (isList(a) || isList(b)) {
    return isList(a) && isList(b) && a.length === b.length && a.every((item, index) => equal(item, b[index]));
  }
  return contentKey(a) === contentKey(b);
}

/** Equal values of one type have the same key, and no others do. */
export function contentKey(value: Value): string {
  if (isList(value)) return `[${value.map(contentKey).join()}]`;
  if (value instanceof Roll) return `${contentKey(value.dice())}${value.modifier}`;
  if (value instanceof Pool || value instanceof RolledDie) return value.key;
  return JSON.stringify(value ?? null);
}

/** `none` sorts first, and lists item by item. */
export function compare(a: Value, b: Value): number {
  if (typeof a === "number" && typeof b === "number") return a - b;
  if (a === b) return 0;
  if (a === null || b === null) return a === null ? -1 : 1;
  if (typeof a === "string" && typeof b === "string") return a < b ? -1 : 1;
  if (!isList(a) || !isList(b)) return Number(a) - Number(b);
  for (let index = 0; index < a.length && index < b.length; index++) {
    const order = compare(a[index], b[index]);
    if (order !== 0) return order;
  }
  return a.length - b.length;
}

export interface Tally {
  readonly value: Value;
  /** Where the value first stands in the list. */
  readonly index: number;
  copies: number;
}

/** The different values of a list, in order of first appearance. */
export function tally(list: List): Tally[] {
  const tallies = new Map<Value, Tally>();
  list.forEach((value, index) => {
    const key = typeof value === "object" && value !== null ? contentKey(value) : value;
    const seen = tallies.get(key);
    if (seen) seen.copies++;
    else tallies.set(key, { value, index, copies: 1 });
  });
  return [...tallies.values()];
}

export function distinct(list: List): List {
  return list.length < 2 ? list : tally(list).map((entry) => entry.value);
}
