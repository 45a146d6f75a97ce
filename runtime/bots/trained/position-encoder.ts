/**
 * Turns a position, and each option in it, into a network's inputs, from the point of view of one player.
 *
 * Invariant: whatever isn't open to all is read through the player's `Sight`, as their view reads it. So two positions
 * that look the same to a player give the same inputs. Guarded by trained.slow.test.ts.
 */
import { CELL_KIND, isFixture, PLAYER_KIND } from "../../bundle/bundle";
import type { Type } from "../../bundle/code";
import { required } from "../../bundle/types";
import { CELL, NO_WORD } from "../../link/layout";
import type { Machine } from "../../machine/machine";
import type { ActionQuestion } from "../../machine/position";
import { itemAt } from "../../problem";
import { Pool } from "../../values/dice";
import { Roll, RolledDie } from "../../values/roll";
import { asList, isList, type List, type Value } from "../../values/value";
import { Sight } from "../../views/sight";
import type { Inputs } from "./inputs";
import { Surroundings } from "./surroundings";
import { type KindWords, type Variable, Vocabulary } from "./vocabulary";
import { both, keyOf } from "./weights";

const SEAT = keyOf("seat");
const NONE = keyOf("none");
const COUNT = keyOf("count");
const FIRST = keyOf("first");
const LAST = keyOf("last");
const ABOUT = keyOf("about");
const PLACE = keyOf("place");
const SAME = keyOf("same");

/** On a board with more cells than this, cells are known only by what is on and around them. */
const MOST_NAMED_CELLS = 128;
/** At most this many items of one list, or pieces of one kind, are described. */
const MOST_ITEMS = 64;
const MOST_LANDMARKS = 24;
const NOBODY = -1;

/** A row or a piece that stands out in the position, such as the trump suit, which an option may be or match. */
interface Landmark {
  readonly key: number;
  /** The row's table, or null for a piece. */
  readonly table: number | null;
  readonly value: number;
}

export class PositionEncoder {
  readonly words: Vocabulary;
  private readonly sights: readonly Sight[];
  private readonly players: readonly number[];
  private readonly surroundings: Surroundings;
  private sight: Sight;
  private seat: number = 0;
  private landmarks: Landmark[] = [];
  /** Whether rows and pieces that are met become landmarks, or are held against those. */
  private mode: "plain" | "marking" | "matching" = "plain";
  /** The cell of the piece that is acting, as far as that is known. */
  private origin: number = NO_WORD;

  constructor(
    private readonly machine: Machine,
    private readonly inputs: Inputs,
  ) {
    this.words = new Vocabulary(machine.program);
    this.players = machine.pieces.players;
    this.sights = this.players.map((player) => new Sight(machine, machine.names.playerName(player)));
    this.sight = new Sight(machine, null);
    this.surroundings = new Surroundings(machine, inputs);
  }

  /** `asked` is the turn or the choice, and `question` is null for a choice. */
  position(player: number, asked: number, question: ActionQuestion | null): void {
    const { machine, inputs, words } = this;
    this.seat = machine.pieces.seatOf(player);
    this.sight = itemAt(this.sights, this.seat);
    this.landmarks = [];
    this.origin = NO_WORD;
    this.surroundings.clear();
    inputs.add(asked);
    inputs.add(both(SEAT, this.seat));

    this.mode = "marking";
    if (question) this.turn(question);
    for (const state of words.states) this.variable(0, state, null, 1);
    for (const other of this.players) {
      this.mode = other === player ? "marking" : "plain";
      this.fields(both(SEAT, this.sideOf(other)), other, 1);
    }
    this.mode = "plain";
    for (const kind of words.rootKinds) this.pieces(asList(machine.values[kind]));
    const cells = asList(machine.values[CELL_KIND]);
    if (words.cellContents.length > 0 && cells.length <= MOST_NAMED_CELLS)
      for (const cell of cells) this.cellContents(this.cellKey(Number(cell)), Number(cell));
    this.surroundings.describe();
    if (this.origin === NO_WORD) this.origin = this.surroundings.firstOwn;
    this.mode = "matching";
  }

  /**
   * Describes an option, and gives a key for what it is, as opposed to the state that it is in. Call it after
   * `position`.
   */
  option(key: number, value: Value, declared: Type): number {
    const type = required(declared);
    this.value(key, value, type, 1);
    const cell = type.kind === "piece" && typeof value === "number" ? this.cellOf(value) : NO_WORD;
    if (cell !== NO_WORD) this.surroundings.describeCell(key, cell, this.origin);
    if (cell !== NO_WORD && cell === value) this.cellOption(key, cell);
    return this.identityOf(value, type);
  }

  identityOf(value: Value, declared: Type): number {
    const type = required(declared);
    if (typeof value === "boolean") return Number(value);
    if (typeof value === "string") return this.words.text(value);
    if (typeof value !== "number") return value === null ? NONE : 0;
    if (type.kind === "row") return itemAt(itemAt(this.words.rows, type.table), value);
    return type.kind === "piece" ? this.identity(value) : Math.max(-MOST_ITEMS, Math.min(MOST_ITEMS, value));
  }

  /** Later stages of the action are seen from this option. */
  pick(key: number, value: Value, declared: Type): void {
    const type = required(declared);
    if (typeof value !== "number" || (type.kind !== "piece" && type.kind !== "row")) return;
    this.landmarks.push({ key, table: type.kind === "row" ? type.table : null, value });
    const cell = type.kind === "piece" ? this.cellOf(value) : NO_WORD;
    if (cell !== NO_WORD) this.origin = cell;
  }

  /** Of a turn's parameters, a view shows only the pieces that the turn is about. */
  private turn({ turn, context }: ActionQuestion): void {
    const { parameters } = itemAt(this.machine.program.weave.bundle.rules, turn);
    for (const [index, { type }] of parameters.entries()) {
      const [held, piece] = [required(type), context[index + 1]];
      if (held.kind !== "piece" || isFixture(held.of) || typeof piece !== "number") continue;
      this.value(both(ABOUT, index), piece, held, 1);
      if (this.origin === NO_WORD) this.origin = this.cellOf(piece);
    }
  }

  private pieces(members: List): void {
    // Where there are too many, any choice among them would go by their order of creation, which may be a secret.
    if (members.length > 4 * MOST_ITEMS) return;
    for (const member of members) {
      const piece = Number(member);
      const { key, at, holder, changing } = this.kindOf(piece);
      const group = this.identity(piece);
      this.inputs.add(group);
      // A card that is only ever held in lists is met there.
      if (!holder && changing.length === 0) continue;
      this.inputs.add(this.signature(group, piece));
      for (const field of changing) this.variable(group, field, piece, 0);
      const side = this.sideOf(piece);
      const cell = at ? this.machine.word(piece + at.slot.offset) : NO_WORD;
      if (cell !== NO_WORD) this.surroundings.add(both(key, Math.sign(side)), cell, side);
    }
  }

  /** One input stands for all that never changes about a piece, which in a large game is most of its fields. */
  private signature(group: number, piece: number): number {
    let key = both(group, SAME);
    for (const { slot, type } of this.kindOf(piece).lasting)
      key = both(key, this.identityOf(this.machine.read(slot, piece), type));
    return key;
  }

  private fields(key: number, piece: number, depth: number): void {
    for (const field of this.kindOf(piece).fields) this.variable(key, field, piece, depth);
  }

  private variable(
    key: number,
    { key: own, index, slot, type, isOpen, isPile }: Variable,
    piece: number | null,
    depth: number,
  ): void {
    const { machine, sight } = this;
    const value = isOpen
      ? machine.read(slot, piece)
      : isPile
        ? machine.piles.seen([index, piece], sight.bit)
        : sight.read(index, piece);
    // Most fields of most pieces are blank, and saying nothing says that too.
    if (value === undefined || value === null || value === false || (value === 0 && type.kind === "int")) return;
    this.value(both(key, own), value, type, depth);
  }

  /** `depth` is how many pieces deep it goes on into fields. */
  private value(key: number, value: Value, declared: Type, depth: number): void {
    const { inputs } = this;
    const type = declared.kind === "optional" ? declared.inner : declared;
    if (typeof value === "number") {
      if (type.kind === "piece") this.piece(key, value, depth);
      else if (type.kind !== "row") inputs.addNumber(key, value);
      else {
        inputs.add(both(key, this.words.rows[type.table]?.[value] ?? 0));
        this.compare(key, type.table, value);
      }
    } else if (isList(value)) {
      if (type.kind === "map") this.map(key, value, type, depth);
      else if (type.kind === "list") this.list(key, value, type.item, depth);
    } else if (typeof value === "boolean") inputs.add(both(key, Number(value)));
    else if (typeof value === "string") inputs.add(both(key, this.words.text(value)));
    else if (value instanceof Pool) inputs.addNumber(key, value.size);
    else if (value instanceof RolledDie) inputs.addNumber(key, value.value);
    else if (value instanceof Roll) {
      inputs.addNumber(key, value.total());
      this.list(both(key, COUNT), value.faces(), { kind: "int" }, 0);
    } else if (value === null) inputs.add(both(key, NONE));
  }

  private map(key: number, items: List, { table, item }: Extract<Type, { kind: "map" }>, depth: number): void {
    const rows = itemAt(this.words.rows, table);
    for (let row = 0; row < items.length && row < MOST_ITEMS; row++)
      if (items[row] !== undefined && items[row] !== false)
        this.value(both(key, rows[row] ?? 0), items[row], item, depth);
  }

  private list(key: number, items: List, type: Type, depth: number): void {
    if (items.length === 0) return;
    const { mode } = this;
    this.inputs.addNumber(both(key, COUNT), items.length);
    const isCoy = (item: Value): boolean =>
      typeof item === "number" && required(type).kind === "piece" && this.machine.pieces.layoutOf(item).hasSecrets;
    // A view shuffles pieces with secrets, so their order in a list is not the player's to know.
    const isShuffled = items.some(isCoy);
    if (isShuffled && items.length > MOST_ITEMS) return;
    if (!isShuffled) {
      this.value(both(key, FIRST), items[0], type, depth);
      if (items.length > 1) this.value(both(key, LAST), items.at(-1), type, depth);
    }
    if (mode === "marking") this.mode = "plain";
    for (let place = 0; place < items.length && place < MOST_ITEMS; place++) this.value(key, items[place], type, depth);
    this.mode = mode;
  }

  private piece(key: number, piece: number, depth: number): void {
    const kind = this.machine.pieces.kindOf(piece);
    this.inputs.add(both(key, this.identity(piece)));
    if (kind === PLAYER_KIND && this.mode !== "matching") return;
    this.compare(key, null, piece);
    if (kind === CELL_KIND) {
      this.inputs.add(both(key, CELL.x), this.machine.boards.x(piece) / 16);
      this.inputs.add(both(key, CELL.y), this.machine.boards.y(piece) / 16);
      if (this.mode === "marking") this.surroundings.add(key, piece, NOBODY);
    }
    if (depth > 0) this.fields(key, piece, depth - 1);
  }

  private compare(key: number, table: number | null, value: number): void {
    const { landmarks, mode } = this;
    if (mode === "marking" && landmarks.length < MOST_LANDMARKS) landmarks.push({ key, table, value });
    if (mode !== "matching") return;
    for (const landmark of landmarks)
      if (landmark.value === value && landmark.table === table) this.inputs.add(both(both(key, SAME), landmark.key));
  }

  /** How it differs from where the piece stands now, and what is in the cells around it. */
  private cellOption(key: number, cell: number): void {
    const { machine, origin } = this;
    for (const { key: own, slot, type, isOpen } of origin === NO_WORD ? [] : this.kindOf(cell).fields)
      if (isOpen && type.kind === "int")
        this.inputs.addNumber(
          both(key, both(own, SAME)),
          machine.word(cell + slot.offset) - machine.word(origin + slot.offset),
        );
    if (this.identity(cell) === PLACE || this.words.cellContents.length === 0) return;
    const { boards } = machine;
    const [x, y] = [boards.x(cell), boards.y(cell)];
    for (const near of boards.gridOf(cell).neighbors(cell, x, y))
      this.cellContents(both(key, 3 * (boards.x(near) - x) + boards.y(near) - y), near);
  }

  private cellContents(key: number, cell: number): void {
    for (const field of this.words.cellContents) this.variable(key, field, cell, 0);
  }

  /** What kind and sort of piece it is, and whose. It never tells one piece from another like it. */
  private identity(piece: number): number {
    const { machine } = this;
    if (machine.pieces.kindOf(piece) === CELL_KIND)
      return asList(machine.values[CELL_KIND]).length <= MOST_NAMED_CELLS ? this.cellKey(piece) : PLACE;
    const { key, sort } = this.kindOf(piece);
    const row =
      sort?.type.kind === "row" ? this.words.rows[sort.type.table]?.[machine.word(piece + sort.slot.offset)] : 0;
    return both(both(key, row ?? 0), this.sideOf(piece));
  }

  private cellKey(cell: number): number {
    const { boards } = this.machine;
    return both(itemAt(this.words.boards, boards.gridOf(cell).declaration), boards.x(cell) * 1024 + boards.y(cell));
  }

  /** A piece's side is 0 for the player's own, 1 for those of the next seat, and so on round the table. */
  private sideOf(piece: number): number {
    const { machine } = this;
    for (let at = piece, steps = 0; at !== NO_WORD && steps < 3; steps++) {
      if (machine.pieces.kindOf(at) === PLAYER_KIND)
        return (machine.pieces.seatOf(at) - this.seat + this.players.length) % this.players.length;
      const { holder } = this.kindOf(at);
      at = holder ? machine.word(at + holder.slot.offset) : NO_WORD;
    }
    return NOBODY;
  }

  private cellOf(piece: number): number {
    if (this.machine.pieces.kindOf(piece) === CELL_KIND) return piece;
    const { at } = this.kindOf(piece);
    return at ? this.machine.word(piece + at.slot.offset) : NO_WORD;
  }

  private kindOf(piece: number): KindWords {
    return itemAt(this.words.kinds, this.machine.pieces.kindOf(piece));
  }
}
