/** Turns totals into rates and means with their 95% intervals. */
import { itemAt } from "../problem";
import { LEAD_POINTS } from "./leads";
import {
  anytimeWidening,
  luckWidening,
  type Mean,
  meanOf,
  pairedRateOf,
  type Rate,
  rateOf,
  ratioOf,
  usualLuckWidening,
} from "./statistics";
import type { Results } from "./study";
import type { Totals } from "./totals";

/** Rates are shares of all games, and means cover those that finished. */
export interface Summary {
  readonly wins: Readonly<Record<string, Rate>>;
  readonly ties: Rate;
  readonly losses: Rate;
  readonly unfinished: Rate;
  readonly errors: Rate;
  readonly measures: Readonly<Record<string, Mean | null>>;
  readonly scores: Readonly<Record<string, Mean | null>>;
  /** A game's length is counted in actions. */
  readonly length: Mean | null;
}

/** The variant less the base. */
export type Difference = Pick<Summary, "wins" | "measures" | "scores" | "length">;

export interface PickSummary {
  /** What it was picked for: `buy(card)`. */
  readonly purpose: string;
  readonly row: string;
  readonly offered: number;
  readonly taken: number;
  /** How often it was picked, out of the times that it was on offer. */
  readonly rate: Rate;
  /** The wins of those who took it in a game, and of those who were offered it and never did. Null if there were none. */
  readonly takers: (Rate & { readonly count: number }) | null;
  readonly others: (Rate & { readonly count: number }) | null;
}

/** What the games show about how they go, whoever wins. */
export interface Course {
  /** The first seat's share of wins, less the mean of the other seats'. */
  readonly firstSeat: Mean | null;
  /** How often the player who leads at that share of a game wins it. */
  readonly leads: readonly (Rate & { readonly at: number; readonly games: number })[];
  readonly picks: readonly PickSummary[];
}

function mapValues<T, U>(
  record: Readonly<Record<string, T>>,
  change: (value: T, name: string) => U,
): Record<string, U> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value, name)]));
}

function wideningOf({ games, isCutShort }: Totals): number {
  return isCutShort ? anytimeWidening(games) : 1;
}

/** A player's share of wins under each team of trained bots. Empty for other bots, and until each team has played. */
export function winsByTeam({ teams }: Totals, player: string): number[] {
  return teams.some(({ games }) => games === 0) ? [] : teams.map(({ games, wins }) => (wins[player] ?? 0) / games);
}

export function changeByTeam({ totals }: Results, player: string): number[] {
  const [before, after] = [winsByTeam(itemAt(totals, 0), player), winsByTeam(itemAt(totals, 1), player)];
  return before.length === after.length ? after.map((share, team) => share - itemAt(before, team)) : [];
}

export function summarise(totals: Totals): Summary {
  const { games } = totals;
  const widening = wideningOf(totals);
  const share = (count: number): Rate => rateOf(count, games, widening);
  const mean = (moments: Totals["length"]): Mean | null => meanOf(moments, widening);
  return {
    wins: mapValues(totals.wins, (count, player) => {
      const variance = (count / games) * (1 - count / games);
      return rateOf(count, games, widening * luckWidening(winsByTeam(totals, player), variance / games));
    }),
    ties: share(totals.ties),
    losses: share(totals.losses),
    unfinished: share(totals.unfinished),
    errors: share(totals.errors),
    measures: mapValues(totals.measures, mean),
    scores: mapValues(totals.scores, mean),
    length: mean(totals.length),
  };
}

/** Gives null unless the results are those of a comparison. */
export function differenceOf(results: Results): Difference | null {
  const { pairs, totals } = results;
  if (!pairs) return null;
  const { games } = itemAt(totals, 0);
  const widening = wideningOf(itemAt(totals, 0));
  const mean = (moments: Totals["length"]): Mean | null => meanOf(moments, widening);
  return {
    wins: mapValues(pairs.gained, (gained, player) => {
      const lost = pairs.lost[player] ?? 0;
      const variance = (gained + lost) / games - ((gained - lost) / games) ** 2;
      return pairedRateOf(
        gained,
        lost,
        games,
        widening * luckWidening(changeByTeam(results, player), variance / games),
      );
    }),
    measures: mapValues(pairs.measures, mean),
    scores: mapValues(pairs.scores, mean),
    length: mean(pairs.length),
  };
}

export function courseOf(totals: Totals): Course {
  const widening = wideningOf(totals);
  const others = Object.keys(totals.wins).length - 1;
  const edge = others > 0 ? meanOf(totals.firstSeat, widening) : null;
  const fared = (won: number, count: number): PickSummary["takers"] =>
    count === 0 ? null : { ...rateOf(won, count, widening), count };
  const picks = Object.entries(totals.picks).flatMap(([purpose, rows]) =>
    Object.entries(rows).map(([row, counts]): PickSummary => {
      const { offered, taken, takers, takersWon, others, othersWon } = counts;
      const rate = ratioOf(counts, widening);
      return { purpose, row, offered, taken, rate, takers: fared(takersWon, takers), others: fared(othersWon, others) };
    }),
  );
  const order = (a: string, b: string): number => (a < b ? -1 : Number(a > b));
  return {
    firstSeat:
      edge?.low == null ? null : { mean: edge.mean / others, low: edge.low / others, high: edge.high / others },
    leads: totals.leads.flatMap(({ led, won }, point) =>
      led === 0 ? [] : { at: itemAt(LEAD_POINTS, point), games: led, ...rateOf(won, led, widening) },
    ),
    picks: picks.sort((a, b) => order(a.purpose, b.purpose) || b.rate.rate - a.rate.rate || order(a.row, b.row)),
  };
}

/** Half the width of the widest interval for wins, or for a change in them, if trained bots differ only by the dice. */
export function marginOf({ totals, pairs }: Results): number {
  const rates = pairs
    ? Object.entries(pairs.gained).map(([player, gained]) =>
        pairedRateOf(gained, pairs.lost[player] ?? 0, itemAt(totals, 0).games),
      )
    : totals.flatMap(({ wins, games }) => Object.values(wins).map((count) => rateOf(count, games)));
  const luck = usualLuckWidening(itemAt(totals, 0).teams.length);
  return luck * Math.max(0, ...rates.map(({ low, high }) => (high - low) / 2));
}
