import { CELL_KIND } from "../bundle/bundle";
import { LIMITS } from "../limits";
import { CELL, NO_WORD } from "../link/layout";
import type { Machine } from "../machine/machine";
import { damaged, fault, LimitError, problem } from "../problem";
import { asList } from "../values/value";

export interface BoardInPlay {
  /** Into `Bundle.boards`. */
  readonly index: number;
  readonly width: number;
  readonly height: number;
  /** Row by row. */
  readonly cells: readonly number[];
}

/** The shape of the boards, which no rule changes. */
export class Boards {
  readonly all: BoardInPlay[] = [];
  private readonly neighborsOf = new Map<number, readonly number[]>();

  constructor(private readonly machine: Machine) {}

  add(index: number, width: number, height: number, site: number): readonly number[] {
    const { machine } = this;
    const { at } = machine.site(site);
    if (width < 1 || height < 1)
      throw fault(`A board can't be ${width} by ${height} squares.`, at, "Make it at least 1 by 1.");
    if (width * height > LIMITS.boardCells) {
      throw new LimitError(
        problem(
          `A board can have at most ${LIMITS.boardCells.toLocaleString("en")} squares, and this one is ${width} by ${height}.`,
          at,
        ),
      );
    }
    const cells = Array.from({ length: width * height }, (_, position) => {
      const cell = machine.pieces.allocate(CELL_KIND, NO_WORD, site);
      machine.words.set([this.all.length, (position % width) + 1, Math.floor(position / width) + 1], cell + CELL.board);
      return cell;
    });
    machine.values[CELL_KIND] = asList(machine.values[CELL_KIND]).concat(cells);
    this.all.push({ index, width, height, cells });
    return cells;
  }

  boardOf(cell: number): BoardInPlay {
    const board = this.all[this.machine.word(cell + CELL.board)];
    if (!board) throw damaged();
    return board;
  }

  x(cell: number): number {
    return this.machine.word(cell + CELL.x);
  }

  y(cell: number): number {
    return this.machine.word(cell + CELL.y);
  }

  distance(a: number, b: number, site: number): number {
    if (this.boardOf(a) !== this.boardOf(b))
      throw fault("These cells are on different boards, so they have no distance.", this.machine.site(site).at);
    return Math.max(Math.abs(this.x(a) - this.x(b)), Math.abs(this.y(a) - this.y(b)));
  }

  neighbors(cell: number): readonly number[] {
    const known = this.neighborsOf.get(cell);
    if (known) return known;
    const { width, height, cells } = this.boardOf(cell);
    const found: number[] = [];
    for (let y = Math.max(1, this.y(cell) - 1); y <= Math.min(height, this.y(cell) + 1); y++) {
      for (let x = Math.max(1, this.x(cell) - 1); x <= Math.min(width, this.x(cell) + 1); x++) {
        const other = cells[(y - 1) * width + x - 1];
        if (other !== undefined && other !== cell) found.push(other);
      }
    }
    this.neighborsOf.set(cell, found);
    return found;
  }
}
