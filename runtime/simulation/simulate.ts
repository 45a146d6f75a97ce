import type { Bundle } from "../bundle/bundle";
import type { Selection } from "../link/selection";
import type { BotName } from "./bots";
import { Simulator } from "./simulator";
import type { Totals } from "./totals";

export interface SimulationOptions {
  readonly games: number;
  readonly seed: number;
  /** The index of the first game. */
  readonly first?: number;
  readonly maxActions?: number;
  readonly bots?: readonly BotName[];
}

/** Plays some games at one go. To spread them over threads, or to compare setups, there is `StudyRunner`. */
export function simulate(bundle: Bundle, selection: Selection, options: SimulationOptions): Totals {
  const { games, seed, first = 0, maxActions, bots } = options;
  const simulator = new Simulator({ bundle, selection, bots }, seed, maxActions);
  for (let game = first; game < first + games; game++) simulator.play(game);
  return simulator.take();
}
