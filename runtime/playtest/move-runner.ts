/**
 * Plays moves under one set of rules.
 *
 * Invariant: each move starts by loading a moment, and gives a new one only once it has come to rest. So a rule that
 * fails changes nothing.
 */

import type { Played } from "../beliefs/history";
import { Witness } from "../beliefs/witness";
import { SeatedBots } from "../bots/seats";
import type { Bundle } from "../bundle/bundle";
import { link } from "../emit/link";
import { EVERYONE } from "../link/layout";
import { type Selection, switchesOf } from "../link/selection";
import { type ChoiceQuestion, evenAnswer } from "../machine/choices";
import type { LogEntry } from "../machine/entry";
import { FRESH_TRACER, type Listener, type TracerState } from "../machine/log-book";
import { type Answerers, Machine } from "../machine/machine";
import { type Answer, FACE_DOWN, Menu, type Picked } from "../machine/menu";
import { CHANCE_STREAM, Random, type Seed, shortSeed } from "../machine/random";
import { fault, itemAt } from "../problem";
import { throwPool } from "../values/roll";
import type { Value } from "../values/value";
import { spaced } from "../values/words";
import { isBack } from "../views/face-down";
import { rollerIn } from "../views/own-dice";
import { Sight } from "../views/sight";
import type { Correction } from "../views/view";
import { waitingFor } from "../views/waiting";
import { carryOver } from "./carry-over";
import { changeOfRules, corrected } from "./interventions";
import { PositionStore } from "./position-store";
import type { RecordedEvent, RecordedStep } from "./record";
import { Recorder } from "./recorder";
import { type Naming, Referee } from "./referee";
import { playTheSame } from "./same-rules";
import { chanceHash, changeHash, type Memory } from "./step-digest";

/** The game after one move, and what that move added. */
export interface Moment {
  readonly runner: MoveRunner;
  readonly played: Played;
  readonly tracing: TracerState;
  readonly streams: readonly Int32Array[];
  readonly log: readonly LogEntry[];
  /** What began a new step of the record. Null for an answer within one. */
  readonly cause: "start" | "rules" | Pick<RecordedStep, "action" | "correction"> | null;
  readonly events: readonly RecordedEvent[];
  /** What this moment adds to the digest of its step. */
  readonly hash: number;
  readonly isSetUp: boolean;
}

export interface PlayOptions {
  readonly seed: Seed;
  readonly game: number;
  /** People roll real dice for every roll that is no secret. */
  ownDice: boolean;
  /** A replay skips the check that each moment can be shown, and makes it only for the last. */
  replaying: boolean;
}

export class MoveRunner {
  readonly machine: Machine;
  readonly recorder: Recorder;
  readonly seats: SeatedBots;
  /** The first stream is for chance, and then there is one for each seat's bot. */
  private readonly streams: readonly Random[];
  private readonly witness: Witness;
  private readonly store: PositionStore;
  private readonly answerers: Answerers;

  constructor(
    readonly bundle: Bundle,
    readonly selection: Selection,
    private readonly playOptions: PlayOptions,
    listen?: (machine: Machine) => Listener,
  ) {
    const variant = { pauses: true, traced: true, observed: true, lasting: true, explained: listen !== undefined };
    const machine = new Machine(
      link(bundle, switchesOf(bundle, selection), variant, { game: true, looks: true, settings: true }),
      { streamOf: (seat) => itemAt(this.streams, seat + 1) },
      listen,
    );
    this.machine = machine;
    this.store = new PositionStore(machine.fixedWords);
    const { seed, game } = playOptions;
    machine.numbers.seed = typeof seed === "number" ? seed + game : seed;
    this.streams = Array.from({ length: machine.layout.players.length + 1 }, (_, stream) =>
      new Random().seed(seed, game, stream),
    );
    this.recorder = new Recorder(machine, itemAt(this.streams, CHANCE_STREAM));
    this.witness = new Witness(machine, this.recorder);
    this.seats = new SeatedBots(machine);
    this.seats.begin(shortSeed(seed), game);
    this.answerers = {
      chance: this.witness,
      chooser: (choice, lone) => (lone === undefined ? undefined : void this.recorder.noteLone(choice, lone)),
      leavesToPeople: () =>
        playOptions.ownDice &&
        machine.knowledge.audience === EVERYONE &&
        !this.recorder.hasDice &&
        machine.layout.players.length > 0,
    };
  }

  open(): Moment {
    this.machine.load(this.machine.blank);
    this.prepare({ tracing: FRESH_TRACER, streams: this.streams.map(({ state }) => state) });
    return this.move(null, null, "start");
  }

  /** Puts a moment into the machine. */
  restore(moment: Moment): Machine {
    this.machine.load(moment.played.position);
    this.prepare(moment);
    return this.machine;
  }

  /** Who must answer in the position that the machine holds. */
  get deciding(): string | null {
    const { question, names } = this.machine;
    return question && names.playerName("player" in question ? question.player : rollerIn(this.machine));
  }

  get menu(): Menu {
    const { question } = this.machine;
    if (question?.kind !== "action") throw fault(question ? "A choice must be answered first." : "The game is over.");
    return new Menu(this.machine, question);
  }

  get choice(): ChoiceQuestion {
    const { question } = this.machine;
    if (!question || !("prompt" in question))
      throw fault(question ? "There is no choice to answer now." : "The game is over.");
    return question;
  }

  /** The action of that name, with as many parameters as there are keys. */
  find(name: string, keys: readonly string[], by: Naming): Picked {
    const { menu } = this;
    const action = menu.named(name);
    if (action === undefined) throw fault(`There is no action \`${name}\` in this turn.`);
    const values: Value[] = [];
    for (const [stage, key] of keys.entries()) {
      const item = menu.declaration(action).parameters[stage]?.item;
      if (!item) throw fault(`\`${name}\` doesn't take that many parameters.`);
      const isBlind = by === "key" && menu.isFaceDown(action, values);
      const offered = isBlind ? [] : by === "key" ? menu.options(action, values) : menu.items(action, values);
      const value = isBlind ? FACE_DOWN : offered.find((option) => this.machine.keys[by](option, item.type) === key);
      if (isBlind ? !isBack(key, menu.copies(action, values).length) : value === undefined)
        throw fault(`That ${spaced(item.name)} is not on offer.`);
      values.push(value);
    }
    return { action, values };
  }

  /** Finds an action as `find` does, and throws unless it is whole and legal. */
  legal(name: string, keys: readonly string[], by: Naming): Picked {
    const [{ menu }, picked] = [this, this.find(name, keys, by)];
    const lacking = menu.declaration(picked.action).parameters[keys.length];
    const refusal = lacking ? `it needs a ${spaced(lacking.item.name)}` : menu.refusal(picked.action, picked.values);
    if (refusal !== null) throw fault(`That isn't allowed: ${refusal}.`);
    return picked;
  }

  // Each of these goes on from the moment that was last restored, which is `from`.

  answer(from: Moment, answer: Answer): Moment {
    const { names, tracer } = this.machine;
    if ("value" in answer) {
      this.recorder.note(this.choice, answer.value, false);
      tracer.chooses(this.choice, answer.value);
      return this.move(from, answer, null);
    }
    const { menu } = this;
    // The record holds the very item that a blind pick turned out to be.
    const picked = menu.drawn(answer, itemAt(this.streams, CHANCE_STREAM));
    const { name, parameters } = menu.declaration(picked.action);
    const values = parameters.map(({ item }, stage) => this.machine.keys.identity(picked.values[stage], item.type));
    return this.move(from, picked, { action: { player: names.playerName(menu.question.player), name, values } });
  }

  rollDice(from: Moment, faces: readonly number[] | null): Moment {
    const { question } = this.machine;
    if (question?.kind !== "roll") throw fault("There is nothing to roll now.");
    let used = 0;
    const roll = throwPool(question.pool, (die) => {
      const face = faces?.[used++];
      if (faces && face === undefined) throw fault(`This roll needs the face of one more ${die.name}.`);
      if (face !== undefined && !die.shows(face)) throw fault(`A ${die.name} has no face ${face}.`);
      if (face !== undefined) this.recorder.load([{ die: die.name, face }]);
      return this.witness.face(die, question.site);
    });
    if (faces && used < faces.length) throw fault(`This roll takes ${used} of those ${faces.length} faces.`);
    return this.move(from, { value: roll }, null);
  }

  correct(from: Moment, given: Correction, by: Naming): Moment {
    if (this.machine.question?.kind !== "action")
      throw fault("The referee can step in only where a player picks an action.");
    const { machine } = this;
    const made = machine.wordCount;
    const correction = this.witness.intervene(
      () => this.withoutPausing(() => new Referee(machine).apply(given, by)),
      (kept) => corrected(machine, kept, made),
    );
    return this.rest(from.played, null, { action: null, correction }, baselineOf(from));
  }

  /** Carries a position over to these rules. `from` is another runner's moment. */
  takeOver(from: Moment): Moment {
    const old = from.runner.restore(from);
    this.machine.load(this.machine.blank);
    this.prepare(from);
    const carry = (): Memory => {
      this.withoutPausing(() => carryOver(old, this.machine));
      if (!playTheSame(from.runner, this)) this.machine.tracer.remark("The rules change here.");
      return this.machine.snapshot();
    };
    const carried = this.witness.intervene(carry, () => changeOfRules(() => from.runner.seats.machine));
    return this.rest(from.played, null, "rules", from.isSetUp ? carried : null);
  }

  private prepare({ tracing, streams }: Pick<Moment, "tracing" | "streams">): void {
    const { machine } = this;
    machine.answerers = this.answerers;
    machine.tracer.restore(tracing);
    this.witness.forget();
    this.recorder.take();
    for (const [index, stream] of this.streams.entries()) stream.state.set(streams[index] ?? stream.state);
  }

  /** First values that ask a player get the usual answer. */
  private withoutPausing<Result>(work: () => Result): Result {
    const { machine } = this;
    const chooser: Answerers["chooser"] = (choice) =>
      choice.usually ?? evenAnswer(choice, itemAt(this.streams, CHANCE_STREAM));
    machine.answerers = { chance: this.witness, chooser };
    const result = work();
    machine.answerers = this.answerers;
    return result;
  }

  private move(from: Moment | null, answer: Answer | null, cause: Moment["cause"]): Moment {
    let baseline = from && baselineOf(from);
    this.witness.play(answer, () => {
      baseline = this.machine.snapshot();
    });
    return this.rest(from?.played ?? null, answer, cause, baseline);
  }

  /** Changes are counted from the `baseline`. There is none in the setup, so that a new state or piece is no difference. */
  private rest(
    previous: Played | null,
    answer: Answer | null,
    cause: Moment["cause"],
    baseline: Memory | null,
  ): Moment {
    const { machine } = this;
    machine.numbers.giveOut();
    const played = this.witness.played(previous, answer);
    const events = this.recorder.take();
    const moment: Moment = {
      runner: this,
      played: { ...played, position: this.store.keep(played.position) },
      log: machine.tracer.take(),
      tracing: machine.tracer.save(),
      streams: this.streams.map((stream) => stream.state.slice()),
      cause,
      events,
      hash: chanceHash(events) + (baseline ? changeHash(machine, baseline) : 0),
      isSetUp: baseline !== null,
    };
    if (!this.playOptions.replaying) this.tryShowing();
    return moment;
  }

  /** A fault in a requirement or a measure belongs to the move before it, or the game could rest where it can't be shown. */
  tryShowing(): void {
    waitingFor(new Sight(this.machine, { referee: true }));
  }
}

function baselineOf({ isSetUp, played }: Moment): Memory | null {
  return isSetUp ? played.position : null;
}
