import { both, MOST_ROWS, UNKNOWN, type Weights } from "./weights";

/** Numbers up to this each have an input of their own. Larger ones share one with their neighbours. */
const EXACT = 24;
const SQUASHED = Float64Array.from({ length: 256 }, (_, size) => squash(size));
/** A long list of inputs is scaled down to this length, so that a large game learns at the pace of a small one. */
const LONGEST = 4;

function squash(size: number): number {
  return Math.log(1 + size) / 1.5;
}

/** Lists of a network's inputs, one after another: which rows of its weights each list uses, and how much of each. */
export class Inputs {
  rows: Int32Array = new Int32Array(1 << 12);
  amounts: Float32Array = new Float32Array(1 << 12);
  length: number = 0;
  private start: number = 0;
  /** Where each row was last written. */
  private readonly places: Int32Array = new Int32Array(MOST_ROWS);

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

  /** Both its size, which lets like numbers be treated alike, and which number it is. */
  addNumber(key: number, number: number): void {
    const size = Math.abs(number);
    const sign = Math.sign(number);
    if (size > 0) this.add(key, sign * (SQUASHED[size] ?? squash(size)));
    this.add(both(key, sign * (size <= EXACT ? size : EXACT + Math.ceil(3 * Math.log2(size / EXACT)))));
  }

  /** Ends the list at hand, and gives where the next begins. */
  close(): number {
    const { amounts, start, length } = this;
    let squares = 0;
    for (let place = start; place < length; place++) {
      const sum = amounts[place] ?? 0;
      // Twenty like pieces must not drown all else.
      const amount = sum > 1 ? 2 * Math.sqrt(sum) - 1 : sum < -1 ? 1 - 2 * Math.sqrt(-sum) : sum;
      amounts[place] = amount;
      squares += amount * amount;
    }
    if (squares > LONGEST * LONGEST) {
      const scale = LONGEST / Math.sqrt(squares);
      for (let place = start; place < length; place++) amounts[place] = (amounts[place] ?? 0) * scale;
    }
    this.start = length;
    return length;
  }

  private grow(): void {
    const [rows, amounts] = [new Int32Array(this.length * 2), new Float32Array(this.length * 2)];
    rows.set(this.rows);
    amounts.set(this.amounts);
    [this.rows, this.amounts] = [rows, amounts];
  }
}
