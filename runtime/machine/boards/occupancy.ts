import type { Grid } from "../../boards/grid";
import { NO_WORD } from "../../link/layout";
import { asList, asNumber } from "../../values/value";
import type { Machine } from "../machine";

/** The cells that a piece covers, row by row. */
export function covered(machine: Machine, piece: number): readonly number[] {
  const { at, footprint } = machine.pieces.layoutOf(piece);
  const cell = at ? machine.word(piece + at.offset) : NO_WORD;
  if (cell === NO_WORD) return [];
  const side = footprint ? machine.word(piece + footprint.offset) : 1;
  const { boards } = machine;
  return side <= 1 ? [cell] : boards.gridOf(cell).block(boards.x(cell), boards.y(cell), side, side);
}

/** All that decides which cells a piece covers. */
interface Place {
  readonly piece: number;
  readonly cell: number;
  readonly side: number;
  readonly grid: Grid | null;
}

/** Which pieces of one kind stand where. It is worked out again, when asked, after anything has moved. */
export class Occupancy {
  /** Maps a cell's address to its first piece, which is negated if there are more. An empty cell has 0. */
  private firsts: Int32Array = new Int32Array(0);
  private readonly filled: number[] = [];
  private readonly places: Place[] = [];
  private moves: number = -1;

  constructor(
    private readonly machine: Machine,
    private readonly kind: number,
  ) {}

  first(cell: number): number | null {
    if (this.moves !== this.machine.boards.moves) this.index();
    const piece = this.firsts[cell] ?? 0;
    return piece === 0 ? null : Math.abs(piece);
  }

  all(cell: number): number[] {
    const first = this.first(cell);
    if (first === null) return [];
    if (this.firsts[cell] === first) return [first];
    return this.machine.pieces.members(this.kind).filter((piece) => covered(this.machine, piece).includes(cell));
  }

  private index(): void {
    const { machine, filled } = this;
    this.moves = machine.boards.moves;
    if (!this.notePlaces()) return;
    if (this.firsts.length < machine.wordCount) this.firsts = new Int32Array(machine.words.length);
    const { firsts } = this;
    for (const cell of filled) firsts[cell] = 0;
    filled.length = 0;
    for (const member of asList(machine.values[this.kind])) {
      const piece = asNumber(member);
      for (const cell of covered(machine, piece)) {
        const earlier = firsts[cell] ?? 0;
        firsts[cell] = earlier === 0 ? piece : -Math.abs(earlier);
        filled.push(cell);
      }
    }
  }

  /** Whether any has come, gone, moved or grown. Most moves are of another kind, and a large piece is slow to enter. */
  private notePlaces(): boolean {
    const { machine, places } = this;
    const { words, boards } = machine;
    const members = asList(machine.values[this.kind]);
    let differs = places.length !== members.length;
    places.length = members.length;
    for (let index = 0; index < members.length; index++) {
      const piece = asNumber(members[index]);
      const { at, footprint } = machine.pieces.layoutOf(piece);
      const cell = at ? (words[piece + at.offset] ?? NO_WORD) : NO_WORD;
      const side = footprint ? (words[piece + footprint.offset] ?? 1) : 1;
      const grid = side > 1 && cell !== NO_WORD ? boards.gridOf(cell) : null;
      const known = places[index];
      if (known?.piece === piece && known.cell === cell && known.side === side && known.grid === grid) continue;
      places[index] = { piece, cell, side, grid };
      differs = true;
    }
    return differs;
  }
}
