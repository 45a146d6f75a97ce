import type { Frame } from "../../engine/index";

/** Most moves leave a board as it was. If it stays the same object, its thousands of cells are not drawn again. */
export function reusingBoards(frame: Frame, last: Frame | null): Frame {
  const boards = frame.view.boards.map((board) => {
    const before = last?.view.boards.find(({ name }) => name === board.name);
    return before && JSON.stringify(before) === JSON.stringify(board) ? before : board;
  });
  return { ...frame, view: { ...frame.view, boards } };
}
