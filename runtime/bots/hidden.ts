/** Which parts of a position a player can't see, and how to put imagined ones in their place. */
import { isFixture } from "../bundle/bundle";
import type { Type } from "../bundle/code";
import { NO_WORD, PIECE, type Slot, slotOf } from "../link/layout";
import type { Machine } from "../machine/machine";
import type { Position } from "../machine/position";
import type { Random } from "../machine/random";
import { itemAt } from "../problem";
import { Pool } from "../values/dice";
import { ThrownRoll } from "../values/roll";
import { equal, isList, type Value } from "../values/value";

/** The part of a position that is written to here. */
export interface Memory {
  readonly words: Int32Array;
  readonly values: Value[];
}

export class Hidden {
  readonly exists: boolean;
  private readonly states: readonly Slot[];
  private readonly fieldsOfKind: readonly (readonly Slot[])[];
  /** They belong to the rules that are running, and go with their frames. */
  private readonly watches: readonly Slot[];

  constructor(
    private readonly machine: Machine,
    private readonly player: number,
  ) {
    const { layout, program } = machine;
    const { states, fields } = program.weave.bundle;
    this.states = [...layout.states].flatMap(([index, slot]) => (itemAt(states, index).secret ? [slot] : []));
    this.fieldsOfKind = layout.kinds.map((kind) =>
      kind.fields.flatMap((index) => (itemAt(fields, index).secret ? [slotOf(layout.fields, index)] : [])),
    );
    this.watches = [...layout.watches.values()].flatMap(({ running, parameters }) => [running, ...parameters]);
    this.exists = this.states.length > 0 || this.fieldsOfKind.some((slots) => slots.length > 0);
  }

  /** The truth, with every secret that the player can't see taken from `imagined`. It leaves the truth in the machine. */
  blend(truth: Position, imagined: Position, withWatches: boolean): Memory {
    const memory = { words: truth.words.slice(), values: [...truth.values] };
    this.machine.load(truth);
    for (const slot of withWatches ? [...this.states, ...this.watches] : this.states)
      this.copy(slot, imagined, null, memory, null);
    for (const piece of this.pieces()) {
      const kind = this.machine.pieces.kindOf(piece);
      const donor = isPieceOf(imagined, piece, kind)
        ? piece
        : (asPieces(imagined.values[kind]).find((other) => isPieceOf(imagined, other, kind)) ?? NO_WORD);
      for (const slot of itemAt(this.fieldsOfKind, kind)) this.copy(slot, imagined, donor, memory, piece);
    }
    return memory;
  }

  /** Whether a blend shows all that the imagined position did. The machine holds the truth. */
  agrees(memory: Memory, imagined: Position): boolean {
    const { words, values } = imagined;
    if (words.length !== memory.words.length || values.length !== memory.values.length) return false;
    const blended = memory.words;
    const { start, end } = this.machine.fixedWords;
    for (let address = 0; address < words.length; address = address + 1 === start ? end : address + 1) {
      // A piece's number is given out at the table, and says nothing.
      if (words[address] !== blended[address] && !this.isNumberOfPiece(address)) return false;
    }
    return values.every((value, index) => equal(value, memory.values[index]));
  }

  /** Deals out anew the secrets of like pieces that were made at or after an address. The machine holds the truth. */
  shuffle(memory: Memory, from: number, random: Random): void {
    const { pieces } = this.machine;
    const fresh = this.pieces().filter((piece) => piece >= from && !isFixture(pieces.kindOf(piece)));
    if (fresh.length < 2) return;
    const before = { words: memory.words.slice(), values: [...memory.values] };
    const donors = [...fresh];
    for (const piece of fresh) {
      const alike = donors.filter(
        (other) => pieces.kindOf(other) === pieces.kindOf(piece) && pieces.ownerOf(other) === pieces.ownerOf(piece),
      );
      const donor = itemAt(alike, random.below(alike.length));
      donors.splice(donors.indexOf(donor), 1);
      for (const slot of itemAt(this.fieldsOfKind, pieces.kindOf(piece))) this.copy(slot, before, donor, memory, piece);
    }
  }

  /** An imagined value that the truth, which the machine holds, has room for; or else a blank one. */
  standIn(value: Value, type: Type): Value {
    return value !== undefined && this.isSound(value, type) ? value : this.blank(type);
  }

  private isNumberOfPiece(address: number): boolean {
    return address > this.machine.firstSpawned && [...this.machine.pieces.spawned()].includes(address - PIECE.serial);
  }

  /** Those in the machine whose secrets the player can't see. */
  private pieces(): number[] {
    const { pieces } = this.machine;
    const bit = 1 << pieces.seatOf(this.player);
    const secretive = [...this.fieldsOfKind.keys()].filter((kind) => itemAt(this.fieldsOfKind, kind).length > 0);
    const fixtures = secretive.flatMap((kind) => (isFixture(kind) ? pieces.members(kind) : []));
    const spawned = secretive.some((kind) => !isFixture(kind)) ? [...pieces.spawned()] : [];
    return [...fixtures, ...spawned].filter(
      (piece) => pieces.layoutOf(piece).hasSecrets && !(pieces.audience(piece) & bit),
    );
  }

  private copy(
    slot: Slot,
    source: Pick<Position, "words" | "values">,
    donor: number | null,
    memory: Memory,
    piece: number | null,
  ): void {
    const { form, offset, type } = slot;
    if (form !== "value") {
      const word = donor === NO_WORD ? undefined : source.words[offset + (donor ?? 0)];
      const isSound = word !== undefined && (word === NO_WORD || this.isSound(word, type));
      memory.words[offset + (piece ?? 0)] = isSound ? word : Number(this.blank(type) ?? NO_WORD);
      return;
    }
    const indexIn = (words: Int32Array, holder: number | null): number =>
      offset + (holder === null ? 0 : (words[holder + PIECE.values] ?? 0));
    const value = source.values[indexIn(source.words, donor)];
    memory.values[indexIn(memory.words, piece)] =
      donor !== NO_WORD && this.isSound(value, type) ? value : this.blank(type);
  }

  /** Whether every piece in an imagined value is there in truth. */
  private isSound(value: Value, type: Type): boolean {
    if (type.kind === "optional") return value === null || this.isSound(value, type.inner);
    if (isList(value) && "item" in type) return value.every((item) => this.isSound(item, type.item));
    if (type.kind !== "piece" || typeof value !== "number") return true;
    const { machine } = this;
    return (
      value < machine.wordCount &&
      (machine.layout.kinds[machine.pieces.kindOf(value)]?.ancestry.includes(type.of) ?? false)
    );
  }

  /** What stands in where nothing could be imagined. */
  private blank(type: Type): Value {
    switch (type.kind) {
      case "int":
      case "row":
        return 0;
      case "bool":
        return false;
      case "text":
        return "";
      case "dice":
        return new Pool([], 0);
      case "roll":
        return new ThrownRoll([], 0);
      case "list":
        return [];
      case "map":
        return itemAt(this.machine.program.weave.bundle.tables, type.table).rows.map(() => this.blank(type.item));
      case "piece":
        return this.machine.pieces.members(type.of)[0] ?? null;
      default:
        return null;
    }
  }
}

function isPieceOf({ words }: Position, address: number, kind: number): boolean {
  return words[address + PIECE.kind] === kind && (words[address + PIECE.serial] ?? 0) > 0;
}

function asPieces(members: Value): number[] {
  return isList(members) ? members.map(Number) : [];
}
