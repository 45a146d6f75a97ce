/** Where pieces stand in a board's drawing. */
import type { CellView, PieceView } from "../../runtime/index";
import { groupedBy } from "../grouping";
import { type Box, CELL, type Plan, type Point, STEP_HEAD } from "./plan";

/** A token's centre, and its size as a share of a square's. */
export interface Spot extends Point {
  readonly scale: number;
}

export interface PlacedPiece {
  readonly piece: PieceView;
  readonly spot: Spot;
  /** The cells that it covers. */
  readonly ground: Box;
}

const ROOM_HEAD = 22;
/** What is written on a step stands here, clear of the tokens' names. */
const STEP_FOOT = 10;

/** Whether there is room for a name under each token. */
export function namesTokens({ board, cell }: Plan): boolean {
  return board.shape === "track" && cell.width >= 2 * CELL;
}

/** Things that share a cell stand in the grid that leaves them largest. */
export function spotIn(plan: Plan, cell: CellView, index: number, count: number): Spot {
  const { shape } = plan.board;
  const head = shape === "track" ? STEP_HEAD : plan.ofRooms ? ROOM_HEAD : 0;
  const foot = namesTokens(plan) ? STEP_FOOT : 0;
  const room =
    shape === "hex"
      ? { width: CELL * 0.94, height: CELL * 0.94 }
      : { width: plan.cell.width, height: plan.cell.height - head - foot };
  const slot = namesTokens(plan) ? { width: CELL * 1.5, height: CELL * 1.35 } : { width: CELL, height: CELL };
  const scaleWith = (columns: number): number =>
    Math.min(1, room.width / columns / slot.width, room.height / Math.ceil(count / columns) / slot.height);
  let columns = count;
  for (let fewer = count - 1; fewer > 0; fewer--) if (scaleWith(fewer) > scaleWith(columns)) columns = fewer;

  const scale = scaleWith(columns);
  const [row, rows] = [Math.floor(index / columns), Math.ceil(count / columns)];
  const inRow = Math.min(columns, count - row * columns);
  const { x, y } = plan.centre(cell);
  return {
    x: x + ((index % columns) - (inRow - 1) / 2) * slot.width * scale,
    y: y + (head - foot) / 2 + ((row - (rows - 1) / 2) * slot.height - (slot.height - CELL) / 3) * scale,
    // Two in a square may overlap a little, and stay legible.
    scale: count > 1 && head === 0 ? scale * 1.25 : scale,
  };
}

/** In the pieces' own order, so that a token keeps its element and slides. */
export function placePieces(plan: Plan, pieces: readonly PieceView[]): PlacedPiece[] {
  const sideOf = ({ footprint }: PieceView): number => (plan.board.shape === "square" ? footprint : 1);
  const small = pieces.filter((piece) => !piece.flat && sideOf(piece) === 1);
  const crowds = groupedBy(small, ({ cell }) => cell);
  return pieces.flatMap((piece) => {
    const cell = plan.find(piece.cell);
    if (!cell) return [];
    const side = sideOf(piece);
    const middle = plan.centre({ x: cell.x + (side - 1) / 2, y: cell.y + (side - 1) / 2 });
    const ground = { ...middle, width: side * plan.cell.width, height: side * plan.cell.height };
    const crowd = crowds.get(cell.id) ?? [];
    const place = crowd.indexOf(piece);
    return [{ piece, ground, spot: place < 0 ? { ...middle, scale: side } : spotIn(plan, cell, place, crowd.length) }];
  });
}
