/** Guesses which hidden answers a disagreement rests on, and what they should have been. A wrong guess costs only a try. */
import type { Random } from "../machine/random";
import { itemAt } from "../problem";
import { equal, isList, type List, type Value } from "../values/value";
import type { Difference } from "./difference";
import type { Holder } from "./observations";
import { ListOutcomes } from "./outcomes";
import { UNSEEN_CORRECTION, withAnotherSetting } from "./unseen-corrections";
import type { FailedWorld, HiddenAnswer, Step } from "./world";

/** Each is a share of the suspicion that falls on a secret which the disagreeing move read. */
const SHARE = {
  /** For a secret that was read before the last one. */
  earlierRead: 0.6,
  /** For each further step back that gave a secret its value. */
  earlierWrite: 0.6,
  /** For the secrets that a suspected one was made from, and the answers just before it. */
  source: 0.3,
  /** For an answer that went into a secret which has since been shown, and was right. */
  confirmed: 0.03,
  /** For the latest answer, whatever it went into, since a waiting rule may hold it. */
  any: 0.05,
} as const;
/** How much more an answer is suspected if it is the very value that was wrong, or the last before the disagreement. */
const TELLTALE = 6;
/** The answers of so many earlier moves may be part of the action that wrote a secret. */
const SAME_ACTION = 3;
const MOST_CLUES = 32;

export class Suspects {
  /** The last move that wrote the secret which was shown to be wrong. */
  readonly lastWrite: number | null = null;
  readonly answers: HiddenAnswer[] = [];
  /** What the referee did out of sight, the latest first. */
  readonly corrections: HiddenAnswer[] = [];
  private readonly holders: List;
  private readonly weights: number[] = [];
  private readonly wanted: List;
  /** What the rest of the move was observed to be about. */
  private readonly mentioned: List;

  /** `blame` says how often changing an answer has made things worse. */
  constructor(
    { steps: failed, disagreement }: FailedWorld,
    private readonly blame: (answer: HiddenAnswer) => number,
    private readonly random: Random,
  ) {
    const { shown, difference } = disagreement;
    this.wanted = difference.wanted.slice(0, MOST_CLUES);
    const toCome = disagreement.move.observations.slice(disagreement.agreed, disagreement.agreed + MOST_CLUES);
    this.mentioned = toCome.flatMap(({ holder, value }) => [
      holder,
      value,
      ...(isList(value) ? value.slice(0, MOST_CLUES) : []),
    ]);
    const suspected = new Map<Holder, number>();
    if (shown) suspected.set(shown.holder, 1);
    else
      for (const holder of failed.read.toReversed())
        if (!suspected.has(holder)) suspected.set(holder, SHARE.earlierRead ** Math.min(suspected.size, 4));
    this.holders = [...suspected.keys()];

    const confirmed = new Set<Holder>();
    let [carried, carriedFrom, rank] = [0, 0, 0];
    for (let step: Step | null = failed; step; step = step.previous) {
      const writesShown = shown !== null && this.lastWrite === null && step.wrote.includes(shown.holder);
      if (writesShown) this.lastWrite = step.move;
      let own = followWrites(step, suspected);
      if (step === failed && !shown) own = 1;
      // The first values of the setup are written without a word.
      if (!step.previous && step !== failed) own = Math.max(own, ...unexplained(suspected));
      if (step.answers.length > 0) {
        const nearby = carriedFrom - step.move <= SAME_ACTION ? carried : 0;
        const isConfirmed = !writesShown && step.wrote.some((holder) => confirmed.has(holder));
        const weight = (Math.max(own, nearby) + SHARE.any / ++rank) * (isConfirmed ? SHARE.confirmed : 1);
        this.add(step, weight, difference, step === failed);
        carried *= SHARE.source;
      }
      if (own > 0) [carried, carriedFrom] = [step.answers.length > 0 ? own * SHARE.source : own, step.move];
      for (const holder of step.shown) confirmed.add(holder);
    }
  }

  /** Adds to `changes` one that might mend the world, among the answers up to a move. */
  propose(changes: Map<HiddenAnswer, Value>, upTo: number): void {
    const { answers, random } = this;
    const suspect = this.pick((answer) => answer.move <= upTo, 0);
    if (!suspect) return;
    if (random.below(8) === 0) {
      for (const answer of answers) if (answer.move === suspect.move) changes.set(answer, undefined);
      return;
    }
    const value = this.otherValue(suspect);
    changes.set(suspect, value);
    if (!isLot(suspect)) return;
    // What is drawn from a pile can be in only one place, so whichever draw had it takes this one's in exchange.
    const alone = suspect.outcomes.waysTo(value) > 0 ? SHARE.any : 0;
    const hasIt = (other: HiddenAnswer): boolean => other !== suspect && isLot(other) && equal(other.value, value);
    const partner = alone > 0 && random.below(3) === 0 ? null : this.pick(hasIt, alone);
    if (partner) changes.set(partner, suspect.value);
  }

  /** Supposes that the referee set one of the secrets that the disagreement rests on. */
  proposeCorrection(): Map<HiddenAnswer, Value> {
    const { corrections, random } = this;
    const correction = itemAt(corrections, random.below(2) === 0 ? 0 : random.below(corrections.length));
    return new Map([[correction, withAnotherSetting(correction.value, this.holders, this.wanted, random)]]);
  }

  private add({ answers }: Step, weight: number, { unwanted }: Difference, isFailing: boolean): void {
    const clues = unwanted.slice(0, MOST_CLUES);
    for (const answer of answers) {
      if (answer.source === UNSEEN_CORRECTION) {
        this.corrections.push(answer);
        continue;
      }
      const isWrong = clues.some((value) => equal(value, answer.value));
      const isLast = isFailing && answer.order === answers.length - 1;
      this.answers.push(answer);
      this.weights.push(weight * (isWrong ? TELLTALE : 1) * (isLast ? TELLTALE / 2 : 1));
    }
  }

  private otherValue(suspect: HiddenAnswer): Value {
    const { answers, random } = this;
    const isDrawn = (value: Value): boolean =>
      isLot(suspect) && answers.some((other) => isLot(other) && equal(other.value, value));
    const clues = this.wanted.filter(
      (value) => !equal(value, suspect.value) && (suspect.outcomes.waysTo(value) > 0 || isDrawn(value)),
    );
    if (clues.length > 0 && random.below(8) > 0) return clues[random.below(clues.length)];
    const hints = this.mentioned.filter((value) => !equal(value, suspect.value) && suspect.outcomes.waysTo(value) > 0);
    if (hints.length > 0 && random.below(2) === 0) return hints[random.below(hints.length)];
    const other = itemAt(answers, random.below(answers.length));
    const swaps = isLot(suspect) && other.source === suspect.source && random.below(2) === 0;
    let value = swaps ? other.value : suspect.value;
    for (let tries = 0; tries < 8 && equal(value, suspect.value); tries++) value = suspect.outcomes.draw(random);
    return value;
  }

  /** One of the answers that fit, by its weight; or, with the weight `none`, null. */
  private pick(fits: (answer: HiddenAnswer) => boolean, none: number): HiddenAnswer | null {
    const weights = this.answers.map((answer, place) =>
      fits(answer) ? itemAt(this.weights, place) / (1 + this.blame(answer)) : 0,
    );
    const total = weights.reduce((sum, weight) => sum + weight, none);
    let mark = (total * this.random.below(2 ** 30)) / 2 ** 30;
    for (const [place, weight] of weights.entries()) {
      mark -= weight;
      if (mark < 0) return itemAt(this.answers, place);
    }
    return null;
  }
}

function isLot({ outcomes }: HiddenAnswer): boolean {
  return outcomes instanceof ListOutcomes;
}

/** How much a step is suspected for the secrets that it wrote. Some of that passes on to those that it read. */
function followWrites({ wrote, read, answers }: Step, suspected: Map<Holder, number>): number {
  let most = 0;
  for (const holder of new Set(wrote)) {
    const share = suspected.get(holder) ?? 0;
    most = Math.max(most, share);
    if (share > 0 && answers.length > 0) suspected.set(holder, share * SHARE.earlierWrite);
  }
  for (const holder of most > 0 ? read : []) if (!suspected.has(holder)) suspected.set(holder, most * SHARE.source);
  return most;
}

function unexplained(suspected: ReadonlyMap<Holder, number>): number[] {
  return [...suspected.values()].filter((share) => share === 1);
}
