/** The log of a long game is laid out only from some move on, so that a late move costs no more to draw than an early one. */
import type { LogLine } from "../../../runtime/index";

/** Once the log shows twice this many lines, it is cut back to this many. */
const LINES_KEPT = 1_500;

export function linesFrom(lines: readonly LogLine[], firstMove: number): readonly LogLine[] {
  return firstMove === 0 ? lines : lines.slice(lines.findLastIndex(({ move = 0 }) => move < firstMove) + 1);
}

/** The move to show the log from, given the one that it is shown from now. It changes seldom, since that unfolds the phases. */
export function firstMoveShown(lines: readonly LogLine[], firstMove: number): number {
  const { length } = linesFrom(lines, firstMove);
  const fits = length <= 2 * LINES_KEPT && (firstMove === 0 || length >= LINES_KEPT / 2);
  return fits ? firstMove : (lines.at(-LINES_KEPT)?.move ?? 0);
}
