import { itemAt } from "../problem";
import { type Die, Pool, type Term, termOf } from "./dice";
import { type Keep, type PoolStep, type Throwing, writeStep } from "./steps";

export class RolledDie {
  constructor(
    readonly die: Die,
    readonly value: number,
    /** Tells two dice of a roll with the same face apart. */
    readonly place: number,
    /** What it meets again if a rule rerolls it. */
    readonly steps: readonly PoolStep[] = [],
    /** The die before it exploded, and brought this one. */
    readonly isAdded: boolean = false,
  ) {}

  get key(): string {
    return `${this.die.name}${this.steps.map(writeStep).join("")}:${this.value}@${this.place}`;
  }

  at(place: number): RolledDie {
    return new RolledDie(this.die, this.value, place, this.steps, this.isAdded);
  }
}

/** The steps that belong to a die, and not to its first throw: it still explodes, and still counts as it did. */
export function lastingSteps({ steps }: Term): readonly PoolStep[] {
  return steps.length === 0 ? steps : steps.filter(({ kind }) => !["reroll", "again", "keep"].includes(kind));
}

/** Some faces of some sorts of dice, by the die's name. */
export type Showing = readonly (readonly [die: string, faces: readonly number[]])[];

/** A way to narrow a roll to some of its dice. */
export type Filter = Keep | Sieve;

/** A filter that looks at each die alone. `only` loses the modifier. */
export type Sieve =
  { readonly mode: "only"; readonly dice: readonly string[] } | { readonly mode: "without"; readonly showing: Showing };

export function isSieve(filter: Filter): filter is Sieve {
  return filter.mode === "only" || filter.mode === "without";
}

export function letsThrough(sieve: Sieve, die: Die, face: number): boolean {
  if (sieve.mode === "only") return sieve.dice.includes(die.name);
  return !sieve.showing.some(([name, faces]) => name === die.name && faces.includes(face));
}

/** What rules can ask of a roll. Odds stand in one of their own that knows only what is asked. */
export abstract class Roll {
  abstract readonly modifier: number;
  /** Keys are equal only for rolls that the rules can't tell apart. */
  abstract get key(): string;
  abstract total(): number;
  abstract highest(): number;
  abstract lowest(): number;
  abstract count(faces: readonly number[]): number;
  abstract faces(): readonly number[];
  abstract dice(): readonly RolledDie[];
  abstract filter(filter: Filter): Roll;

  /** The dice to try a test on that reads nothing but a die's face and sort. Those that pass may be rerolled. */
  candidates(): readonly RolledDie[] {
    return this.dice();
  }

  /** Gives null if some of the chosen dice aren't this roll's own. */
  poolToReroll(chosen: readonly RolledDie[]): Pool | null {
    const own = new Set(this.dice().map((rolled) => rolled.key));
    if (chosen.some((rolled) => !own.has(rolled.key))) return null;
    return new Pool(
      eachOnce(chosen).map(({ die, steps }) => termOf(die, 1, steps)),
      0,
    );
  }

  /** `fresh` is a roll of `poolToReroll`. Dice keep their places, and those that explosions add get new ones. */
  rerolled(chosen: readonly RolledDie[], fresh: Roll): Roll {
    const thrown: RolledDie[][] = [];
    for (const rolled of fresh.dice()) {
      if (rolled.isAdded) thrown.at(-1)?.push(rolled);
      else thrown.push([rolled]);
    }
    const byPlace = new Map(eachOnce(chosen).map(({ place }, index) => [place, itemAt(thrown, index)]));
    let lastPlace = this.dice().reduce((last, { place }) => Math.max(last, place), 0);
    const dice = this.dice().flatMap(
      (old) => byPlace.get(old.place)?.map((rolled) => rolled.at(rolled.isAdded ? ++lastPlace : old.place)) ?? old,
    );
    return new ThrownRoll(dice, this.modifier);
  }
}

function eachOnce(dice: readonly RolledDie[]): RolledDie[] {
  return [...new Map(dice.map((rolled) => [rolled.place, rolled])).values()];
}

export class ThrownRoll extends Roll {
  /** `dropped` is kept for the log alone. */
  constructor(
    private readonly kept: readonly RolledDie[],
    readonly modifier: number,
    readonly dropped: readonly RolledDie[] = [],
  ) {
    super();
  }

  get key(): string {
    return `${this.kept.map((die) => die.key).join()}+${this.modifier}`;
  }

  total(): number {
    return this.kept.reduce((sum, die) => sum + die.value, this.modifier);
  }

  highest(): number {
    return this.kept.reduce((best, die) => Math.max(best, die.value), this.kept[0]?.value ?? 0);
  }

  lowest(): number {
    return this.kept.reduce((worst, die) => Math.min(worst, die.value), this.kept[0]?.value ?? 0);
  }

  count(faces: readonly number[]): number {
    return this.kept.reduce((found, die) => found + Number(faces.includes(die.value)), 0);
  }

  faces(): readonly number[] {
    return this.kept.map((die) => die.value).sort((a, b) => b - a);
  }

  dice(): readonly RolledDie[] {
    return this.kept;
  }

  filter(filter: Filter): ThrownRoll {
    if (!isSieve(filter)) return new ThrownRoll(keepDice(this.kept, filter), this.modifier);
    return new ThrownRoll(
      this.kept.filter((rolled) => letsThrough(filter, rolled.die, rolled.value)),
      filter.mode === "only" ? 0 : this.modifier,
    );
  }
}

/** Keeping or dropping, said as how many of `size` dice stay, and from which end. */
export function keptEnd({ mode, count }: Keep, size: number): { readonly highest: boolean; readonly count: number } {
  const named = Math.max(0, Math.min(count, size));
  return { highest: mode === "kh" || mode === "dl", count: mode === "kh" || mode === "kl" ? named : size - named };
}

/** The dice that stay, in written order. A tie keeps the earlier die. */
export function keepDice<T extends { readonly value: number }>(dice: readonly T[], keep: Keep): T[] {
  const { highest, count } = keptEnd(keep, dice.length);
  const order = (a: number, b: number): number => (itemAt(dice, a).value - itemAt(dice, b).value) * (highest ? -1 : 1);
  const best = new Set([...dice.keys()].sort(order).slice(0, count));
  return dice.filter((_, index) => best.has(index));
}

/** Throws a pool term by term and stage by stage. A die's rerolls, and the dice that it adds, follow it at once. */
export function throwPool(pool: Pool, nextFace: (die: Die) => number): ThrownRoll {
  const kept: RolledDie[] = [];
  const dropped: RolledDie[] = [];
  let places = 0;

  for (const term of pool.terms) {
    const { die } = term;
    const steps = lastingSteps(term);
    const drop = (face: number, place: number): void => void dropped.push(new RolledDie(die, face, place));

    const settle = (stage: Throwing, shown: number, place: number): number => {
      let [face, isSpent] = [shown, false];
      for (let how = stage.rerolls(face); how === "always" || (how && !isSpent); how = stage.rerolls(face)) {
        isSpent ||= how === "once";
        drop(face, place);
        face = nextFace(die);
      }
      return face;
    };

    const follow = (stage: Throwing, shown: number, place: number, isAdded: boolean, into: RolledDie[]): void => {
      let face = settle(stage, shown, place);
      let value = face;
      if (!stage.compounds) into.push(new RolledDie(die, face, place, steps, isAdded));
      while (stage.explodes(face)) {
        const next = stage.compounds ? place : places++;
        face = settle(stage, nextFace(die), next);
        value += face - stage.penalty;
        if (!stage.compounds) into.push(new RolledDie(die, face - stage.penalty, next, steps, true));
      }
      if (stage.compounds) into.push(new RolledDie(die, value, place, steps, isAdded));
    };

    let dice: RolledDie[] = [];
    for (let left = term.count; left > 0; left--) follow(term.stages[0], nextFace(die), places++, false, dice);
    for (let index = 1; index < term.stages.length; index++) {
      const [stage, before] = [itemAt(term.stages, index), dice];
      dice = stage.kind === "keep" ? keepDice(before, stage) : [];
      const staying = new Set(dice);
      for (const rolled of before) {
        const { value, place, isAdded } = rolled;
        if (stage.kind === "throw") follow(stage, value, place, isAdded, dice);
        else if (stage.kind === "count") {
          if (stage.as(value) !== value) drop(value, place);
          dice.push(new RolledDie(die, stage.as(value), place, steps, isAdded));
        } else if (!staying.has(rolled)) dropped.push(rolled);
      }
    }
    for (const rolled of dice) kept.push(rolled);
  }
  return new ThrownRoll(kept, pool.modifier, dropped);
}
