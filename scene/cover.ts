import type { View } from "../runtime/index";
import { boardScene, planOf } from "./board/board";
import { placePieces } from "./board/placing";
import { boxAround, CELL, cellsNear, holds, Plan, type Size } from "./board/plan";
import { INKS, mixed } from "./colours";
import { flattened, group, ORIGIN, path, rounded, type Scene, squareOf } from "./shapes";
import { pieceShape, playerColour } from "./tokens";

const WINDOW: Size = { width: 4 * CELL, height: 6 * CELL };
const MOST_TOKENS = 6;

/** A game at a glance: the busiest corner of its boards, or else a few of its pieces. */
export function coverScene(view: View): Scene {
  const [busiest] = view.boards
    .flatMap((board) => {
      const plan = planOf(board, view);
      const spots = placePieces(plan, view.pieces).flatMap(({ piece, spot }) => (piece.flat ? [] : [spot]));
      return spots.map((spot) => ({ plan, crowd: spots.filter((other) => holds({ ...spot, ...WINDOW }, other)) }));
    })
    .sort((a, b) => b.crowd.length - a.crowd.length);
  if (busiest && busiest.plan.board.shape !== "track") {
    const { plan, crowd } = busiest;
    const { x, y, width, height } = boxAround(crowd, plan.cell);
    const part = new Plan({ ...plan.board, cells: cellsNear(plan, crowd, 5) }, plan.ofRooms);
    const box = { x, y, width: Math.max(width, WINDOW.width), height: Math.max(height, WINDOW.height) };
    return { box, shapes: boardScene(part, view).shapes };
  }
  const drawn = view.pieces.filter(({ look }) => look.icon !== undefined);
  const pieces = [...new Map(drawn.map((piece) => [`${piece.owner} ${piece.look.icon}`, piece])).values()];
  const ground = mixed(playerColour(view.players, view.players[0]?.name ?? null), INKS.floor, 0.15);
  const tokens = pieces.slice(0, MOST_TOKENS).map((piece, place, all) => {
    const at = { x: (place % 2 === 0 ? -1 : 1) * 0.85 * CELL, y: (place - (all.length - 1) / 2) * 0.85 * CELL };
    return group({ at, scale: 2.6 }, pieceShape(view.players, piece, false));
  });
  return {
    box: { ...ORIGIN, ...WINDOW },
    shapes: flattened([path(rounded(squareOf(20 * CELL), 0), { fill: ground }), tokens]),
  };
}
