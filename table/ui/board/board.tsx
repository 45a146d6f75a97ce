import { Maximize2, Scan, ZoomIn, ZoomOut } from "lucide-react";
import {
  type CSSProperties,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
} from "react";
import { createPortal } from "react-dom";
import type { BoardView, View } from "../../../runtime/index";
import { capitalised } from "../../../runtime/index";
import {
  boxAround,
  CELL,
  isOfRooms,
  marksOf,
  type PlacedPiece,
  Plan,
  type Point,
  placePieces,
} from "../../../scene/index";
import { IconButton } from "../../../ui/controls/index";
import { useTable, useTableState } from "../state/context";
import { attentionOf, lightOf } from "../state/lights";
import { CellMarks, Edges, Ground, Places } from "./ground";
import { Blast, LitCells, LitEdges, Route, Sight } from "./lit";
import { Floors, Tokens } from "./pieces";
import { meantAt } from "./placing";
import { Strays } from "./strays";
import { type Camera, useCamera } from "./use-camera";
import { usePressing } from "./use-pressing";

const ARROWS: ReadonlyMap<string, Point> = new Map([
  ["ArrowLeft", { x: -1, y: 0 }],
  ["ArrowRight", { x: 1, y: 0 }],
  ["ArrowUp", { x: 0, y: -1 }],
  ["ArrowDown", { x: 0, y: 1 }],
]);
const ZOOM_STEP = 1.4;
const NEIGHBOURHOOD = { width: 3 * CELL, height: 3 * CELL };

interface BoardProps {
  readonly board: BoardView;
  readonly view: View;
  /** Where the main board puts its buttons, so that they cover no piece. */
  readonly tools?: HTMLElement | null;
  /** Only a board that stands small beside another is given this. */
  readonly onEnlarge?: () => void;
}

export function Board({ board, view, tools, onEnlarge }: BoardProps): ReactNode {
  const { session } = useTable();
  const lights = useTableState((state) => state.lights);
  const picks = useTableState(({ pointed }) => pointed !== null && lightOf(lights, pointed) !== undefined);
  const ofRooms = isOfRooms(board, view.pieces);
  const plan = useMemo(() => new Plan(board, ofRooms), [board, ofRooms]);
  const marks = useMemo(() => marksOf(board).cells, [board]);
  const pieces = useMemo(() => placePieces(plan, view.pieces), [plan, view.pieces]);
  const spots = pieces.map(({ spot }) => spot);
  const frame = useRef<HTMLDivElement>(null);
  const scene = useRef<SVGGElement>(null);
  const camera = useCamera(frame, scene, plan, isFurnished(plan, pieces) ? null : boxAround(spots, plan.cell));
  useFollowing(camera, plan, pieces);

  const [cursorId, setCursorId] = useState<string | null>(null);
  const wanted = attentionOf(lights).map((id) => pieces.find(({ piece }) => piece.id === id)?.piece.cell ?? id);
  const cursor = plan.find(cursorId) ?? plan.cells(wanted)[0] ?? plan.under(plan.bounds) ?? board.cells[0];
  const meant = (point: Point): string | null => meantAt(plan, pieces, lights, point);

  const touch = (point: Point): void => {
    const id = meant(point);
    setCursorId(plan.under(point)?.id ?? cursorId);
    if (id !== null) void session.touch(id);
  };
  const { onPointerDown, onMove, onRelease, wasHeld } = usePressing(frame, camera, plan, pieces);
  const onClick = (event: MouseEvent): void => {
    if ((event.isTrusted && camera.dragged()) || wasHeld()) return;
    const point = camera.pointOf(event);
    const id = meant(point);
    const light = id === null ? undefined : lightOf(lights, id);
    const mayPlay = light === "target" || (light === "start" && !pieces.some(({ piece }) => piece.id === id));
    // A finger can't hover. Its first tap shows what a move would do, and its second makes it.
    const isFinger = event.nativeEvent instanceof PointerEvent && event.nativeEvent.pointerType === "touch";
    const looksFirst = isFinger && mayPlay && session.store.getState().pointed !== id;
    if (isFinger) session.point(looksFirst ? id : null);
    if (!looksFirst) touch(point);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey || !cursor) return;
    const step = ARROWS.get(event.key);
    const spotOn = (cell: typeof cursor): Point =>
      pieces.find(({ piece }) => piece.cell === cell.id && !piece.flat)?.spot ?? plan.centre(cell);
    if (step) {
      const next = plan.beside(cursor, step) ?? cursor;
      setCursorId(next.id);
      camera.reveal(boxAround([plan.centre(next)], NEIGHBOURHOOD));
      session.point(meant(spotOn(next)));
    } else if (event.key === "Enter" || event.key === " ") touch(spotOn(cursor));
    else if (event.key === "+" || event.key === "=") camera.zoomBy(ZOOM_STEP);
    else if (event.key === "-") camera.zoomBy(1 / ZOOM_STEP);
    else if (event.key === "0") camera.fit();
    else return;
    event.preventDefault();
  };

  return (
    <div ref={frame} className="board" data-shape={board.shape}>
      <svg
        className="board-drawing"
        role="application"
        aria-label={`${board.label}. The arrow keys move, and Enter picks.`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the board is one control, worked with the arrow keys.
        tabIndex={0}
        data-cursor={picks ? "pick" : camera.zoomed ? "pan" : undefined}
        onPointerDown={onPointerDown}
        onPointerMove={(event) => {
          onMove(event);
          if (event.buttons === 0) session.point(meant(camera.pointOf(event)));
        }}
        onPointerUp={onRelease}
        onPointerCancel={onRelease}
        onPointerLeave={({ pointerType }) => pointerType !== "touch" && session.point(null)}
        onBlur={() => session.point(null)}
        onClick={onClick}
        onContextMenu={(event) => {
          event.preventDefault();
          if (!wasHeld()) session.cancel();
        }}
        onKeyDown={onKeyDown}
      >
        {camera.transform !== null && (
          <g
            ref={scene}
            className="board-scene"
            data-glides={camera.glides || undefined}
            style={{ transform: camera.transform }}
          >
            <Ground plan={plan} marks={marks} />
            <Floors plan={plan} pieces={pieces} />
            <Places plan={plan} areas={view.areas} links={view.links} />
            <CellMarks plan={plan} marks={marks} pieces={pieces} />
            <Sight plan={plan} />
            <LitCells plan={plan} />
            <Blast plan={plan} />
            <LitEdges plan={plan} />
            <Edges plan={plan} />
            <Route plan={plan} pieces={pieces} />
            <g style={boosted(board.shape === "hex" ? camera.scale : 1)}>
              <Tokens plan={plan} pieces={pieces} />
            </g>
            {cursor && <path className="board-cursor" d={plan.fill([cursor], 1)} />}
          </g>
        )}
      </svg>
      {camera.zoomed && <Strays pieces={pieces} camera={camera} />}
      {onEnlarge && (
        <button type="button" className="board-title" aria-label={`Enlarge ${board.label}`} onClick={onEnlarge}>
          {capitalised(board.label)} <Maximize2 size={11} aria-hidden />
        </button>
      )}
      {tools && createPortal(<Zooming camera={camera} />, tools)}
    </div>
  );
}

function Zooming({ camera: { zoomed, zoomBy, fit } }: { readonly camera: Camera }): ReactNode {
  return (
    <>
      <IconButton icon={ZoomOut} label="Zoom out" aria-disabled={!zoomed} onClick={() => zoomBy(1 / ZOOM_STEP)} />
      <IconButton icon={ZoomIn} label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)} />
      <IconButton icon={Scan} label="Show the whole board" aria-disabled={!zoomed} onClick={fit} />
    </>
  );
}

/** Seen from far off, the few tokens of a wide map outgrow their cells, and stay legible. */
function boosted(scale: number): CSSProperties & { readonly "--boost": number } {
  return { "--boost": Math.max(1, Math.min(2.2, 0.65 / scale)) };
}

/** Keeps in sight what the question is about, and the pieces that have just moved. */
function useFollowing(camera: Camera, plan: Plan, pieces: readonly PlacedPiece[]): void {
  const lights = useTableState((state) => state.lights);
  const inspected = useTableState((state) => state.inspected);
  const stood = useRef<ReadonlyMap<string, string | null> | null>(null);
  const follow = useEffectEvent((ids: readonly string[]): void => {
    const before = stood.current;
    stood.current = new Map(pieces.map(({ piece }) => [piece.id, piece.cell]));
    const moved = pieces.filter(({ piece }) => before !== null && before.get(piece.id) !== piece.cell);
    const spots = new Map(pieces.map(({ piece, spot }) => [piece.id, spot]));
    // On a map of hexes, the few pieces are all worth seeing.
    const wanted = [...ids, ...(plan.board.shape === "hex" ? pieces : moved).map(({ piece }) => piece.id)];
    const points = wanted.flatMap((id) => spots.get(id) ?? plan.cells([id]).map((cell) => plan.centre(cell)));
    if (points.length === 0) return;
    const settles = lights.idle && inspected === null && ids.length > 0 && !isFurnished(plan, pieces);
    camera.reveal(boxAround(points, NEIGHBOURHOOD), boxAround(points.slice(0, 1), NEIGHBOURHOOD), settles);
  });
  useEffect(() => follow(inspected === null ? attentionOf(lights) : [inspected]), [lights, inspected, camera.window]);
}

/** A plan of rooms, or a board with no pieces, is best seen whole. */
function isFurnished(plan: Plan, pieces: readonly PlacedPiece[]): boolean {
  return plan.ofRooms || pieces.length === 0 || pieces.some(({ piece }) => piece.flat && piece.footprint > 1);
}
