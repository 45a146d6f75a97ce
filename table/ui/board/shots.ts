/** What part of a board is in sight. */
import { type Box, CELL, type Point, type Size } from "../../../scene/index";

/** The point in the middle of the window, and the pixels to a unit of the drawing. */
export interface Shot extends Point {
  readonly scale: number;
}

export interface Stage {
  readonly board: Box;
  readonly window: Size;
  /** A sparse board's few tokens grow as the camera draws back, so that it may draw back further. */
  readonly sparse: boolean;
}

/** How many pixels are left around what the view frames. */
const MARGIN = 14;
/** Scales, from the width of a square in pixels. */
const SMALLEST = 20 / CELL;
const SMALLEST_SPARSE = 7 / CELL;
const LEGIBLE = 33 / CELL;
const COMFORTABLE = 46 / CELL;
const LARGEST = 150 / CELL;

function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

function leastOf({ sparse }: Stage): number {
  return sparse ? SMALLEST_SPARSE : SMALLEST;
}

function scaleToFit({ width, height }: Size, window: Size): number {
  return Math.max(0.01, Math.min((window.width - 2 * MARGIN) / width, (window.height - 2 * MARGIN) / height));
}

export function wholeOf({ board, window }: Stage): Shot {
  return { x: board.x, y: board.y, scale: Math.min(LARGEST, scaleToFit(board, window)) };
}

/** The board can never be pushed out of sight, nor made smaller than fits. */
export function kept(stage: Stage, shot: Shot): Shot {
  const { board, window } = stage;
  const scale = clamp(shot.scale, wholeOf(stage).scale, LARGEST);
  const play = (side: number, pixels: number): number => Math.max(0, side - (pixels - 2 * MARGIN) / scale) / 2;
  const [across, down] = [play(board.width, window.width), play(board.height, window.height)];
  return {
    x: clamp(shot.x, board.x - across, board.x + across),
    y: clamp(shot.y, board.y - down, board.y + down),
    scale,
  };
}

/** The whole board if that is legible, and otherwise the part that has the pieces. */
export function openingOf(stage: Stage, pieces: Box | null): Shot {
  const whole = wholeOf(stage);
  if (whole.scale >= LEGIBLE || pieces === null) return whole;
  const { board, window } = stage;
  const filling = Math.max(scaleToFit({ ...board, width: 1 }, window), scaleToFit({ ...board, height: 1 }, window));
  const room = { width: pieces.width + 2 * CELL, height: pieces.height + 2 * CELL };
  const scale = Math.min(scaleToFit(room, window), COMFORTABLE, Math.max(filling, LEGIBLE));
  return kept(stage, { x: pieces.x, y: pieces.y, scale: Math.max(leastOf(stage), scale) });
}

/** Moves as little as will show the box. If that would be too small to read, it shows the anchor. */
export function revealing(stage: Stage, shot: Shot, box: Box, anchor: Box): Shot {
  const fitting = scaleToFit(box, stage.window);
  const [shown, scale] =
    fitting >= Math.min(leastOf(stage), shot.scale) ? [box, Math.min(shot.scale, fitting)] : [anchor, shot.scale];
  const play = (side: number, pixels: number): number => Math.max(0, (pixels - 2 * MARGIN) / scale - side) / 2;
  const [across, down] = [play(shown.width, stage.window.width), play(shown.height, stage.window.height)];
  return kept(stage, {
    x: clamp(shot.x, shown.x - across, shown.x + across),
    y: clamp(shot.y, shown.y - down, shown.y + down),
    scale,
  });
}
