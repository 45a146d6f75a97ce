/** A playtest keeps a position for every move, so most are kept as their differences from an earlier one. */
import type { FixedWords } from "../machine/fixed-words";
import type { Position } from "../machine/position";
import type { Value } from "../values/value";

type Memory = Pick<Position, "words" | "values">;

/** A position that differs in more than one place in this many is kept whole, and the next ones differ from it. */
const SPARSENESS = 16;
/** This many of the positions that were last read stay whole. */
const AT_HAND = 16;

export class PositionStore {
  private base: Memory = { words: new Int32Array(0), values: [] };
  private readonly atHand = new Map<Difference, Memory>();

  constructor(private readonly fixed: FixedWords = { start: 0, end: 0 }) {}

  keep(position: Position): Position {
    const { words, values, ...stack } = position;
    const difference = new Difference(this.base, position, this.fixed);
    if (difference.size * SPARSENESS > words.length + values.length) {
      this.base = position;
      return position;
    }
    this.hold(difference, position);
    const whole = (): Memory => this.atHand.get(difference) ?? this.hold(difference, difference.applied());
    return {
      ...stack,
      get words(): Int32Array {
        return whole().words;
      },
      get values(): readonly Value[] {
        return whole().values;
      },
    };
  }

  private hold(difference: Difference, memory: Memory): Memory {
    this.atHand.set(difference, memory);
    for (const oldest of this.atHand.keys()) if (this.atHand.size > AT_HAND) this.atHand.delete(oldest);
    return memory;
  }
}

class Difference {
  private readonly wordCount: number;
  private readonly valueCount: number;
  private readonly addresses: Int32Array;
  private readonly words: Int32Array;
  private readonly indices: Int32Array;
  private readonly values: readonly Value[];

  constructor(
    private readonly base: Memory,
    { words, values }: Memory,
    fixed: FixedWords,
  ) {
    this.wordCount = words.length;
    this.valueCount = values.length;
    this.addresses = changedWords(base.words, words, fixed);
    this.words = this.addresses.map((address) => words[address] ?? 0);
    this.indices = changedValues(base.values, values);
    this.values = Array.from(this.indices, (index) => values[index]);
  }

  get size(): number {
    return this.addresses.length + this.indices.length;
  }

  applied(): Memory {
    const words = new Int32Array(this.wordCount);
    words.set(this.base.words.subarray(0, this.wordCount));
    for (const [place, address] of this.addresses.entries()) words[address] = this.words[place] ?? 0;
    const values = this.base.values.slice(0, this.valueCount);
    for (const [place, index] of this.indices.entries()) values[index] = this.values[place];
    return { words, values };
  }
}

// Every move compares thousands of places, and one loop for both kinds of array would be several times slower.

function changedWords(before: Int32Array, after: Int32Array, fixed: FixedWords): Int32Array {
  const places: number[] = [];
  const shared = Math.min(before.length, after.length);
  function compare(from: number, to: number): void {
    for (let place = from; place < to; place++) if (before[place] !== after[place]) places.push(place);
  }
  compare(0, Math.min(fixed.start, shared));
  compare(fixed.end, shared);
  return withNewPlaces(places, shared, after.length);
}

function changedValues(before: readonly Value[], after: readonly Value[]): Int32Array {
  const places: number[] = [];
  const shared = Math.min(before.length, after.length);
  for (let place = 0; place < shared; place++) if (!Object.is(before[place], after[place])) places.push(place);
  return withNewPlaces(places, shared, after.length);
}

function withNewPlaces(places: number[], from: number, to: number): Int32Array {
  for (let place = from; place < to; place++) places.push(place);
  return new Int32Array(places);
}
