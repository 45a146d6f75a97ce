import { memo, type ReactNode, use, useMemo } from "react";
import type { PieceView } from "../../../runtime/index";
import {
  floorShapes,
  holds,
  type PlacedPiece,
  type Plan,
  smallPrint,
  standingShapes,
  TOKEN_SCALE,
} from "../../../scene/index";
import { Drawn } from "../parts/drawn";
import { SeatsContext } from "../parts/token";
import { useTableState } from "../state/context";
import { lightOf } from "../state/lights";
import { useWalk } from "./use-walk";

interface PiecesProps {
  readonly plan: Plan;
  readonly pieces: readonly PlacedPiece[];
}

function useLightOn(piece: PieceView): Record<string, string | boolean | undefined> {
  return {
    "data-piece": piece.label,
    "data-id": piece.id,
    "data-light": useTableState((state) => lightOf(state.lights, piece.id)),
    "data-pointed": useTableState((state) => state.pointed === piece.id) || undefined,
    "data-active":
      useTableState((state) => state.inspected === piece.id || state.lights.actors.has(piece.id)) || undefined,
  };
}

export const Floors = memo(function Floors({ plan, pieces }: PiecesProps): ReactNode {
  return pieces.map((placed) => placed.piece.flat && <Floor key={placed.piece.id} plan={plan} placed={placed} />);
});

function Floor({ plan, placed }: { readonly plan: Plan; readonly placed: PlacedPiece }): ReactNode {
  const { piece, ground } = placed;
  const seats = use(SeatsContext);
  // Each move places the pieces anew, and most look as they did.
  const shapes = useMemo(() => floorShapes(plan, placed, seats), [plan, piece, seats]);
  return (
    <g className="board-flat" transform={`translate(${ground.x} ${ground.y})`} {...useLightOn(piece)}>
      <Drawn shapes={shapes} />
    </g>
  );
}

export const Tokens = memo(function Tokens({ plan, pieces }: PiecesProps): ReactNode {
  const seen = useTableState((state) => state.seen);
  const deciding = useTableState((state) => state.frame?.deciding);
  const watcher = useTableState((state) => state.frame?.view.pieces.find(({ id }) => id === state.watcher));
  const inSight = plan.cells(seen).map((cell) => plan.centre(cell));
  return pieces.map(
    (placed) =>
      !placed.piece.flat && (
        <BoardToken
          key={placed.piece.id}
          placed={placed}
          plan={plan}
          foreign={placed.piece.owner !== deciding}
          spotted={placed.piece.owner !== watcher?.owner && inSight.some((point) => holds(placed.ground, point))}
        />
      ),
  );
});

interface BoardTokenProps {
  readonly placed: PlacedPiece;
  readonly plan: Plan;
  /** The piece isn't the deciding player's. */
  readonly foreign: boolean;
  /** The piece in hand sees it. */
  readonly spotted: boolean;
}

function BoardToken({ plan, placed, foreign, spotted }: BoardTokenProps): ReactNode {
  const { piece, spot } = placed;
  const token = useWalk(plan, placed);
  const seats = use(SeatsContext);
  // Each move places the pieces anew, and most look as they did.
  const shapes = useMemo(() => standingShapes(plan, placed, seats), [plan, piece, spot.scale, seats]);
  return (
    <g
      ref={token}
      className="board-piece"
      data-foreign={foreign || undefined}
      style={{
        transform: `translate(${spot.x}px, ${spot.y}px) scale(calc(${spot.scale * TOKEN_SCALE} * var(--boost, 1)))`,
      }}
      {...useLightOn(piece)}
    >
      <rect className="board-ring" x={-12.6} y={-12.6} width={25.2} height={25.2} rx={6} />
      <Drawn shapes={shapes} />
      {spotted && (
        <g
          className="board-eye"
          transform={`translate(-9.5 ${piece.look.badges ? -3 : -9}) scale(${smallPrint(spot)})`}
        >
          <path d="M-5.5 0Q0-6.5 5.5 0 0 6.5-5.5 0Z" />
          <circle r={1.7} />
        </g>
      )}
    </g>
  );
}
