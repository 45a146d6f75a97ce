import type { Die, Keep, Pool, Term } from "./dice";

export class RolledDie {
  /** `place` is where it stands in its roll, which tells two dice with the same face apart. */
  constructor(
    readonly die: Die,
    readonly value: number,
    readonly place: number,
  ) {}

  get key(): string {
    return `${this.die.name}:${this.value}@${this.place}`;
  }
}

/** A way to narrow a roll to some of its dice. */
export type Filter = Keep | { readonly mode: "only"; readonly dice: readonly string[] };

/** What rules can ask of a roll. Odds stand in one of their own that knows only what is asked. */
export abstract class Roll {
  abstract readonly modifier: number;
  /** Equal only for rolls that the rules can't tell apart. */
  abstract get key(): string;
  abstract total(): number;
  abstract highest(): number;
  abstract lowest(): number;
  abstract count(faces: readonly number[]): number;
  abstract faces(): readonly number[];
  abstract dice(): readonly RolledDie[];
  abstract filter(filter: Filter): Roll;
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
    if (filter.mode !== "only") return new ThrownRoll(keepDice(this.kept, filter), this.modifier);
    return new ThrownRoll(
      this.kept.filter((rolled) => filter.dice.includes(rolled.die.name)),
      0,
    );
  }
}

/** Keeping or dropping, said as how many of `size` dice stay, and from which end. */
export function keptEnd({ mode, count }: Keep, size: number): { readonly highest: boolean; readonly count: number } {
  const named = Math.max(0, Math.min(count, size));
  return { highest: mode === "kh" || mode === "dl", count: mode === "kh" || mode === "kl" ? named : size - named };
}

/** The dice that stay, in written order. A tie keeps the earlier die. */
export function keepDice(dice: readonly RolledDie[], keep: Keep): readonly RolledDie[] {
  const { highest, count } = keptEnd(keep, dice.length);
  const best = new Set(dice.toSorted((a, b) => (highest ? b.value - a.value : a.value - b.value)).slice(0, count));
  return dice.filter((die) => best.has(die));
}

/** Throws a pool die by die, in written order. A die's rerolls, and the dice that it adds, follow it at once. */
export function throwPool(pool: Pool, nextFace: (die: Die) => number): ThrownRoll {
  const kept: RolledDie[] = [];
  const dropped: RolledDie[] = [];
  let place = 0;

  function settle({ die, reroll }: Term): RolledDie {
    let face = nextFace(die);
    while (face === reroll?.face) {
      dropped.push(new RolledDie(die, face, place));
      face = nextFace(die);
      if (reroll.once) break;
    }
    return new RolledDie(die, face, place++);
  }

  for (const term of pool.terms) {
    const thrown: RolledDie[] = [];
    for (let left = term.count; left > 0; left--) {
      const rolled = settle(term);
      thrown.push(rolled);
      if (term.explodes && rolled.value === term.die.highest) left++;
    }
    const staying = term.keep && new Set(keepDice(thrown, term.keep));
    for (const rolled of thrown) (!staying || staying.has(rolled) ? kept : dropped).push(rolled);
  }
  return new ThrownRoll(kept, pool.modifier, dropped);
}
