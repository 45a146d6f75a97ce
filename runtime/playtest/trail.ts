/** The way that a piece has just gone, for a screen to walk it along. */
import type { Machine } from "../machine/machine";
import { pieceViews } from "../views/board-views";
import { Sight } from "../views/sight";
import type { Viewer } from "../views/view";
import { mayRead } from "../views/views";
import type { Timeline } from "./timeline";

/** The action's `path`, up to where a piece that the viewer sees has arrived. So a move cut short doesn't tell its goal. */
export function trailOf(timeline: Timeline, viewer: Viewer): string[] {
  const count = timeline.count(false);
  const [from, to] = [count < 2 ? null : timeline.item(count - 2).moment, timeline.now];
  const { answer } = to.played;
  if (from?.runner !== to.runner || !answer || !("action" in answer)) return [];
  const { runner } = to;
  const before = new Sight(runner.restore(from), viewer);
  const look = before.looks.of(
    "action",
    answer.action,
    [...runner.menu.contextOf(answer.action), ...answer.values],
    ["path"],
  );
  const path = before.idsIn(look, "path");
  if (path.length === 0) return [];
  const heading = timeline.item(count - 1).log.find((entry) => entry.line.kind === "action");
  if (!heading || !mayRead(heading, before.bit)) return [];

  const placesIn = (machine: Machine): Map<string, string | null> =>
    new Map(pieceViews(new Sight(machine, viewer)).map(({ id, cell }) => [id, cell]));
  const stood = placesIn(runner.restore(from));
  const arrivals = [...placesIn(runner.restore(to))].flatMap(([id, cell]) =>
    stood.has(id) && stood.get(id) !== cell ? [cell] : [],
  );
  return path.slice(0, path.findLastIndex((cell) => arrivals.includes(cell)) + 1);
}
