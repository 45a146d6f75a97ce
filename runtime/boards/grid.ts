import type { Board } from "../bundle/bundle";

export interface Extent {
  /** The lowest `x`. */
  readonly left: number;
  readonly width: number;
  readonly height: number;
}

/** How many words the board itself, a cell and an edge take. A board with no edges has 0 for those. */
export interface Sizes {
  readonly board: number;
  readonly cell: number;
  readonly edge: number;
}

/** An edge, as the cell that it is the top or the left side of. That cell may be just off the board. */
export interface Side {
  readonly x: number;
  readonly y: number;
  readonly isTop: boolean;
}

/** One board's shape, and where its cells and edges lie in a position. The edges along the rows come first. */
export class Grid {
  readonly isHex: boolean;
  readonly top: number;
  /** The cells are listed row by row. */
  readonly cells: number[] = [];
  readonly edges: number[] = [];
  readonly firstCell: number;
  readonly firstEdge: number;
  readonly end: number;
  readonly left: number;
  readonly width: number;
  readonly height: number;
  private readonly cellSize: number;
  private readonly edgeSize: number;
  /** Where each row's cell with an `x` of 0 lies, or would. */
  private readonly rows: number[] = [];
  private readonly neighborLists: (readonly number[] | undefined)[] = [];

  constructor(
    readonly address: number,
    /** An index into `Bundle.boards`. */
    readonly declaration: number,
    readonly shape: Board["shape"],
    extent: Extent,
    sizes: Sizes,
  ) {
    const { left, width, height } = extent;
    [this.left, this.width, this.height] = [left, width, height];
    this.isHex = shape === "hex";
    this.top = this.isHex ? left : 1;
    this.cellSize = sizes.cell;
    this.edgeSize = this.isHex || shape === "track" ? 0 : sizes.edge;
    this.firstCell = address + sizes.board;
    let next = this.firstCell;
    for (let y = this.top; y < this.top + height; y++) {
      this.rows.push(next - this.firstX(y) * sizes.cell);
      for (let x = this.firstX(y); x <= this.lastX(y); x++, next += sizes.cell) this.cells.push(next);
    }
    this.firstEdge = next;
    const edges = this.edgeSize > 0 && width > 0 ? 2 * width * height + width + height : 0;
    for (let count = 0; count < edges; count++, next += sizes.edge) this.edges.push(next);
    this.end = next;
  }

  firstX(y: number): number {
    return this.isHex && y < 0 ? this.left - y : this.left;
  }

  lastX(y: number): number {
    return this.left + this.width - 1 - (this.isHex && y > 0 ? y : 0);
  }

  has(x: number, y: number): boolean {
    return y >= this.top && y < this.top + this.height && x >= this.firstX(y) && x <= this.lastX(y);
  }

  cell(x: number, y: number): number {
    return (this.rows[y - this.top] ?? 0) + x * this.cellSize;
  }

  at(x: number, y: number): number | null {
    return this.has(x, y) ? this.cell(x, y) : null;
  }

  steps(dx: number, dy: number): number {
    return Math.max(Math.abs(dx), Math.abs(dy), this.isHex ? Math.abs(dx + dy) : 0);
  }

  block(x: number, y: number, width: number, height: number, keeps?: (x: number, y: number) => boolean): number[] {
    const cells: number[] = [];
    for (let row = Math.max(this.top, y); row < y + height && row < this.top + this.height; row++) {
      const last = Math.min(this.lastX(row), x + width - 1);
      for (let column = Math.max(this.firstX(row), x); column <= last; column++)
        if (!keeps || keeps(column, row)) cells.push(this.cell(column, row));
    }
    return cells;
  }

  /** `keeps` is given the way from the middle. */
  around(x: number, y: number, radius: number, keeps?: (dx: number, dy: number) => boolean): number[] {
    const side = 2 * radius + 1;
    const isNear = (dx: number, dy: number): boolean => this.steps(dx, dy) <= radius && (!keeps || keeps(dx, dy));
    return this.block(x - radius, y - radius, side, side, (column, row) => isNear(column - x, row - y));
  }

  neighbors(cell: number, x: number, y: number): readonly number[] {
    const index = (cell - this.firstCell) / this.cellSize;
    if (this.neighborLists.length === 0) for (const _ of this.cells) this.neighborLists.push(undefined);
    this.neighborLists[index] ??= this.around(x, y, 1, (dx, dy) => dx !== 0 || dy !== 0);
    return this.neighborLists[index];
  }

  above(x: number, y: number): number {
    return this.firstEdge + ((y - 1) * this.width + x - 1) * this.edgeSize;
  }

  leftOf(x: number, y: number): number {
    return this.firstEdge + (this.width * (this.height + 1) + (y - 1) * (this.width + 1) + x - 1) * this.edgeSize;
  }

  sideOf(edge: number): Side {
    const index = (edge - this.firstEdge) / this.edgeSize;
    const beyond = index - this.width * (this.height + 1);
    const [place, columns] = beyond < 0 ? [index, this.width] : [beyond, this.width + 1];
    return { x: (place % columns) + 1, y: Math.floor(place / columns) + 1, isTop: beyond < 0 };
  }

  /** The edges that meet at the top left corner of that cell. */
  edgesAtCorner(x: number, y: number): number[] {
    const edges: number[] = [];
    if (y > 1) edges.push(this.leftOf(x, y - 1));
    if (x > 1) edges.push(this.above(x - 1, y));
    if (x <= this.width) edges.push(this.above(x, y));
    if (y <= this.height) edges.push(this.leftOf(x, y));
    return edges;
  }
}
