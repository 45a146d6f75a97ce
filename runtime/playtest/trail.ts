/** The way that a piece has just gone, for a screen to walk it along. */
import type { Machine } from "../machine/machine";
import { pieceViews } from "../views/board-views";
import { Sight } from "../views/sight";
import type { Viewer } from "../views/view";
import { mayRead } from "../views/views";
import type { Line } from "./line";

/** The action's `path`, up to where a piece that the viewer sees has arrived. So a move cut short doesn't tell its goal. */
export function trailOf(line: Line, viewer: Viewer): string[] {
  const [from, to] = [line.moments().at(-2), line.now];
  const { answer } = to.played;
  if (from?.dealer !== to.dealer || !answer || !("action" in answer)) return [];
  const { dealer } = to;
  const before = new Sight(dealer.restore(from), viewer);
  const look = before.looks.of(
    "action",
    answer.action,
    [...dealer.menu.contextOf(answer.action), ...answer.values],
    ["path"],
  );
  const path = before.idsIn(look, "path");
  if (path.length === 0) return [];
  const heading = line
    .log()
    .slice(-to.log.length)
    .find((entry) => entry.line.kind === "action");
  if (!heading || !mayRead(heading, before.bit)) return [];

  const placesIn = (machine: Machine): Map<string, string | null> =>
    new Map(pieceViews(new Sight(machine, viewer)).map(({ id, cell }) => [id, cell]));
  const stood = placesIn(dealer.restore(from));
  const arrivals = [...placesIn(dealer.restore(to))].flatMap(([id, cell]) =>
    stood.has(id) && stood.get(id) !== cell ? [cell] : [],
  );
  return path.slice(0, path.findLastIndex((cell) => arrivals.includes(cell)) + 1);
}
