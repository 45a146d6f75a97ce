/**
 * In odds, a roll branches only on what the rules read from it.
 *
 * That is found out by trying: a `SummaryRoll` knows only the readings that its site has needed so far, and throws
 * `Unread` when asked for another. The search adds that reading, and starts again.
 */
import type { Site } from "../emit/program";
import { type Filter, isSieve, type Roll } from "../values/roll";

export type Gauge =
  | { readonly of: "total" | "highest" | "lowest" | "faces" | "dice" }
  | { readonly of: "count"; readonly faces: readonly number[] };

export interface Reading {
  readonly filters: readonly Filter[];
  readonly gauge: Gauge;
}

export type Measurement = number | readonly number[];

export const TOTAL: Reading = { filters: [], gauge: { of: "total" } };
export const EACH_DIE: Reading = { filters: [], gauge: { of: "dice" } };

export class Unread extends Error {
  constructor(
    readonly site: Site,
    readonly reading: Reading,
  ) {
    super("A roll was read in a new way.");
  }
}

export function readingKey({ filters, gauge }: Reading): string {
  if (filters.length === 0 && gauge.of !== "count") return gauge.of;
  const narrowed = filters.map((filter) =>
    isSieve(filter) ? JSON.stringify(filter) : `${filter.mode}${filter.count}`,
  );
  return `${narrowed} ${gauge.of}${gauge.of === "count" ? gauge.faces : ""}`;
}

/** Reads a real roll that has no modifier. */
export function measure(roll: Roll, { filters, gauge }: Reading): Measurement {
  const narrowed = filters.reduce((narrower, filter) => narrower.filter(filter), roll);
  if (gauge.of === "count") return narrowed.count(gauge.faces);
  return gauge.of === "dice" ? narrowed.faces() : narrowed[gauge.of]();
}
