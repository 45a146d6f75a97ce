/** The position that a search starts from in the middle of a game, of whose many pieces only a few will change. */
import { PIECE, slotOf } from "../link/layout";
import type { Machine } from "../machine/machine";
import type { Position } from "../machine/position";
import { isList, type Value } from "../values/value";

export class Start {
  /** The pieces below this address were there from the start. */
  readonly end: number;
  /** The words of its pieces that rules can change, what each held, and whose it is. */
  private readonly addresses: Int32Array;
  private readonly held: Int32Array;
  private readonly owners: Int32Array;
  private readonly ownersOfValues: Int32Array;
  /** The indexes into `addresses` of the words that differed when `changed` last looked. */
  private differing: number[] = [];
  private unpacked: Int32Array;
  private patched: number[] = [];

  /** The machine must hold the position. */
  constructor(
    private readonly machine: Machine,
    private readonly position: Position,
  ) {
    const { layout, fixedWords } = machine;
    const offsets = layout.kinds.map(({ fields }) => [
      PIECE.seenBy,
      ...fields
        .map((field) => slotOf(layout.fields, field))
        .flatMap(({ form, offset }) => (form === "value" ? [] : offset)),
    ]);
    const [addresses, owners]: [number[], number[]] = [[], []];
    this.end = position.words.length;
    this.ownersOfValues = new Int32Array(position.values.length);
    for (let piece = layout.words; piece < this.end; piece += machine.pieces.layoutOf(piece).words) {
      if (piece >= fixedWords.start && piece < fixedWords.end) continue;
      const first = machine.word(piece + PIECE.values);
      this.ownersOfValues.fill(piece, first, first + machine.pieces.layoutOf(piece).values);
      for (const offset of offsets[machine.pieces.kindOf(piece)] ?? []) {
        addresses.push(piece + offset);
        owners.push(piece);
      }
    }
    this.addresses = Int32Array.from(addresses);
    this.owners = Int32Array.from(owners);
    this.held = this.addresses.map((address) => machine.word(address));
    this.unpacked = position.words.slice();
  }

  /** Whether a state, or the list of a kind, is as it was. */
  keeps(index: number): boolean {
    return isSame(this.machine.values[index], this.position.values[index]);
  }

  /** The starting pieces that the machine now holds otherwise, in order. */
  changed(): number[] {
    const { machine, addresses, held, ownersOfValues } = this;
    const { words, values, layout } = machine;
    const before = this.position.values;
    const differing: number[] = [];
    for (let index = 0; index < addresses.length; index++)
      if (words[addresses[index] ?? 0] !== held[index]) differing.push(index);
    this.differing = differing;
    const found = new Set(differing.map((index) => this.owners[index] ?? 0));
    for (let index = layout.values; index < before.length; index++)
      if (values[index] !== before[index] && !isSame(values[index], before[index]))
        found.add(ownersOfValues[index] ?? 0);
    return [...found].sort((a, b) => a - b);
  }

  /**
   * The position that `changed` last looked at. Its words are only the number of changes, the address and value of
   * each, the header and states, and the new pieces.
   */
  pack(): Position {
    const { machine, addresses, differing } = this;
    const { words, wordCount, layout } = machine;
    const changes = differing.flatMap((index) => [addresses[index] ?? 0, machine.word(addresses[index] ?? 0)]);
    const packed = [changes.length, ...changes, ...words.subarray(0, layout.words)];
    machine.wordCount = 0;
    const rest = machine.snapshot();
    machine.wordCount = wordCount;
    const all = new Int32Array(packed.length + wordCount - this.end);
    all.set(packed);
    all.set(words.subarray(this.end, wordCount), packed.length);
    return { ...rest, words: all };
  }

  /** The result is good only until the next call. */
  unpack(packed: Position): Position {
    const { words } = packed;
    const top = 1 + (words[0] ?? 0);
    const added = words.subarray(top + this.machine.layout.words);
    for (const address of this.patched) this.unpacked[address] = this.position.words[address] ?? 0;
    if (this.unpacked.length < this.end + added.length) {
      this.unpacked = new Int32Array(this.end + 2 * added.length);
      this.unpacked.set(this.position.words);
    }
    const { unpacked } = this;
    this.patched = [];
    for (let index = 1; index < top; index += 2) {
      unpacked[words[index] ?? 0] = words[index + 1] ?? 0;
      this.patched.push(words[index] ?? 0);
    }
    unpacked.set(words.subarray(top, top + this.machine.layout.words));
    unpacked.set(added, this.end);
    return { ...packed, words: unpacked.subarray(0, this.end + added.length) };
  }
}

function isSame(a: Value, b: Value): boolean {
  return a === b || (isList(a) && isList(b) && a.length === b.length && a.every((item, index) => item === b[index]));
}
