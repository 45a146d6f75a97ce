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

/** A number is a seed that someone typed. Those that we pick are 128 bits in hex, too many to search for a known hand. */
export type Seed = number | string;

export const LONG_SEED = /^[0-9a-f]{32}$/;
const MOST_TYPED_SEED = 2 ** 32 - 1;
export const SEED_FORMS = `a whole number from 0 to ${MOST_TYPED_SEED}, or the 32 letters and digits that an earlier game showed`;
/** No player's or bot's stream has this number. */
const SHORT_SEED_STREAM = -2;
/** After this many draws, each bit of the state depends on every bit of the seed. */
const WARM_UP = 20;

export function freshSeed(): Seed {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Gives null if the text is no seed. */
export function seedFrom(text: string): Seed | null {
  const given = text.trim().toLowerCase();
  if (LONG_SEED.test(given)) return given;
  return /^\d+$/.test(given) && Number(given) <= MOST_TYPED_SEED ? Number(given) : null;
}

/** A number to seed the bots' thinking with. Finding it out leaves the rest of a long seed unknown. */
export function shortSeed(seed: Seed): number {
  return typeof seed === "number" ? seed : new Random().seed(seed, 0, SHORT_SEED_STREAM).below(2 ** 32);
}

/** The sfc32 generator, in 32-bit arithmetic, so that a seed gives the same game on every machine. */
export class Random implements Chance {
  readonly state: Int32Array = new Int32Array(4);

  seed(seed: Seed, game: number, stream: number): this {
    if (typeof seed === "string") return this.seedWhole(seed, game, stream);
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

  /** Every step here can be undone, so no two long seeds give a stream the same state. */
  private seedWhole(seed: string, game: number, stream: number): this {
    const salt = new Random().seed(0, game, stream).state;
    for (const [word, bits] of salt.entries())
      this.state[word] = mix(Number.parseInt(seed.slice(word * 8, word * 8 + 8), 16) ^ bits);
    for (let draw = 0; draw < WARM_UP; draw++) this.below(1);
    return this;
  }
}

/** MurmurHash3's finaliser. */
function mix(value: number): number {
  let h = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  h = Math.imul(h ^ (h >>> 13), 0xc2b2ae35);
  return h ^ (h >>> 16);
}
