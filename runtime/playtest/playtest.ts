/** A game in progress, for people to play. A call that throws has changed nothing. */

import type { BotName } from "../bots/thinker";
import type { Bundle } from "../bundle/bundle";
import type { Span } from "../bundle/code";
import type { Selection } from "../link/selection";
import { validAnswer } from "../machine/choices";
import { fault, itemAt } from "../problem";
import type { List, Value } from "../values/value";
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
import { optionViews } from "../views/waiting";
import { writeExample } from "./as-example";
import { type Deal, Dealer } from "./dealer";
import { Forecaster } from "./forecast";
import { Inquiry } from "./inquiry";
import { writeKept } from "./keep";
import { dealersOf, Line, stepsOf } from "./line";
import { lastSelection, type PlaytestRecord, RECORD_VERSION, readRecord } from "./record";
import { Referee } from "./referee";
import { type Replayed, replay } from "./replay";
import { trailOf } from "./trail";

export interface Replay extends Omit<Replayed, "line"> {
  readonly playtest: Playtest;
}

export class Playtest {
  /** Pinned to moves. They stay when a move is undone. */
  notes: readonly Note[] = [];
  private readonly forecasters = new WeakMap<Dealer, Map<number, Forecaster>>();

  private inquiry: Inquiry | null = null;

  private constructor(
    private readonly line: Line,
    private readonly deal: Deal,
  ) {}

  /** If bots play every seat, this is the game with that index in a simulation with the same seed. */
  static start(
    bundle: Bundle,
    selection: Selection,
    seed: number,
    game: number = 0,
    ownDice: boolean = false,
  ): Playtest {
    const deal = { seed, game, ownDice, replaying: false };
    return new Playtest(new Line(new Dealer(bundle, selection, deal).open()), deal);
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
    const deal = { seed: record.seed, game: record.game, ownDice: false, replaying: true };
    const { line, ...outcome } = replay(bundles, record, deal, selection);
    const playtest = new Playtest(line, deal);
    playtest.notes = record.notes ?? [];
    playtest.seek(record.standing ?? line.length);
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

  /** The rules of the present moment. */
  get bundle(): Bundle {
    return this.line.now.dealer.bundle;
  }

  /** Whether people roll real dice, and type them in. Secret rolls and draws stay the table's. */
  get ownDice(): boolean {
    return this.deal.ownDice;
  }

  set ownDice(on: boolean) {
    this.deal.ownDice = on;
  }

  get moves(): number {
    return this.line.standing;
  }

  /** With the moves that were undone. */
  get length(): number {
    return this.line.length;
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
    this.line.seek(moves);
  }

  view(viewer: Viewer): View {
    const log = this.line.log();
    return viewOf(new Sight(this.restored().machine, viewer), log);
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
    this.inquiry ??= new Inquiry(this.line, this.deal);
    return this.inquiry.why(new Sight(this.restored().machine, viewer).bit, figure, path);
  }

  /** The ids of the cells along which the last move took a piece, as far as its look says and the viewer may know. */
  trail(viewer: Viewer): string[] {
    return trailOf(this.line, viewer);
  }

  /** The next stage of the deciding player's action, refused options included. */
  options(name: string, keys: readonly string[]): OptionView[] {
    const dealer = this.restored();
    const [{ menu }, { action, values }] = [dealer, dealer.find(name, keys, "key")];
    const parameter = menu.declaration(action).parameters[values.length];
    if (!parameter) return [];
    const refusal = (option: Value): string | null => menu.refusal(action, [...values, option]);
    return optionViews(
      new Sight(dealer.machine, dealer.deciding),
      menu.options(action, values),
      parameter.item.type,
      refusal,
    );
  }

  /** What the deciding player's action would affect, as far as its looks say with these parameters. */
  preview(name: string, keys: readonly string[]): Preview {
    const dealer = this.restored();
    const { action, values } = dealer.find(name, keys, "key");
    const sight = new Sight(dealer.machine, dealer.deciding);
    const look = sight.looks.of("action", action, [...dealer.menu.contextOf(action), ...values], ["path", "area"]);
    return { path: sight.idsIn(look, "path"), area: sight.idsIn(look, "area") };
  }

  /** The chances of what a legal action would change, up to its end or a reaction to it. Choices follow `usually`. */
  forecast(name: string, keys: readonly string[]): Forecast {
    const dealer = this.restored();
    const picked = dealer.legal(name, keys, "key");
    const { player } = dealer.menu.question;
    const known = this.forecasters.get(dealer) ?? new Map<number, Forecaster>();
    const forecaster = known.get(player) ?? new Forecaster(dealer.seats.machine, player, this.deal.seed);
    this.forecasters.set(dealer, known.set(player, forecaster));
    return forecaster.forecast(this.line.now.played, picked);
  }

  /** The ids of the cells that a piece's look says it sees. */
  sees(id: string, viewer: Viewer): string[] {
    const sight = new Sight(this.restored().machine, viewer);
    const [piece] = piecesWith(sight, [id]);
    return piece === undefined ? [] : sight.idsIn(sight.looks.ofPiece(piece, ["sees"]), "sees");
  }

  play(move: Move): void {
    this.line.play((from) => {
      const { dealer } = from;
      if (move.kind === "dice") return dealer.rollDice(from, move.faces);
      return dealer.answer(
        from,
        move.kind === "action" ? dealer.legal(move.action, move.keys, "key") : { value: answerOf(dealer, move) },
      );
    });
  }

  /** A bot makes one move for whoever is deciding. Real dice that are waited for, it rolls. */
  playBot(bot: BotName = "random", strength: number = 1): void {
    this.line.play((from) => {
      const { dealer } = from;
      if (dealer.machine.question?.kind === "roll") return dealer.rollDice(from, null);
      const answer = dealer.seats.answer(bot, from.played, strength);
      if (!answer) throw fault("The game is over.");
      return dealer.answer(from, answer);
    });
  }

  /** Play goes on from this position under other rules. Throws, with the reason, where it can't be carried over. */
  changeRules(bundle: Bundle, selection: Selection = this.line.now.dealer.selection): void {
    this.line.changeRules(new Dealer(bundle, selection, this.deal));
  }

  /** For the referee: the fields of a piece, a cell or a player, or with null the states. Secrets are among them. */
  form(id: string | null): FormField[] {
    return new Referee(this.restored().machine).form(id);
  }

  /** For the referee: the kinds of piece that can be added. */
  kinds(): ReturnType<Referee["kinds"]> {
    return new Referee(this.restored().machine).kinds();
  }

  /** It counts as a move, and the endings are tried after it. */
  correct(correction: Correction): void {
    this.line.play((from) => from.dealer.correct(from, correction, "key"));
  }

  /** The game so far as an `example` for the present rules, which expects what its last actions changed. */
  asExample(title: string, lastActions: number = 1): string {
    const moments = this.line.moments();
    if (dealersOf(moments).length === 1) return writeExample(moments, title, lastActions);
    const { playtest, stopped } = Playtest.replay(this.bundle, this.record());
    if (stopped) throw fault(`This game can't be played from its start on the present rules. ${stopped}`);
    return playtest.asExample(title, lastActions);
  }

  /** Those pieces and their gear, as a house rule of that name, which a scenario can have with `with`. An id may also name a state. */
  keep(ids: readonly string[], name: string, title: string): string {
    const { machine } = this.restored();
    return writeKept(machine, { pieces: piecesWith(new Sight(machine, null), ids), states: ids }, name, title);
  }

  /** With `whole`, moves that were undone are in it too. */
  record(whole: boolean = false): PlaytestRecord {
    const moments = this.line.moments(whole);
    return {
      format: "rulewright-record",
      version: RECORD_VERSION,
      title: this.bundle.title,
      selection: { ...itemAt(moments, 0).dealer.selection },
      seed: this.deal.seed,
      game: this.deal.game,
      ...(this.ownDice && { ownDice: true }),
      steps: stepsOf(moments),
      ...(whole && this.canRedo && { standing: this.moves }),
      ...(this.notes.length > 0 && { notes: this.notes }),
    };
  }

  /** The rules that the steps of that record count. */
  rules(whole: boolean = false): Bundle[] {
    return dealersOf(this.line.moments(whole)).map(({ bundle }) => bundle);
  }

  private restored(): Dealer {
    const { now } = this.line;
    now.dealer.restore(now);
    return now.dealer;
  }
}

function piecesWith(sight: Sight, ids: readonly string[]): number[] {
  return [...sight.machine.pieces.spawned()].filter((piece) => ids.includes(sight.idOf(piece)));
}

function answerOf({ choice, machine }: Dealer, move: Extract<Move, { kind: "pick" | "share" | "text" }>): Value {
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
  const answer = fits ? validAnswer(choice, choice.kind === "one" ? given[0] : given) : undefined;
  if (answer === undefined) throw fault(`That is not an answer to "${choice.prompt}".`);
  return answer;
}
