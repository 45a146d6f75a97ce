/**
 * One game, and who plays it. Whoever holds the match is its host: they have the seed, the record and the position, and
 * hand out seats.
 *
 * Invariant: a `Seat` leads to nothing but what its viewer observes, so it is all that may be given to a player.
 * Guarded by match.test.ts.
 */
import type { Bot } from "../bots/bot";
import type { Playtest } from "../playtest/playtest";
import { fault } from "../problem";
import type { View, Viewer } from "../views/view";
import { Seat } from "./seat";

export const REFEREE: Viewer = { referee: true };

export class Match {
  private asked: number = 0;
  private moment: object | null = null;
  private readonly views = new Map<Viewer, View>();

  /** People play the seats that have no bot. */
  constructor(
    readonly playtest: Playtest,
    public bots: ReadonlyMap<string, Bot> = new Map(),
  ) {}

  /** Each call gives a seat that has been told nothing yet, as one that comes back after a lost connection needs. */
  seat(viewer: Viewer): Seat {
    if (typeof viewer === "string" && !this.playtest.players.includes(viewer))
      throw fault(`There is no player called \`${viewer}\` in this game.`);
    return new Seat(this, typeof viewer === "object" && viewer !== null ? REFEREE : viewer);
  }

  /** The number of what is asked now. It goes up with every move, undo and change of rules, and never comes back. */
  get question(): number {
    this.notice();
    return this.asked;
  }

  /** What that viewer sees of the position, with an empty log. */
  positionFor(viewer: Viewer): View {
    this.notice();
    const view = this.views.get(viewer) ?? this.playtest.viewWithoutLog(viewer);
    this.views.set(viewer, view);
    return view;
  }

  /** Who must answer now, or null when the game is over. People roll the real dice that aren't known to be a bot's. */
  get deciding(): string | null {
    const { deciding, ownDice } = this.playtest;
    const waiting = ownDice && !this.isPerson(deciding) ? this.positionFor(null).waiting : null;
    if (waiting?.kind !== "dice" || waiting.isTheirs) return deciding;
    return this.people.find((person) => person === (waiting.about ?? person)) ?? deciding;
  }

  get people(): string[] {
    return this.playtest.players.filter((player) => this.isPerson(player));
  }

  isPerson(player: string | null): player is string {
    return player !== null && !this.bots.has(player);
  }

  /** Gives false if it is no bot's move. */
  playBot(strength?: number): boolean {
    const bot = this.bots.get(this.deciding ?? "");
    if (bot) this.playtest.playBot(bot, strength);
    return bot !== undefined;
  }

  /** Undo goes back to before the last move of a person or the referee. With bots in all seats, it goes back one. */
  get canUndo(): boolean {
    for (let move = 1; move <= this.playtest.moves; move++) if (this.stopsBefore(move)) return true;
    return false;
  }

  undo(): void {
    let move = this.playtest.moves;
    while (move > 0 && !this.stopsBefore(move)) move--;
    if (move > 0) this.playtest.seek(move - 1);
  }

  redo(): void {
    let moves = this.playtest.moves + 1;
    while (moves < this.playtest.length && !this.stopsBefore(moves + 1)) moves++;
    this.playtest.seek(moves);
  }

  private stopsBefore(move: number): boolean {
    return !this.bots.has(this.playtest.moverOf(move) ?? "") || this.people.length === 0;
  }

  private notice(): void {
    const { present } = this.playtest;
    if (present === this.moment) return;
    this.moment = present;
    this.asked++;
    this.views.clear();
  }
}
