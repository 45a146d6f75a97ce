/** From totals to rates and means with their 95% intervals, and to what they show, in words. */
import { counted } from "../values/words";
import { excludesZero, type Mean, meanOf, pairedRateOf, type Rate, rateOf } from "./statistics";
import type { Pairs, Totals } from "./totals";

/** Rates are shares of all games, and means cover those that finished. */
export interface Summary {
  readonly wins: Readonly<Record<string, Rate>>;
  readonly ties: Rate;
  readonly unfinished: Rate;
  readonly errors: Rate;
  readonly measures: Readonly<Record<string, Mean | null>>;
  /** In actions. */
  readonly length: Mean | null;
}

/** The variant less the base. */
export type Difference = Pick<Summary, "wins" | "measures" | "length">;

function mapValues<T, U>(
  record: Readonly<Record<string, T>>,
  change: (value: T, name: string) => U,
): Record<string, U> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value, name)]));
}

export function summarise({ games, wins, ties, unfinished, errors, measures, length }: Totals): Summary {
  return {
    wins: mapValues(wins, (count) => rateOf(count, games)),
    ties: rateOf(ties, games),
    unfinished: rateOf(unfinished, games),
    errors: rateOf(errors, games),
    measures: mapValues(measures, meanOf),
    length: meanOf(length),
  };
}

export function differenceOf({ gained, lost, measures, length }: Pairs, games: number): Difference {
  return {
    wins: mapValues(gained, (count, player) => pairedRateOf(count, lost[player] ?? 0, games)),
    measures: mapValues(measures, meanOf),
    length: meanOf(length),
  };
}

/** A sentence for each player whose chance of winning is shown to change, or one that says that none is. */
export function verdictOf({ wins }: Difference, games: number): string[] {
  const points = (share: number): string => {
    const size = Math.abs(share) * 100;
    return size < 0.1 ? size.toPrecision(1) : size.toFixed(1);
  };
  const shown = Object.entries(wins).filter(([, change]) => excludesZero(change));
  if (shown.length > 0) {
    return shown.map(([player, { rate, low, high }]) => {
      const [least, most] = (rate > 0 ? [low, high] : [high, low]).map(points);
      return `Wins for ${player} go ${rate > 0 ? "up" : "down"} by ${points(rate)} points (between ${least} and ${most}).`;
    });
  }
  const hidden = Math.max(0, ...Object.values(wins).flatMap(({ low, high }) => [-low, high]));
  return [
    `No difference in wins has been shown in ${counted(games, "game")}. One of up to ${points(hidden)} points could still be there.`,
  ];
}
