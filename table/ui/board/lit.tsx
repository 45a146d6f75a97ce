/** What the board lights up: sight, the cells and edges on offer, and what a move would do. */
import { memo, type ReactNode } from "react";
import {
  CELL,
  distance,
  edgePath,
  endsOf,
  type PlacedPiece,
  type Plan,
  type Point,
  through,
} from "../../../scene/index";
import { useTableState } from "../state/context";
import { lightOf } from "../state/lights";
import { edgesAsked } from "./placing";

interface LitProps {
  readonly plan: Plan;
}

function Region({ plan, ids, name }: LitProps & { readonly ids: readonly string[]; readonly name: string }): ReactNode {
  const cells = plan.cells(ids);
  if (cells.length === 0) return null;
  return (
    <g className={`board-region board-${name}`}>
      <path d={plan.fill(cells)} />
      <path d={plan.outline(cells)} />
    </g>
  );
}

/** What the piece in hand can't see lies in shadow. */
export const Sight = memo(function Sight({ plan }: LitProps): ReactNode {
  const seen = useTableState((state) => state.seen);
  const own = useTableState((state) => state.frame?.view.pieces.find(({ id }) => id === state.watcher)?.cell);
  if (plan.cells(seen).length === 0) return null;
  const lit = new Set(own ? [...seen, own] : seen);
  return (
    <>
      <path className="board-fog" d={plan.fill(plan.board.cells.filter(({ id }) => !lit.has(id)))} />
      <Region plan={plan} ids={[...lit]} name="seen" />
    </>
  );
});

export const LitCells = memo(function LitCells({ plan }: LitProps): ReactNode {
  const lights = useTableState((state) => state.lights);
  return plan.cells([...lights.targets.keys(), ...lights.picked]).map((cell) => {
    const light = lightOf(lights, cell.id);
    return (
      light && (
        <path key={cell.id} className="board-lit" data-cell={cell.label} data-light={light} d={plan.fill([cell], 3)} />
      )
    );
  });
});

export const LitEdges = memo(function LitEdges({ plan }: LitProps): ReactNode {
  const lights = useTableState((state) => state.lights);
  const pointed = useTableState((state) => state.pointed);
  return edgesAsked(plan, lights).map((edge) => {
    const light = lightOf(lights, edge.id);
    return (
      light && (
        <path
          key={edge.id}
          className="board-lit-edge"
          data-edge={edge.label}
          data-light={light}
          data-pointed={pointed === edge.id || undefined}
          d={edgePath([endsOf(plan, edge)], [[-0.7, 0.7]])}
        />
      )
    );
  });
});

export function Blast({ plan }: LitProps): ReactNode {
  const area = useTableState((state) => state.preview?.area);
  const lit = useTableState(({ pointed, lights }) => (pointed !== null && lightOf(lights, pointed) ? pointed : null));
  const cell = plan.find(lit);
  return (
    <>
      {area && <Region plan={plan} ids={area} name="blast" />}
      {cell && <path className="board-pointed" d={plan.fill([cell], 3)} />}
    </>
  );
}

/** A path leaves out the cell that it starts from, so its line starts at the piece that acts, if that is beside it. */
export function Route({ plan, pieces }: LitProps & { readonly pieces: readonly PlacedPiece[] }): ReactNode {
  const path = useTableState((state) => state.preview?.path);
  const lights = useTableState((state) => state.lights);
  const pointed = useTableState((state) => state.pointed);
  const deciding = useTableState((state) => state.frame?.deciding);
  const cells = plan.cells(path ?? []);
  const [first] = cells;
  if (!first) return null;

  const tokens = pieces.filter(({ piece }) => !piece.flat);
  const beside = tokens.filter(({ ground }) => distance(ground, plan.centre(first)) <= 1.5 * ground.width);
  const own = beside.filter(({ piece }) => piece.owner === deciding);
  const actor =
    own.find(({ piece }) => lights.actors.has(piece.id)) ??
    own.find(({ piece }) => lightOf(lights, piece.id)) ??
    beside.find(({ piece }) => lights.actors.has(piece.id)) ??
    (own.length === 1 ? own[0] : undefined);
  const target = tokens.find(
    (each) =>
      each !== actor &&
      each.piece.cell === cells.at(-1)?.id &&
      (each.piece.id === pointed || lights.actors.has(each.piece.id)),
  );
  // A large piece moves by its top left cell, and its line runs under its middle.
  const shift = actor && !target ? (actor.ground.width - plan.cell.width) / 2 : 0;
  const steps = cells.map((cell) => plan.centre(cell)).map(({ x, y }) => ({ x: x + shift, y: y + shift }));
  const points: Point[] = [...(actor ? [actor.spot] : []), ...steps];
  const line = actor && target && isStraight(points) ? [actor.spot, target.spot] : points;
  const [before, end] = [line.at(-2), line.at(-1)];
  if (!end) return null;
  const angle = before ? (Math.atan2(end.y - before.y, end.x - before.x) * 180) / Math.PI : 90;
  const short = target ? target.spot.scale * CELL * 0.5 : 0;
  return (
    <g className="board-route" data-aimed={target !== undefined || undefined}>
      <path className="board-route-edge" d={through(line)} />
      <path className="board-route-line" d={through(line)} />
      <path
        className="board-route-tip"
        d={`M${7 - short} 0l-13 -8v16Z`}
        transform={`translate(${end.x} ${end.y}) rotate(${angle})`}
      />
    </g>
  );
}

/** Whether these are the cells that one straight line passes through. */
function isStraight(points: readonly Point[]): boolean {
  const [from, to] = [points[0], points.at(-1)];
  if (!from || !to) return false;
  const off = ({ x, y }: Point): number => Math.abs((to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x));
  return points.every((point) => off(point) <= distance(from, to) * CELL);
}
