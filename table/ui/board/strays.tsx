import type { ReactNode } from "react";
import type { PlacedPiece } from "../../../scene/index";
import { boxAround, CELL } from "../../../scene/index";
import { PieceToken } from "../parts/token";
import type { Camera } from "./use-camera";

/** How many pixels inside the rim a piece that is out of sight is drawn. */
const INSET = 13;

/** Pieces that are out of sight show at the rim of the window, and a click goes to them. */
export function Strays({
  pieces,
  camera,
}: {
  readonly pieces: readonly PlacedPiece[];
  readonly camera: Camera;
}): ReactNode {
  const { width, height } = camera.window;
  return pieces.map(({ piece, spot }) => {
    const { x, y } = camera.pixelOf(spot);
    if (piece.flat || (x >= 0 && x <= width && y >= 0 && y <= height)) return null;
    return (
      // The sheets offer the same to the keyboard.
      <span
        key={piece.id}
        className="board-stray"
        aria-hidden
        title={piece.label}
        style={{ left: Math.max(INSET, Math.min(width - INSET, x)), top: Math.max(INSET, Math.min(height - INSET, y)) }}
        onClick={() => camera.reveal(boxAround([spot], { width: 5 * CELL, height: 5 * CELL }))}
      >
        <PieceToken piece={piece} size={16} />
      </span>
    );
  });
}
