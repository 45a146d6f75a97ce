import type { Odds } from "../../../../runtime/index";
import { uncertainPercent } from "../../../../ui/words";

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
export function columnsOf(outcomes: Odds["outcomes"], limit: number): Column[] | null {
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
  return columns;
}

/** Each side's outcomes, over the values that any side has. One that an estimate never met may still be possible. */
export function aligned(sides: readonly Odds["outcomes"][]): ValueChance[][] {
  const keyOf = ({ value }: ValueChance): string => JSON.stringify(value);
  const all = [...new Map(sides.flat().map((outcome) => [keyOf(outcome), outcome])).values()];
  if (all.every(({ value }) => typeof value === "number" || typeof value === "boolean"))
    all.sort((a, b) => Number(a.value) - Number(b.value));
  return sides.map((outcomes) => {
    const own = new Map(outcomes.map((outcome) => [keyOf(outcome), outcome]));
    return all.map(
      (each) => own.get(keyOf(each)) ?? { value: each.value, chance: 0, p: outcomes[0]?.p === "" ? "" : "0/1" },
    );
  });
}
