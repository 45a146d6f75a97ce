import { NO_WORD } from "../link/layout";
import type { Machine } from "../machine/machine";
import { asList, asNumber } from "../values/value";

/** The cells that a piece covers, row by row. */
export function covered(machine: Machine, piece: number): readonly number[] {
  const { at, footprint } = machine.pieces.layoutOf(piece);
  const cell = at ? machine.word(piece + at.offset) : NO_WORD;
  if (cell === NO_WORD) return [];
  const side = footprint ? machine.word(piece + footprint.offset) : 1;
  const { boards } = machine;
  return side <= 1 ? [cell] : boards.gridOf(cell).block(boards.x(cell), boards.y(cell), side, side);
}

/** Which pieces of one kind stand where. It is worked out again, when asked, after anything has moved. */
export class Occupancy {
  /** By a cell's address: its first piece, which is negative if there are more, or 0. */
  private firsts: Int32Array = new Int32Array(0);
  private readonly filled: number[] = [];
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
    this.moves = machine.boards.moves;
  }
}
