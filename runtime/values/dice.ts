import { itemAt } from "../problem";
import { type PoolStage, type PoolStep, stagesOf, type Throwing, writeStep } from "./steps";

export class Die {
  readonly highest: number;

  /** A die without `faces` is numbered from 1. */
  constructor(
    readonly name: string,
    readonly sides: number,
    private readonly faces: readonly number[] | null = null,
  ) {
    this.highest = faces ? faces.reduce((a, b) => Math.max(a, b)) : sides;
  }

  static numbered(sides: number): Die {
    return new Die(`d${sides}`, sides);
  }

  static withFaces(name: string, faces: readonly number[]): Die {
    return new Die(name, faces.length, faces);
  }

  get isNumbered(): boolean {
    return this.faces === null;
  }

  /** `side` counts from 0. */
  face(side: number): number {
    return this.faces ? itemAt(this.faces, side) : side + 1;
  }

  /** Gives a face for each side, so a face may come twice. */
  allFaces(): readonly number[] {
    return this.faces ?? Array.from({ length: this.sides }, (_, side) => side + 1);
  }

  shows(face: number): boolean {
    return this.faces ? this.faces.includes(face) : Number.isInteger(face) && face >= 1 && face <= this.sides;
  }
}

export const FUDGE_DIE = Die.withFaces("dF", [-1, 0, 1]);

/** Some dice of one sort, as in `4d6r1kh3`. */
export interface Term {
  readonly die: Die;
  readonly count: number;
  readonly steps: readonly PoolStep[];
  readonly stages: readonly [Throwing, ...PoolStage[]];
}

const PLAIN_STAGES = stagesOf([], 0);

export function termOf(die: Die, count: number, steps: readonly PoolStep[] = []): Term {
  return { die, count, steps, stages: steps.length > 0 ? stagesOf(steps, die.highest) : PLAIN_STAGES };
}

/** Whether its dice are kept or dropped, and so depend on one another. */
export function keeps({ steps }: Term): boolean {
  return steps.some(({ kind }) => kind === "keep");
}

/** Dice that are not yet rolled. */
export class Pool {
  readonly terms: readonly Term[];
  readonly size: number;
  /** No term has a step. */
  readonly isPlain: boolean;
  private text: string | null = null;

  constructor(
    terms: readonly Term[],
    readonly modifier: number,
  ) {
    this.terms = joinNeighbours(terms);
    this.size = this.terms.reduce((sum, term) => sum + term.count, 0);
    this.isPlain = this.terms.every((term) => term.steps.length === 0);
  }

  /** The pool as a designer would write it, which also tells pools apart. */
  get key(): string {
    this.text ??= withModifier(this.terms.map(writeTerm).join(" + ") || "no dice", this.modifier);
    return this.text;
  }

  plus(other: Pool): Pool {
    return new Pool([...this.terms, ...other.terms], this.modifier + other.modifier);
  }

  times(copies: number): Pool {
    if (copies < 1) return new Pool([], 0);
    const [only, second] = this.terms;
    if (!only) return new Pool([], this.modifier * copies);
    const terms =
      second || keeps(only)
        ? Array.from({ length: copies }, () => this.terms).flat()
        : [{ ...only, count: only.count * copies }];
    return new Pool(terms, this.modifier * copies);
  }
}

function withModifier(text: string, modifier: number): string {
  return modifier === 0 ? text : `${text} ${modifier < 0 ? "-" : "+"} ${Math.abs(modifier)}`;
}

function suffix({ steps }: Term): string {
  return steps.map(writeStep).join("");
}

export function writeTerm(term: Term): string {
  const { die, count } = term;
  const times = die.isNumbered || die === FUDGE_DIE ? `${count}` : `${count} of `;
  return `${count === 1 ? "" : times}${die.name}${suffix(term)}`;
}

/** Joins neighbouring terms that are alike, so that `d6 + d6` equals `2d6`. */
function joinNeighbours(terms: readonly Term[]): Term[] {
  const joined: Term[] = [];
  for (const term of terms) {
    if (term.count < 1) continue;
    const last = joined.at(-1);
    if (last && !keeps(last) && last.die.name === term.die.name && suffix(last) === suffix(term)) {
      joined[joined.length - 1] = { ...last, count: last.count + term.count };
    } else joined.push(term);
  }
  return joined;
}
