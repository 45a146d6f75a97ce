/** The layers of a board's drawing, from the bottom up. Only cells with something on them get elements of their own. */
import { memo, type ReactNode, useId } from "react";
import type { BoardView, CellView } from "../../../../runtime/index";
import { TokenShape, usePlayerLabel } from "../parts/token";
import { initials } from "../parts/words";
import { useTableState } from "../state/context";
import { lightOf } from "../state/lights";
import { CELL, cornerOf, type PlacedPiece, type Spot, spotIn } from "./geometry";
import type { MarkedCell } from "./marks";

/** Tints differ in their hatching as well as their colour. */
const HATCHES = [
  "M0 10 10 0M0 25 25 0M0 40 40 0M15 40 40 15M30 40 40 30",
  "M0 8H40M0 20H40M0 32H40",
  "M30 0 40 10M15 0 40 25M0 0 40 40M0 15 25 40M0 30 10 40",
  "M8 0V40M20 0V40M32 0V40",
] as const;
const TINT_COLOURS = [3, 5, 4, 6, 7] as const;
const TOKEN_SCALE = 1.4;
const NAME_ROOM = 16;

export function Tint({ tint }: { readonly tint: number }): ReactNode {
  return (
    <g className="board-tint" style={{ color: `var(--player-${TINT_COLOURS[tint % TINT_COLOURS.length]})` }}>
      <rect width={CELL} height={CELL} />
      <path d={HATCHES[tint % HATCHES.length]} />
    </g>
  );
}

export function Ground({ board }: { readonly board: BoardView }): ReactNode {
  const pattern = useId();
  const size = { width: board.width * CELL, height: board.height * CELL };
  return (
    <>
      <pattern id={pattern} width={2 * CELL} height={2 * CELL} patternUnits="userSpaceOnUse">
        <path className="board-check" d={`M${CELL} 0h${CELL}v${CELL}H0v${CELL}h${CELL}Z`} />
      </pattern>
      <rect className="board-ground" {...size} />
      <rect fill={`url(#${pattern})`} {...size} />
      <path
        className="board-lines"
        d={[
          ...Array.from({ length: board.width + 1 }, (_, x) => `M${x * CELL} 0V${size.height}`),
          ...Array.from({ length: board.height + 1 }, (_, y) => `M0 ${y * CELL}H${size.width}`),
        ].join("")}
      />
    </>
  );
}

function placed({ x, y, scale }: Spot): string {
  return `translate(${x}px, ${y}px) scale(${scale * TOKEN_SCALE})`;
}

/** A short text, such as a number, fills an empty square. A name runs along the foot, clear of any pieces. */
function CellText({ text, crowded }: { readonly text: string; readonly crowded: boolean }): ReactNode {
  const large = text.length < 4 && !crowded;
  return (
    <text
      className="board-text"
      x={CELL / 2}
      y={large ? CELL / 2 : CELL - 2.8}
      fontSize={large ? 15 : text.length < 4 ? 6 : 4.4}
    >
      {text.length > NAME_ROOM ? `${text.slice(0, NAME_ROOM - 1)}…` : text}
    </text>
  );
}

interface CellMarksProps {
  readonly cells: readonly MarkedCell[];
  readonly pieces: readonly PlacedPiece[];
}

export const CellMarks = memo(function CellMarks({ cells, pieces }: CellMarksProps): ReactNode {
  const labelOf = usePlayerLabel();
  const occupied = new Set(pieces.map(({ piece }) => piece.cell));
  return cells.map(({ cell, tints, players, texts }) => {
    const { x, y } = cornerOf(cell);
    const text = texts.join(" · ");
    const crowded = players.length > 0 || occupied.has(cell.id);
    // Under a piece, a mark makes room in the corner.
    const spotOf = (index: number): Spot =>
      occupied.has(cell.id) ? spotIn(cell, index, 16) : spotIn(cell, index, players.length);
    return (
      <g key={cell.id}>
        <g transform={`translate(${x} ${y})`}>
          {tints.map((tint) => (
            <Tint key={tint} tint={tint} />
          ))}
          {text !== "" && <CellText text={text} crowded={crowded} />}
        </g>
        {players.map((player, index) => (
          <g key={`${player} ${String(index)}`} className="board-mark" style={{ transform: placed(spotOf(index)) }}>
            <TokenShape player={player} text={[...labelOf(player)][0]} />
          </g>
        ))}
      </g>
    );
  });
});

export function CellBox({ cell, className }: { readonly cell: CellView; readonly className: string }): ReactNode {
  const { x, y } = cornerOf(cell);
  return (
    <rect className={className} data-cell={cell.label} x={x + 2} y={y + 2} width={CELL - 4} height={CELL - 4} rx={3} />
  );
}

export const CellLights = memo(function CellLights({ board }: { readonly board: BoardView }): ReactNode {
  const lights = useTableState((state) => state.lights);
  return board.cells.flatMap((cell) => {
    const light = lightOf(lights, cell.id);
    return light ? [<CellBox key={cell.id} cell={cell} className={`board-light board-light-${light}`} />] : [];
  });
});

export const Pieces = memo(function Pieces({ pieces }: { readonly pieces: readonly PlacedPiece[] }): ReactNode {
  const lights = useTableState((state) => state.lights);
  const pointed = useTableState((state) => state.pointed);
  return pieces.map(({ piece, spot }) => (
    <g
      key={piece.id}
      className="board-piece"
      data-piece={piece.label}
      data-light={lightOf(lights, piece.id)}
      data-pointed={pointed === piece.id || undefined}
      style={{ transform: placed(spot) }}
    >
      <rect className="board-ring" x={-12.5} y={-12.5} width={25} height={25} rx={3} />
      <TokenShape player={piece.owner} text={initials(piece.label)} />
    </g>
  ));
});
