import { Autoplay } from "../machine/autoplay";
import { evenAnswer } from "../machine/choices";
import { Machine } from "../machine/machine";
import { Menu } from "../machine/menu";
import { Random } from "../machine/random";
import { itemAt } from "../problem";
import type { Answer, Played } from "./history";
import { offerIn } from "./offer";
import { type BotName, Thinker } from "./thinker";

/** The bots of one game. `game` is the machine that plays it, with a stream for each seat in its driver. */
export class Seats {
  private readonly thinkers = new Map<string, Thinker>();
  private scratch: Machine | null = null;
  private seed: number = 0;

  constructor(private readonly game: Machine) {}

  begin(seed: number, game: number): void {
    this.seed = Math.imul(seed, 0x9e3779b1) ^ game;
    this.thinkers.clear();
  }

  /** Of the position that the game's machine holds, which is the one after `played`. Null when the game is over. */
  answer(name: BotName, played: Played, strength: number): Answer | null {
    const { game } = this;
    const { question } = game;
    if (!question || !("player" in question)) return null;
    const random = game.botFor(question.player);
    if (name === "random")
      return question.kind === "action"
        ? new Menu(game, question).pickEvenly(random)
        : { value: evenAnswer(question, random) };
    const offer = offerIn(game);
    const offered = game.driver.marks?.offered;
    if (offered && offer && "legal" in offer)
      for (const action of offer.legal) offered[action] = itemAt(offered, action) + 1;
    return offer && this.thinker(name, game.pieces.seatOf(question.player), strength).decide(played, offer, random);
  }

  thinker(name: Exclude<BotName, "random">, seat: number, strength: number): Thinker {
    const key = `${name} ${seat} ${strength}`;
    const thinker =
      this.thinkers.get(key) ??
      new Thinker(this.machine, name, itemAt(this.game.pieces.players, seat), strength, this.seed + seat * 2 ** 32);
    this.thinkers.set(key, thinker);
    return thinker;
  }

  /** One to think with. */
  get machine(): Machine {
    this.scratch ??= new Machine(this.game.program, new Autoplay(this.game.program, () => new Random()));
    return this.scratch;
  }
}
