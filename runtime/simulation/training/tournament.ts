/** Reads the tournaments of a study's trainings, and says who plays each seat. */
import type { Bot, BotChoice } from "../../bots/bot";
import { itemAt } from "../../problem";
import { listed } from "../../values/words";
import type { Training } from "./kept";
import type { Standing } from "./trainer";

/** Who won one seat. Its figures are mean payoffs, with `greedy` in the other seats, and null where nobody decided there. */
export interface Winner {
  readonly bot: Exclude<BotChoice, "random">;
  readonly trained: number | null;
  readonly greedy: number | null;
  /** How many games the figure for `trained` rests on. */
  readonly games: number;
}

export interface LineUp {
  /** The bots, by team and seat. */
  readonly teams: readonly (readonly Bot[])[];
  /** The winner of each player's seat. */
  readonly winners: Readonly<Record<string, Winner>>;
}

const NO_GAMES: Standing = { games: 0, mean: 0, variance: 0 };
/** A bot must lead by this many standard errors to take a seat. `search` is so slow that it must be clearly better. */
const LEAD = { peer: 2, greedy: 0.5, greedyInFewGames: -1, search: 2 } as const;
/** With fewer games than this, a hopeless learner may well tie with `greedy` by luck, so there it must be ahead. */
const ENOUGH_GAMES = 50;
const LEAST_SEARCH_GAMES = 6;

/** Pools standings as if they were one list of games. */
function pooled(standings: readonly (Standing | undefined)[]): Standing {
  const all = standings.filter((each) => each !== undefined);
  const games = all.reduce((sum, each) => sum + each.games, 0);
  if (games === 0) return NO_GAMES;
  const mean = all.reduce((sum, each) => sum + each.games * each.mean, 0) / games;
  const variance = all.reduce((sum, each) => sum + each.games * (each.variance + (each.mean - mean) ** 2), 0) / games;
  return { games, mean, variance };
}

/** The lead in standard errors, over some pairs of standings that each count the same. */
function leadOf(pairs: readonly (readonly [Standing, Standing])[]): number {
  const played = pairs.filter(([a, b]) => a.games > 0 && b.games > 0);
  const lead = played.reduce((sum, [a, b]) => sum + a.mean - b.mean, 0);
  const variance = played.reduce((sum, [a, b]) => sum + pooled([a, b]).variance * (1 / a.games + 1 / b.games), 0);
  return variance > 0 ? lead / Math.sqrt(variance) : 0;
}

/** The learners that no other clearly beats in that seat. There is always one. */
function soundLearners({ learners }: Training, seat: number): Training["learners"] {
  const results = learners.map(
    (each) => [each.againstGreedy[seat] ?? NO_GAMES, each.againstPeers[seat] ?? NO_GAMES] as const,
  );
  const sums = results.map(([a, b]) => a.mean + b.mean);
  const best = itemAt(results, sums.indexOf(Math.max(...sums)));
  return learners.filter((_, index) => {
    const own = itemAt(results, index);
    return (
      leadOf([
        [best[0], own[0]],
        [best[1], own[1]],
      ]) < LEAD.peer
    );
  });
}

/** A player's seat goes to the same sort of bot on every side, or a comparison would measure the bots. `players` is by side. */
export function lineUpsOf(trainings: readonly Training[], players: readonly (readonly string[])[]): LineUp[] {
  const seats = trainings.map((training, side) =>
    itemAt(players, side).map((player, seat) => {
      const sound = soundLearners(training, seat);
      return {
        player,
        sound,
        trained: pooled(sound.map(({ againstGreedy }) => againstGreedy[seat])),
        amongPeers: pooled(sound.map(({ againstPeers }) => againstPeers[seat])),
        greedy: training.greedy[seat] ?? NO_GAMES,
        search: training.search[seat] ?? NO_GAMES,
      };
    }),
  );
  const all = seats.flat();
  const greedyWins = (player: string): boolean => {
    const own = all.filter((seat) => seat.player === player && seat.greedy.games > 0);
    const isSlow = own.some(({ greedy }) => greedy.games < ENOUGH_GAMES);
    return leadOf(own.map(({ greedy, trained }) => [greedy, trained])) > (isSlow ? LEAD.greedyInFewGames : LEAD.greedy);
  };
  // A few games of `search` tell nothing about one seat, and beating the learners is no proof that it beats `greedy`.
  const searchWins =
    pooled(all.map(({ search }) => search)).games >= LEAST_SEARCH_GAMES &&
    leadOf(all.map(({ search, amongPeers }) => [search, amongPeers])) > LEAD.search;

  return seats.map((side, index) => {
    const winners = side.map(({ player, trained, greedy }): Winner => {
      const bot = greedyWins(player) ? "greedy" : searchWins ? "search" : "trained";
      const meanOf = ({ games, mean }: Standing): number | null => (games > 0 ? mean : null);
      return { bot, trained: meanOf(trained), greedy: meanOf(greedy), games: trained.games };
    });
    const { learners } = itemAt(trainings, index);
    const teams = learners.map((own, team) =>
      side.map(({ sound }, seat): Bot => {
        const { bot } = itemAt(winners, seat);
        return bot === "trained"
          ? { weights: (sound.includes(own) ? own : itemAt(sound, team % sound.length)).weights }
          : bot;
      }),
    );
    return { teams, winners: Object.fromEntries(side.map(({ player }, seat) => [player, itemAt(winners, seat)])) };
  });
}

/** A sentence for each other bot that plays where `trained` was asked for. */
export function standInsOf(winners: LineUp["winners"]): string[] {
  return (["greedy", "search"] as const).flatMap((name) => {
    const players = Object.keys(winners).filter((player) => winners[player]?.bot === name);
    return players.length === 0
      ? []
      : `The trained bots didn't beat \`${name}\` in their tournament, so it plays ${listed(players)}.`;
  });
}
