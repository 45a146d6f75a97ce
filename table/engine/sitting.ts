/**
 * A playtest with people and bots in its seats: who may see what, and how far undo goes.
 *
 * Invariant: while a replay on other rules is shown, `saved` is still the game as it was played. Only a new move, or
 * `keepReplay`, gives that up. Guarded by table.test.ts.
 */
import { pooled } from "../../compiler/index";
import {
  type Bundle,
  type Correction,
  type Figure,
  type Forecast,
  type Move,
  type Note,
  Playtest,
  type Preview,
  playTheSame,
  RulesError,
  type Viewer,
  type Waiting,
  type Why,
} from "../../runtime/index";
import type { Branch, Divergence, Frame, SavedGame, Setup } from "./api";
import { botOf } from "./bots";
import { branchesOf, type Stages, stagesOf } from "./branches";
import { mannerOf, onlookingView } from "./curtain";
import { faultOf, plainFault, TableError } from "./faults";
import { isSameRules, titlesOf } from "./rules";
import { selectionOf } from "./selection";

/** What a saved game holds besides the playtest itself. */
export type Seating = Pick<SavedGame, "setup" | "movers" | "viewer" | "pinned">;

/** The mover of a correction, who is no bot. */
const REFEREE = "";

export class Sitting {
  private saved: SavedGame;
  /** The game as it was played, while `playtest` is a replay of it. */
  private replay: { readonly of: Playtest; readonly setup: Setup; readonly divergence: Divergence } | null = null;
  private edited: boolean = false;
  private refereeing: boolean = false;
  private facts: ({ readonly bundle: Bundle } & Pick<Frame, "scenario" | "houses">) | null = null;
  /** What the screen was last asked. Only that may be answered. */
  private waiting: Waiting | null = null;
  /** Whom the screen last waited for. */
  private curtain: string | null = null;
  /** Who is asked in front of everyone, with all secrets covered. */
  private askedOpenly: string | null = null;
  private stages: Stages = () => [];

  constructor(
    public playtest: Playtest,
    seating: Seating,
  ) {
    playtest.ownDice = seating.setup.ownDice ?? false;
    this.saved = savedOf(playtest, seating);
  }

  get setup(): Setup {
    return this.replay?.setup ?? this.saved.setup;
  }

  get isPinned(): boolean {
    return this.saved.pinned === true;
  }

  frame(): Frame {
    const { playtest } = this;
    const { scenario, houses, bundle } = this.factsOfRules();
    this.drawCurtain();
    const viewer = this.viewer();
    const view = this.askedOpenly === null ? playtest.view(viewer) : onlookingView(playtest, this.askedOpenly);
    this.waiting = view.waiting;
    this.stages = stagesOf(playtest);
    return {
      scenario,
      houses,
      view,
      viewer,
      trail: [],
      deciding: playtest.deciding,
      curtain: this.curtain,
      branches: this.branches(null, []),
      canUndo: this.canUndo(),
      canRedo: playtest.canRedo,
      moves: playtest.moves,
      length: playtest.length,
      notes: playtest.notes,
      edited: this.edited,
      refereeing: this.refereeing,
      divergence: this.replay?.divergence ?? null,
      lookFault: view.faultInLooks && faultOf(view.faultInLooks, bundle.sources),
      saved: this.saved,
    };
  }

  /** From now on. A game that can't be carried over is replayed instead, and so is one that hasn't begun. */
  changeRules(bundle: Bundle, setup: Setup = this.setup): void {
    if (this.replay?.divergence.because === null) return this.whatIf(bundle, setup);
    const played = this.replay?.of ?? this.playtest;
    const chosen = (each: Setup): string => JSON.stringify(selectionOf(each));
    const isSameChoice = chosen(setup) === chosen(this.saved.setup);
    if (isSameRules(played.bundle.sources, bundle.sources) && isSameChoice) return this.adopt(played, setup);
    if (played.length === 0) {
      const { seed, game } = played.record();
      const fresh = Playtest.start(bundle, selectionOf(setup), seed, game, played.ownDice);
      fresh.notes = played.notes;
      return this.adopt(fresh, setup);
    }
    const edited =
      this.edited || !isSameChoice || !playTheSame({ bundle: played.bundle, selection: {} }, { bundle, selection: {} });
    try {
      played.changeRules(bundle, selectionOf(setup));
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      return this.whatIf(bundle, setup, error.message);
    }
    this.adopt(played, setup);
    this.edited = edited;
  }

  /** Shows the whole game as it would have gone on these rules. */
  whatIf(bundle: Bundle, setup: Setup = this.setup, because: string | null = null): void {
    const of = this.replay?.of ?? this.playtest;
    const { playtest, stopped, changed, changedMoves } = Playtest.replay(bundle, of.record(true), selectionOf(setup));
    playtest.ownDice = of.ownDice;
    const divergence = { because, stopped, changed, changedMoves, replayed: playtest.length, recorded: of.length };
    this.replay = { of, setup, divergence };
    this.show(playtest);
  }

  keepReplay(): void {
    this.adopt(this.playtest, this.setup);
  }

  /** If it was asked for, the newest rules then apply from now on. Otherwise the game stays on its own. */
  dropReplay(): void {
    if (!this.replay) return;
    const { of, divergence } = this.replay;
    const [{ bundle }, { setup }] = [this.playtest, this];
    this.replay = null;
    this.show(of);
    if (divergence.because !== null) this.saved = { ...this.saved, pinned: true };
    else if (!this.isPinned) this.changeRules(bundle, setup);
  }

  branches(action: string | null, keys: readonly string[]): Branch[] {
    if (this.waiting?.kind !== "action" || !this.isPerson(this.waiting.player)) return [];
    const actions = this.waiting.actions.filter(({ name }) => action === null || name === action);
    return branchesOf(this.stages, actions, keys);
  }

  preview(action: string, keys: readonly string[]): Preview {
    const branch = this.aimed(action, keys);
    return branch ? this.playtest.preview(action, keysOf(branch)) : { path: [], area: [] };
  }

  forecast(action: string, keys: readonly string[]): Forecast | null {
    const branch = this.aimed(action, keys);
    return branch?.options === null && branch.refusal === null ? this.playtest.forecast(action, keysOf(branch)) : null;
  }

  sees(piece: string): string[] {
    return this.playtest.sees(piece, this.viewer());
  }

  why(figure: Figure, path: readonly number[]): Why | null {
    return this.playtest.why(this.viewer(), figure, path);
  }

  play(move: Move): void {
    const mover = this.playtest.deciding;
    if (!this.isPerson(mover) || this.curtain !== null) throw new TableError([plainFault("It isn't your move.")]);
    this.playtest.play(move);
    this.moved(mover);
  }

  /** False if it is no bot's move. */
  playBot(): boolean {
    const mover = this.playtest.deciding;
    if (mover === null || this.isPerson(mover)) return false;
    this.playtest.playBot(botOf(this.setup.minds, mover));
    this.moved(mover);
    return true;
  }

  referee(on: boolean): void {
    this.refereeing = on;
  }

  /** The playtest, for what shows or changes secrets. */
  asReferee(): Playtest {
    if (!this.refereeing) throw new TableError([plainFault("Only the referee may do that.")]);
    return this.playtest;
  }

  correct(correction: Correction): void {
    this.asReferee().correct(correction);
    this.moved(REFEREE);
  }

  undo(): void {
    if (!this.canUndo()) return;
    do this.playtest.undo();
    while (this.playtest.canUndo && this.skipsThisMove());
    this.travelled();
  }

  redo(): void {
    if (!this.playtest.canRedo) return;
    do this.playtest.redo();
    while (this.playtest.canRedo && this.skipsThisMove());
    this.travelled();
  }

  seek(moves: number): void {
    this.playtest.seek(moves);
    this.travelled();
  }

  liftCurtain(): void {
    this.saved = { ...this.saved, viewer: this.curtain ?? this.saved.viewer };
  }

  reseat(change: Partial<Pick<Setup, "bots" | "minds" | "ownDice">>): void {
    this.saved = { ...this.saved, setup: { ...this.saved.setup, ...change } };
    if (this.replay) this.replay = { ...this.replay, setup: { ...this.replay.setup, ...change } };
    for (const playtest of this.playtests()) playtest.ownDice = this.setup.ownDice ?? false;
  }

  setNotes(notes: readonly Note[]): void {
    for (const playtest of this.playtests()) playtest.notes = notes;
    this.saved = savedOf(this.replay?.of ?? this.playtest, this.saved);
  }

  private playtests(): Playtest[] {
    return this.replay ? [this.playtest, this.replay.of] : [this.playtest];
  }

  /** Those picks, and any lone options that follow them. */
  private aimed(action: string, keys: readonly string[]): Branch | undefined {
    const [branch] = this.branches(action, keys);
    const [lone, ...others] = branch?.options?.filter(({ refusal }) => refusal === null) ?? [];
    return branch && lone && others.length === 0
      ? (this.aimed(action, [...keysOf(branch), lone.key]) ?? branch)
      : branch;
  }

  private show(playtest: Playtest): void {
    this.playtest = playtest;
    this.facts = null;
    this.edited = false;
  }

  private adopt(playtest: Playtest, setup: Setup, movers: readonly string[] = this.saved.movers): void {
    this.replay = null;
    this.show(playtest);
    this.saved = savedOf(playtest, { setup, movers: movers.slice(0, playtest.length), viewer: this.saved.viewer });
  }

  private moved(mover: string): void {
    const movers = [...this.saved.movers.slice(0, this.playtest.moves - 1), mover];
    this.edited = false;
    if (this.replay) this.adopt(this.playtest, this.setup, movers);
    else this.saved = savedOf(this.playtest, { ...this.saved, movers });
  }

  private travelled(): void {
    if (!this.replay) this.saved = savedOf(this.playtest, this.saved);
  }

  private factsOfRules(): NonNullable<Sitting["facts"]> {
    const { bundle } = this.playtest;
    if (this.facts?.bundle !== bundle) this.facts = { bundle, ...titlesOf(bundle, this.setup) };
    return this.facts;
  }

  private isPerson(player: string | null): player is string {
    return player !== null && !this.setup.bots.includes(player);
  }

  private people(): string[] {
    return this.playtest.players.filter((player) => this.isPerson(player));
  }

  /** A correction is a person's move, whoever was deciding. */
  private skipsThisMove(): boolean {
    if (this.saved.movers[this.playtest.moves] === REFEREE) return false;
    return this.people().length > 0 && !this.isPerson(this.playtest.deciding);
  }

  private canUndo(): boolean {
    if (!this.playtest.canUndo) return false;
    const standing = this.saved.movers.slice(0, this.playtest.moves);
    return this.people().length === 0 || standing.some((mover) => this.isPerson(mover));
  }

  private drawCurtain(): void {
    const { deciding } = this.playtest;
    const hotSeat = this.people().length > 1 && !this.refereeing;
    this.curtain = null;
    this.askedOpenly = null;
    if (!hotSeat || !this.isPerson(deciding) || deciding === this.saved.viewer) return;
    const manner = mannerOf(this.playtest, deciding, this.people());
    if (manner === "onlooking") this.askedOpenly = deciding;
    if (manner === "curtained") this.curtain = deciding;
    // Everyone may be looking now, so whoever next has a secret must take the screen anew.
    else this.saved = { ...this.saved, viewer: null };
  }

  private viewer(): Viewer {
    const { deciding } = this.playtest;
    const [first, ...others] = this.people();
    if (first === undefined || this.refereeing) return { referee: true };
    if (others.length === 0) return first;
    // Everyone gathers round for the result.
    if (deciding === null || this.curtain !== null || this.askedOpenly !== null) return null;
    if (this.isPerson(deciding)) return deciding;
    return this.isPerson(this.saved.viewer) ? this.saved.viewer : null;
  }
}

function keysOf({ picks }: Branch): string[] {
  return picks.map(({ key }) => key);
}

function savedOf(playtest: Playtest, { setup, movers, viewer, pinned }: Seating): SavedGame {
  const [record, standing] = [playtest.record(true), playtest.canRedo ? playtest.moves : null];
  const rules = pooled(playtest.rules(true).map(({ sources }) => sources));
  return { version: 1, setup, record, movers, standing, viewer, rules, ...(pinned && { pinned }) };
}
