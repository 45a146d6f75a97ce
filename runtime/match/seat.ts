/** One viewer's place at a match. All that goes in or out is plain data, so it can cross to a page or another device. */
import type { Playtest } from "../playtest/playtest";
import type { ListChange, LogReader } from "../playtest/readers";
import { fault } from "../problem";
import type { Figure, Forecast, LogLine, Move, OptionView, Preview, View, Viewer, Why } from "../views/view";
import { type Delta, deltaOf, patched } from "./delta";
import type { Match } from "./match";

/** What has changed for a seat since it was last told. `withNews` makes a view of it again. */
export interface SeatNews {
  /** An answer must name this number. */
  readonly question: number;
  readonly position: Delta<View>;
  readonly log: ListChange<LogLine>;
}

export class Seat {
  // These are private in JavaScript's own way, since whoever holds a seat must not reach the match through it.
  readonly #match: Match;
  readonly #viewer: Viewer;
  readonly #log: LogReader;
  #told: View | null = null;

  constructor(match: Match, viewer: Viewer) {
    this.#match = match;
    this.#viewer = viewer;
    this.#log = match.playtest.followLog(viewer);
  }

  get viewer(): Viewer {
    return this.#viewer;
  }

  get question(): number {
    return this.#match.question;
  }

  /** The whole position as this viewer sees it, with an empty log. */
  position(): View {
    return this.#match.positionFor(this.#viewer);
  }

  news(): SeatNews {
    const view = this.position();
    const news = { question: this.question, position: deltaOf(this.#told, view), log: this.#log.read() };
    this.#told = view;
    return news;
  }

  /** Throws, and changes nothing, if that question is no longer open. So an answer that comes twice is taken once. */
  answer(question: number, move: Move): void {
    if (question !== this.question) throw fault("The game has moved on since that was asked.");
    this.#asked().play(move);
  }

  /** The next stage of an action, refused options included. */
  options(action: string, keys: readonly string[]): OptionView[] {
    return this.#asked().options(action, keys);
  }

  preview(action: string, keys: readonly string[]): Preview {
    return this.#asked().preview(action, keys);
  }

  forecast(action: string, keys: readonly string[]): Forecast {
    return this.#asked().forecast(action, keys);
  }

  sees(piece: string): string[] {
    return this.#match.playtest.sees(piece, this.#viewer);
  }

  why(figure: Figure, path: readonly number[]): Why | null {
    return this.#match.playtest.why(this.#viewer, figure, path);
  }

  trail(): string[] {
    return this.#match.playtest.trail(this.#viewer);
  }

  #asked(): Playtest {
    const { playtest, deciding } = this.#match;
    if (deciding === null) throw fault("The game is over.");
    if (deciding !== this.#viewer || !this.#match.isPerson(deciding)) throw fault("It isn't your move.");
    return playtest;
  }
}

/** The view that a seat has after this news. `before` is the one that it had, or null at first. */
export function withNews(before: View | null, { position, log: { kept, added } }: SeatNews): View {
  const earlier = before?.log ?? [];
  const log = kept === earlier.length && added.length === 0 ? earlier : earlier.slice(0, kept).concat(added);
  return { ...patched(before, position), log };
}
