import type { Bot, BotChoice } from "../bots/bot";
import type { Bundle } from "../bundle/bundle";
import type { Selection } from "../link/selection";
import { fault } from "../problem";

export const DEFAULT_MAX_ACTIONS = 20_000;

/** One way to set a game up. */
export interface Setup {
  readonly bundle: Bundle;
  readonly selection: Selection;
  /** The bot of each seat. Seats that are left out play at random. */
  readonly bots?: readonly BotChoice[];
  /** The strength of `search`, as a multiple of its usual work. */
  readonly strength?: number;
  /** Who plays where `trained` is asked for, by team and seat. The teams take turns, game by game. */
  readonly teams?: readonly (readonly Bot[])[];
}

/** Who sits in each seat in the game with that index. */
export function botsIn({ bots = [], teams = [] }: Pick<Setup, "bots" | "teams">, game: number): Bot[] {
  return bots.map((choice, seat) => {
    const bot = choice === "trained" ? teams[game % teams.length]?.[seat] : choice;
    if (!bot) throw fault("The `trained` bots have not been trained.");
    return bot;
  });
}
