import type { Site } from "../emit/program";
import type { Die } from "../values/dice";
import type { List } from "../values/value";

/** Answers chance in place. */
export interface Chance {
  face(die: Die, site: Site): number;
  /** The index of the item that is drawn. */
  lot(options: List, site: Site): number;
}

/** Stream 0 of a game is its chance, and stream `n + 1` belongs to the bot in seat `n`. */
export const CHANCE_STREAM = 0;

/** The sfc32 generator, in 32-bit arithmetic, so that a seed gives the same game on every machine. */
export class Random implements Chance {
  readonly state: Int32Array = new Int32Array(4);

  seed(seed: number, game: number, stream: number): this {
    const { state } = this;
    const a = mix(mix(seed | 0) ^ Math.floor(seed / 2 ** 32));
    const b = mix(a ^ mix(game + 0x9e3779b9));
    const c = mix(b + Math.imul(stream + 1, 0x7f4a7c15));
    state[0] = c;
    state[1] = mix(c ^ a);
    state[2] = mix(c + b);
    state[3] = 1;
    return this;
  }

  /** A whole number from 0 to `bound - 1`. */
  below(bound: number): number {
    const { state } = this;
    const b = state[1] ?? 0;
    const c = state[2] ?? 0;
    const counter = state[3] ?? 0;
    const next = ((state[0] ?? 0) + b + counter) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + next;
    state[3] = counter + 1;
    return Math.floor(((next >>> 0) / 4294967296) * bound);
  }

  face(die: Die): number {
    return die.face(this.below(die.sides));
  }

  lot(options: List): number {
    return this.below(options.length);
  }
}

/** MurmurHash3's finaliser. */
function mix(value: number): number {
  let h = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  h = Math.imul(h ^ (h >>> 13), 0xc2b2ae35);
  return h ^ (h >>> 16);
}
