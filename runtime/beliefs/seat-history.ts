/** The moves of a game as one seat observed them, from the first in which anything was hidden. */
import type { Machine } from "../machine/machine";
import type { Position } from "../machine/position";
import { itemAt } from "../problem";
import { isHeldBack, isWitnessed, type ObservedMove, type SeenMove, seenBy, seenSoFar } from "./observations";
import { type Disagreement, Replayer, type Supposer } from "./replayer";

interface Entry {
  readonly observed: ObservedMove;
  readonly from: Machine;
  readonly to: Machine;
  seen: SeenMove | null;
}

/** A run keeps the real positions at its ends, which `untouched.ts` needs. */
export interface PlainRun {
  readonly until: number;
  readonly before: Position | null;
  readonly after: Position;
}

export class SeatHistory {
  /** The most moves after which the seat could see the whole position. */
  lastSeenWhole: number = 0;
  private entries: Entry[] = [];
  /** The latest moves of a `together` that isn't over, of which the seat will learn more when it is. */
  private unfinished: Entry[] = [];
  /** The real position after the entries, if it is kept. */
  private end: Position | null = null;
  /** The place from which the entries are those, in a history that is `provisional`. */
  private provisionalFrom: number = Number.POSITIVE_INFINITY;

  /** The machine is one to think with, on the rules of the latest move. */
  constructor(
    private readonly machine: Machine,
    readonly seat: number,
    private readonly replayers: Map<Machine, Replayer> = new Map(),
  ) {}

  get length(): number {
    return this.entries.length;
  }

  /** The position before the first of them, which everyone knew. */
  get start(): Position {
    const { observed, from } = this.entries[0] ?? itemAt(this.unfinished, 0);
    return observed.before ?? from.blank;
  }

  /**
   * Takes in the moves up to `latest`. It gives false, with nothing changed, if they don't follow from the moves that
   * it has.
   */
  extendTo(latest: ObservedMove, position: Position): boolean {
    const last = this.entries.at(-1)?.observed ?? null;
    const added: Entry[] = [];
    let to = this.machine;
    for (let observed: ObservedMove | null = latest; observed !== last; observed = observed.previous) {
      if (!observed || (last && observed.index <= last.index)) return false;
      const { cause } = observed;
      const from = (cause.kind === "intervention" && cause.intervention.earlierRules?.()) || to;
      added.push({ observed, from, to, seen: null });
      to = from;
    }
    added.reverse();
    const begun = added.findLastIndex(({ observed }) => observed.together?.begunAfter !== null);
    const isOpen = ({ observed }: Entry, place: number): boolean => place >= begun && isHeldBack(this.seat, observed);
    const open = latest.together ? added.findIndex(isOpen) : -1;
    this.unfinished = open < 0 ? [] : added.splice(open);
    for (const entry of added) {
      this.entries.push(entry);
      if (entry.observed.seenWholeBy & (1 << this.seat)) this.lastSeenWhole = this.length;
    }
    this.end = this.unfinished.length > 0 ? itemAt(this.unfinished, 0).observed.before : position;
    return true;
  }

  /** A copy that goes on into the `together` that is running, as far as the seat knows it. Null if none is. */
  provisional(): SeatHistory | null {
    const { seat, unfinished } = this;
    if (unfinished.length === 0) return null;
    const isSeen = ({ observed }: Entry): boolean => isWitnessed(seat, observed);
    const copy = new SeatHistory(this.machine, seat, this.replayers);
    copy.entries = [...this.entries];
    copy.provisionalFrom = this.length;
    for (const [place, entry] of unfinished.entries()) {
      if (place > 0 && !isSeen(entry)) continue;
      const later = unfinished.slice(place + 1);
      const next = later.findIndex(isSeen);
      const unseen = later.slice(0, next < 0 ? undefined : next).map(({ observed }) => observed);
      copy.entries.push({ ...entry, seen: seenSoFar(seat, entry.observed, unseen, entry.from, entry.to) });
    }
    return copy;
  }

  move(place: number): SeenMove {
    const entry = itemAt(this.entries, place);
    entry.seen ??= seenBy(this.seat, entry.observed, entry.from, entry.to);
    return entry.seen;
  }

  /** The machine that holds a world after so many moves. */
  machineAfter(moves: number): Machine {
    return (this.entries[moves] ?? this.unfinished[0])?.from ?? this.machine;
  }

  replay(place: number, supposer: Supposer): Disagreement | null {
    const move = this.move(place);
    const replayer = this.replayers.get(move.to) ?? new Replayer(move.to, this.seat);
    this.replayers.set(move.to, replayer);
    return replayer.play(move, supposer);
  }

  /**
   * For a seat that is sure of the position after so many moves: how long it stays sure, and the position then, if that
   * was kept. The seat could work that position out, since it observed all that led there.
   */
  staysSure(moves: number): { readonly until: number; readonly position: Position | null } {
    if (moves >= this.provisionalFrom) return { until: moves, position: null };
    for (let place = moves; place < this.entries.length; place++) {
      const { hiddenFrom, before } = itemAt(this.entries, place).observed;
      if (hiddenFrom & (1 << this.seat)) return { until: place, position: before };
    }
    return { until: this.length, position: this.end };
  }

  /**
   * The moves from `from` on, up to a limit, that touch no secret of which the seat is unsure. It gives null if there
   * are none.
   */
  plainRun(from: number, limit: number): PlainRun | null {
    const { entries } = this;
    let until = from;
    while (until < limit && !(itemAt(entries, until).observed.secretFor & (1 << this.seat))) until++;
    const after = until === entries.length ? this.end : itemAt(entries, until).observed.before;
    return until > from && after ? { until, before: itemAt(entries, from).observed.before, after } : null;
  }

  isKeptBefore(place: number): boolean {
    return itemAt(this.entries, place).observed.before !== null;
  }

  fuelAfter(place: number): number {
    return itemAt(this.entries, place).observed.fuel;
  }
}
