/**
 * A game in progress, for people to play.
 *
 * Invariant: each move runs on a copy of the position, and counts only once it has come to rest. So a rule that fails
 * changes nothing, and undo is a step back in a list.
 */
import { type Answer, advance, type Played, Witness } from "../bots/history";
import { Seats } from "../bots/seats";
import type { BotName } from "../bots/thinker";
import type { Bundle } from "../bundle/bundle";
import { link } from "../link/link";
import { type Selection, switchesOf } from "../link/selection";
import { type Choice, validAnswer } from "../machine/choices";
import { Machine } from "../machine/machine";
import { Menu, type Picked } from "../machine/menu";
import { CHANCE_STREAM, Random } from "../machine/random";
import { type Entry, type Trust, unsealed } from "../machine/seals";
import { FRESH_TRACER, type TracerState } from "../machine/tracer";
import { fault, itemAt, RulesError } from "../problem";
import type { List, Value } from "../values/value";
import { spaced } from "../values/words";
import { type PlaytestRecord, RECORD_VERSION, type RecordedEvent, type RecordedStep, readRecord } from "./record";
import { Recorder } from "./recorder";
import { Sight } from "./sight";
import type { Move, OptionView, Preview, View, Viewer } from "./view";
import { viewOf } from "./views";
import { optionViews, waitingFor } from "./waiting";

/** The game after one move, and what that move added. */
interface Moment {
  readonly played: Played;
  readonly tracing: TracerState;
  readonly streams: readonly Int32Array[];
  readonly trust: Trust;
  readonly log: readonly Entry[];
  readonly action: RecordedStep["action"];
  readonly events: readonly RecordedEvent[];
}

export interface Replay {
  readonly playtest: Playtest;
  /** The first answer that no longer fits, as a sentence. */
  readonly stopped: string | null;
  /** The first step that came out differently, as a sentence. */
  readonly changed: string | null;
}

export class Playtest {
  readonly players: readonly string[];
  private readonly machine: Machine;
  /** Chance's, then each seat's bot's. */
  private readonly streams: readonly Random[];
  private readonly recorder: Recorder;
  private readonly witness: Witness;
  private readonly seats: Seats;
  private readonly moments: Moment[] = [];
  private cursor: number = -1;

  private constructor(
    private readonly bundle: Bundle,
    private readonly selection: Selection,
    private readonly seed: number,
    private readonly game: number,
  ) {
    const machine = new Machine(
      link(
        bundle,
        switchesOf(bundle, selection),
        { pauses: true, traced: true },
        { game: true, looks: true, settings: true },
      ),
    );
    this.machine = machine;
    machine.numbers.seed = seed + game;
    this.players = machine.pieces.players.map((player) => machine.names.playerName(player));
    this.streams = Array.from({ length: this.players.length + 1 }, (_, stream) =>
      new Random().seed(seed, game, stream),
    );
    const recorder = new Recorder(machine, itemAt(this.streams, CHANCE_STREAM));
    this.recorder = recorder;
    this.witness = new Witness(recorder);
    this.seats = new Seats(machine);
    this.seats.begin(seed, game);
    machine.bots = this.streams.slice(1);
    machine.answerers = {
      chance: this.witness,
      chooser: (choice, lone) => (lone === undefined ? undefined : void recorder.noteLone(choice, lone)),
    };
  }

  /** If bots play every seat, this is the game with that index in a simulation with the same seed. */
  static start(bundle: Bundle, selection: Selection, seed: number, game: number = 0): Playtest {
    const playtest = new Playtest(bundle, selection, seed, game);
    playtest.open();
    return playtest;
  }

  /** Gives the recorded answers again, up to the first that no longer fits these rules. */
  static replay(bundle: Bundle, data: PlaytestRecord): Replay {
    const { selection, seed, game, steps } = readRecord(data);
    const playtest = new Playtest(bundle, selection, seed, game);
    let changed: string | null = null;
    for (const [index, step] of steps.entries()) {
      const where = step.action ? `move ${index} (${step.action.player}: ${spaced(step.action.name)})` : "the start";
      const from = playtest.cursor + 1;
      const misfit = playtest.replayStep(step, index === steps.length - 1);
      playtest.recorder.replay([]);
      if (misfit) return { playtest, stopped: `The replay stops at ${where}: ${misfit.replace(/\.$/, "")}.`, changed };
      if (digestOf(playtest.moments.slice(from)) !== step.digest)
        changed ??= `The game first comes out differently at ${where}.`;
    }
    if (steps.length === 0) playtest.open();
    return { playtest, stopped: null, changed };
  }

  /** Who must answer now. Null when the game is over. */
  get deciding(): string | null {
    const { question } = this.now.played.position;
    return question && "player" in question ? this.restore().names.playerName(question.player) : null;
  }

  get moves(): number {
    return this.cursor;
  }

  get canUndo(): boolean {
    return this.cursor > 0;
  }

  get canRedo(): boolean {
    return this.cursor < this.moments.length - 1;
  }

  undo(): void {
    if (this.canUndo) this.cursor--;
  }

  redo(): void {
    if (this.canRedo) this.cursor++;
  }

  view(viewer: Viewer): View {
    return viewOf(new Sight(this.restore(), viewer), unsealed(this.past));
  }

  /** The next stage of the deciding player's action, refused options included. */
  options(name: string, keys: readonly string[]): OptionView[] {
    const menu = this.menu();
    const { action, values } = this.find(menu, name, keys, "key");
    const parameter = menu.declaration(action).parameters[values.length];
    if (!parameter) return [];
    const sight = new Sight(this.machine, this.machine.names.playerName(menu.question.player));
    return optionViews(sight, menu.options(action, values), parameter.item.type, (option) =>
      menu.refusal(action, [...values, option]),
    );
  }

  /** What the deciding player's action would affect, as far as its looks say with these parameters. */
  preview(name: string, keys: readonly string[]): Preview {
    const menu = this.menu();
    const { action, values } = this.find(menu, name, keys, "key");
    const sight = new Sight(this.machine, this.machine.names.playerName(menu.question.player));
    const look = sight.looks.of([["action", action]], [...menu.contextOf(action), ...values], ["path", "area"]);
    return { path: sight.idsIn(look, "path"), area: sight.idsIn(look, "area") };
  }

  /** The ids of the cells that a piece's look says it sees. */
  sees(id: string, viewer: Viewer): string[] {
    const sight = new Sight(this.restore(), viewer);
    const piece = [...this.machine.pieces.spawned()].find((each) => sight.idOf(each) === id);
    return piece === undefined ? [] : sight.idsIn(sight.looks.ofPiece(piece, ["sees"]), "sees");
  }

  play(move: Move): void {
    if (move.kind === "action") return this.act(move.action, move.keys, "key");
    const choice = this.choice();
    const find = (key: string): Value =>
      choice.options.find((option) => this.machine.names.key(option, choice.optionType) === key);
    const order = new Sight(this.machine, null).order(choice.options, choice.optionType);
    const given: List =
      move.kind === "share"
        ? move.amounts.map((_, place) => move.amounts[order.indexOf(place)])
        : move.kind === "text"
          ? [move.text]
          : move.keys.map(find);
    const fits = (move.kind === "share") === (choice.kind === "share") && (choice.kind !== "one" || given.length === 1);
    const answer = fits ? validAnswer(choice, choice.kind === "one" ? given[0] : given) : undefined;
    if (answer === undefined) throw fault(`That is not an answer to "${choice.prompt}".`);
    this.answer(choice, answer);
  }

  /** A bot makes one move for whoever is deciding. */
  playBot(bot: BotName = "random", strength: number = 1): void {
    this.restore();
    const answer = this.seats.answer(bot, this.now.played, strength);
    const { question } = this.machine;
    if (!answer || !question) throw fault("The game is over.");
    if ("action" in answer && question.kind === "action") this.take(new Menu(this.machine, question), answer);
    else if ("value" in answer && "prompt" in question) this.answer(question, answer.value);
  }

  record(): PlaytestRecord {
    const groups: Moment[][] = [];
    for (const moment of this.past)
      moment.action || groups.length === 0 ? groups.push([moment]) : groups.at(-1)?.push(moment);
    const steps = groups.map((group) => ({
      action: itemAt(group, 0).action,
      events: group.flatMap((moment) => moment.events),
      digest: digestOf(group),
    }));
    const { selection, seed, game } = this;
    return {
      format: "rulewright-record",
      version: RECORD_VERSION,
      title: this.bundle.title,
      selection: { ...selection },
      seed,
      game,
      steps,
    };
  }

  private get now(): Moment {
    return itemAt(this.moments, this.cursor);
  }

  private get past(): Moment[] {
    return this.moments.slice(0, this.cursor + 1);
  }

  /** Puts the present moment into the machine. */
  private restore(): Machine {
    const { played, tracing, streams } = this.now;
    this.machine.load(played.position);
    this.witness.forget(this.machine);
    this.machine.tracer.restore(tracing);
    this.recorder.take();
    for (const [index, stream] of this.streams.entries()) stream.state.set(itemAt(streams, index));
    return this.machine;
  }

  private menu(): Menu {
    const { question } = this.restore();
    if (question?.kind !== "action") throw fault(question ? "A choice must be answered first." : "The game is over.");
    return new Menu(this.machine, question);
  }

  private choice(): Choice {
    const { question } = this.restore();
    if (!question || !("prompt" in question))
      throw fault(question ? "There is no choice to answer now." : "The game is over.");
    return question;
  }

  private find(menu: Menu, name: string, keys: readonly string[], by: "key" | "identity"): Picked {
    const action = menu.named(name);
    if (action === undefined) throw fault(`There is no action \`${name}\` in this turn.`);
    const values: Value[] = [];
    for (const [stage, key] of keys.entries()) {
      const item = menu.declaration(action).parameters[stage]?.item;
      if (!item) throw fault(`\`${name}\` doesn't take that many parameters.`);
      const value = menu.options(action, values).find((option) => this.machine.names[by](option, item.type) === key);
      if (value === undefined) throw fault(`That ${spaced(item.name)} is not on offer.`);
      values.push(value);
    }
    return { action, values };
  }

  private act(name: string, keys: readonly string[], by: "key" | "identity"): void {
    const menu = this.menu();
    const picked = this.find(menu, name, keys, by);
    const lacking = menu.declaration(picked.action).parameters[keys.length];
    const refusal = lacking ? `it needs a ${spaced(lacking.item.name)}` : menu.refusal(picked.action, picked.values);
    if (refusal !== null) throw fault(`That isn't allowed: ${refusal}.`);
    this.take(menu, picked);
  }

  private take(menu: Menu, picked: Picked): void {
    const { names } = this.machine;
    const { name, parameters } = menu.declaration(picked.action);
    const values = parameters.map(({ item }, stage) => names.identity(picked.values[stage], item.type));
    this.move(picked, { player: names.playerName(menu.question.player), name, values });
  }

  private answer(choice: Choice, answer: Value): void {
    this.recorder.note(choice, answer, false);
    this.machine.tracer.chooses(choice, answer);
    this.move({ value: answer }, null);
  }

  private open(): void {
    this.machine.tracer.restore(FRESH_TRACER);
    this.move(null, null);
  }

  /** Runs on from an answer, or with none from the start, and makes a new moment of where the machine stops. */
  private move(answer: Answer | null, action: Moment["action"]): void {
    const { machine } = this;
    advance(machine, answer);
    machine.numbers.giveOut();
    const moment: Moment = {
      played: this.witness.played(machine, this.moments[this.cursor]?.played ?? null, answer),
      tracing: machine.tracer.save(),
      streams: this.streams.map((stream) => stream.state.slice()),
      trust: machine.tracer.trust(),
      log: machine.tracer.take(),
      action,
      events: this.recorder.take(),
    };
    // A fault in a requirement or a measure belongs to this move too, or the game could rest where it can't be shown.
    waitingFor(new Sight(machine, { referee: true }));
    this.moments.length = ++this.cursor;
    this.moments.push(moment);
  }

  /** Gives why the step doesn't fit, or null. The last step may end in the middle of a rule. */
  private replayStep({ action, events }: RecordedStep, isLast: boolean): string | null {
    this.recorder.replay(events);
    if (this.moments.length === 0) this.open();
    try {
      if (action && this.deciding !== action.player)
        return this.deciding === null ? "the game is over by then" : `it is now for ${this.deciding} to play`;
      if (action) this.act(action.name, action.values, "identity");
      while (this.deciding !== null && this.now.played.position.question?.kind !== "action") {
        if (isLast && !this.recorder.hasAnswers) break;
        const choice = this.choice();
        const answer = this.recorder.recordedAnswer(choice);
        if (answer === undefined) return `no recorded answer fits "${choice.prompt}"`;
        this.answer(choice, answer);
      }
      return null;
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      return error.message.replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase());
    }
  }
}

/** Of what was rolled and what changed, but not of how the rules word or explain it. */
function digestOf(moments: readonly Moment[]): string {
  let hash = 0x811c9dc5;
  for (const { line } of moments.flatMap((moment) => moment.log)) {
    if (line.kind !== "roll" && line.kind !== "update" && line.kind !== "outcome") continue;
    for (let index = 0; index < line.text.length; index++)
      hash = Math.imul(hash ^ line.text.charCodeAt(index), 0x01000193);
  }
  return (hash >>> 0).toString(36);
}
