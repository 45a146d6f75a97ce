import type { Program } from "../emit/program";
import { itemAt } from "../problem";
import type { Driver, Marks } from "./driver";
import type { Random } from "./random";

/** However few actions a game is allowed, it may ask this many choices in a row, as a long setup does. */
const LEAST_CHOICES_IN_A_ROW = 1_000;

/** Ends a game that has asked too many choices in a row. Rules that can't pause have no other way out of a choice. */
export class TooManyChoices extends Error {}

/** Drives games that no person plays: it holds the seats' streams, limits a game's length and counts what was done. */
export class Autoplay implements Driver {
  readonly marks: Marks;
  /** A stream for each seat. */
  readonly streams: readonly Random[];
  /** How often each action has been taken. */
  readonly taken: Float64Array;
  actionsLeft: number = Number.POSITIVE_INFINITY;
  private choicesAllowed: number = Number.POSITIVE_INFINITY;
  private choicesInARow: number = 0;

  constructor({ weave, layout }: Program, streamFor: (seat: number) => Random) {
    const { actions, rules, changes, endings } = weave.bundle;
    this.streams = layout.players.map((_, seat) => streamFor(seat));
    this.taken = new Float64Array(actions.length);
    this.marks = {
      ran: new Uint8Array(rules.length + changes.length + endings.length),
      offered: new Float64Array(actions.length),
    };
  }

  streamOf(seat: number): Random {
    return itemAt(this.streams, seat);
  }

  /** Begins a game that may take this many actions, and ask as many choices between two of them. */
  limit(actions: number): void {
    this.actionsLeft = actions;
    this.choicesAllowed = Math.max(actions, LEAST_CHOICES_IN_A_ROW);
    this.choicesInARow = 0;
  }

  /** Hears of each choice that has more than one answer. */
  countChoice(): void {
    if (++this.choicesInARow > this.choicesAllowed) throw new TooManyChoices();
  }

  allows(action: number): boolean {
    if (--this.actionsLeft < 0) return false;
    this.choicesInARow = 0;
    this.taken[action] = (this.taken[action] ?? 0) + 1;
    return true;
  }
}
