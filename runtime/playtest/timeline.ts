/**
 * Every move of a game so far, how many of them stand, and the rules for the next.
 *
 * Invariant: what stands before a `TimelineItem` never changes. So a reader that still finds the last item that it read
 * in its place has nothing earlier to read again, and its work doesn't grow with the game.
 */
import type { LogEntry } from "../machine/entry";
import { itemAt, RulesError } from "../problem";
import type { Moment, MoveRunner } from "./move-runner";

/** A moment in its place in the game. */
export interface TimelineItem {
  readonly moment: Moment;
  /** There is a runner for each set of rules that the game has had up to here, in order. */
  readonly runners: readonly MoveRunner[];
  /** The moment's log, with the numbers of its move and of its set of rules. */
  readonly log: readonly LogEntry[];
}

export class Timeline {
  private readonly items: TimelineItem[];
  /** A move is one moment, with any change of rules before it and any real dice after it. The start is move 0. */
  private readonly moves: { readonly end: number; readonly mover: string | null }[] = [{ end: 1, mover: null }];
  private cursor: number = 0;
  private rules: MoveRunner;
  /** The present moment under `rules`, which joins the game with the next move. Null if it can't be carried over. */
  private carried: { readonly from: TimelineItem; readonly to: TimelineItem | null } | null = null;

  constructor(start: Moment) {
    this.items = [itemOf(start, 0, [])];
    this.rules = start.runner;
  }

  get standing(): number {
    return this.cursor;
  }

  get length(): number {
    return this.moves.length - 1;
  }

  get now(): Moment {
    return (this.pending ?? this.latest).moment;
  }

  /** Who made that move. Null for the start, and for a referee's correction. */
  moverOf(move: number): string | null {
    return this.moves[move]?.mover ?? null;
  }

  seek(moves: number): void {
    this.cursor = Math.max(0, Math.min(this.length, moves));
  }

  dropLast(): void {
    this.moves.pop();
    this.items.length = this.endOf(this.length);
    this.seek(this.cursor);
  }

  /** Throws, and changes nothing, if the present moment can't be carried over. */
  changeRules(runner: MoveRunner): void {
    this.carried = { from: this.latest, to: this.carry(runner) };
    this.rules = runner;
  }

  /** Restores the present moment, and makes a move from it. That replaces any moves that were undone. */
  play(move: (from: Moment) => Moment): void {
    const { now: from, pending, items } = this;
    from.runner.restore(from);
    const { deciding } = from.runner;
    const moment = move(from);
    const isCorrection = typeof moment.cause === "object" && moment.cause?.correction !== undefined;
    const completesMove = from.played.position.question?.kind === "roll";
    const mover = completesMove ? this.moverOf(this.cursor) : isCorrection ? null : deciding;
    items.length = this.endOf(this.cursor);
    if (!completesMove) this.cursor++;
    for (const each of pending ? [pending.moment, moment] : [moment])
      items.push(itemOf(each, this.cursor, itemAt(items, items.length - 1).runners));
    this.moves.length = this.cursor;
    this.moves.push({ end: items.length, mover });
  }

  /** How many items stand. With `whole`, those of undone moves count too. */
  count(whole: boolean): number {
    if (whole && this.cursor < this.length) return this.items.length;
    return this.endOf(this.cursor) + (this.pending ? 1 : 0);
  }

  /** The items from that index on. */
  itemsFrom(start: number, whole: boolean = false): TimelineItem[] {
    return Array.from({ length: this.count(whole) - start }, (_, index) => this.item(start + index, whole));
  }

  item(index: number, whole: boolean = false): TimelineItem {
    const isPending = index === this.endOf(this.cursor) && !(whole && this.cursor < this.length);
    return (isPending ? this.pending : null) ?? itemAt(this.items, index);
  }

  moments(whole: boolean = false): Moment[] {
    return this.itemsFrom(0, whole).map(({ moment }) => moment);
  }

  runners(whole: boolean = false): readonly MoveRunner[] {
    return this.item(this.count(whole) - 1, whole).runners;
  }

  log(): LogEntry[] {
    return this.itemsFrom(0).flatMap(({ log }) => log);
  }

  private endOf(move: number): number {
    return itemAt(this.moves, move).end;
  }

  private get latest(): TimelineItem {
    return itemAt(this.items, this.endOf(this.cursor) - 1);
  }

  private get pending(): TimelineItem | null {
    const { latest } = this;
    if (latest.moment.runner === this.rules) return null;
    if (this.carried?.from !== latest) this.carried = { from: latest, to: orNull(() => this.carry(this.rules)) };
    return this.carried.to;
  }

  private carry(runner: MoveRunner): TimelineItem {
    const { moment, runners } = this.latest;
    return itemOf(runner.takeOver(moment), this.cursor, runners);
  }
}

function itemOf(moment: Moment, move: number, earlier: readonly MoveRunner[]): TimelineItem {
  const runners = earlier.includes(moment.runner) ? earlier : [...earlier, moment.runner];
  const rules = runners.indexOf(moment.runner);
  const log = moment.log.map((entry) => ({ ...entry, line: { ...entry.line, move, ...(rules > 0 && { rules }) } }));
  return { moment, runners, log };
}

function orNull<Result>(work: () => Result): Result | null {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    return null;
  }
}
