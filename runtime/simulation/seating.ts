/** How a table of bots plays a game. */
import { advance, deciderIn, Witness } from "../bots/history";
import { LONGEST_RETELLING } from "../bots/imagination";
import { Seats } from "../bots/seats";
import type { BotName } from "../bots/thinker";
import { SIGNAL } from "../emit/signal";
import type { Autoplay } from "../machine/autoplay";
import { evenAnswer } from "../machine/choices";
import type { Machine } from "../machine/machine";
import type { Random } from "../machine/random";
import { itemAt } from "../problem";

export const DEFAULT_BOT: BotName = "greedy";

export interface Seating {
  /** Whether the rules must be able to wait for an answer, as they must for a bot that looks ahead. */
  readonly pauses: boolean;
  /**
   * Gives the way to play from the blank position until the game is over or halted. `chance` and each seat's stream
   * are seeded before each game.
   */
  seat(machine: Machine, chance: Random, autoplay: Autoplay): (seed: number, game: number) => void;
}

/** Generated code picks actions evenly by itself, so everything is answered in place. */
const ALL_RANDOM: Seating = {
  pauses: false,
  seat(machine, chance, autoplay) {
    machine.answerers = {
      chance,
      chooser(choice, lone) {
        if (lone !== undefined) return lone;
        autoplay.countChoice();
        return evenAnswer(choice, machine.botFor(choice.player));
      },
    };
    return () => {
      machine.start("setup");
      if (machine.signal === SIGNAL.none) machine.start("flow");
    };
  },
};

function thinking(bots: readonly BotName[], strength: number): Seating {
  return {
    pauses: true,
    seat(machine, chance, autoplay) {
      const [seats, witness] = [new Seats(machine), new Witness(chance)];
      machine.answerers = { chance: witness, chooser: null };
      return (seed, game) => {
        seats.begin(seed, game);
        witness.forget(machine);
        advance(machine, null);
        const thinkers = bots.flatMap((name, seat) => (name === "random" ? [] : [seats.thinker(name, seat, strength)]));
        let played = witness.played(machine, null, null);
        for (let player = deciderIn(machine); player !== null; player = deciderIn(machine)) {
          if (machine.question?.kind !== "action") autoplay.countChoice();
          for (const thinker of thinkers) thinker.watch(played);
          const answer = seats.answer(itemAt(bots, machine.pieces.seatOf(player)), played, strength);
          if (!answer) return;
          advance(machine, answer);
          if (played.index > LONGEST_RETELLING) played.previous = null;
          played = witness.played(machine, played, answer);
        }
      };
    },
  };
}

/** `bots` has a name for each seat. */
export function seatingOf(bots: readonly BotName[], strength: number): Seating {
  return bots.every((name) => name === "random") ? ALL_RANDOM : thinking(bots, strength);
}
