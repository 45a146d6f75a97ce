/** The line of play: every move so far, how many of them stand, and the rules for the next. */
import { type Entry, unsealed } from "../machine/seals";
import { itemAt, RulesError } from "../problem";
import type { Dealer, Moment } from "./dealer";
import type { RecordedStep } from "./record";
import { digestFrom } from "./step-digest";

export class Line {
  /** A move is one moment, with any change of rules before it and any real dice after it. The start is move 0. */
  private readonly moves: Moment[][];
  private cursor: number = 0;
  private rules: Dealer;
  /** The present moment under `rules`, which joins the line with the next move. Null if it can't be carried over. */
  private carried: { readonly from: Moment; readonly to: Moment | null } | null = null;

  constructor(start: Moment) {
    this.moves = [[start]];
    this.rules = start.dealer;
  }

  get standing(): number {
    return this.cursor;
  }

  get length(): number {
    return this.moves.length - 1;
  }

  get now(): Moment {
    const latest = lastOf(itemAt(this.moves, this.cursor));
    if (latest.dealer === this.rules) return latest;
    if (this.carried?.from !== latest) this.carried = { from: latest, to: orNull(() => this.rules.takeOver(latest)) };
    return this.carried.to ?? latest;
  }

  seek(moves: number): void {
    this.cursor = Math.max(0, Math.min(this.length, moves));
  }

  dropLast(): void {
    this.moves.pop();
    this.seek(this.cursor);
  }

  /** Throws, and changes nothing, if the present moment can't be carried over. */
  changeRules(dealer: Dealer): void {
    const latest = lastOf(itemAt(this.moves, this.cursor));
    this.carried = { from: latest, to: dealer.takeOver(latest) };
    this.rules = dealer;
  }

  /** Restores the present moment, and makes a move from it. */
  play(move: (from: Moment) => Moment): void {
    const from = this.now;
    from.dealer.restore(from);
    const moments = [...this.pending, move(from)];
    if (from.played.position.question?.kind === "roll") moments.unshift(...itemAt(this.moves, this.cursor--));
    this.moves.length = ++this.cursor;
    this.moves.push(moments);
  }

  /** With those that were undone, if `whole`. */
  moments(whole: boolean = false): Moment[] {
    const isAtEnd = !whole || this.cursor === this.length;
    return [...this.moves.slice(0, whole ? undefined : this.cursor + 1).flat(), ...(isAtEnd ? this.pending : [])];
  }

  /** Those of that move and the later ones that stand. */
  momentsFrom(move: number): Moment[] {
    return [...this.moves.slice(move, this.cursor + 1).flat(), ...this.pending];
  }

  log(): Entry[] {
    const dealers = dealersOf(this.moments());
    const numbered = [...this.moves.slice(0, this.cursor + 1), this.pending].flatMap((moments, move) =>
      moments.map((moment) => ({
        trust: moment.trust,
        log: placed(moment, Math.min(move, this.cursor), dealers.indexOf(moment.dealer)),
      })),
    );
    return unsealed(numbered);
  }

  private get pending(): Moment[] {
    return this.now === lastOf(itemAt(this.moves, this.cursor)) ? [] : [this.now];
  }
}

const numberedLogs = new WeakMap<Moment, { readonly move: number; readonly log: readonly Entry[] }>();

/** The moments before one never change, and so neither does the number of its `rules`. */
function placed(moment: Moment, move: number, rules: number): readonly Entry[] {
  const known = numberedLogs.get(moment);
  if (known?.move === move) return known.log;
  const log = moment.log.map((entry) => ({ ...entry, line: { ...entry.line, move, ...(rules > 0 && { rules }) } }));
  numberedLogs.set(moment, { move, log });
  return log;
}

function lastOf(moments: readonly Moment[]): Moment {
  return itemAt(moments, moments.length - 1);
}

function orNull(work: () => Moment): Moment | null {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    return null;
  }
}

/** The dealers of some moments, in the order in which they first dealt. */
export function dealersOf(moments: readonly Moment[]): Dealer[] {
  return [...new Set(moments.map(({ dealer }) => dealer))];
}

/** Each step is the moment that began it, and the answers within it. */
export function inSteps(moments: readonly Moment[]): Moment[][] {
  const steps: Moment[][] = [];
  for (const moment of moments) moment.cause === null ? steps.at(-1)?.push(moment) : steps.push([moment]);
  return steps;
}

export function stepsOf(moments: readonly Moment[]): RecordedStep[] {
  const dealers = dealersOf(moments);
  return inSteps(moments).map((group) => {
    const { cause, dealer } = itemAt(group, 0);
    const rules = { index: dealers.indexOf(dealer), selection: { ...dealer.selection } };
    return {
      ...(cause === "rules" ? { action: null, rules } : cause === "start" || cause === null ? { action: null } : cause),
      events: group.flatMap((moment) => moment.events),
      ...(lastOf(group).played.position.question?.kind === "roll" && { awaitsRoll: true }),
      digest: digestOf(group),
    };
  });
}

export function digestOf(moments: readonly Moment[]): string {
  return digestFrom(moments.map(({ hash }) => hash));
}
