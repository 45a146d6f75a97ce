import { type PointerEvent, type RefObject, useEffect, useLayoutEffect, useRef, useState } from "react";
import { type Box, distance, type Plan, type Point, type Size } from "../../../scene/index";
import { kept, openingOf, revealing, type Shot, type Stage, wholeOf } from "./shots";

/** A press that moves less than this many pixels is a click. */
const SLOP = { mouse: 5, finger: 10 } as const;

type Pointer = Pick<MouseEvent, "clientX" | "clientY">;

export interface Camera {
  /** There is no transform until the window has a size. */
  readonly transform: string | null;
  readonly scale: number;
  readonly window: Size;
  readonly zoomed: boolean;
  /** Whether the last move was not made by hand, and so should be seen to happen. */
  readonly glides: boolean;
  zoomBy(factor: number): void;
  fit(): void;
  /** With `settles`, a camera that drew back by itself comes closer again. */
  reveal(box: Box, anchor?: Box, settles?: boolean): void;
  pointOf(event: Pointer): Point;
  pixelOf(point: Point): Point;
  press(event: PointerEvent): void;
  drag(event: PointerEvent): void;
  release(event: PointerEvent): void;
  /** Whether the last press became a drag. */
  dragged(): boolean;
}

/** A shot holds for the window that it was made for. In a new one, the camera frames the pieces afresh. */
interface Take {
  readonly shot: Shot;
  readonly window: Size;
  readonly glides: boolean;
  readonly byHand: boolean;
}

/** Where one pointer is, or the middle of two fingers and how far apart they are. */
interface Hold {
  readonly middle: Point;
  readonly spread: number;
}

function holdOf(pressed: ReadonlyMap<number, Point>): Hold {
  const [first = { x: 0, y: 0 }, second = first] = pressed.values();
  return { middle: { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2 }, spread: distance(first, second) || 1 };
}

function useSize(element: RefObject<Element | null>): Size {
  const [size, setSize] = useState<Size>({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry) setSize({ width: entry.contentRect.width, height: entry.contentRect.height });
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return size;
}

/** Pans and zooms the group `scene` inside the element `frame`. */
export function useCamera(
  frame: RefObject<HTMLElement | null>,
  scene: RefObject<SVGGElement | null>,
  { bounds: board, board: { shape } }: Plan,
  pieces: Box | null,
): Camera {
  const window = useSize(frame);
  const stage: Stage = { board, window, sparse: shape === "hex" };
  const [take, setTake] = useState<Take | null>(null);
  const pressed = useRef(new Map<number, Point>());
  const grip = useRef<(Hold & { shot: Shot; dragged: boolean }) | null>(null);
  const shot = take?.window === window || take?.byHand ? kept(stage, take.shot) : openingOf(stage, pieces);
  if (take?.window !== window) setTake({ shot, window, glides: false, byHand: take?.byHand ?? false });

  const move = (next: Shot, glides: boolean, byHand: boolean = true): void =>
    setTake({ shot: kept(stage, next), window, glides, byHand });
  const pointOf = ({ clientX, clientY }: Pointer): Point =>
    new DOMPoint(clientX, clientY).matrixTransform(scene.current?.getScreenCTM()?.inverse());
  const zoomAbout = (anchor: Point, factor: number, glides: boolean): void => {
    const { scale } = kept(stage, { ...shot, scale: shot.scale * factor });
    const left = shot.scale / scale;
    move({ x: anchor.x + (shot.x - anchor.x) * left, y: anchor.y + (shot.y - anchor.y) * left, scale }, glides);
  };

  // React's own wheel listener is passive, and so could not keep the page from scrolling.
  useEffect(() => {
    const element = frame.current;
    const onWheel = (event: WheelEvent): void => {
      event.preventDefault();
      zoomAbout(pointOf(event), Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002)), false);
    };
    element?.addEventListener("wheel", onWheel, { passive: false });
    return () => element?.removeEventListener("wheel", onWheel);
  });

  const offset = { x: window.width / 2 - shot.x * shot.scale, y: window.height / 2 - shot.y * shot.scale };
  return {
    transform: window.width > 0 ? `translate(${offset.x}px, ${offset.y}px) scale(${shot.scale})` : null,
    scale: shot.scale,
    zoomed: shot.scale > wholeOf(stage).scale * 1.001,
    glides: take?.glides ?? false,
    zoomBy: (factor) => zoomAbout(shot, factor, true),
    fit: () => move(wholeOf(stage), true),
    reveal: (box, anchor = box, settles = false) => {
      const scale = settles && !take?.byHand ? Math.max(shot.scale, openingOf(stage, box).scale) : shot.scale;
      if (window.width > 0) move(revealing(stage, { ...shot, scale }, box, anchor), true, take?.byHand);
    },
    window,
    pointOf,
    pixelOf: ({ x, y }) => ({ x: offset.x + x * shot.scale, y: offset.y + y * shot.scale }),
    press: ({ pointerId, isPrimary, clientX, clientY }) => {
      if (isPrimary) pressed.current.clear();
      pressed.current.set(pointerId, { x: clientX, y: clientY });
      grip.current = { ...holdOf(pressed.current), shot, dragged: !isPrimary };
    },
    drag: (event) => {
      const held = grip.current;
      if (!held || event.buttons === 0 || !pressed.current.has(event.pointerId)) return;
      pressed.current.set(event.pointerId, { x: event.clientX, y: event.clientY });
      const { middle, spread } = holdOf(pressed.current);
      if (!held.dragged && distance(middle, held.middle) < SLOP[event.pointerType === "touch" ? "finger" : "mouse"])
        return;
      held.dragged = true;
      event.currentTarget.setPointerCapture(event.pointerId);
      const { left, top } = event.currentTarget.getBoundingClientRect();
      const { scale } = kept(stage, { ...held.shot, scale: (held.shot.scale * spread) / held.spread });
      // The point of the board that was gripped stays under the hand.
      const centre = { x: left + window.width / 2, y: top + window.height / 2 };
      const along = (axis: keyof Point): number =>
        held.shot[axis] + (held.middle[axis] - centre[axis]) / held.shot.scale - (middle[axis] - centre[axis]) / scale;
      move({ x: along("x"), y: along("y"), scale }, false);
    },
    release: ({ pointerId }) => {
      pressed.current.delete(pointerId);
      if (grip.current && pressed.current.size > 0) grip.current = { ...holdOf(pressed.current), shot, dragged: true };
    },
    dragged: () => grip.current?.dragged ?? false,
  };
}
