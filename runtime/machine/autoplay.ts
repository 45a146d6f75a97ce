import type { Program } from "../emit/program";
import { itemAt } from "../problem";
import type { Driver, Marks } from "./driver";
import type { Random } from "./random";

/** Drives games that no person plays: it holds the seats' streams, limits a game's length and counts what was done. */
export class Autoplay implements Driver {
  readonly marks: Marks;
  /** A stream for each seat. */
  readonly streams: readonly Random[];
  /** How often each action has been taken. */
  readonly taken: Float64Array;
  actionsLeft: number = Number.POSITIVE_INFINITY;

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

  allows(action: number): boolean {
    if (--this.actionsLeft < 0) return false;
    this.taken[action] = (this.taken[action] ?? 0) + 1;
    return true;
  }
}
