/**
 * What a trained bot has learned: a row of numbers for each input that it has met.
 *
 * Invariant: a row is found by a key that is made from names in the rules, and never from a place in a bundle. So after an
 * edit, or under a house rule, all that keeps its name keeps what was learned about it. Guarded by trained.slow.test.ts.
 */
import { Random } from "../../machine/random";

/** The size of the network's one hidden layer. */
export const HIDDEN = 32;
/** A row feeds each hidden unit, and then the output directly. */
export const WIDTH = HIDDEN + 1;
export const MOST_ROWS = 8192;
/** The row of every input that has no row of its own. It stays 0. */
export const UNKNOWN = 0;

const SLOTS = MOST_ROWS * 4;
const FIRST_WEIGHT = 0.2;
/** A stored row is its key, its largest weight, and a byte for each weight. */
const ROW_BYTES = 8 + WIDTH;

export function keyOf(name: string): number {
  let key = 0x811c9dc5;
  for (let at = 0; at < name.length; at++) key = Math.imul(key ^ name.charCodeAt(at), 0x01000193);
  return key;
}

/** The key of two things together. */
export function both(key: number, other: number): number {
  const mixed = Math.imul((Math.imul(key, 0x9e3779b1) + 0x7f4a7c15) ^ other, 0x85ebca6b);
  return mixed ^ (mixed >>> 15);
}

export class Weights {
  readonly values: Float32Array = new Float32Array(MOST_ROWS * WIDTH);
  count: number = 1;
  /** While it learns, an input that is new gets a row, filled from this seed. */
  seed: number | null = null;
  private readonly keys: Int32Array = new Int32Array(MOST_ROWS);
  private readonly slots: Uint16Array = new Uint16Array(SLOTS);
  private readonly random: Random = new Random();

  /** Reads the text that `write` gave. */
  static read(text: string): Weights {
    const weights = new Weights();
    const bytes = new DataView(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)).buffer);
    for (let at = 0; at + ROW_BYTES <= bytes.byteLength && weights.count < MOST_ROWS; at += ROW_BYTES) {
      const start = weights.add(bytes.getInt32(at)) * WIDTH;
      const unit = (bytes.getFloat32(at + 4) || 0) / 127;
      for (let unitIndex = 0; unitIndex < WIDTH; unitIndex++)
        weights.values[start + unitIndex] = bytes.getInt8(at + 8 + unitIndex) * unit;
    }
    return weights;
  }

  /** Writes the weights as base 64, rounded to a byte each. `values` must be laid out like this object's own. */
  write(values: Float32Array, isKept: (row: number) => boolean): string {
    const rows = Array.from({ length: this.count }, (_, row) => row).filter((row) => row !== UNKNOWN && isKept(row));
    const bytes = new DataView(new ArrayBuffer(rows.length * ROW_BYTES));
    for (const [index, row] of rows.entries()) {
      const weights = values.subarray(row * WIDTH, (row + 1) * WIDTH);
      const largest = Math.max(...weights.map(Math.abs));
      const at = index * ROW_BYTES;
      bytes.setInt32(at, this.keys[row] ?? 0);
      bytes.setFloat32(at + 4, largest);
      for (const [place, weight] of weights.entries())
        bytes.setInt8(at + 8 + place, Math.round((weight / largest) * 127));
    }
    return btoa(Array.from(new Uint8Array(bytes.buffer), (byte) => String.fromCharCode(byte)).join(""));
  }

  row(key: number): number {
    const row = this.slots[this.slotOf(key)] ?? UNKNOWN;
    if (row !== UNKNOWN || this.seed === null || this.count === MOST_ROWS) return row;
    const fresh = this.add(key);
    this.random.seed(this.seed, key, 0);
    for (let unit = 0; unit < HIDDEN; unit++)
      this.values[fresh * WIDTH + unit] = (this.random.below(2001) / 1000 - 1) * FIRST_WEIGHT;
    return fresh;
  }

  private add(key: number): number {
    this.slots[this.slotOf(key)] = this.count;
    this.keys[this.count] = key;
    return this.count++;
  }

  private slotOf(key: number): number {
    const { slots, keys } = this;
    let slot = key & (SLOTS - 1);
    for (let row = slots[slot] ?? UNKNOWN; row !== UNKNOWN && keys[row] !== key; row = slots[slot] ?? UNKNOWN)
      slot = (slot + 1) & (SLOTS - 1);
    return slot;
  }
}

/** The mean of some weights over the times at which it was noted. */
export class Average {
  private readonly means: Float32Array = new Float32Array(MOST_ROWS * WIDTH);
  private readonly notes: Uint32Array = new Uint32Array(MOST_ROWS);

  constructor(private readonly weights: Weights) {}

  /** A row that was never noted has its present weights. */
  get values(): Float32Array {
    return this.weights.values.map((weight, at) =>
      this.notes[Math.floor(at / WIDTH)] ? (this.means[at] ?? 0) : weight,
    );
  }

  note(): void {
    const { means, notes } = this;
    const { values, count } = this.weights;
    for (let row = 0; row < count; row++) {
      const times = (notes[row] ?? 0) + 1;
      notes[row] = times;
      for (let at = row * WIDTH; at < (row + 1) * WIDTH; at++)
        means[at] = (means[at] ?? 0) + ((values[at] ?? 0) - (means[at] ?? 0)) / times;
    }
  }
}
