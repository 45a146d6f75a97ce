/**
 * Runs a program on one working copy of a position. Generated code knows it as `M`.
 *
 * Invariant: after an error the working copy is worthless, and nothing else has changed. A driver that must carry on
 * keeps a `snapshot` from before, and loads it again.
 */

import { PLAYER_KIND } from "../bundle/bundle";
import { READ_FROM_FILES } from "../bundle/origin";
import { NO_ACTION, type Program, type Site } from "../emit/program";
import { SIGNAL } from "../emit/signal";
import { LIMITS } from "../limits";
import { HEADER, type Layout, NO_WORD, PIECE, type Slot } from "../link/layout";
import { damaged, fault, itemAt, LimitError, problem } from "../problem";
import type { Pool } from "../values/dice";
import { Roll, throwPool } from "../values/roll";
import { asNumber, type List, type Value } from "../values/value";
import { weightOf } from "../values/weight";
import { counted } from "../values/words";
import { Boards } from "./boards/boards";
import { Geometry } from "./boards/geometry";
import { Travel } from "./boards/travel";
import { type ChoiceQuestion, describeAnswers, loneAnswer, makeChoice, validAnswer } from "./choices";
import type { Driver } from "./driver";
import { type FixedWords, fixedWordsOf } from "./fixed-words";
import { Keys } from "./keys";
import { Knowledge } from "./knowledge";
import { Library } from "./library";
import { type Code, loadCode } from "./loading";
import type { Listener } from "./log-book";
import { Names } from "./names";
import { Numbers } from "./numbers";
import { Pieces } from "./pieces";
import { Piles } from "./piles/piles";
import type { ActionQuestion, Frame, Position, Question, Stack } from "./position";
import type { Chance, Random } from "./random";
import { Together } from "./together";
import { Tracer } from "./tracer";

/** Who answers in place. What nobody answers makes the machine pause. */
export interface Answerers {
  readonly chance: Chance | null;
  /** Gives undefined to pause. It also hears of a choice with a `lone` answer, which is taken whatever it gives. */
  readonly chooser: ((choice: ChoiceQuestion, lone: Value) => Value) | null;
  /** Picks an action in a program that could pause for one, and leaves its parameters in `picked`. */
  readonly actor?: (question: ActionQuestion) => number;
  /** The rolls that pause all the same, for someone to roll real dice. */
  readonly leavesToPeople?: () => boolean;
}

/** A choice is recorded even where nobody is asked, which is far more work than a step. */
const CHOICE_COST = 200;
/** Each die is recorded and logged too. */
const DIE_COST = 20;
/** A turn costs this much fuel, so that a loop of turns with nothing legal in them is stopped soon. */
const TURN_COST = 100;
/** So many turns in a row without an action are taken for the cause of a spent budget. */
const MANY_TURNS = 1_000;

export const NOBODY: Answerers = { chance: null, chooser: null };

export class Machine {
  readonly layout: Layout;
  readonly pieces: Pieces = new Pieces(this);
  readonly piles: Piles = new Piles(this);
  readonly boards: Boards = new Boards(this);
  readonly geometry: Geometry = new Geometry(this);
  readonly travel: Travel = new Travel(this);
  readonly names: Names = new Names(this);
  readonly keys: Keys = new Keys(this);
  readonly numbers: Numbers = new Numbers(this);
  readonly knowledge: Knowledge = new Knowledge(this);
  readonly together: Together = new Together(this);
  readonly tracer: Tracer = new Tracer(this);
  /** The position before setup. */
  readonly blank: Position;
  readonly firstSpawned: number;
  readonly fixedWords: FixedWords;

  words: Int32Array = new Int32Array(1024);
  wordCount: number = 0;
  readonly values: Value[] = [];
  valueCount: number = 0;
  fuel: number = LIMITS.work;
  /** What `fuel` is refilled to at each action. */
  budget: number = LIMITS.work;
  frames: Frame[] = [];
  question: Question | null = null;

  signal: number = SIGNAL.none;
  resuming: boolean = false;
  endTurnSite: number = 0;
  /** The parameters of the action that was just picked. */
  readonly picked: Value[] = [];

  answerers: Answerers = NOBODY;
  /** How many turns have opened since the last action began. */
  turnsOpened: number = 0;

  private readonly code: Code;
  private asked: Question | null = null;
  private answer: Value;
  private lastTurnSite: number = 0;
  private lastTurnPlayer: number = 0;

  /** A program that is `explained` needs someone to `listen`. */
  constructor(
    readonly program: Program,
    readonly driver: Driver = {},
    listen?: (machine: Machine) => Listener,
  ) {
    const { layout, source, data } = program;
    this.layout = layout;
    this.reserve(layout.words);
    this.words.fill(NO_WORD, 0, layout.words);
    for (const zero of [
      HEADER.over,
      HEADER.winners,
      HEADER.lost,
      HEADER.statesReady,
      ...layout.kinds.map((kind) => kind.counter),
    ])
      this.words[zero] = 0;
    for (; this.valueCount < layout.values; this.valueCount++)
      this.values.push(this.valueCount < layout.kinds.length ? [] : undefined);
    this.values[PLAYER_KIND] = layout.players.map(() => this.pieces.allocate(PLAYER_KIND, NO_WORD, 0));

    this.tracer.listener = listen?.(this) ?? null;
    const build = loadCode(source);
    this.code = this.guarded((): Code => build(this, new Library(this), this.tracer, data));
    this.firstSpawned = this.wordCount;
    this.fixedWords = fixedWordsOf(this);
    this.fuel = LIMITS.work;
    this.blank = this.snapshot();
  }

  // For drivers.

  snapshot(): Position {
    const { frames, question, fuel } = this;
    return {
      words: this.words.slice(0, this.wordCount),
      values: this.values.slice(0, this.valueCount),
      frames: [...frames],
      question,
      fuel,
      together: this.together.rounds,
    };
  }

  load(position: Position): void {
    const { words, values } = position;
    this.wordCount = 0;
    this.reserve(words.length);
    const { start, end } = this.fixedWords;
    if (end === 0) this.words.set(words);
    else {
      this.words.set(words.subarray(0, start));
      this.words.set(words.subarray(end), end);
    }
    this.code.bind();
    const held = this.values;
    // Most are there already, and a write costs several reads.
    for (let index = 0; index < values.length; index++)
      if (index >= held.length || held[index] !== values[index]) held[index] = values[index];
    this.valueCount = values.length;
    this.boards.moves++;
    this.fuel = position.fuel;
    this.together.rounds = position.together;
    this.turnsOpened = 0;
    this.restack(position);
  }

  /** Call this after making pieces from outside the generated code, which may have moved `words`. */
  rebind(): void {
    this.code.bind();
  }

  restack({ frames, question }: Stack): void {
    if (frames.length + this.frames.length > 0) this.frames = [...frames];
    this.question = question;
    this.signal = SIGNAL.none;
    this.resuming = false;
  }

  /** Runs a generated function from its start, on a new stack. Afterwards `signal` says whether it got to its end. */
  start(name: string, values: List = []): Value {
    this.restack({ frames: [], question: null });
    this.knowledge.reset();
    return this.call(name, values);
  }

  /** Answers the question at hand, and runs on. An action's parameters are in `picked`. */
  resume(answer: Value): Value {
    const outermost = itemAt(this.frames, this.frames.length - 1);
    this.asked = this.question;
    this.answer = answer;
    this.question = null;
    this.signal = SIGNAL.none;
    this.resuming = true;
    return this.call(itemAt(this.program.points, outermost.point).routine, []);
  }

  /** Calls a generated function that only looks. It has a budget of its own, and leaves no trace. */
  query(name: string, values: readonly (Value | Random)[]): Value {
    const { fuel, tracer } = this;
    const seen = this.word(HEADER.seen);
    this.fuel = LIMITS.work;
    tracer.quiet++;
    try {
      return this.call(name, values);
    } finally {
      tracer.quiet--;
      this.words[HEADER.seen] = seen;
      this.fuel = fuel;
    }
  }

  /** Makes an error of an `end turn` that no turn caught. */
  refuseStrayEndTurn(): void {
    if (this.signal !== SIGNAL.endTurn) return;
    throw fault(
      "There is no turn to end here.",
      this.site(this.endTurnSite).at,
      "`end turn` works only while a player is taking a turn.",
    );
  }

  get isOver(): boolean {
    return this.word(HEADER.over) === 1;
  }

  /** The game ended with `lose()`, which is no tie. */
  get isLost(): boolean {
    return this.word(HEADER.lost) === 1;
  }

  word(address: number): number {
    return this.words[address] ?? NO_WORD;
  }

  /** `piece` is null for a state. Gives undefined for a slot that has never been written. */
  read({ form, offset, type }: Slot, piece: number | null): Value {
    if (form === "value") return this.values[offset + (piece === null ? 0 : this.word(piece + PIECE.values))];
    const word = this.word(offset + (piece ?? 0));
    if (word === NO_WORD && type.kind !== "int") return form === "optionalWord" ? null : undefined;
    return form === "truth" ? word === 1 : word;
  }

  write({ form, offset }: Slot, piece: number | null, value: Value): void {
    if (form === "value") this.values[offset + (piece === null ? 0 : this.word(piece + PIECE.values))] = value;
    else this.words[offset + (piece ?? 0)] = Number(value ?? NO_WORD);
    this.boards.moves++;
  }

  site(index: number): Site {
    return itemAt(this.program.sites, index);
  }

  // For generated code.

  reserve(words: number): number {
    const start = this.wordCount;
    this.wordCount += words;
    if (this.wordCount > this.words.length) {
      const larger = new Int32Array(this.wordCount * 2);
      larger.set(this.words);
      this.words = larger;
    }
    return start;
  }

  spend(work: number, site: number): void {
    this.fuel -= work;
    if (this.fuel < 0) this.overrun(site);
  }

  overrun(site: number): never {
    const { at, name } = this.site(site);
    if (this.fuel >= 0) throw tooDeep(name, at);
    const message = `The rules run on and on here: ${counted(LIMITS.work, "step")} without an action by any player.`;
    if (this.turnsOpened < MANY_TURNS)
      throw new LimitError(problem(message, at, "Look for a loop or a rule that never stops."));
    const turn = this.site(this.lastTurnSite);
    const hint = `\`${turn.name}\` keeps ending at once, because ${this.names.playerName(this.lastTurnPlayer)} has no legal action in it. Let the loop around it stop then too.`;
    throw new LimitError(problem(message, at, hint));
  }

  openTurn(site: number, player: number): void {
    this.turnsOpened++;
    this.lastTurnSite = site;
    this.lastTurnPlayer = player;
    this.spend(TURN_COST, site);
  }

  roll(site: number, pool: Pool, reads: "total" | "dice" | "unknown" = "unknown"): Roll | undefined {
    if (this.resuming) return this.answeredRoll(site);
    const { chance } = this.answerers;
    this.spend(pool.size * DIE_COST, site);
    if (!chance || (pool.size > 0 && this.answerers.leavesToPeople?.()))
      return this.pause({ kind: "roll", site: this.site(site), pool, reads });
    const roll = throwPool(pool, (die) => chance.face(die, this.site(site)));
    this.tracer.rolls(site, pool, roll, reads === "dice");
    return roll;
  }

  reroll(site: number, pool: Pool): Roll | undefined {
    return this.roll(site, pool, "dice");
  }

  /** A roll that is wanted only as a number. */
  total(site: number, pool: Pool): number | undefined {
    const { chance } = this.answerers;
    let total: number | undefined;
    if (!this.resuming && chance && pool.isPlain && this.tracer.isOff && !this.answerers.leavesToPeople?.()) {
      total = pool.modifier;
      this.spend(pool.size * DIE_COST, site);
      const place = this.site(site);
      for (const { die, count } of pool.terms)
        for (let left = count; left > 0; left--) total += chance.face(die, place);
    } else total = this.roll(site, pool, "total")?.total();
    if (total === undefined || (total | 0) === total) return total;
    throw new LimitError(problem("This roll's total is too large.", this.site(site).at));
  }

  lot(site: number, options: List): number | undefined {
    const { chance } = this.answerers;
    if (this.resuming) return asNumber(this.answered());
    if (options.length === 0)
      throw fault("There is nothing to draw from here.", this.site(site).at, "Test the list with `exists` first.");
    if (options.length > 1 && !chance) return this.pause({ kind: "lot", site: this.site(site), options });
    const index = options.length > 1 && chance ? chance.lot(options, this.site(site)) : 0;
    this.tracer.draws(site, options, index);
    return index;
  }

  choose(
    site: number,
    player: number,
    prompt: string | undefined,
    options: Value,
    amount: Value,
    usually: Value,
    faces: number,
  ): Value {
    if (this.resuming) return this.answered();
    const seen = this.knowledge.ofAnswer(player, faces);
    const choice = makeChoice(
      { site: this.site(site), player, prompt: prompt ?? "", ...seen },
      options,
      amount,
      usually,
    );
    this.spend(CHOICE_COST + weightOf(options) * (choice.kind === "some" ? 1 + (choice.sizes.at(-1) ?? 0) : 1), site);
    if (usually !== undefined && validAnswer(choice, usually) === undefined) {
      const offered = describeAnswers(choice, (option) => this.names.text(option, choice.optionType));
      throw fault(
        `The \`usually\` answer, ${this.names.text(usually, choice.site.type)}, is not on offer.`,
        choice.site.at,
        `Here it takes ${offered}.`,
      );
    }
    const lone = loneAnswer(choice);
    const answer = this.answerers.chooser?.(choice, lone);
    if (lone !== undefined) return lone;
    if (answer === undefined) return this.pause(choice);
    this.tracer.chooses(choice, answer);
    return answer;
  }

  actionQuestion(turn: number, context: List, audiences?: readonly number[]): ActionQuestion {
    const player = asNumber(context[0]);
    return audiences ? { kind: "action", turn, player, context, audiences } : { kind: "action", turn, player, context };
  }

  decide(turn: number, context: List, audiences?: readonly number[]): number {
    if (this.resuming) return asNumber(this.answered());
    const question = this.actionQuestion(turn, context, audiences);
    if (this.answerers.actor) return this.answerers.actor(question);
    this.pause(question);
    return NO_ACTION;
  }

  botFor(player: number): Random {
    const bot = this.driver.streamOf?.(this.pieces.seatOf(player));
    if (!bot) throw damaged();
    return bot;
  }

  /** Gives false when the game has used up its actions. */
  beginAction(action: number): boolean {
    if (this.driver.allows?.(action) === false) {
      this.signal = SIGNAL.halt;
      return false;
    }
    this.fuel = this.budget;
    this.turnsOpened = 0;
    return true;
  }

  haltsHere(): boolean {
    if (!this.driver.haltsAfterAction) return false;
    this.signal = SIGNAL.halt;
    return true;
  }

  endGame(site: number, winners: readonly number[], isLost: boolean = false): void {
    const { words } = this;
    words[HEADER.over] = 1;
    words[HEADER.lost] = Number(isLost);
    words[HEADER.winner] = winners[0] ?? NO_WORD;
    words[HEADER.winners] = winners.reduce((bits, player) => bits | (1 << this.pieces.seatOf(player)), 0);
    words[HEADER.onTurn] = NO_WORD;
    if (this.layout.watches.size > 0)
      for (const { running } of this.layout.watches.values()) words[running.offset] = NO_WORD;
    this.signal = SIGNAL.over;
    this.together.end();
    this.tracer.ends(site, winners);
  }

  private pause(question: Question): undefined {
    this.question = question;
    this.signal = SIGNAL.pause;
    return undefined;
  }

  /** The pool comes from the question, since on resuming the caller has let go of it. */
  private answeredRoll(site: number): Roll {
    const roll = this.answered();
    if (!(roll instanceof Roll) || this.asked?.kind !== "roll") throw damaged();
    this.tracer.rolls(site, this.asked.pool, roll, this.asked.reads === "dice");
    return roll;
  }

  private answered(): Value {
    this.resuming = false;
    return this.answer;
  }

  private call(name: string, values: readonly (Value | Random)[]): Value {
    const routine = this.code.routines[name];
    if (!routine) throw damaged();
    try {
      return routine(0, ...values);
    } catch (error) {
      throw this.explained(error);
    }
  }

  private guarded<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw this.explained(error);
    }
  }

  /** Large functions can fill JavaScript's own stack before the limit on depth is reached. */
  private explained(error: unknown): unknown {
    if (error instanceof TypeError && READ_FROM_FILES.has(this.program.weave.bundle)) return damaged();
    if (!(error instanceof Error) || !/call stack|recursion/i.test(error.message) || "problems" in error) return error;
    const place = error.stack?.match(/\w+/g)?.find((word) => this.program.places.has(word));
    return tooDeep("", place === undefined ? undefined : this.program.places.get(place));
  }
}

function tooDeep(name: string, at: Site["at"] | undefined): LimitError {
  const message = `Rules call each other too deeply${name ? ` at \`${name}\`` : " here"}: the limit is ${counted(LIMITS.callDepth, "call")}, one inside another.`;
  return new LimitError(problem(message, at, "Look for a rule that calls itself with no way to stop."));
}
