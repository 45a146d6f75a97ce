import type { BotName } from "../bots/bot";
import type { Bundle } from "../bundle/bundle";
import type { Selection } from "../link/selection";
import { Simulator } from "./simulator";
import type { Totals } from "./totals";

export interface SimulationOptions {
  readonly games: number;
  readonly seed: number;
  /** The index of the first game. */
  readonly first?: number;
  readonly maxActions?: number;
  readonly bots?: readonly BotName[];
  readonly strength?: number;
}

/** Plays some games at one go. To spread them over threads, or to compare setups, there is `StudyRunner`. */
export function simulate(bundle: Bundle, selection: Selection, options: SimulationOptions): Totals {
  const { games, seed, first = 0, maxActions, bots, strength } = options;
  const simulator = new Simulator({ bundle, selection, bots, strength }, seed, maxActions);
  for (let game = first; game < first + games; game++) simulator.play(game);
  return simulator.take();
}
