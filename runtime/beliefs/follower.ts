/**
 * Keeps one imagined world up to date. It draws each hidden answer as it comes, and where the world stops agreeing, it
 * changes answers for as long as the disagreement comes no sooner.
 *
 * Invariant: the world after a move doesn't depend on when it was asked for. So undo, and saving and opening, leave a
 * bot's moves as they were.
 */
import { Random } from "../machine/random";
import type { Value } from "../values/value";
import { difference } from "./difference";
import type { ShownSecret } from "./replayer";
import type { SeatHistory } from "./seat-history";
import { isLot, Suspects } from "./suspects";
import { type ChangedAnswers, Variation } from "./variation";
import {
  type AnswerSource,
  type Attempt,
  type FailedWorld,
  type HiddenAnswer,
  hasFailed,
  type World,
  WorldPlayer,
} from "./world";

/** The work that mending may take at one move. */
const MENDING_WORK = 30_000;
/** The first so many tries after each step forward follow the likeliest clues. */
const CAUTIOUS_TRIES = 8;
/** After this many tries without a step forward, the follower starts again from nothing. */
const PATIENCE = 1_500;
/** After this many tries, the follower begins to suppose that the referee changed a secret, if they may have. */
const TRUST = 40;
/** How many tries go into giving a secret the value that was shown, before the rest of the game is played. */
const AIMS = 200;
/** Aiming isn't worth it for a secret that was written no more than this many moves ago. */
const NEAR = 2;
/** Weighing this many suspects is as much work as a move. */
const ANSWERS_PER_MOVE = 50;
/** A lost world is looked for again after so many moves, and then after so many times as long. */
const RETRY = { first: 4, factor: 4 } as const;

export class Follower {
  private readonly player: WorldPlayer;
  private readonly afresh: AnswerSource;
  private readonly blame = new Map<number, number>();
  private attempt: Attempt;
  private retry: { readonly at: number; readonly wait: number } | null = null;

  /** `origin` is the last world of which the seat was sure, and `start` one that follows from it. */
  constructor(
    history: SeatHistory,
    private readonly origin: World,
    start: World,
    private readonly random: Random,
    private readonly weighs: boolean,
  ) {
    this.player = new WorldPlayer(history);
    this.afresh = { weighs, answer: (_, outcomes) => outcomes.draw(random) };
    this.attempt = start;
  }

  /** All the work that this world has taken. */
  get work(): number {
    return this.player.work;
  }

  /** A copy that goes on along another history, which begins with this one. */
  fork(history: SeatHistory): Follower {
    this.latest();
    const random = new Random();
    random.state.set(this.random.state);
    const copy = new Follower(history, this.origin, this.origin, random, this.weighs);
    [copy.attempt, copy.retry, copy.player.work] = [this.attempt, this.retry, this.work];
    return copy;
  }

  /** The world after every move of the history, or null if none was found. */
  latest(): World | null {
    const { length } = this.player.history;
    for (;;) {
      let { attempt } = this;
      if (!hasFailed(attempt)) attempt = this.attempt = this.player.play(attempt, length, this.afresh);
      if (!hasFailed(attempt)) return attempt;
      const until = this.retry?.at ?? attempt.moves + 1;
      if (until > length) return null;
      this.attempt = this.mended(attempt, until);
      const wait = this.retry ? this.retry.wait * RETRY.factor : RETRY.first;
      this.retry = hasFailed(this.attempt) ? { at: until + wait, wait } : null;
    }
  }

  private mended(failed: FailedWorld, until: number): Attempt {
    const { player, random } = this;
    const limit = player.work + MENDING_WORK;
    let best: Attempt = failed;
    let suspects: Suspects | null = null;
    for (let stale = 0; hasFailed(best) && player.work < limit; stale++) {
      if (stale > PATIENCE) {
        this.blame.clear();
        [best, suspects, stale] = [player.play(this.origin, until, this.afresh), null, 0];
        continue;
      }
      suspects ??= new Suspects(best, (answer) => this.blame.get(keyOf(answer)) ?? 0, random);
      const { answers, corrections } = suspects;
      if (answers.length + corrections.length === 0) break;
      const blamesReferee = corrections.length > 0 && (answers.length === 0 || (stale > TRUST && stale % 2 === 0));
      // Even a try that fails at once has this much to do.
      player.work += answers.length / ANSWERS_PER_MOVE;
      const changes = blamesReferee
        ? suspects.proposeCorrection()
        : this.proposal(best, suspects, stale < CAUTIOUS_TRIES);
      const next = this.varied(best, changes, until);
      const progress = progressFrom(best, next);
      if (progress > 0) stale = 0;
      if (progress > 0 || (progress === 0 && !blamesReferee)) [best, suspects] = [next, null];
      else if (hasFailed(next) && next.moves < best.moves && changes.size <= 2)
        for (const answer of changes.keys()) this.blame.set(keyOf(answer), (this.blame.get(keyOf(answer)) ?? 0) + 1);
    }
    return best;
  }

  private proposal(failed: FailedWorld, suspects: Suspects, isCautious: boolean): ChangedAnswers {
    const { shown } = failed.disagreement;
    const { lastWrite } = suspects;
    if (shown && lastWrite !== null && lastWrite < failed.moves - NEAR)
      return this.aimed(failed, suspects, shown, lastWrite);
    const changes = new Map<HiddenAnswer, Value>();
    // Cards that were dealt to others may be the very ones that the seat was dealt after them.
    if (failed.disagreement.difference.reserved?.length && (isCautious || this.random.below(2) === 0))
      for (const answer of failed.steps.answers) if (isLot(answer)) changes.set(answer, undefined);
    if (changes.size > 0) return changes;
    do suspects.propose(changes, failed.moves, isCautious);
    while (!isCautious && this.random.below(5) === 0);
    return changes;
  }

  /** Looks for changes that give a secret the value that was shown. That takes only the moves up to its last write. */
  private aimed(failed: FailedWorld, suspects: Suspects, shown: ShownSecret, lastWrite: number): ChangedAnswers {
    const machine = this.player.history.machineAfter(lastWrite + 1);
    const { slot, holder, value } = shown;
    let best = { changes: new Map<HiddenAnswer, Value>(), gap: failed.disagreement.difference.gap };
    let changes = best.changes;
    for (let aim = 0; aim < AIMS && best.gap > 0; aim++) {
      // Dice can be improved one by one. Two exchanges of the same card would undo each other.
      changes = new Map([...best.changes.keys()].some(isLot) ? [] : best.changes);
      suspects.propose(changes, lastWrite, aim < CAUTIOUS_TRIES);
      for (const [answer, next] of changes)
        if (next === undefined) changes.set(answer, answer.outcomes.draw(this.random));
      // That move touches a secret, so it is played, and the machine is left with its result.
      if (hasFailed(this.varied(failed, changes, lastWrite + 1)) || holder >= machine.wordCount) continue;
      const { gap } = difference(value, machine.read(slot, holder), slot.type.kind === "int");
      if (gap < best.gap) best = { changes, gap };
    }
    return best.changes.size > 0 ? best.changes : changes;
  }

  private varied(failed: FailedWorld, changes: ChangedAnswers, until: number): Attempt {
    const variation = new Variation(changes, this.random, this.weighs, failed.disagreement.difference.reserved);
    return variation.play(this.player, this.origin, failed, until);
  }
}

/** An answer shares its key with the answer that takes its place in a varied world. */
function keyOf({ move, order }: HiddenAnswer): number {
  return move * 2 ** 24 + order;
}

/** The result is above 0 if the next attempt agrees for longer, or comes nearer to agreeing. */
function progressFrom(failed: FailedWorld, next: Attempt): number {
  if (!hasFailed(next)) return 1;
  const [before, after] = [failed.disagreement, next.disagreement];
  const nearer =
    Number(after.difference.gap < before.difference.gap) - Number(after.difference.gap > before.difference.gap);
  return next.moves - failed.moves || after.agreed - before.agreed || nearer;
}
