/**
 * A playtest with people and bots in its seats: who may see what, and how far undo goes.
 *
 * Invariant: `saved.record` is replaced only by a new move. Undo, and a replay that stops early, leave it whole, so
 * mending the rules brings the game back. Guarded by table.test.ts.
 */
import {
  type Bundle,
  DEFAULT_MAX_ACTIONS,
  describeGame,
  describeSelection,
  type Move,
  Playtest,
  type Preview,
  RulesError,
  type Viewer,
  type Waiting,
} from "../../../runtime/index";
import type { BotGame, Branch, Divergence, Frame, SavedGame, Setup } from "./api";
import { branchesOf, type Stages, stagesOf } from "./branches";
import { faultOf, filePath, plainFault, TableError } from "./faults";
import { mindOf } from "./minds";
import { selectionOf } from "./offer";

export class Sitting {
  readonly bundle: Bundle;
  private readonly playtest: Playtest;
  private readonly titles: Pick<Frame, "scenario" | "houses">;
  private readonly hasSecrets: boolean;
  private saved: SavedGame;
  private divergence: Divergence | null;
  /** What the screen was last asked. Only that may be answered. */
  private waiting: Waiting | null = null;
  private stages: Stages = () => [];

  private constructor(bundle: Bundle, playtest: Playtest, saved: SavedGame, divergence: Divergence | null) {
    this.bundle = bundle;
    this.playtest = playtest;
    this.saved = saved;
    this.divergence = divergence;
    this.titles = titlesOf(bundle, saved.setup);
    this.hasSecrets = playtest.view(null).hasSecrets;
  }

  static start(bundle: Bundle, setup: Setup): Sitting {
    const playtest = Playtest.start(bundle, selectionOf(setup), setup.seed);
    const saved: SavedGame = { version: 1, setup, record: playtest.record(), movers: [], standing: null, viewer: null };
    return new Sitting(bundle, playtest, saved, null);
  }

  static visit(bundle: Bundle, { setup: chosen, game, bots }: BotGame): Sitting {
    const setup: Setup = { ...chosen, bots: Object.keys(bots), minds: bots };
    const playtest = Playtest.start(bundle, selectionOf(setup), setup.seed, game);
    const movers: string[] = [];
    try {
      for (
        let mover = playtest.deciding;
        mover !== null && movers.length < DEFAULT_MAX_ACTIONS;
        mover = playtest.deciding
      ) {
        playtest.playBot(mindOf(setup, mover));
        movers.push(mover);
      }
    } catch (error) {
      // The game stands just before that move, so the next bot's move meets the same fault, and tells of it.
      if (!(error instanceof RulesError)) throw error;
    }
    const saved: SavedGame = { version: 1, setup, record: playtest.record(), movers, standing: null, viewer: null };
    return new Sitting(bundle, playtest, saved, null);
  }

  static resume(bundle: Bundle, saved: SavedGame): Sitting {
    const { playtest, stopped, changed } = Playtest.replay(bundle, saved.record);
    const replayed = playtest.moves;
    while (saved.standing !== null && playtest.moves > saved.standing && playtest.canUndo) playtest.undo();
    const differs = stopped !== null || changed !== null;
    const divergence = differs ? { stopped, changed, replayed, recorded: saved.movers.length } : null;
    return new Sitting(bundle, playtest, saved, divergence);
  }

  frame(): Frame {
    const { playtest } = this;
    const view = playtest.view(this.viewer());
    this.waiting = view.waiting;
    this.stages = stagesOf(playtest);
    return {
      ...this.titles,
      view,
      deciding: playtest.deciding,
      curtain: this.curtain(),
      branches: this.branches(null, []),
      canUndo: this.canUndo(),
      canRedo: playtest.canRedo,
      moves: playtest.moves,
      divergence: this.divergence,
      lookFault: view.faultInLooks && faultOf(view.faultInLooks, this.bundle.sources),
      paths: this.bundle.sources.map(filePath),
      saved: this.saved,
    };
  }

  branches(action: string | null, keys: readonly string[]): Branch[] {
    if (this.waiting?.kind !== "action" || !this.isPerson(this.waiting.player)) return [];
    const actions = this.waiting.actions.filter(({ name }) => action === null || name === action);
    return branchesOf(this.stages, actions, keys);
  }

  preview(action: string, keys: readonly string[]): Preview {
    const [branch] = this.branches(action, keys);
    if (!branch) return { path: [], area: [] };
    const open = branch.options?.filter(({ refusal }) => refusal === null) ?? [];
    const picks = [...branch.picks, ...(open.length === 1 ? open : [])];
    return this.playtest.preview(
      action,
      picks.map(({ key }) => key),
    );
  }

  sees(piece: string): string[] {
    return this.playtest.sees(piece, this.viewer());
  }

  play(move: Move): void {
    const mover = this.playtest.deciding;
    if (!this.isPerson(mover) || this.curtain() !== null) throw new TableError([plainFault("It isn't your move.")]);
    this.playtest.play(move);
    this.moved(mover);
  }

  playBot(): void {
    const mover = this.playtest.deciding;
    if (mover === null || this.isPerson(mover)) return;
    this.playtest.playBot(mindOf(this.saved.setup, mover));
    this.moved(mover);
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
    while (this.playtest.moves > moves && this.playtest.canUndo) this.playtest.undo();
    while (this.playtest.moves < moves && this.playtest.canRedo) this.playtest.redo();
    this.travelled();
  }

  liftCurtain(): void {
    this.saved = { ...this.saved, viewer: this.curtain() ?? this.saved.viewer };
  }

  seatBots(bots: readonly string[], minds: Setup["minds"] = this.saved.setup.minds): void {
    this.saved = { ...this.saved, setup: { ...this.saved.setup, bots, ...(minds && { minds }) } };
  }

  private moved(mover: string): void {
    const movers = [...this.saved.movers.slice(0, this.playtest.moves - 1), mover];
    this.saved = { ...this.saved, record: this.playtest.record(), movers, standing: null };
    this.divergence = null;
  }

  private travelled(): void {
    this.saved = { ...this.saved, standing: this.playtest.canRedo ? this.playtest.moves : null };
  }

  private isPerson(player: string | null): player is string {
    return player !== null && !this.saved.setup.bots.includes(player);
  }

  private people(): string[] {
    return this.playtest.players.filter((player) => this.isPerson(player));
  }

  private skipsThisMove(): boolean {
    return this.people().length > 0 && !this.isPerson(this.playtest.deciding);
  }

  private canUndo(): boolean {
    if (!this.playtest.canUndo) return false;
    const standing = this.saved.movers.slice(0, this.playtest.moves);
    return this.people().length === 0 || standing.some((mover) => this.isPerson(mover));
  }

  private curtain(): string | null {
    const { deciding } = this.playtest;
    const hotSeat = this.hasSecrets && this.people().length > 1;
    return hotSeat && this.isPerson(deciding) && deciding !== this.saved.viewer ? deciding : null;
  }

  private viewer(): Viewer {
    const { deciding } = this.playtest;
    const [first, ...others] = this.people();
    if (first === undefined) return { referee: true };
    if (others.length === 0) return first;
    // Everyone gathers round for the result.
    if (deciding === null || this.curtain() !== null) return null;
    if (this.isPerson(deciding)) return deciding;
    return this.isPerson(this.saved.viewer) ? this.saved.viewer : null;
  }
}

function titlesOf(bundle: Bundle, setup: Setup): Pick<Frame, "scenario" | "houses"> {
  const game = describeGame(bundle);
  const { scenario, houses } = describeSelection(bundle, selectionOf(setup));
  return {
    scenario: game.scenarios.find(({ name }) => name === scenario)?.title ?? null,
    houses: game.houses.filter(({ name }) => houses.includes(name)).map(({ title }) => title),
  };
}
