import { memo, type ReactNode } from "react";
import type { FieldView, PieceView } from "../../../runtime/index";
import { capitalised } from "../../../runtime/index";
import { clipped, initials, shortened } from "../../../ui/words";
import { colourOf, tinted } from "../parts/colours";
import { IconShape, useOutline } from "../parts/icons";
import { nameBeside } from "../parts/names";
import { PieceShape, usePlayerColour } from "../parts/token";
import { useTableState } from "../state/context";
import { lightOf } from "../state/lights";
import { CELL, holds, type Plan } from "./geometry";
import { namesTokens, type PlacedPiece } from "./placing";
import { useWalk } from "./use-walk";

/** A token is drawn 20 across, and fills three quarters of its square. */
const TOKEN_SCALE = 1.5;
const MOST_PIPS = 8;

interface PiecesProps {
  readonly plan: Plan;
  readonly pieces: readonly PlacedPiece[];
}

function useLightOn(piece: PieceView): Record<string, string | boolean | undefined> {
  return {
    "data-piece": piece.label,
    "data-light": useTableState((state) => lightOf(state.lights, piece.id)),
    "data-pointed": useTableState((state) => state.pointed === piece.id) || undefined,
    "data-active":
      useTableState((state) => state.inspected === piece.id || state.lights.actors.has(piece.id)) || undefined,
  };
}

export const Floors = memo(function Floors({ plan, pieces }: PiecesProps): ReactNode {
  return pieces.map((placed) => placed.piece.flat && <Floor key={placed.piece.id} plan={plan} placed={placed} />);
});

function Floor({ plan, placed: { piece, ground } }: { readonly plan: Plan; readonly placed: PlacedPiece }): ReactNode {
  const owners = usePlayerColour(piece.owner);
  const hasIcon = useOutline(piece.look.icon) !== undefined;
  const side = Math.min(ground.width, ground.height);
  const isRoom = side > CELL && plan.board.shape === "square";
  const size = Math.min(16, side / 11);
  const corner = size * 1.5 - side / 2;
  const name = nameBeside(plan.board.label, piece.label);
  const outline = { x: 2 - side / 2, y: 2 - side / 2, width: side - 4, height: side - 4 };
  const badges = piece.look.badges?.join(" · ");
  return (
    <g
      className="board-flat"
      transform={`translate(${ground.x} ${ground.y})`}
      style={tinted(colourOf(piece.look) ?? owners)}
      {...useLightOn(piece)}
    >
      <rect {...outline} rx={plan.board.shape === "hex" ? side : 3} />
      {isRoom ? (
        <>
          <IconShape name={piece.look.icon} size={size * 2} x={corner} y={corner} />
          <text className="board-room" x={corner + (hasIcon ? size * 1.3 : -size)} y={corner} fontSize={size}>
            {clipped(name, (1.75 * side) / size - 6)}
          </text>
        </>
      ) : (
        <IconShape name={piece.look.icon} size={side * 0.62} />
      )}
      {!isRoom && !hasIcon && <text fontSize={13}>{initials(piece.label)}</text>}
      {badges && (
        <g transform={`translate(0 ${side / 2 - Math.max(7, size * 1.2)}) scale(${Math.max(1.4, size / 6)})`}>
          <Badge text={clipped(badges, isRoom ? 18 : 8)} />
        </g>
      )}
      {piece.facing !== null && (
        <path className="board-facing" d={`M0 ${4 - side / 2}l5 7h-10Z`} transform={`rotate(${piece.facing})`} />
      )}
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
  /** It isn't the deciding player's. */
  readonly foreign: boolean;
  /** The piece in hand sees it. */
  readonly spotted: boolean;
}

function BoardToken({ plan, placed, foreign, spotted }: BoardTokenProps): ReactNode {
  const { piece, spot } = placed;
  const token = useWalk(plan, placed);
  const named = namesTokens(plan);
  const tracks = piece.fields.filter(({ track }) => track?.onToken).slice(0, 2);
  const [badge, ...more] = piece.look.badges ?? [];
  // What is written on a large piece stays the size that it has on a small one.
  const small = `scale(${1 / Math.max(1, spot.scale * 0.8)})`;
  const colour = usePlayerColour(piece.owner);
  return (
    <g
      ref={token}
      className="board-piece"
      data-foreign={foreign || undefined}
      style={{
        transform: `translate(${spot.x}px, ${spot.y}px) scale(calc(${spot.scale * TOKEN_SCALE} * var(--boost, 1)))`,
        ...tinted(colour),
      }}
      {...useLightOn(piece)}
    >
      <rect className="board-ring" x={-12.6} y={-12.6} width={25.2} height={25.2} rx={6} />
      {piece.facing !== null && (
        <path className="board-facing" d="M0-21 6-11.5 0-13.5-6-11.5Z" transform={`rotate(${piece.facing})`} />
      )}
      <PieceShape piece={piece} numbered={!named} />
      {tracks.map((field, index) => (
        <Life key={field.name} field={field} row={index} />
      ))}
      {badge && (
        <g transform={`translate(0 -10.5) ${small}`}>
          <Badge text={more.length > 0 ? `${shortened(badge, 9)} +${more.length}` : shortened(badge, 12)} />
        </g>
      )}
      {spotted && (
        <g className="board-eye" transform={`translate(-9.5 ${badge ? -3 : -9}) ${small}`}>
          <path d="M-5.5 0Q0-6.5 5.5 0 0 6.5-5.5 0Z" />
          <circle r={1.7} />
        </g>
      )}
      {named && (
        <text className="board-text board-name" y={17 + tracks.length} fontSize={5.6}>
          {clipped(capitalised(piece.label), 13)}
        </text>
      )}
    </g>
  );
}

function Badge({ text }: { readonly text: string }): ReactNode {
  const width = [...text].length * 3 + 4;
  return (
    <g className="board-badge">
      <rect x={-width / 2} y={-3.3} width={width} height={6.6} rx={3.3} />
      <text>{text}</text>
    </g>
  );
}

function Life({ field: { track, value }, row }: { readonly field: FieldView; readonly row: number }): ReactNode {
  if (!track || value.kind !== "number" || track.most <= track.least || value.value <= track.least) return null;
  const length = track.most - track.least;
  const share = Math.max(0, Math.min(1, (value.value - track.least) / length));
  const notches = Array.from({ length: length > MOST_PIPS ? 0 : length - 1 }, (_, pip) => (20 * (pip + 1)) / length);
  return (
    <g className="board-life" data-row={row} transform={`translate(-10 ${8.6 + row * 3.6})`}>
      <rect x={-0.6} y={-0.6} width={21.2} height={4} rx={1.2} />
      <rect style={{ width: 20 * share }} height={2.8} rx={0.7} />
      <path d={notches.map((x) => `M${x} 0v2.8`).join("")} />
    </g>
  );
}
