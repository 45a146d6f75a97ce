/** Has bots play whole games of one linked program, and keeps nothing but how the last one ended. */

import { Witness } from "../beliefs/witness";
import { type Bot, looksAhead } from "../bots/bot";
import { answeringInPlace } from "../bots/in-place";
import { payoffsIn } from "../bots/payoff";
import { SeatedBots } from "../bots/seats";
import type { Bundle } from "../bundle/bundle";
import { link } from "../emit/link";
import type { Program } from "../emit/program";
import { SIGNAL } from "../emit/signal";
import { type Selection, switchesOf } from "../link/selection";
import { Autoplay, TooManyChoices } from "../machine/autoplay";
import { type ChoiceQuestion, evenAnswer } from "../machine/choices";
import { type Answerers, Machine } from "../machine/machine";
import { type Answer, Menu } from "../machine/menu";
import type { ActionQuestion } from "../machine/position";
import { CHANCE_STREAM, Random } from "../machine/random";
import { itemAt } from "../problem";

/** With only `random` bots the generated code picks actions by itself, and needs no way to pause. */
export function linkForBots(bundle: Bundle, selection: Selection, onlyRandom: boolean): Program {
  return link(
    bundle,
    switchesOf(bundle, selection),
    { pauses: !onlyRandom, traced: false, observed: !onlyRandom, marked: true },
    { game: true },
  );
}

export class GameRunner {
  readonly machine: Machine;
  readonly autoplay: Autoplay;
  readonly chance: Random = new Random();
  /** A player's payoff in the last game. */
  readonly payoff: (player: number) => number;
  /** A bit for each seat that had anything to decide in the last game. A program that can't pause doesn't tell. */
  deciders: number = 0;
  /** The questions of the last game, as far as they are known in the same way. */
  questions: number = 0;
  /** Hears of each answer before it is played. */
  onAnswer: ((question: ActionQuestion | ChoiceQuestion, answer: Answer) => void) | null = null;
  /** A game is given up once its bots have thought for this long, in units of about a microsecond. */
  mostWork: number = Number.POSITIVE_INFINITY;
  private readonly seats: SeatedBots;
  private readonly witness: Witness;
  private readonly inPlace: Answerers;
  private bots: readonly Bot[] = [];

  constructor(
    program: Program,
    private readonly isAllRandom: boolean,
    public maxActions: number,
    private readonly strength: number = 1,
  ) {
    const autoplay = new Autoplay(program, () => new Random());
    const machine = new Machine(program, autoplay);
    [this.autoplay, this.machine] = [autoplay, machine];
    this.seats = new SeatedBots(machine);
    this.witness = new Witness(machine, this.chance);
    this.payoff = payoffsIn(machine);
    this.inPlace = isAllRandom
      ? {
          chance: this.chance,
          chooser(choice, lone) {
            if (lone !== undefined) return lone;
            autoplay.countChoice();
            return evenAnswer(choice, machine.botFor(choice.player));
          },
        }
      : answeringInPlace(machine, autoplay, this.chance, (question) =>
          this.heard(question, this.seats.answerAtOnce(this.botOf(question), question)),
        );
  }

  /** The actions of the last game. */
  get length(): number {
    return this.maxActions - this.autoplay.actionsLeft;
  }

  /** The work that the bots which look ahead did in the last game. */
  get work(): number {
    return this.seats.work;
  }

  /** Gives whether the game came to its end, and throws if the rules fail. `bots` has one for each seat. */
  play(seed: number, game: number, bots: readonly Bot[]): boolean {
    const { machine, autoplay } = this;
    this.chance.seed(seed, game, CHANCE_STREAM);
    for (let seat = 0; seat < autoplay.streams.length; seat++) autoplay.streams[seat]?.seed(seed, game, seat + 1);
    machine.load(machine.blank);
    autoplay.limit(this.maxActions);
    this.bots = bots;
    this.deciders = this.questions = 0;
    try {
      if (!this.isAllRandom) this.seats.begin(seed, game);
      if (!this.isAllRandom && bots.some(looksAhead)) this.playWithPauses(seed + game);
      else {
        machine.answerers = this.inPlace;
        machine.start("setup");
        if (machine.signal === SIGNAL.none) machine.start("flow");
      }
    } catch (error) {
      if (error instanceof TooManyChoices) return false;
      throw error;
    }
    machine.refuseStrayEndTurn();
    return machine.isOver;
  }

  /** Face-down pieces are numbered as they are at the table, since bots go by those numbers. */
  private playWithPauses(numbering: number): void {
    const { machine, seats, witness, strength } = this;
    machine.answerers = { chance: witness, chooser: null };
    machine.numbers.seed = numbering;
    witness.forget();
    witness.play(null);
    machine.numbers.giveOut();
    const thinkers = this.bots.flatMap((bot, seat) => (looksAhead(bot) ? [seats.thinker(bot, seat, strength)] : []));
    let played = witness.played(null, null);
    for (let { question } = machine; question && "player" in question; { question } = machine) {
      if (question.kind !== "action") this.autoplay.countChoice();
      for (const thinker of thinkers) thinker.watch(played);
      const answer = this.heard(question, seats.answer(this.botOf(question), played, strength));
      if (!answer || seats.work > this.mostWork) return;
      const menu = question.kind === "action" ? new Menu(machine, question) : null;
      witness.play(menu && "action" in answer ? menu.drawn(answer, this.chance) : answer);
      if (machine.wordCount > played.position.words.length) machine.numbers.giveOut();
      played.previous = null;
      played = witness.played(played, answer);
    }
  }

  private botOf({ player }: ActionQuestion | ChoiceQuestion): Bot {
    return itemAt(this.bots, this.machine.pieces.seatOf(player));
  }

  private heard(question: ActionQuestion | ChoiceQuestion, answer: Answer | null): Answer | null {
    if (!answer) return null;
    const bit = 1 << this.machine.pieces.seatOf(question.player);
    if (!(this.deciders & bit) && this.isOpen(question, answer)) this.deciders |= bit;
    this.questions++;
    this.onAnswer?.(question, answer);
    return answer;
  }

  /** Whether there was another answer. */
  private isOpen(question: ActionQuestion | ChoiceQuestion, answer: Answer): boolean {
    if (question.kind !== "action" || "value" in answer) return true;
    const menu = new Menu(this.machine, question);
    const { action, values } = answer;
    return (
      menu.actions.some((other) => other !== action && menu.allows(other)) ||
      values.some((_, stage) => menu.openOptions(action, values.slice(0, stage)).length > 1)
    );
  }
}
