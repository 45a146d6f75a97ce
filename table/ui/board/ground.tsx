/** What lies under the pieces. Cells of one colour share a path, so that a large board has few elements. */
import { memo, type ReactNode, useId } from "react";
import type { AreaView, CellView, LinkView } from "../../../runtime/index";
import { capitalised } from "../../../runtime/index";
import { clipped } from "../../../ui/words";
import { colourOf, tinted } from "../parts/colours";
import { IconShape } from "../parts/icons";
import { TokenShape, usePlayerLabel } from "../parts/token";
import { CELL, type Plan, STEP_HEAD, through } from "./geometry";
import type { MarkedCell } from "./marks";
import type { PlacedPiece } from "./placing";
import { spotIn } from "./placing";

/** Tints differ in their hatching as well as their colour. */
const HATCH_ANGLES = [45, 0, -45, 90] as const;
const TINT_COLOURS = [3, 5, 4, 6, 7] as const;

export function Tint({ tint, path }: { readonly tint: number; readonly path: string }): ReactNode {
  const pattern = useId();
  const turn = `rotate(${HATCH_ANGLES[tint % HATCH_ANGLES.length]})`;
  return (
    <g style={{ color: `var(--player-${TINT_COLOURS[tint % TINT_COLOURS.length]})` }}>
      <pattern id={pattern} width={10} height={10} patternUnits="userSpaceOnUse" patternTransform={turn}>
        <rect width={10} height={10} fill="currentColor" opacity={0.2} />
        <rect width={10} height={1.5} fill="currentColor" opacity={0.4} />
      </pattern>
      <path d={path} fill={`url(#${pattern})`} />
    </g>
  );
}

function byKey<Key>(entries: readonly (readonly [Key, CellView])[]): [Key, CellView[]][] {
  const groups = new Map<Key, CellView[]>();
  for (const [key, cell] of entries) if (!groups.get(key)?.push(cell)) groups.set(key, [cell]);
  return [...groups];
}

interface GroundProps {
  readonly plan: Plan;
  readonly marks: readonly MarkedCell[];
}

export const Ground = memo(function Ground({ plan, marks }: GroundProps): ReactNode {
  const { cells, shape, look } = plan.board;
  const colours = byKey(cells.flatMap((cell) => (colourOf(cell.look) ? [[colourOf(cell.look), cell] as const] : [])));
  const tints = byKey(marks.flatMap(({ cell, tints }) => tints.map((tint) => [tint, cell] as const)));
  const floor = plan.fill(cells);
  return (
    <>
      <path className="board-floor" d={floor} />
      {colourOf(look) && <path className="board-terrain" d={floor} fill={colourOf(look)} />}
      {shape !== "hex" && <path className="board-check" d={plan.fill(cells.filter(({ x, y }) => (x + y) % 2 !== 0))} />}
      {colours.map(([colour, painted]) => (
        <path key={colour} className="board-terrain" d={plan.fill(painted)} fill={colour} />
      ))}
      {tints.map(([tint, hatched]) => (
        <Tint key={tint} tint={tint} path={plan.fill(hatched)} />
      ))}
      <path className="board-lines" d={plan.lines()} />
      <path className="board-rim" d={plan.outline(cells)} />
      {cells.map((cell) => cell.look.icon && <Feature key={cell.id} plan={plan} cell={cell} />)}
      {shape === "track" && cells.map((cell) => <StepName key={cell.id} plan={plan} cell={cell} />)}
    </>
  );
});

/** Draws a cell's icon. On a track it keeps to the foot, clear of the pieces. */
function Feature({ plan, cell }: { readonly plan: Plan; readonly cell: CellView }): ReactNode {
  const { x, y } = plan.centre(cell);
  const place =
    plan.board.shape === "track"
      ? { x: x - plan.cell.width / 2 + 12, y: y + plan.cell.height / 2 - 12, size: 16 }
      : { x, y, size: 26 };
  return <IconShape className="board-feature" name={cell.look.icon} {...place} />;
}

function StepName({ plan, cell }: { readonly plan: Plan; readonly cell: CellView }): ReactNode {
  const { x, y } = plan.centre(cell);
  const room = plan.cell.width / 5;
  const number = / (-?\d+)$/.exec(cell.label)?.[1];
  const isPlain = cell.label.length > room || cell.label === `${plan.board.label} ${cell.x}`;
  const name = isPlain && number !== undefined ? number : capitalised(cell.label);
  return (
    <text className="board-text" x={x} y={y - plan.cell.height / 2 + STEP_HEAD * 0.6} fontSize={8.5}>
      {clipped(name, room)}
    </text>
  );
}

/** What is written on cells, and the players' marks. Both make room for a piece. */
export const CellMarks = memo(function CellMarks({
  plan,
  marks,
  pieces,
}: GroundProps & { readonly pieces: readonly PlacedPiece[] }): ReactNode {
  const labelOf = usePlayerLabel();
  const occupied = new Set(pieces.map(({ piece }) => (piece.flat ? null : piece.cell)));
  return marks.map(({ cell, players, texts }) => {
    const { x, y } = plan.centre(cell);
    const text = texts.join(" · ");
    const large = text.length < 4 && players.length === 0 && !occupied.has(cell.id) && !cell.look.icon;
    const size = large ? 15 : text.length < 4 || plan.board.shape === "track" ? 7 : 5;
    const foot = plan.board.shape === "hex" ? CELL * 0.34 : plan.cell.height / 2 - size * 0.7;
    return (
      <g key={cell.id}>
        {text !== "" && (
          <text className="board-text" x={x} y={large ? y : y + foot} fontSize={size}>
            {clipped(text, (1.8 * plan.cell.width) / size)}
          </text>
        )}
        {players.map((player, index) => {
          const spot = spotIn(plan, cell, index, occupied.has(cell.id) ? 16 : players.length);
          const transform = `translate(${spot.x} ${spot.y}) scale(${spot.scale * 1.4})`;
          return (
            <g key={`${player} ${String(index)}`} className="board-mark" transform={transform}>
              <TokenShape player={player} text={[...labelOf(player)][0]} />
            </g>
          );
        })}
      </g>
    );
  });
});

interface PlacesProps {
  readonly plan: Plan;
  readonly areas: readonly AreaView[];
  readonly links: readonly LinkView[];
}

/** Named areas, and links. A link to another board shows only its end on this one. */
export const Places = memo(function Places({ plan, areas, links }: PlacesProps): ReactNode {
  return (
    <>
      {areas.map((area, index) => {
        const cells = plan.cells(area.cells);
        const [first] = cells.toSorted((a, b) => a.y - b.y || a.x - b.x);
        if (!first) return null;
        const { x, y } = plan.centre(first);
        const top = plan.board.shape === "track" ? STEP_HEAD + 6 - plan.cell.height / 2 : 9 - CELL / 2;
        const has = (x: number, y: number): boolean => cells.some((cell) => cell.x === x && cell.y === y);
        const isColumn = !has(first.x + 1, first.y) && has(first.x, first.y + 1);
        const start = isColumn
          ? `translate(${x} ${y - 14}) rotate(90)`
          : `translate(${x - plan.cell.width / 2 + 5} ${y + top})`;
        return (
          <g key={area.label} className="board-area" style={tinted(`var(--player-${[6, 5, 4, 7, 3][index % 5]})`)}>
            <path className="board-area-fill" d={plan.fill(cells)} />
            <path className="board-area-line" d={plan.outline(cells)} />
            <text transform={start}>{area.label}</text>
          </g>
        );
      })}
      {links.map(({ id, from, to, look }) => {
        const ends = plan.cells([from, to]).map((cell) => plan.centre(cell));
        return (
          <g key={id} className="board-link" style={tinted(colourOf(look) ?? "var(--player-4)")}>
            {ends.length > 1 && <path className="board-link-line" d={through(ends)} />}
            {ends.map((end) => (
              <g key={`${end.x} ${end.y}`} transform={`translate(${end.x} ${end.y})`}>
                <circle r={13} />
                <IconShape name={look.icon ?? "stairs"} size={17} />
              </g>
            ))}
          </g>
        );
      })}
    </>
  );
});
