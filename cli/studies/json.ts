import { placed, placeOf } from "../../compiler/embedding/placing";
import {
  changeByTeam,
  courseOf,
  differenceOf,
  doubtsAboutBots,
  excludesZero,
  type Mean,
  summarise,
  verdictOf,
  winsByTeam,
} from "../../runtime/index";
import { itemAt } from "../../runtime/problem";
import { type FinishedStudy, gamesOf } from "./plan";

const NO_MEAN = { mean: null, low: null, high: null };

function means(measures: Readonly<Record<string, Mean | null>>): object {
  return Object.fromEntries(Object.entries(measures).map(([name, mean]) => [name, mean ?? NO_MEAN]));
}

export function jsonOf(outcome: FinishedStudy): object {
  const { plan, results, seconds, stopped } = outcome;
  const side = (index: number): object => sideOf(outcome, index);
  if (plan.command === "simulate") return side(0);
  const difference = differenceOf(results);
  if (!difference) {
    return { results: plan.sides.map(({ swept }, index) => ({ set: swept, ...side(index) })), seconds, stopped };
  }
  const reached = results.pairs?.reached ?? null;
  const isTrained = plan.sides.every(({ training }) => training);
  const wins = Object.entries(difference.wins).map(([player, change]) => [
    player,
    {
      winRate: change.rate,
      low: change.low,
      high: change.high,
      shown: excludesZero(change) && reached !== 0,
      ...(isTrained && { byTeam: changeByTeam(results, player) }),
    },
  ]);
  return {
    base: side(0),
    variant: side(1),
    difference: Object.fromEntries(wins),
    measureDifference: means(difference.measures),
    lengthDifference: difference.length ?? NO_MEAN,
    scoreDifference: means(difference.scores),
    reached: reached && reached / gamesOf(results),
    verdict: verdictOf(results, difference).join(" "),
    seconds,
    stopped,
  };
}

function sideOf({ plan, results, seconds, stopped }: FinishedStudy, index: number): object {
  const totals = itemAt(results.totals, index);
  const { sources, scenario, houses, bots, training } = itemAt(plan.sides, index);
  const { games, wins, ties, losses, unfinished, errors, actions, failures, shortest, longest } = totals;
  const { measures, scores, length, ...rates } = summarise(totals);
  const { seed } = plan;
  const diagnostics = failures.map(({ game, problem }) => ({
    ...placed(problem, sources),
    seed,
    game: game + 1,
  }));
  return {
    ...{ games, wins, ties, losses, unfinished, errors, actions },
    measures: means(measures),
    scores: means(scores),
    ...{ seconds, stopped, seed, scenario, houses, bots, rates },
    length: {
      ...(length ?? NO_MEAN),
      shortest: shortest && { ...shortest, game: shortest.game + 1 },
      longest: longest && { ...longest, game: longest.game + 1 },
    },
    ...courseOf(totals),
    doubts: doubtsAboutBots([totals]),
    ...(training && {
      tournament: training.winners,
      winsByTeam: Object.fromEntries(Object.keys(wins).map((player) => [player, winsByTeam(totals, player)])),
    }),
    neverRan: totals.neverRan.map(({ name, at }) => ({ name, ...placeOf(at, sources) })),
    ...(errors > 0 && { diagnostics }),
  };
}
