/** A playtest keeps a position for every move, so most are kept as their differences from an earlier one. */
import type { Position } from "../machine/position";
import type { Value } from "../values/value";

type Memory = Pick<Position, "words" | "values">;

/** A position that differs in more than one place in this many is kept whole, and the next ones differ from it. */
const SPARSENESS = 16;
/** How many of those that were last read stay whole. */
const AT_HAND = 16;

export class PositionKeeper {
  private base: Memory = { words: new Int32Array(0), values: [] };
  private readonly atHand = new Map<Difference, Memory>();

  keep(position: Position): Position {
    const { words, values, ...stack } = position;
    const difference = new Difference(this.base, position);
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
  ) {
    this.wordCount = words.length;
    this.valueCount = values.length;
    this.addresses = placesOfChange(base.words, words);
    this.words = this.addresses.map((address) => words[address] ?? 0);
    this.indices = placesOfChange(base.values, values);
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

function placesOfChange(before: ArrayLike<Value>, after: ArrayLike<Value>): Int32Array {
  const places: number[] = [];
  for (let place = 0; place < after.length; place++)
    if (place >= before.length || before[place] !== after[place]) places.push(place);
  return Int32Array.from(places);
}
