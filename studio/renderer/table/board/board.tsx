import "./board.css";
import { Scan, ZoomIn, ZoomOut } from "lucide-react";
import { type KeyboardEvent, type MouseEvent, type ReactNode, useMemo, useRef, useState } from "react";
import type { BoardView, CellView, View } from "../../../../runtime/index";
import { IconButton } from "../../controls/index";
import { useTable, useTableState } from "../state/context";
import { lightOf } from "../state/lights";
import { Caption, Legend } from "./caption";
import { CELL, cellAt, cellUnder, type Point, placePieces, spotIn } from "./geometry";
import { CellBox, CellLights, CellMarks, Ground, Pieces } from "./layers";
import { marksOf } from "./marks";
import { useCamera } from "./use-camera";

const ARROWS: ReadonlyMap<string, Point> = new Map([
  ["ArrowLeft", { x: -1, y: 0 }],
  ["ArrowRight", { x: 1, y: 0 }],
  ["ArrowUp", { x: 0, y: -1 }],
  ["ArrowDown", { x: 0, y: 1 }],
]);
const ZOOM_STEP = 1.4;
const TOKEN_REACH = CELL * 0.4;
/** A small board stops growing when its squares are this many pixels across. */
const LARGEST_CELL = 150;

export function Board({ board, view }: { readonly board: BoardView; readonly view: View }): ReactNode {
  const { session } = useTable();
  const lights = useTableState((state) => state.lights);
  const pointed = useTableState((state) => state.pointed);
  const svg = useRef<SVGSVGElement>(null);
  const camera = useCamera(svg, board.width * CELL, board.height * CELL);
  const marks = useMemo(() => marksOf(board), [board]);
  const pieces = useMemo(() => placePieces(board, view.pieces), [board, view.pieces]);
  const [cursor, setCursor] = useState<Point>({ x: 1, y: 1 });
  const cursorCell = cellAt(board, cursor.x, cursor.y);
  const pointedPiece = pieces.find(({ piece }) => piece.id === pointed)?.piece;
  const pointedCell = useMemo(
    () => board.cells.find(({ id }) => id === (pointedPiece?.cell ?? pointed)),
    [board, pointed, pointedPiece],
  );

  /** Of a square and the pieces on it, the one that the question is about; else what is under the pointer. */
  const meant = (cell: CellView, near: Point): string => {
    const distance = ({ x, y }: Point): number => Math.hypot(x - near.x, y - near.y);
    const here = pieces
      .filter(({ piece }) => piece.cell === cell.id)
      .sort((a, b) => distance(a.spot) - distance(b.spot));
    const hit = here.filter(({ spot }) => distance(spot) < spot.scale * TOKEN_REACH);
    const ids = [...hit.map(({ piece }) => piece.id), cell.id, ...here.map(({ piece }) => piece.id)];
    return ids.find((id) => lightOf(lights, id)) ?? ids.find((id) => lights.targets.has(id)) ?? ids[0] ?? cell.id;
  };
  const under = (event: MouseEvent): string | null => {
    const point = camera.pointOf(event);
    const cell = cellUnder(board, point);
    return cell ? meant(cell, point) : null;
  };
  const onClick = (event: MouseEvent): void => {
    const id = under(event);
    if (camera.dragged() || id === null) return;
    setCursor(cellUnder(board, camera.pointOf(event)) ?? cursor);
    void session.touch(id);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey || !cursorCell) return;
    const step = ARROWS.get(event.key);
    if (step) {
      const next = cellAt(board, cursor.x + step.x, cursor.y + step.y) ?? cursorCell;
      setCursor(next);
      camera.reveal(spotIn(next, 0, 1));
      session.point(meant(next, spotIn(next, 0, 1)));
    } else if (event.key === "Enter" || event.key === " ")
      void session.touch(meant(cursorCell, spotIn(cursorCell, 0, 1)));
    else if (event.key === "+" || event.key === "=") camera.zoomBy(ZOOM_STEP);
    else if (event.key === "-") camera.zoomBy(1 / ZOOM_STEP);
    else return;
    event.preventDefault();
  };

  return (
    <figure className="board">
      <svg
        ref={svg}
        className="board-drawing"
        role="application"
        aria-label={`${board.name}: ${board.width} by ${board.height} squares. The arrow keys move, and Enter picks.`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the board is one control, worked with the arrow keys.
        tabIndex={0}
        viewBox={camera.viewBox}
        style={{
          aspectRatio: `${board.width} / ${board.height}`,
          maxWidth: camera.zoomed ? undefined : board.width * LARGEST_CELL,
        }}
        data-cursor={pointed !== null && lightOf(lights, pointed) ? "pick" : camera.zoomed ? "pan" : undefined}
        onPointerDown={camera.press}
        onPointerMove={(event) => {
          camera.drag(event);
          session.point(under(event));
        }}
        onPointerLeave={() => session.point(null)}
        onBlur={() => session.point(null)}
        onClick={onClick}
        onKeyDown={onKeyDown}
      >
        <Ground board={board} />
        <CellMarks cells={marks.cells} pieces={pieces} />
        <CellLights board={board} />
        {pointedCell && !pointedPiece && lightOf(lights, pointedCell.id) && (
          <CellBox cell={pointedCell} className="board-pointed" />
        )}
        <Pieces pieces={pieces} />
        {cursorCell && <CellBox cell={cursorCell} className="board-cursor" />}
      </svg>
      <figcaption>
        <div className="board-words" aria-live="polite">
          {pointedCell ? (
            <Caption cell={pointedCell} piece={pointedPiece} view={view} />
          ) : (
            <Legend name={board.name} entries={marks.legend} />
          )}
        </div>
        <IconButton
          icon={ZoomOut}
          label="Zoom out"
          aria-disabled={!camera.zoomed}
          onClick={() => camera.zoomBy(1 / ZOOM_STEP)}
        />
        <IconButton icon={ZoomIn} label="Zoom in" onClick={() => camera.zoomBy(ZOOM_STEP)} />
        <IconButton icon={Scan} label="Show the whole board" aria-disabled={!camera.zoomed} onClick={camera.fit} />
      </figcaption>
    </figure>
  );
}
