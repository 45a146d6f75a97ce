/**
 * In odds, a roll branches only on what the rules read from it.
 *
 * That is found out by trying: a `SummaryRoll` knows only the readings that its site has needed so far, and throws
 * `Unread` when asked for another. The search adds that reading, and starts again.
 */
import type { Site } from "../emit/program";
import { type Filter, Roll, type RolledDie } from "../values/roll";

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
    filter.mode === "only" ? `only ${filter.dice}` : `${filter.mode}${filter.count}`,
  );
  return `${narrowed} ${gauge.of}${gauge.of === "count" ? gauge.faces : ""}`;
}

/** Reads a real roll that has no modifier. */
export function measure(roll: Roll, { filters, gauge }: Reading): Measurement {
  const narrowed = filters.reduce((narrower, filter) => narrower.filter(filter), roll);
  if (gauge.of === "count") return narrowed.count(gauge.faces);
  return gauge.of === "dice" ? narrowed.faces() : narrowed[gauge.of]();
}

/** What all the rolls of one pool at one site have in common. */
export interface Summarised {
  readonly site: Site;
  /** Tells its rolls from those of another. */
  readonly id: number;
  /** Where each reading stands among the measurements, by its key. */
  readonly columns: ReadonlyMap<string, number>;
}

export class SummaryRoll extends Roll {
  private joined: string | undefined;
  private text: string | undefined;

  constructor(
    private readonly source: Summarised,
    private readonly measurements: readonly Measurement[],
    readonly modifier: number,
    private readonly filters: readonly Filter[] = [],
  ) {
    super();
  }

  get measured(): string {
    this.joined ??= this.measurements.join("|");
    return this.joined;
  }

  get key(): string {
    this.text ??= `${this.source.id}:${this.measured}+${this.modifier}${readingKey({ filters: this.filters, gauge: TOTAL.gauge })}`;
    return this.text;
  }

  total(): number {
    return Number(this.read({ of: "total" })) + this.modifier;
  }

  highest(): number {
    return Number(this.read({ of: "highest" }));
  }

  lowest(): number {
    return Number(this.read({ of: "lowest" }));
  }

  count(faces: readonly number[]): number {
    return Number(this.read({ of: "count", faces }));
  }

  faces(): readonly number[] {
    const faces = this.read({ of: "faces" });
    return typeof faces === "number" ? [faces] : faces;
  }

  dice(): readonly RolledDie[] {
    throw new Unread(this.source.site, EACH_DIE);
  }

  filter(filter: Filter): Roll {
    return new SummaryRoll(this.source, this.measurements, filter.mode === "only" ? 0 : this.modifier, [
      ...this.filters,
      filter,
    ]);
  }

  private read(gauge: Gauge): Measurement {
    const reading = { filters: this.filters, gauge };
    const measurement = this.measurements[this.source.columns.get(readingKey(reading)) ?? -1];
    if (measurement === undefined) throw new Unread(this.source.site, reading);
    return measurement;
  }
}
