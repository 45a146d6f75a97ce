/**
 * The ways that the dice of one term can fall, stage by stage.
 *
 * Invariant: it agrees with `throwPool`. Guarded by tests/properties/dice.test.ts.
 */
import type { Die, Term } from "../values/dice";
import { keepDice } from "../values/roll";
import type { PoolStage, Throwing } from "../values/steps";
import { certain, combined, followed, type Joiner, mapped, merged, type Outcomes, repeated } from "./chances";
import type { Meter } from "./meter";

/** The most chance that cutting short the exploding dice of one stage may lose. */
const EXPLOSION_CUTOFF = 1e-12;
const FACE_COST = 5000;

/** What is wanted of some dice, such as their sum. */
export interface Fold<T> extends Joiner<T> {
  of(face: number, isAdded: boolean): T;
}

export interface Face {
  readonly value: number;
  readonly isAdded: boolean;
}

const same = (face: number): number => face;

export function summing(score: (face: number) => number): Fold<number> {
  return { empty: 0, of: score, join: (a, b) => a + b, keyOf: same };
}

export const IN_ORDER: Fold<readonly Face[]> = {
  empty: [],
  of: (value, isAdded) => [{ value, isAdded }],
  join: (a, b) => [...a, ...b],
  keyOf: (faces) => faces.map(({ value, isAdded }) => (isAdded ? `+${value}` : value)).join(),
};

/** A fold that sorts faces, and keeps only the first `most`. */
export function sorting(highestFirst: boolean = true, most: number = Number.POSITIVE_INFINITY): Fold<readonly Face[]> {
  return {
    ...IN_ORDER,
    of: (value) => [{ value, isAdded: false }],
    join: (a, b) => [...a, ...b].sort((x, y) => (highestFirst ? y.value - x.value : x.value - y.value)).slice(0, most),
  };
}

/** Where one die comes to rest in a stage, after its rerolls. */
class Settling {
  readonly fresh: Outcomes<number>;
  /** Where the die comes to rest once its single reroll is spent. */
  private readonly spent: Outcomes<number>;

  constructor(
    die: Die,
    private readonly stage: Throwing,
    meter: Meter,
  ) {
    meter.charge(die.sides * FACE_COST);
    const faces = die.allFaces().filter((face) => stage.rerolls(face) !== "always");
    const total = BigInt(faces.length);
    this.spent = merged({ total, weighted: faces.map((face) => [face, 1n]) }, same);
    const again = BigInt(faces.filter(stage.rerolls).length);
    this.fresh =
      again === 0n
        ? this.spent
        : {
            total: total * total,
            weighted: this.spent.weighted.map(([face, weight]) => [
              face,
              weight * (stage.rerolls(face) ? again : total + again),
            ]),
          };
  }

  from(face: number): Outcomes<number> {
    const how = this.stage.rerolls(face);
    return how === null ? certain(face) : how === "once" ? this.spent : this.fresh;
  }
}

type Onward<T> = (face: number, isAdded: boolean) => Outcomes<T>;

function remembering<T>(work: Onward<T>): Onward<T> {
  const known = new Map<number, Outcomes<T>>();
  return (face, isAdded) => {
    const key = 2 * face + Number(isAdded);
    const outcomes = known.get(key) ?? work(face, isAdded);
    known.set(key, outcomes);
    return outcomes;
  };
}

export class TermOdds {
  constructor(
    private readonly term: Term,
    private readonly meter: Meter,
  ) {}

  /**
   * The outcomes of one die, with the dice that it adds, through the first so many stages. None of those stages may
   * keep or drop.
   */
  one<T>(fold: Fold<T>, stages: number = this.term.stages.length): Outcomes<T> {
    const [first, ...later] = this.term.stages;
    const settling = new Settling(this.term.die, first, this.meter);
    const onward = this.through(later.slice(0, stages - 1), fold);
    const landed = this.landing(first, settling, onward, fold);
    return followed(settling.fresh, (face) => landed(face, false), fold.keyOf, this.meter);
  }

  /**
   * The outcomes of all the term's dice. Between keeps they are followed as lists, which are sorted unless the fold
   * needs their order.
   */
  all<T>(fold: Fold<T>, isOrdered: boolean): Outcomes<T> {
    const { term, meter } = this;
    const { stages, count } = term;
    const [firstKeep, ...laterKeeps] = [...stages.keys()].filter((index) => stages[index]?.kind === "keep");
    if (firstKeep === undefined) return repeated(this.one(fold), count, fold, meter);

    const listing = (index: number): Fold<readonly Face[]> => {
      const keep = stages[index];
      if (isOrdered) return IN_ORDER;
      return keep?.kind === "keep" && keep.mode.startsWith("k") ? sorting(keep.mode === "kh", keep.count) : sorting();
    };
    const kept = (lists: Outcomes<readonly Face[]>, index: number): Outcomes<readonly Face[]> => {
      const keep = stages[index];
      return keep?.kind === "keep"
        ? merged(
            mapped(lists, (faces) => keepDice(faces, keep)),
            IN_ORDER.keyOf,
          )
        : lists;
    };
    let lists = kept(repeated(this.one(listing(firstKeep), firstKeep), count, listing(firstKeep), meter), firstKeep);
    let done = firstKeep;
    for (const index of laterKeeps) {
      lists = kept(this.eachOf(lists, stages.slice(done + 1, index), listing(index)), index);
      done = index;
    }
    return this.eachOf(lists, stages.slice(done + 1), fold, isOrdered);
  }

  private eachOf<T>(
    lists: Outcomes<readonly Face[]>,
    stages: readonly PoolStage[],
    fold: Fold<T>,
    isOrdered: boolean = fold === IN_ORDER,
  ): Outcomes<T> {
    const { meter } = this;
    const onward = this.through(stages, fold);
    // Many lists have the same dice still to throw, beside others that are certain.
    const known = new Map<string, Outcomes<T>>();
    const together = (faces: readonly Face[]): Outcomes<T> => {
      const [key, last] = [`${IN_ORDER.keyOf(faces)}`, faces.at(-1)];
      if (!last) return certain(fold.empty);
      const outcomes =
        known.get(key) ?? combined(together(faces.slice(0, -1)), onward(last.value, last.isAdded), fold, meter);
      known.set(key, outcomes);
      return outcomes;
    };
    const ofList = (faces: readonly Face[]): Outcomes<T> => {
      const isOpen = ({ value, isAdded }: Face): boolean => onward(value, isAdded).total > 1n;
      const join = (all: Outcomes<T>, face: Face): Outcomes<T> =>
        combined(all, onward(face.value, face.isAdded), fold, meter);
      if (isOrdered) return faces.reduce(join, certain(fold.empty));
      const fixed = faces.filter((face) => !isOpen(face)).reduce(join, certain(fold.empty));
      return combined(fixed, together(faces.filter(isOpen)), fold, meter);
    };
    return followed(lists, ofList, fold.keyOf, meter);
  }

  /** What becomes of a die that shows some face before these stages. */
  private through<T>(stages: readonly PoolStage[], fold: Fold<T>): Onward<T> {
    return stages.reduceRight<Onward<T>>(
      (onward, stage) => {
        if (stage.kind === "count") return (face, isAdded) => onward(stage.as(face), isAdded);
        if (stage.kind === "keep") return onward;
        const settling = new Settling(this.term.die, stage, this.meter);
        const landed = this.landing(stage, settling, onward, fold);
        return remembering((shown, isAdded) =>
          followed(settling.from(shown), (face) => landed(face, isAdded), fold.keyOf, this.meter),
        );
      },
      (face, isAdded) => certain(fold.of(face, isAdded)),
    );
  }

  /** What becomes of a die that has come to rest on a face, which may explode. */
  private landing<T>(stage: Throwing, { fresh }: Settling, onward: Onward<T>, fold: Fold<T>): Onward<T> {
    const { meter } = this;
    if (!stage.mayExplode) return onward;
    if (stage.compounds) {
      const sums = this.addedDice(stage, fresh, certain, summing(same));
      return remembering((face, isAdded) =>
        stage.explodes(face)
          ? followed(sums, (sum) => onward(face + sum, isAdded), fold.keyOf, meter)
          : onward(face, isAdded),
      );
    }
    const added = this.addedDice(stage, fresh, (face) => onward(face, true), fold);
    return remembering((face, isAdded) =>
      stage.explodes(face) ? combined(onward(face, isAdded), added, fold, meter) : onward(face, isAdded),
    );
  }

  /** The outcomes of all that one explosion brings. */
  private addedDice<T>(
    stage: Throwing,
    fresh: Outcomes<number>,
    outcomesOf: (value: number) => Outcomes<T>,
    fold: Fold<T>,
  ): Outcomes<T> {
    const { meter } = this;
    const again = fresh.weighted.reduce((sum, [face, weight]) => (stage.explodes(face) ? sum + weight : sum), 0n);
    const longest = Math.log(EXPLOSION_CUTOFF / this.term.count) / Math.log(Number(again) / Number(fresh.total));
    let rest: Outcomes<T> = { total: 1n, weighted: [] };
    for (let left = Math.max(1, Math.ceil(longest)); left > 0; left--) {
      const [later, before] = [rest, meter.left];
      const ofFace = (face: number): Outcomes<T> => {
        const own = outcomesOf(face - stage.penalty);
        return stage.explodes(face) ? combined(own, later, fold, meter) : own;
      };
      rest = followed(fresh, ofFace, fold.keyOf, meter);
      meter.foresee((before - meter.left) * (left - 1));
    }
    return rest;
  }
}
