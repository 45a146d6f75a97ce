import type { BoardView, CellView, PieceView } from "../../../../runtime/index";

/** The side of a square, in the drawing's units. */
export const CELL = 40;

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A place inside a square, and how much of the square's side it may fill. */
export interface Spot extends Point {
  readonly scale: number;
}

export interface PlacedPiece {
  readonly piece: PieceView;
  readonly spot: Spot;
}

export function cornerOf({ x, y }: Point): Point {
  return { x: (x - 1) * CELL, y: (y - 1) * CELL };
}

export function cellAt({ width, height, cells }: BoardView, x: number, y: number): CellView | undefined {
  return x >= 1 && x <= width && y >= 1 && y <= height ? cells[(y - 1) * width + x - 1] : undefined;
}

export function cellUnder(board: BoardView, { x, y }: Point): CellView | undefined {
  return cellAt(board, Math.floor(x / CELL) + 1, Math.floor(y / CELL) + 1);
}

/** Things that share a square stand in a small grid. */
export function spotIn(cell: CellView, index: number, count: number): Spot {
  const columns = Math.ceil(Math.sqrt(count));
  const side = CELL / columns;
  const spare = (CELL - Math.ceil(count / columns) * side) / 2;
  const { x, y } = cornerOf(cell);
  return {
    x: x + ((index % columns) + 0.5) * side,
    y: y + spare + (Math.floor(index / columns) + 0.5) * side,
    scale: 1 / columns,
  };
}

/** In the pieces' own order, so that a token keeps its element and slides. */
export function placePieces(board: BoardView, pieces: readonly PieceView[]): PlacedPiece[] {
  const cells = new Map(board.cells.map((cell) => [cell.id, cell]));
  const crowds = new Map<string | null, number>();
  const turns = pieces.map((piece) => {
    const index = crowds.get(piece.cell) ?? 0;
    crowds.set(piece.cell, index + 1);
    return { piece, index };
  });
  return turns.flatMap(({ piece, index }) => {
    const cell = piece.cell === null ? undefined : cells.get(piece.cell);
    return cell ? [{ piece, spot: spotIn(cell, index, crowds.get(cell.id) ?? 1) }] : [];
  });
}
