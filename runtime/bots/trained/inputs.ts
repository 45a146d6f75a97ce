import { both, MOST_ROWS, UNKNOWN, type Weights } from "./weights";

/** Numbers up to this each have an input of their own. Larger ones share one with their neighbours. */
const EXACT = 24;
const SQUASHED = Float64Array.from({ length: 256 }, (_, size) => squash(size));
/** A long list of inputs is scaled down to this length, so that a large game learns at the pace of a small one. */
const LONGEST = 4;

function squash(size: number): number {
  return Math.log(1 + size) / 1.5;
}

/** One list among the `Inputs`, from `start` up to `end`. */
export interface Stretch {
  readonly start: number;
  readonly end: number;
  readonly scale: number;
}

/** Lists of a network's inputs, one after another: which rows of its weights each list uses, and how much of each. */
export class Inputs {
  rows: Int32Array = new Int32Array(1 << 12);
  amounts: Float32Array = new Float32Array(1 << 12);
  length: number = 0;
  private start: number = 0;
  /** Where each row was last written. */
  private readonly places: Int32Array = new Int32Array(MOST_ROWS);
  /** The change in each row. All are 0 between two calls of `difference`. */
  private readonly changes: Float32Array = new Float32Array(MOST_ROWS);

  constructor(readonly weights: Weights) {}

  clear(): void {
    this.length = this.start = 0;
  }

  add(key: number, amount: number = 1): void {
    const row = this.weights.row(key);
    if (row === UNKNOWN) return;
    const place = this.places[row] ?? 0;
    if (place >= this.start && place < this.length && this.rows[place] === row) {
      this.amounts[place] = (this.amounts[place] ?? 0) + amount;
      return;
    }
    if (this.length === this.rows.length) this.grow();
    this.places[row] = this.length;
    this.rows[this.length] = row;
    this.amounts[this.length++] = amount;
  }

  /** Adds both a number's size, which lets like numbers be treated alike, and which number it is. */
  addNumber(key: number, number: number): void {
    const size = Math.abs(number);
    const sign = Math.sign(number);
    if (size > 0) this.add(key, sign * (SQUASHED[size] ?? squash(size)));
    this.add(both(key, sign * (size <= EXACT ? size : EXACT + Math.ceil(3 * Math.log2(size / EXACT)))));
  }

  /** Ends the list at hand. Its amounts must still be multiplied by the `scale` that this gives. */
  close(): Stretch {
    const { amounts, start, length } = this;
    let squares = 0;
    for (let place = start; place < length; place++) {
      const sum = amounts[place] ?? 0;
      // Twenty like pieces must not drown all else.
      const amount = sum > 1 ? 2 * Math.sqrt(sum) - 1 : sum < -1 ? 1 - 2 * Math.sqrt(-sum) : sum;
      amounts[place] = amount;
      squares += amount * amount;
    }
    this.start = length;
    return { start, end: length, scale: squares > LONGEST * LONGEST ? LONGEST / Math.sqrt(squares) : 1 };
  }

  /** Writes a list of what must be added to one list to give another. From one decision to the next, that is little. */
  difference(from: Stretch, to: Stretch): Stretch {
    const { changes } = this;
    const start = this.length;
    while (start + (from.end - from.start) + (to.end - to.start) > this.rows.length) this.grow();
    const { rows, amounts } = this;
    for (let place = to.start; place < to.end; place++) changes[rows[place] ?? 0] = amounts[place] ?? 0;
    for (let place = from.start; place < from.end; place++) {
      const row = rows[place] ?? 0;
      changes[row] = (changes[row] ?? 0) - (amounts[place] ?? 0);
    }
    for (const list of [from, to])
      for (let place = list.start; place < list.end; place++) {
        const row = rows[place] ?? 0;
        if (changes[row] === 0) continue;
        rows[this.length] = row;
        amounts[this.length++] = changes[row] ?? 0;
        changes[row] = 0;
      }
    this.start = this.length;
    return { start, end: this.length, scale: to.scale };
  }

  private grow(): void {
    const [rows, amounts] = [new Int32Array(this.rows.length * 2), new Float32Array(this.rows.length * 2)];
    rows.set(this.rows);
    amounts.set(this.amounts);
    [this.rows, this.amounts] = [rows, amounts];
  }
}
