/** Plays a world again with some of its hidden answers changed, and the others kept wherever they are still possible. */
import type { Random } from "../machine/random";
import type { List, Value } from "../values/value";
import { ListOutcomes, type Possibilities } from "./outcomes";
import type { AnswerSource, Attempt, HiddenAnswer, HiddenStep, World, WorldPlayer } from "./world";

/** The new value of each answer that changes. Undefined has it drawn afresh. */
export type ChangedAnswers = ReadonlyMap<HiddenAnswer, Value>;

export class Variation implements AnswerSource {
  /** The logarithm of how much likelier the answers that were given again have become. */
  gain: number = 0;
  /** How many of the changes were made. */
  changed: number = 0;
  /** Whether some answer was no longer possible, and so was drawn afresh. */
  wasForced: boolean = false;
  /** The hidden answers of each move that haven't been asked for yet. */
  private readonly unused = new Map<number, HiddenAnswer[]>();

  constructor(
    private readonly changes: ChangedAnswers,
    private readonly random: Random,
    readonly weighs: boolean,
    /** What is drawn afresh leaves these where they are, for draws that the seat saw. */
    private readonly reserved: List = [],
  ) {}

  /** `origin` is the world before any of its hidden answers. */
  play(player: WorldPlayer, origin: World, original: Attempt, until: number): Attempt {
    let first = Math.min(original.moves, until - 1);
    for (const { move } of this.changes.keys()) first = Math.min(first, move);
    let start = origin;
    for (let step: HiddenStep | null = original.steps; step; step = step.previous) {
      if (step.answers.length > 0) this.unused.set(step.move, [...step.answers]);
      if (step.move > first || !step.before) continue;
      start = step.before;
      break;
    }
    player.chargeFor(origin.position);
    return player.play(start, until, this, first);
  }

  answer(source: object, outcomes: Possibilities, move: number): Value {
    const { changes } = this;
    const unused = this.unused.get(move) ?? [];
    const place = unused.findIndex((answer) => answer.source === source);
    const [old] = place < 0 ? [] : unused.splice(place, 1);
    if (!old) return this.afresh(outcomes);
    const isChanged = changes.has(old);
    const value = isChanged ? changes.get(old) : old.value;
    if (isChanged) this.changed++;
    const ways = value === undefined ? 0 : outcomes.waysTo(value);
    if (ways === 0) {
      this.wasForced ||= value !== undefined;
      return this.afresh(outcomes);
    }
    if (this.weighs)
      this.gain += Math.log(ways / outcomes.ways) - Math.log(old.outcomes.waysTo(old.value) / old.outcomes.ways);
    return value;
  }

  private afresh(outcomes: Possibilities): Value {
    const { reserved, random } = this;
    return reserved.length > 0 && outcomes instanceof ListOutcomes
      ? outcomes.drawSparing(reserved, random)
      : outcomes.draw(random);
  }
}
