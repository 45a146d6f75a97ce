import { deltaOf } from "../../../runtime/index";
import type { Frame } from "../../engine/index";

/** A board mostly looks the same from the next seat. If it stays the same object, its thousands of cells are not drawn again. */
export function reusingBoards(frame: Frame, last: Frame | null): Frame {
  const boards = frame.view.boards.map((board) => {
    const before = last?.view.boards.find(({ name }) => name === board.name);
    return before && deltaOf(before, board) === null ? before : board;
  });
  return { ...frame, view: { ...frame.view, boards } };
}
