/** Where a board's cells lie in its drawing. Squares, hexes and tracks differ here, and nowhere else. */
import type { BoardView, CellView, EdgeView, PieceView } from "../../runtime/index";

/** From the centre of a square or a hex to that of the next, in the drawing's units. */
export const CELL = 40;
/** The head of a track's step, which holds its name. */
export const STEP_HEAD = 16;
const ROOM = 2.75 * CELL;
/** A board of no more cells than this can be read at any size. */
export const FEW_CELLS = 20;
const HEX_ROW = (CELL * Math.sqrt(3)) / 2;
const HEX_RADIUS = CELL / Math.sqrt(3);

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Its `x` and `y` are those of its centre. */
export interface Box extends Point, Size {}

export function boxAround(points: readonly Point[], margin: Size): Box {
  const [low, high] = [
    { x: Infinity, y: Infinity },
    { x: -Infinity, y: -Infinity },
  ];
  for (const { x, y } of points.length > 0 ? points : [{ x: 0, y: 0 }]) {
    [low.x, low.y, high.x, high.y] = [Math.min(low.x, x), Math.min(low.y, y), Math.max(high.x, x), Math.max(high.y, y)];
  }
  return {
    x: (low.x + high.x) / 2,
    y: (low.y + high.y) / 2,
    width: high.x - low.x + margin.width,
    height: high.y - low.y + margin.height,
  };
}

export function through(points: readonly Point[]): string {
  return points.map(({ x, y }, index) => `${index === 0 ? "M" : "L"}${+x.toFixed(1)} ${+y.toFixed(1)}`).join("");
}

function cellSize({ shape, width }: BoardView, ofRooms: boolean): Size {
  if (ofRooms) return { width: ROOM, height: ROOM };
  if (shape === "hex") return { width: CELL, height: 2 * HEX_RADIUS };
  if (shape === "square") return { width: CELL, height: CELL };
  // The fewer steps a track has, the more pieces each must hold.
  return { width: CELL * Math.max(1.1, Math.min(5.5, 16 / width)), height: CELL * 2.2 + STEP_HEAD };
}

/** A few squares, most with a flat piece: each is drawn as a room, with space for a name and a crowd. */
export function isOfRooms({ shape, cells }: BoardView, pieces: readonly PieceView[]): boolean {
  if (shape !== "square" || cells.length > FEW_CELLS) return false;
  const floors = cells.filter(({ id }) =>
    pieces.some(({ flat, footprint, cell }) => flat && footprint === 1 && cell === id),
  );
  return 2 * floors.length > cells.length;
}

export class Plan {
  readonly cell: Size;
  readonly bounds: Box;
  private readonly byId: ReadonlyMap<string, CellView>;
  private readonly byPlace: ReadonlyMap<string, CellView>;

  constructor(
    readonly board: BoardView,
    readonly ofRooms: boolean = false,
  ) {
    this.byId = new Map(board.cells.map((cell) => [cell.id, cell]));
    this.cell = cellSize(board, ofRooms);
    this.byPlace = new Map(board.cells.map((cell) => [`${cell.x} ${cell.y}`, cell]));
    this.bounds = boxAround(
      board.cells.map((cell) => this.centre(cell)),
      this.cell,
    );
  }

  find(id: string | null): CellView | undefined {
    return id === null ? undefined : this.byId.get(id);
  }

  /** Leaves out those of other boards. */
  cells(ids: Iterable<string>): CellView[] {
    return [...new Set(ids)].flatMap((id) => this.byId.get(id) ?? []);
  }

  at(x: number, y: number): CellView | undefined {
    return this.byPlace.get(`${x} ${y}`);
  }

  centre({ x, y }: Point): Point {
    return this.board.shape === "hex"
      ? { x: (x + y / 2) * CELL, y: y * HEX_ROW }
      : { x: x * this.cell.width, y: y * this.cell.height };
  }

  /** The middle of an edge, and the box that its line fills. */
  edge({ x, y, side }: EdgeView): Box {
    return side === "top"
      ? { ...this.centre({ x, y: y - 0.5 }), width: this.cell.width, height: 0 }
      : { ...this.centre({ x: x - 0.5, y }), width: 0, height: this.cell.height };
  }

  under(point: Point): CellView | undefined {
    if (this.board.shape !== "hex")
      return this.at(Math.round(point.x / this.cell.width), Math.round(point.y / this.cell.height));
    const nearestIn = (y: number): Point => ({ x: Math.round(point.x / CELL - y / 2), y });
    const away = (place: Point): number => distance(this.centre(place), point);
    const [above, below] = [nearestIn(Math.floor(point.y / HEX_ROW)), nearestIn(Math.ceil(point.y / HEX_ROW))];
    const { x, y } = away(above) <= away(below) ? above : below;
    return this.at(x, y);
  }

  /** The next cell that way, past any hole. On hexes, up and down zigzag, so as to keep to a column. */
  beside(from: CellView, step: Point): CellView | undefined {
    let { x, y }: Point = from;
    for (let tries = Math.max(this.board.width, this.board.height); tries > 0; tries--) {
      x += step.x + (this.board.shape === "hex" ? Math.floor(y / 2) - Math.floor((y + step.y) / 2) : 0);
      y += step.y;
      const found = this.at(x, y);
      if (found) return found;
    }
    return undefined;
  }

  /** A path that fills these cells, each drawn `inset` inside its sides. */
  fill(cells: readonly Point[], inset: number = 0): string {
    return cells.map((cell) => `${through(this.corners(cell, inset))}Z`).join("");
  }

  /** A path along the sides that these cells don't share. */
  outline(cells: readonly Point[]): string {
    return this.sides(cells)
      .flatMap(({ line, shared }) => (shared ? [] : line))
      .join("");
  }

  /** Each side of each cell, once. */
  lines(): string {
    return this.sides(this.board.cells)
      .map(({ line }) => line)
      .join("");
  }

  private sides(cells: readonly Point[]): { line: string; shared: boolean }[] {
    const sides = new Map<string, { line: string; shared: boolean }>();
    for (const corners of cells.map((cell) => this.corners(cell, 0))) {
      for (const [index, from] of corners.entries()) {
        const to = corners.at(index - 1) ?? from;
        const middle = `${Math.round(from.x + to.x)} ${Math.round(from.y + to.y)}`;
        const known = sides.get(middle);
        if (known) known.shared = true;
        else sides.set(middle, { line: through([from, to]), shared: false });
      }
    }
    return [...sides.values()];
  }

  /** Clockwise, from the top left. */
  corners(place: Point, inset: number): Point[] {
    const { x, y } = this.centre(place);
    const across = this.cell.width / 2 - inset;
    const isHex = this.board.shape === "hex";
    const down = isHex ? across / Math.sqrt(3) : this.cell.height / 2 - inset;
    const tip = (way: number): Point[] => (isHex ? [{ x, y: y + way * 2 * down }] : []);
    return [
      { x: x - across, y: y - down },
      ...tip(-1),
      { x: x + across, y: y - down },
      { x: x + across, y: y + down },
      ...tip(1),
      { x: x - across, y: y + down },
    ];
  }
}

/** The cells that lie within so many steps of the box around these. */
export function cellsNear(plan: Plan, points: readonly Point[], steps: number): CellView[] {
  if (points.length === 0) return [];
  const row = plan.centre({ x: 0, y: 1 }).y;
  const box = boxAround(points, { width: 2 * steps * plan.cell.width, height: 2 * steps * row });
  return plan.board.cells.filter((cell) => holds(box, plan.centre(cell), 1));
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function holds(box: Box, { x, y }: Point, slack: number = 0): boolean {
  return Math.abs(x - box.x) <= box.width / 2 + slack && Math.abs(y - box.y) <= box.height / 2 + slack;
}
