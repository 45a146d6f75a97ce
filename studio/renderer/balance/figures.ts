/** How the Balance view writes its numbers. */

import { type Difference, differenceOf, type Results } from "../../../runtime/index";
import { uncertainPercent } from "../../../ui/words";

export function gamesIn({ totals }: Results): number {
  return totals[0]?.games ?? 0;
}

/** The difference between a pair of sides. A player who sits on only one of them has no change to show. */
export function changeIn(results: Results): Difference | null {
  const difference = differenceOf(results);
  if (!difference) return null;
  const isOnBoth = (player: string): boolean => results.totals.every(({ wins }) => Object.hasOwn(wins, player));
  return {
    ...difference,
    wins: Object.fromEntries(Object.entries(difference.wins).filter(([player]) => isOnBoth(player))),
  };
}

export function percent(share: number): string {
  return share === 0 || share === 1 ? `${share * 100}%` : uncertainPercent(share);
}

export function amount(value: number): string {
  const digits = Math.abs(value) >= 100 ? 0 : Math.abs(value) >= 10 ? 1 : 2;
  const tiny = value !== 0 && Math.abs(value) < 0.01;
  return value
    .toLocaleString(
      "en",
      tiny
        ? { maximumSignificantDigits: 1 }
        : { minimumFractionDigits: Number.isInteger(value) ? 0 : digits, maximumFractionDigits: digits },
    )
    .replace("-", "−");
}

export function signed(text: string): string {
  return text.startsWith("−") || Number(text) === 0 ? text : `+${text}`;
}

export function points(share: number): string {
  const size = Math.abs(share) * 100;
  return signed(`${share < 0 ? "−" : ""}${size > 0 && size < 0.1 ? size.toPrecision(1) : size.toFixed(1)}`);
}

export function duration(seconds: number): string {
  if (seconds < 90) return `${Math.max(1, Math.round(seconds))} s`;
  return seconds < 90 * 60 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
