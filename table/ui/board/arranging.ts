/** How boards share the screen, from their shapes and from what is going on. */
import type { BoardView, View } from "../../../runtime/index";
import { FEW_CELLS } from "../../../scene/index";
import { attentionOf, type Lights } from "../state/lights";

/** A strip needs little height, a wide board the whole width, and any other all the room that it can get. */
export function formOf(boards: readonly BoardView[]): "strip" | "wide" | "full" | undefined {
  const [first, ...others] = boards;
  if (!first) return undefined;
  if (boards.every(({ height }) => height === 1)) return "strip";
  return others.length === 0 && first.width >= 2 * first.height ? "wide" : "full";
}

/** The name of the board that has what is asked for, or else the piece that acts. Null if nothing points to one. */
export function busiestBoard({ boards, pieces }: View, lights: Lights): string | null {
  if (boards.length < 2) return null;
  const cellOf = new Map(pieces.map(({ id, cell }) => [id, cell]));
  const boardOf = (id: string): BoardView | undefined => {
    const cell = cellOf.get(id) ?? id;
    const named = lights.targets.get(id)?.option.edge?.board;
    return boards.find(({ name, cells }) => name === named || cells.some((each) => each.id === cell));
  };
  // A board of a few cells needs no more room than it has beside a larger one.
  const standsBeside = boards.some(({ cells }) => cells.length > FEW_CELLS);
  const asked = attentionOf(lights);
  const targets = lights.idle ? [] : asked.filter((id) => !lights.actors.has(id));
  for (const id of [...targets, ...asked]) {
    const board = boardOf(id);
    if (board) return board.cells.length > FEW_CELLS || !standsBeside ? board.name : null;
  }
  const taken = new Set(cellOf.values());
  const [only, ...others] = boards.filter(({ cells }) => cells.some(({ id }) => taken.has(id)));
  return only && others.length === 0 ? only.name : null;
}
