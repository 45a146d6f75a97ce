/** An imagined world: answers to all that one seat didn't observe, and the position that they lead to. */
import { LIMITS } from "../limits";
import type { Position } from "../machine/position";
import type { Value } from "../values/value";
import type { Holder, SeenMove } from "./observations";
import type { Possibilities } from "./outcomes";
import type { Disagreement, Supposer } from "./replayer";
import type { SeatHistory } from "./seat-history";
import { carriedTo, type OwnParts, ownParts } from "./untouched";

export interface HiddenAnswer {
  /** The place of the answer's move in the seat's history. */
  readonly move: number;
  /** How many hidden answers came before it in that move. */
  readonly order: number;
  readonly source: object;
  readonly outcomes: Possibilities;
  readonly value: Value;
  /** The holders of the secrets that were the next to be written after this answer, in its move. */
  readonly into: readonly Holder[];
}

/** A move of a world in which something hidden was answered, written or shown. Worlds share their earlier steps. */
export interface HiddenStep {
  readonly previous: HiddenStep | null;
  readonly depth: number;
  readonly move: number;
  readonly answers: readonly HiddenAnswer[];
  readonly seen: SeenMove;
  /** The holders of the secrets that this step touched. */
  readonly read: readonly Holder[];
  readonly wrote: readonly Holder[];
  readonly shown: readonly Holder[];
  /** The world before it, where that is kept. */
  before: World | null;
}

/** A world that agrees with the seat's first so many moves. */
export interface World {
  readonly moves: number;
  readonly position: Position;
  readonly steps: HiddenStep | null;
  /** The logarithm of how likely the observed answers are in it, if they were weighed. */
  readonly evidence: number;
  /** What sets this world apart from the real game, where that is known. */
  readonly ownParts?: OwnParts;
}

/** A world that stopped agreeing. Its last step is the move in which it did. */
export interface FailedWorld {
  readonly moves: number;
  readonly steps: HiddenStep;
  readonly disagreement: Disagreement;
}

export type Attempt = World | FailedWorld;

export function hasFailed(attempt: Attempt): attempt is FailedWorld {
  return "disagreement" in attempt;
}

export interface AnswerSource {
  readonly weighs: boolean;
  answer(source: object, outcomes: Possibilities, move: number, agreed: number): Value;
  weigh?(ways: number, outOf: number): void;
}

/**
 * Work is counted in plain moves, and never in time. This many words to copy, or steps of the rules, cost as much as
 * one move.
 */
const WORK = { words: 2_000, steps: 500 } as const;
/** Of the steps that lie further back than this, only one in so many keeps the world before it. */
const KEPT_WORLDS = 64;

/** Plays worlds on, and counts the work. */
export class WorldPlayer implements Supposer {
  work: number = 0;
  weighs: boolean = false;
  private source: AnswerSource | null = null;
  private move: number = 0;
  private evidence: number = 0;
  private answers: HiddenAnswer[] = [];
  private into: Holder[] = [];
  private touched: Record<"read" | "wrote" | "shown", Holder[]> = { read: [], wrote: [], shown: [] };

  constructor(readonly history: SeatHistory) {}

  /**
   * Plays until the world has so many moves, or stops agreeing. The moves before `countsFrom` only repeat what it was
   * already. How many those are depends on which worlds were kept, so they aren't counted as work.
   */
  play(start: World, until: number, source: AnswerSource, countsFrom: number = start.moves): Attempt {
    const { history } = this;
    this.source = source;
    this.weighs = source.weighs;
    this.evidence = start.evidence;
    let { steps } = start;
    // The world so far, or null where only the machine holds it.
    let kept: World | null = start;
    for (let move = start.moves; move < until; ) {
      const carried: World | null = source.weighs ? null : this.carried(kept, steps, move, until);
      if (carried) {
        for (; move < carried.moves; move++) if (move >= countsFrom) this.count(history.fuelAfter(move));
        kept = carried;
        continue;
      }
      const { from, to, mayBranch } = history.move(move);
      const { evidence } = this;
      if (kept) from.load(kept.position);
      const before = kept ?? (mayBranch ? { moves: move, position: from.snapshot(), steps, evidence } : null);
      kept = null;
      this.move = move;
      const disagreement = history.replay(move, this);
      if (move >= countsFrom) this.count(to.fuel);
      if (disagreement) return { moves: move, steps: this.step(steps, before), disagreement };
      const { read, wrote, shown } = this.touched;
      if (this.answers.length + wrote.length + shown.length > 0) steps = this.step(steps, before);
      else read.length = 0;
      move++;
    }
    return kept ?? { moves: until, position: history.machineAfter(until).snapshot(), steps, evidence: this.evidence };
  }

  /** Counts the copying of a position. */
  chargeFor({ words }: Position): void {
    this.work += words.length / WORK.words;
  }

  suppose(source: object, outcomes: Possibilities, agreed: number): Value {
    const { move, answers } = this;
    const value = this.source?.answer(source, outcomes, move, agreed);
    if (answers.length === 0 || this.into.length > 0) this.into = [];
    answers.push({ move, order: answers.length, source, outcomes, value, into: this.into });
    return value;
  }

  weigh(ways: number, outOf: number): void {
    this.evidence += Math.log(ways / outOf);
    this.source?.weigh?.(ways, outOf);
  }

  touch(how: "read" | "wrote" | "shown", holder: Holder): void {
    const holders = this.touched[how];
    if (how === "wrote" && this.answers.length > 0 && !this.into.includes(holder)) this.into.push(holder);
    if (holders[holders.length - 1] !== holder) holders.push(holder);
  }

  private count(fuelLeft: number): void {
    this.work += 1 + (LIMITS.work - fuelLeft) / WORK.steps;
  }

  /** The world past the moves ahead that touch no secret. Null where they must be played. */
  private carried(kept: World | null, steps: HiddenStep | null, move: number, until: number): World | null {
    const { history, evidence } = this;
    if (!kept?.ownParts && !history.isKeptBefore(move)) return null;
    const run = history.plainRun(move, until);
    if (!run) return null;
    let parts = kept?.ownParts ?? null;
    if (!parts && run.before) {
      const machine = history.machineAfter(move);
      if (kept) machine.load(kept.position);
      parts = ownParts(machine, history.seat, run.before);
    }
    return parts && { moves: run.until, position: carriedTo(run.after, parts), steps, evidence, ownParts: parts };
  }

  private step(previous: HiddenStep | null, before: World | null): HiddenStep {
    const { move, answers, touched } = this;
    this.answers = [];
    this.touched = { read: [], wrote: [], shown: [] };
    const depth = (previous?.depth ?? 0) + 1;
    const [seen, { read, wrote, shown }] = [this.history.move(move), touched];
    const step = {
      previous,
      depth,
      move,
      seen,
      answers,
      read,
      wrote,
      shown,
      before: answers.length > 0 ? before : null,
    };
    if (depth % KEPT_WORLDS === 0) thinOut(step);
    return step;
  }
}

function thinOut(latest: HiddenStep): void {
  let isOneKept = false;
  for (
    let step: HiddenStep | null = latest;
    step && step.depth > latest.depth - 2 * KEPT_WORLDS;
    step = step.previous
  ) {
    if (step.depth > latest.depth - KEPT_WORLDS || !step.before) continue;
    if (isOneKept) step.before = null;
    isOneKept = true;
  }
}

/** An upper bound on the words that a world holds, counting the earlier worlds that it keeps. */
export function wordsHeldBy({ position, steps }: World): number {
  const depth = steps?.depth ?? 0;
  return position.words.length * (1 + Math.min(depth, 2 * KEPT_WORLDS + depth / KEPT_WORLDS));
}

/** A world's hidden answers, the latest first. */
export function answersOf({ steps }: Attempt): HiddenAnswer[] {
  const answers: HiddenAnswer[] = [];
  for (let step = steps; step; step = step.previous)
    for (const answer of step.answers.toReversed()) answers.push(answer);
  return answers;
}
