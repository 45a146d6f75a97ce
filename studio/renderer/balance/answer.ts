/** What a run shows, in sentences. None claims more than its intervals do. */
import {
  attainmentInWords,
  attainmentsOf,
  counted,
  courseOf,
  doubtsAboutBots,
  excludesZero,
  type Rate,
  type Results,
  summarise,
  teamsOf,
  verdictOf,
} from "../../../runtime/index";
import type { Plan } from "../../worker/balance";
import { amount, changeIn, gamesIn, percent } from "./figures";

export interface Conclusion {
  readonly wins: readonly string[];
  readonly besides: readonly string[];
}

/**
 * Among many values, the luckiest and the unluckiest lie far apart by chance alone. Their intervals are widened by this
 * much: the 95% point of the range of so many normal samples (4.47, 5.01, 5.50), over the 3.92 that two intervals span.
 */
function widening(values: number): number {
  return values <= 5 ? 1 : values <= 10 ? 1.15 : values <= 20 ? 1.28 : 1.41;
}

export function answerOf(plan: Plan, results: Results): Conclusion {
  const difference = changeIn(results);
  const games = gamesIn(results);
  const summaries = results.totals.map(summarise);
  if (difference) {
    const { length } = difference;
    const besides =
      length && excludesZero(length)
        ? [
            `Games take ${amount(Math.abs(length.mean))} ${length.mean > 0 ? "more" : "fewer"} ${Math.abs(length.mean) === 1 ? "action" : "actions"} on average.`,
          ]
        : [];
    const isShared = Object.keys(difference.wins).length > 0;
    return {
      wins: isShared ? verdictOf(results, difference) : ["No player sits on both sides."],
      besides: [...besides, ...teamsOf(results)],
    };
  }
  const doubts = doubtsAboutBots(results.totals);
  const players = [...new Set(summaries.flatMap(({ wins }) => Object.keys(wins)))];
  const ratesOf = (player: string): (Rate & { label: string })[] =>
    plan.sides.flatMap(({ label }, side) => {
      const rate = summaries[side]?.wins[player];
      return rate ? [{ ...rate, label }] : [];
    });
  if (plan.tuning && results.totals[0]) {
    const found = attainmentsOf(plan.tuning.goals, results.totals[0]);
    const besides = found.every(({ met }) => met) ? [] : ["These values came nearest of all that were tried."];
    return { wins: [...doubts, ...found.map(attainmentInWords)], besides };
  }
  if (plan.shape === "single") {
    const length = summaries[0]?.length;
    const best = players.flatMap((player) => ratesOf(player).map((rate) => ({ ...rate, player })));
    const wins = best
      .toSorted((a, b) => b.rate - a.rate)
      .slice(0, 3)
      .map(
        ({ player, rate, low, high }) =>
          `${percent(rate)} of games go to ${player} (between ${percent(low)} and ${percent(high)}).`,
      );
    const edge = results.totals[0] && courseOf(results.totals[0]).firstSeat;
    const seat =
      edge && excludesZero(edge)
        ? [
            `The first seat wins ${amount(Math.abs(edge.mean) * 100)} points ${edge.mean > 0 ? "more" : "less"} often than another.`,
          ]
        : [];
    return {
      wins: [...doubts, ...wins],
      besides: [...(length ? [`A game takes ${amount(length.mean)} actions on average.`] : []), ...seat],
    };
  }

  const varied = plan.varied.toLowerCase();
  const wins = players.flatMap((player) => {
    const rates = ratesOf(player).toSorted((a, b) => a.rate - b.rate);
    const [least, most] = [rates[0], rates.at(-1)];
    if (!least || !most) return [];
    const reach = most.rate - most.low + (least.high - least.rate);
    if (most.rate - least.rate <= reach * widening(rates.length)) return [];
    const at = ({ rate, label }: typeof least): string => `${percent(rate)} with ${varied} ${label}`;
    return [`Wins for ${player} run from ${at(least)} to ${at(most)}.`];
  });
  const none = `No difference in wins has been shown in ${counted(games, "game")} of each value.`;
  if (wins.length === 0) return { wins: doubts.length > 0 ? doubts : [none], besides: [] };
  const gaps = summaries.map((summary) => {
    const rates = Object.values(summary.wins).map(({ rate }) => rate);
    return Math.max(...rates) === 0 ? 2 : Math.max(...rates) - Math.min(...rates);
  });
  const fairest = plan.sides[gaps.indexOf(Math.min(...gaps))];
  return {
    wins: [...doubts, ...wins],
    besides: fairest && players.length > 1 ? [`Wins came out most even with ${varied} ${fairest.label}.`] : [],
  };
}
