/** A game in progress, for people to play. A call that throws has changed nothing. */

import type { Bot } from "../bots/bot";
import type { Bundle } from "../bundle/bundle";
import type { Span } from "../bundle/code";
import type { Selection } from "../link/selection";
import { validAnswer } from "../machine/choices";
import { FACE_DOWN } from "../machine/menu";
import type { Seed } from "../machine/random";
import { fault } from "../problem";
import type { List, Value } from "../values/value";
import { blindAnswer } from "../views/face-down";
import { Sight } from "../views/sight";
import type {
  Correction,
  Figure,
  Forecast,
  FormField,
  Move,
  Note,
  OptionView,
  Preview,
  View,
  Viewer,
  Why,
} from "../views/view";
import { viewOf } from "../views/views";
import { stageViews } from "../views/waiting";
import { writeExample } from "./as-example";
import { Explainer } from "./explainer";
import { Forecaster } from "./forecast";
import { writeKept } from "./keep";
import { type Moment, MoveRunner, type PlayOptions } from "./move-runner";
import { notesAfterMove } from "./notes";
import { onPresentRules } from "./on-present-rules";
import { LogReader, StepReader, stepPartOf } from "./readers";
import { joinSteps, lastSelection, type PlaytestRecord, RECORD_VERSION, readRecord } from "./record";
import { Referee } from "./referee";
import { type Replayed, replay } from "./replay";
import { Timeline } from "./timeline";
import { trailOf } from "./trail";

export interface Replay extends Omit<Replayed, "timeline"> {
  readonly playtest: Playtest;
}

export class Playtest {
  /** Notes are pinned to moves, and stay when a move is undone. */
  notes: readonly Note[] = [];
  private readonly forecasters = new WeakMap<MoveRunner, Map<number, Forecaster>>();

  private explainer: Explainer | null = null;

  private constructor(
    private readonly timeline: Timeline,
    private readonly playOptions: PlayOptions,
  ) {}

  /** If bots play every seat, this is the game with that index in a simulation with the same seed. */
  static start(bundle: Bundle, selection: Selection, seed: Seed, game: number = 0, ownDice: boolean = false): Playtest {
    const playOptions = { seed, game, ownDice, replaying: false };
    return new Playtest(new Timeline(new MoveRunner(bundle, selection, playOptions).open()), playOptions);
  }

  /** Plays a recorded game again on the rules that it was played on, which `rules` gave with the record. */
  static open(bundles: readonly Bundle[], data: PlaytestRecord): Replay {
    return Playtest.from(bundles, readRecord(data), null);
  }

  /** What if: plays it all on these rules, by default with the scenario and house rules that it had last. */
  static replay(bundle: Bundle, data: PlaytestRecord, selection?: Selection): Replay {
    const record = readRecord(data);
    return Playtest.from([bundle], record, selection ?? lastSelection(record));
  }

  private static from(bundles: readonly Bundle[], record: PlaytestRecord, selection: Selection | null): Replay {
    const playOptions = { seed: record.seed, game: record.game, ownDice: false, replaying: true };
    const { timeline, ...outcome } = replay(bundles, record, playOptions, selection);
    const playtest = new Playtest(timeline, playOptions);
    playtest.notes = record.notes ?? [];
    playtest.seek(record.standing ?? timeline.length);
    return { playtest, ...outcome };
  }

  get players(): readonly string[] {
    const { pieces, names } = this.restored().machine;
    return pieces.players.map((player) => names.playerName(player));
  }

  /** Who must answer now. Null when the game is over. */
  get deciding(): string | null {
    return this.restored().deciding;
  }

  /** Stands for the present moment: it is another object after any move, undo or change of rules. */
  get present(): object {
    return this.timeline.now;
  }

  /** The rules of the present moment. */
  get bundle(): Bundle {
    return this.timeline.now.runner.bundle;
  }

  /** Whether people roll real dice, and type them in. Secret rolls and draws stay the table's. */
  get ownDice(): boolean {
    return this.playOptions.ownDice;
  }

  set ownDice(on: boolean) {
    this.playOptions.ownDice = on;
  }

  get moves(): number {
    return this.timeline.standing;
  }

  /** Counts the moves that were undone too. */
  get length(): number {
    return this.timeline.length;
  }

  /** Who made that move, counted from 1. Null for a referee's correction. */
  moverOf(move: number): string | null {
    return this.timeline.moverOf(move);
  }

  get canUndo(): boolean {
    return this.moves > 0;
  }

  get canRedo(): boolean {
    return this.moves < this.length;
  }

  undo(): void {
    this.seek(this.moves - 1);
  }

  redo(): void {
    this.seek(this.moves + 1);
  }

  seek(moves: number): void {
    this.timeline.seek(moves);
  }

  view(viewer: Viewer): View {
    const log = this.timeline.log();
    return viewOf(new Sight(this.restored().machine, viewer), log);
  }

  /** Gives the view with an empty log, in a time that doesn't grow with the game. */
  viewWithoutLog(viewer: Viewer): View {
    return viewOf(new Sight(this.restored().machine, viewer), []);
  }

  followLog(viewer: Viewer): LogReader {
    return new LogReader(this.timeline, () => new Sight(this.restored().machine, viewer).bit);
  }

  followSteps(): StepReader {
    return new StepReader(this.timeline);
  }

  /** Where the map or plan of each board that has one is written, by the board's name in a view. */
  plans(): { board: string; at: Span }[] {
    const sight = new Sight(this.restored().machine, null);
    const { boards } = sight.machine;
    return boards.all.flatMap(({ address }) => {
      const at = boards.placeOfPlan(address);
      return at ? { board: sight.idOf(address), at } : [];
    });
  }

  /** How a number in the viewer's log came about; or a part of that, by its `path`. Null if there is no such number. */
  why(viewer: Viewer, figure: Figure, path: readonly number[] = []): Why | null {
    this.explainer ??= new Explainer(this.timeline, this.playOptions);
    return this.explainer.why(new Sight(this.restored().machine, viewer).bit, figure, path);
  }

  /** The ids of the cells along which the last move took a piece, as far as its look says and the viewer may know. */
  trail(viewer: Viewer): string[] {
    return trailOf(this.timeline, viewer);
  }

  /** The next stage of the deciding player's action, refused options included. */
  options(name: string, keys: readonly string[]): OptionView[] {
    const runner = this.restored();
    const [{ menu }, { action, values }] = [runner, runner.find(name, keys, "key")];
    return stageViews(new Sight(runner.machine, runner.deciding), menu, action, values);
  }

  /** What the deciding player's action would affect, as far as its looks say with these parameters. */
  preview(name: string, keys: readonly string[]): Preview {
    const runner = this.restored();
    const { action, values } = runner.find(name, keys, "key");
    if (values.includes(FACE_DOWN)) return { path: [], area: [] };
    const sight = new Sight(runner.machine, runner.deciding);
    const look = sight.looks.of("action", action, [...runner.menu.contextOf(action), ...values], ["path", "area"]);
    return { path: sight.idsIn(look, "path"), area: sight.idsIn(look, "area") };
  }

  /** The chances of what a legal action would change, up to its end or a reaction to it. Choices follow `usually`. */
  forecast(name: string, keys: readonly string[]): Forecast {
    const runner = this.restored();
    const picked = runner.legal(name, keys, "key");
    const { player } = runner.menu.question;
    const known = this.forecasters.get(runner) ?? new Map<number, Forecaster>();
    const forecaster = known.get(player) ?? new Forecaster(runner.seats.machine, player);
    this.forecasters.set(runner, known.set(player, forecaster));
    return forecaster.forecast(this.timeline.now.played, picked);
  }

  /** The ids of the cells that a piece's look says it sees. */
  sees(id: string, viewer: Viewer): string[] {
    const sight = new Sight(this.restored().machine, viewer);
    const [piece] = piecesWith(sight, [id]);
    return piece === undefined ? [] : sight.idsIn(sight.looks.ofPiece(piece, ["sees"]), "sees");
  }

  play(move: Move): void {
    this.makeMove((from) => {
      const { runner } = from;
      if (move.kind === "dice") return runner.rollDice(from, move.faces);
      return runner.answer(
        from,
        move.kind === "action" ? runner.legal(move.action, move.keys, "key") : { value: answerOf(runner, move) },
      );
    });
  }

  /** A bot makes one move for whoever is deciding. Real dice that are waited for, it rolls. */
  playBot(bot: Bot = "random", strength: number = 1): void {
    this.makeMove((from) => {
      const { runner } = from;
      if (runner.machine.question?.kind === "roll") return runner.rollDice(from, null);
      const answer = runner.seats.answer(bot, from.played, strength);
      if (!answer) throw fault("The game is over.");
      return runner.answer(from, answer);
    });
  }

  /** Play goes on from this position under other rules. Throws, with the reason, where it can't be carried over. */
  changeRules(bundle: Bundle, selection: Selection = this.timeline.now.runner.selection): void {
    this.timeline.changeRules(new MoveRunner(bundle, selection, this.playOptions));
  }

  /**
   * The referee's form holds the fields of a piece, a cell or a player, or with null the states. Secrets are among
   * them.
   */
  form(id: string | null): FormField[] {
    return new Referee(this.restored().machine).form(id);
  }

  /** The kinds of piece that the referee can add. */
  kinds(): ReturnType<Referee["kinds"]> {
    return new Referee(this.restored().machine).kinds();
  }

  /** A correction counts as a move, and the endings are tried after it. */
  correct(correction: Correction): void {
    this.makeMove((from) => from.runner.correct(from, correction, "key"));
  }

  /** The game so far as an `example` for the present rules, which expects what its last actions changed. */
  asExample(title: string, lastActions: number = 1): string {
    const moments = this.timeline.moments();
    const isOnOneSet = this.timeline.runners().length === 1;
    return writeExample(isOnOneSet ? moments : onPresentRules(moments, this.record(), lastActions), title, lastActions);
  }

  /**
   * Writes these pieces and their gear as a house rule of that name, which a scenario can have with `with`. An id may
   * also name a state.
   */
  keep(ids: readonly string[], name: string, title: string): string {
    const { machine } = this.restored();
    return writeKept(machine, { pieces: piecesWith(new Sight(machine, null), ids), states: ids }, name, title);
  }

  /** With `whole`, the record also holds the moves that were undone. */
  record(whole: boolean = false): PlaytestRecord {
    return { ...this.recordHeading(whole), steps: joinSteps(this.timeline.itemsFrom(0, whole).map(stepPartOf)) };
  }

  /** All of the record but its steps. */
  recordHeading(whole: boolean): Omit<PlaytestRecord, "steps"> {
    return {
      format: "rulewright-record",
      version: RECORD_VERSION,
      title: this.bundle.title,
      selection: { ...this.timeline.item(0).moment.runner.selection },
      seed: this.playOptions.seed,
      game: this.playOptions.game,
      ...(this.ownDice && { ownDice: true }),
      ...(whole && this.canRedo && { standing: this.moves }),
      ...(this.notes.length > 0 && { notes: this.notes }),
    };
  }

  /** The rules that the steps of that record count. */
  rules(whole: boolean = false): Bundle[] {
    return this.timeline.runners(whole).map(({ bundle }) => bundle);
  }

  private makeMove(move: (from: Moment) => Moment): void {
    const { moves } = this;
    this.timeline.play(move);
    this.notes = notesAfterMove(this.notes, moves);
  }

  private restored(): MoveRunner {
    const { now } = this.timeline;
    now.runner.restore(now);
    return now.runner;
  }
}

function piecesWith(sight: Sight, ids: readonly string[]): number[] {
  return [...sight.machine.pieces.spawned()].filter((piece) => ids.includes(sight.idOf(piece)));
}

function answerOf({ choice, machine }: MoveRunner, move: Extract<Move, { kind: "pick" | "share" | "text" }>): Value {
  const find = (key: string): Value =>
    choice.options.find((option) => machine.keys.key(option, choice.optionType) === key);
  const order = new Sight(machine, null).order(choice.options, choice.optionType);
  const given: List =
    move.kind === "share"
      ? move.amounts.map((_, place) => move.amounts[order.indexOf(place)])
      : move.kind === "text"
        ? [move.text]
        : move.keys.map(find);
  const fits = (move.kind === "share") === (choice.kind === "share") && (choice.kind !== "one" || given.length === 1);
  const pointed = move.kind === "pick" ? move.keys : move.kind === "share" ? move.amounts : [];
  const answer = !fits
    ? undefined
    : choice.isFaceDown
      ? blindAnswer(choice, pointed, machine.botFor(choice.player))
      : validAnswer(choice, choice.kind === "one" ? given[0] : given);
  if (answer === undefined) throw fault(`That is not an answer to "${choice.prompt}".`);
  return answer;
}
