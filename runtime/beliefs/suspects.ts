/** Guesses which hidden answers a disagreement rests on, and what they should have been. A wrong guess costs only a try. */
import type { Random } from "../machine/random";
import { itemAt } from "../problem";
import { equal, isList, type List, type Value } from "../values/value";
import type { Holder } from "./observations";
import { ListOutcomes } from "./outcomes";
import type { Disagreement } from "./replayer";
import { UNSEEN_CORRECTION, withAnotherSetting } from "./unseen-corrections";
import type { FailedWorld, HiddenAnswer, HiddenStep } from "./world";

/** Each is a share of the suspicion that falls on a secret which the disagreeing move read. */
const SHARE = {
  /** This share falls on a secret that was read before the last one. */
  earlierRead: 0.6,
  /** This share applies again for each further step back that gave a secret its value. */
  earlierWrite: 0.6,
  /** This share falls on the secrets that a suspected one was made from, and on the answers just before it. */
  source: 0.3,
  /** This share falls on an answer that went into a secret which has since been shown, and was right. */
  confirmed: 0.01,
  /** This share falls on the latest answer, whatever it went into, since a waiting rule may hold it. */
  any: 0.03,
  /** This share falls on any answer of the setup. */
  setup: 0.1,
  /** The weight of changing one answer and leaving another that has its new value. Exchanging the two weighs 1. */
  alone: 0.3,
} as const;
/** How much more an answer is suspected if it is the very value that was wrong, or the last before the disagreement. */
const TELLTALE = 12;
/** The answers of so many earlier moves may be part of the action that wrote a secret. */
const SAME_ACTION = 3;
const MOST_CLUES = 32;
/** An action's parameters are the first observations of its move, and it seldom has more. */
const MOST_PICKS = 3;

interface Suspect {
  readonly answer: HiddenAnswer;
  /** How likely it is that the disagreement rests on it. */
  readonly weight: number;
  /** How likely it is that it can change without spoiling what agreed before. */
  readonly freedom: number;
}

export class Suspects {
  /** The last move that wrote the secret which was shown to be wrong. */
  lastWrite: number | null = null;
  /** What the referee did out of sight, the latest first. */
  readonly corrections: HiddenAnswer[] = [];
  readonly answers: HiddenAnswer[] = [];
  private readonly suspects: Suspect[] = [];
  private readonly holders: List;
  private readonly wanted: List;
  private readonly unwanted: List;
  /** What the rest of the move was observed to be about. */
  private readonly mentioned: List;

  /** `blame` says how often changing an answer has made things worse. */
  constructor(
    { steps: failed, disagreement }: FailedWorld,
    private readonly blame: (answer: HiddenAnswer) => number,
    private readonly random: Random,
  ) {
    const { shown, difference, move, agreed } = disagreement;
    this.wanted = difference.wanted.slice(0, MOST_CLUES);
    this.unwanted = difference.unwanted.slice(0, MOST_CLUES);
    this.mentioned = move.observations
      .slice(agreed, agreed + MOST_CLUES)
      .flatMap(({ holder, value }) => [holder, value, ...(isList(value) ? value.slice(0, MOST_CLUES) : [])]);
    const suspected = new Map<Holder, number>();
    for (const holder of shown ? [shown.holder] : failed.read.toReversed())
      if (!suspected.has(holder)) suspected.set(holder, SHARE.earlierRead ** Math.min(suspected.size, 4));
    this.holders = [...suspected.keys()];
    this.trace(failed, disagreement, suspected);
  }

  /** Goes back through the world's steps, from the secrets that are `suspected` to the answers that went into them. */
  private trace(failed: HiddenStep, { shown }: Disagreement, suspected: Map<Holder, number>): void {
    // Which of several look-alike pieces this one is may be a hidden answer too.
    const unwanted = shown ? [...this.unwanted, shown.holder] : this.unwanted;
    const confirmed = new Confirmed();
    let [carried, carriedFrom, rank] = [0, 0, 0];
    for (let step: HiddenStep | null = failed; step; step = step.previous) {
      const writesShown = shown !== null && this.lastWrite === null && step.wrote.includes(shown.holder);
      if (writesShown) this.lastWrite = step.move;
      let own = step === failed && !shown ? 1 : mostOf(step.wrote, suspected);
      // The first values of the setup are written without a word.
      const isSetup = step.seen.cause.kind === "start";
      if (isSetup) own = Math.max(own, ...suspected.values());
      const nearby = carriedFrom - step.move <= SAME_ACTION ? carried : 0;
      if (step.answers.length > 0) [rank, carried] = [rank + 1, carried * SHARE.source];

      for (const answer of step.answers) {
        if (answer.source === UNSEEN_CORRECTION) {
          this.corrections.push(answer);
          continue;
        }
        const direct = step === failed || answer.into.length === 0 ? own : mostOf(answer.into, suspected);
        const share = Math.max(direct, nearby, isSetup ? own * SHARE.setup : 0) + SHARE.any / rank;
        const isWrong = isAmong(unwanted, answer.value) || this.tookWanted(answer);
        const isLast = step === failed && answer.order === step.answers.length - 1;
        const freedom =
          confirmed.has(answer) && !(shown && writesShown && answer.into.includes(shown.holder)) ? SHARE.confirmed : 1;
        const weight = share * freedom * (isWrong ? TELLTALE : 1) * (isLast ? TELLTALE / 4 : 1);
        this.answers.push(answer);
        this.suspects.push({ answer, weight, freedom });
      }
      passOn(step, suspected);
      if (own > 0) [carried, carriedFrom] = [step.answers.length > 0 ? own * SHARE.source : own, step.move];
      if (step !== failed) confirmed.note(step);
    }
  }

  /** Adds to `changes` one that might mend the world, among the answers up to a move. `isCautious` takes no long shots. */
  propose(changes: Map<HiddenAnswer, Value>, upTo: number, isCautious: boolean): void {
    const { answers, random } = this;
    const suspect = this.pick(({ answer, weight }) => (answer.move > upTo ? 0 : isCautious ? weight ** 2 : weight), 0);
    if (!suspect) return;
    if (!isCautious && random.below(8) === 0) {
      for (const answer of answers) if (answer.move === suspect.move) changes.set(answer, undefined);
      return;
    }
    const value = this.otherValue(suspect, isCautious);
    changes.set(suspect, value);
    if (!isLot(suspect)) return;
    // What is drawn from a pile can be in only one place, so whichever draw had it takes this one's in exchange.
    const alone = suspect.outcomes.waysTo(value) > 0 ? SHARE.alone : 0;
    const hasIt = (other: HiddenAnswer): boolean =>
      other !== suspect && isLot(other) && equal(other.value, value) && !areApart(suspect, other);
    const partner = this.pick(({ answer, freedom }) => (hasIt(answer) ? freedom : 0), alone);
    if (partner) changes.set(partner, suspect.value);
  }

  /** Supposes that the referee set one of the secrets that the disagreement rests on. */
  proposeCorrection(): Map<HiddenAnswer, Value> {
    const { corrections, random } = this;
    const correction = itemAt(corrections, random.below(2) === 0 ? 0 : random.below(corrections.length));
    return new Map([[correction, withAnotherSetting(correction.value, this.holders, this.wanted, random)]]);
  }

  /** A card may be missing from what was left for the seat, because this draw took it. */
  private tookWanted(answer: HiddenAnswer): boolean {
    return this.unwanted.length > 0 && isLot(answer) && isAmong(this.wanted, answer.value);
  }

  private otherValue(suspect: HiddenAnswer, isCautious: boolean): Value {
    const { answers, random } = this;
    const isDrawn = (value: Value): boolean =>
      isLot(suspect) && answers.some((other) => isLot(other) && equal(other.value, value));
    const clues = (this.tookWanted(suspect) ? this.unwanted : this.wanted).filter(
      (value) => !equal(value, suspect.value) && (suspect.outcomes.waysTo(value) > 0 || isDrawn(value)),
    );
    if (clues.length > 0 && (isCautious || random.below(8) > 0)) return clues[random.below(clues.length)];
    const hints = this.mentioned.filter((value) => !equal(value, suspect.value) && suspect.outcomes.waysTo(value) > 0);
    if (hints.length > 0 && random.below(2) === 0) return hints[random.below(hints.length)];
    const isFellow = ({ source, into }: HiddenAnswer): boolean =>
      source === suspect.source && (into.length === 0 || !equal(into, suspect.into));
    const swaps = isLot(suspect) && random.below(3) > 0;
    const other = swaps ? this.pick(({ answer, freedom }) => (isFellow(answer) ? freedom : 0), 0) : null;
    let value = (other ?? suspect).value;
    for (let tries = 0; tries < 8 && equal(value, suspect.value); tries++) value = suspect.outcomes.draw(random);
    return value;
  }

  /** Picks an answer by the weight that it is given, or null with the weight `none`. */
  private pick(weightOf: (suspect: Suspect) => number, none: number): HiddenAnswer | null {
    const weights = this.suspects.map((suspect) => {
      const weight = weightOf(suspect);
      return weight && weight / (1 + this.blame(suspect.answer));
    });
    const total = weights.reduce((sum, weight) => sum + weight, none);
    let mark = (total * this.random.below(2 ** 30)) / 2 ** 30;
    const place = weights.findIndex((weight) => {
      mark -= weight;
      return mark < 0;
    });
    return this.answers[place] ?? null;
  }
}

/** What later moves have borne out: the secrets that were shown, and the cards that were played from a hand. */
class Confirmed {
  private readonly shown = new Set<Holder>();
  private readonly played = new Map<Holder, Value[]>();

  note({ shown, wrote, seen }: HiddenStep): void {
    for (const holder of shown) this.shown.add(holder);
    if (seen.cause.kind === "start") return;
    const picks = seen.observations.slice(0, MOST_PICKS).map(({ value }) => value);
    for (const holder of wrote) this.played.get(holder)?.push(...picks) ?? this.played.set(holder, [...picks]);
  }

  /** Each card that was played bears out one answer, the latest that could have dealt it. */
  has({ into, value }: HiddenAnswer): boolean {
    return into.some((holder) => {
      const played = this.played.get(holder) ?? [];
      const place = played.indexOf(value);
      return this.shown.has(holder) || (place >= 0 && played.splice(place, 1).length > 0);
    });
  }
}

export function isLot({ outcomes }: HiddenAnswer): boolean {
  return outcomes instanceof ListOutcomes;
}

/** Whether each could have been what the other is, and so they weren't drawn from one pile. */
function areApart(a: HiddenAnswer, b: HiddenAnswer): boolean {
  return a.outcomes.ways === b.outcomes.ways && a.outcomes.waysTo(b.value) > 0 && b.outcomes.waysTo(a.value) > 0;
}

function isAmong(values: List, value: Value): boolean {
  return values.some((other) => equal(other, value));
}

function mostOf(holders: readonly Holder[], suspected: ReadonlyMap<Holder, number>): number {
  return holders.reduce((most: number, holder) => Math.max(most, suspected.get(holder) ?? 0), 0);
}

/** Some of the suspicion on what a step wrote passes on to earlier steps, and to what it read. */
function passOn({ wrote, read, answers }: HiddenStep, suspected: Map<Holder, number>): void {
  const most = mostOf(wrote, suspected);
  if (most === 0) return;
  for (const [holder, share] of answers.length > 0 ? suspected : [])
    if (wrote.includes(holder)) suspected.set(holder, share * SHARE.earlierWrite);
  for (const holder of read) if (!suspected.has(holder)) suspected.set(holder, most * SHARE.source);
}
