import { expect, test } from "vitest";
import { firstMoveShown, linesFrom } from "./recent";

const logOf = (moves) => Array.from({ length: 10 * moves }, (_, line) => ({ move: Math.floor(line / 10) }));

test("a long log is shown from a whole move on, and reaches further back after a long undo", () => {
  expect(firstMoveShown(logOf(300), 0)).toBe(0);
  const first = firstMoveShown(logOf(1000), 0);
  expect([first, linesFrom(logOf(1000), first).length]).toEqual([850, 1500]);
  expect(firstMoveShown(logOf(1100), first)).toBe(850);
  expect([firstMoveShown(logOf(600), first), firstMoveShown(logOf(100), first)]).toEqual([450, 0]);
});
