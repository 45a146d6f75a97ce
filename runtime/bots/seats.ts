import type { Played } from "../beliefs/history";
import { Autoplay } from "../machine/autoplay";
import { type ChoiceQuestion, evenAnswer } from "../machine/choices";
import { Machine } from "../machine/machine";
import { type Answer, Menu } from "../machine/menu";
import type { ActionQuestion } from "../machine/position";
import { Random } from "../machine/random";
import { itemAt } from "../problem";
import { type Bot, type BotName, looksAhead } from "./bot";
import { countOffers, offerAsShown } from "./offer";
import { Thinker } from "./thinker";
import { Policy } from "./trained/policy";

/** The bots of one game. `game` is the machine that plays it, with a stream for each seat in its driver. */
export class SeatedBots {
  private readonly thinkers = new Map<string, Thinker>();
  private readonly policies = new Map<string, Policy>();
  private scratch: Machine | null = null;
  private seed: number = 0;

  constructor(private readonly game: Machine) {}

  begin(seed: number, game: number): void {
    this.seed = Math.imul(seed, 0x9e3779b1) ^ game;
    this.thinkers.clear();
  }

  /** What the bots that look ahead have done in this game, in units of about a microsecond. */
  get work(): number {
    let work = 0;
    for (const thinker of this.thinkers.values()) work += thinker.work;
    return work;
  }

  /**
   * The bot's answer in the game's loaded position, which is the one after `played`. It is null when the game is over.
   */
  answer(bot: Bot, played: Played, strength: number): Answer | null {
    const { game } = this;
    const { question } = game;
    if (!question || !("player" in question)) return null;
    const isBlind = question.kind !== "action" && question.isFaceDown;
    if (isBlind || !looksAhead(bot)) return this.answerAtOnce(isBlind ? "random" : bot, question);
    const offer = offerAsShown(game);
    if (offer && "legal" in offer) countOffers(game, offer.legal);
    const thinker = this.thinker(bot, game.pieces.seatOf(question.player), strength);
    return offer && thinker.decide(played, offer, game.botFor(question.player));
  }

  /** Answers for a bot that tries no moves, and so can answer while the rules are running. */
  answerAtOnce(bot: Bot, question: ActionQuestion | ChoiceQuestion): Answer | null {
    const { game } = this;
    const random = game.botFor(question.player);
    if (typeof bot === "string")
      return question.kind === "action"
        ? new Menu(game, question).pickEvenly(random)
        : { value: evenAnswer(question, random) };
    let policy = this.policies.get(bot.weights);
    if (!policy) {
      policy = Policy.of(game, bot.weights);
      this.policies.set(bot.weights, policy);
    }
    return policy.decide(question, random);
  }

  thinker(name: Exclude<BotName, "random">, seat: number, strength: number): Thinker {
    const key = `${name} ${seat} ${strength}`;
    const thinker =
      this.thinkers.get(key) ??
      new Thinker(this.machine, name, itemAt(this.game.pieces.players, seat), strength, this.seed + seat * 2 ** 32);
    this.thinkers.set(key, thinker);
    return thinker;
  }

  /** A spare machine to think with. */
  get machine(): Machine {
    this.scratch ??= new Machine(this.game.program, new Autoplay(this.game.program, () => new Random()));
    return this.scratch;
  }
}
