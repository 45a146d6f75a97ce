import type { Odds, Tail } from "../../../../runtime/index";
import { uncertainPercent } from "../../../../ui/words";
import type { Chances } from "../../../worker/trials-odds";

type ValueChance = Odds["outcomes"][number];

/** Only the fraction can tell certainty: the nearest number to a near one may be 1. */
export function percent({ p, chance }: Pick<ValueChance, "p" | "chance">): string {
  if (p === "1/1") return "100%";
  return p === "0/1" ? "0%" : uncertainPercent(chance);
}

/** A fraction of any size, to two places. */
export function decimal(fraction: string): string {
  const [top = 0n, bottom = 1n] = fraction.split("/").map(BigInt);
  const hundredths = ((top < 0n ? -top : top) * 200n + bottom) / (bottom * 2n);
  return ((top < 0n ? -Number(hundredths) : Number(hundredths)) / 100).toFixed(bottom === 1n ? 0 : 2);
}

export function valueText(value: ValueChance["value"]): string {
  if (Array.isArray(value)) return `[${value.map(valueText).join(", ")}]`;
  if (typeof value === "boolean") return value ? "yes" : "no";
  return String(value ?? "none");
}

export interface Column {
  readonly from: number;
  readonly to: number;
  readonly chance: number;
}

/** Whole numbers on an even scale, gaps included, in at most `limit` columns. Null unless all values are numbers. */
export function columnsOf(outcomes: Odds["outcomes"], limit: number, tail: Tail = "exactly"): Column[] | null {
  const numbers = outcomes.flatMap(({ value, chance }) => (typeof value === "number" ? [{ value, chance }] : []));
  const [lowest, highest] = [numbers[0]?.value, numbers.at(-1)?.value];
  if (numbers.length < outcomes.length || lowest === undefined || highest === undefined) return null;
  const width = Math.ceil((highest - lowest + 1) / limit);
  const columns = Array.from({ length: Math.floor((highest - lowest) / width) + 1 }, (_, index) => {
    const from = lowest + index * width;
    return { from, to: Math.min(from + width - 1, highest), chance: 0 };
  });
  for (const { value, chance } of numbers) {
    const column = columns[Math.floor((value - lowest) / width)];
    if (column) column.chance += chance;
  }
  if (tail === "exactly") return columns;
  let sum = 0;
  for (const column of tail === "atMost" ? columns : columns.toReversed()) {
    sum += column.chance;
    column.chance = Math.min(1, sum);
  }
  return columns.map((column) => (tail === "atMost" ? { ...column, from: column.to } : { ...column, to: column.from }));
}

export function meanText({ mean, estimate, outcomes }: Chances): string | null {
  if (outcomes.every(({ value }) => typeof value === "boolean")) return null;
  return typeof estimate?.mean === "number" ? `about ${estimate.mean.toFixed(1)}` : mean && decimal(mean);
}
