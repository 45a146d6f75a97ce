/** Which bots there are, and how a table of them plays a game. A new bot is a name here, and a `Driver` that can seat it. */
import { evenAnswer } from "../machine/choices";
import type { Machine } from "../machine/machine";
import { SIGNAL } from "../machine/position";
import type { Random } from "../machine/random";

export const BOT_NAMES = ["random"] as const;
export type BotName = (typeof BOT_NAMES)[number];
export const DEFAULT_BOT: BotName = "random";

export interface Driver {
  /** Whether the rules must be able to wait for an answer, as they must for a bot that looks ahead. */
  readonly pauses: boolean;
  /**
   * Gives the way to play from the blank position until the game is over or halted. `chance` and `machine.bots`, a stream
   * for each seat, are seeded before each game.
   */
  seat(machine: Machine, chance: Random): () => void;
}

/** Generated code picks actions evenly by itself, so everything is answered in place. */
const ALL_RANDOM: Driver = {
  pauses: false,
  seat(machine, chance) {
    machine.answerers = {
      chance,
      chooser: (choice, lone) => (lone === undefined ? evenAnswer(choice, machine.botFor(choice.player)) : lone),
    };
    return () => {
      machine.start("setup");
      if (machine.signal === SIGNAL.none) machine.start("flow");
    };
  },
};

/** `bots` has a name for each seat. */
export function driverFor(bots: readonly BotName[]): Driver {
  const unknown = bots.find((name) => name !== "random");
  if (unknown !== undefined) throw new Error(`No driver seats the bot ${unknown satisfies never}.`);
  return ALL_RANDOM;
}
