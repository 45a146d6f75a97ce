import { type PointerEvent, type RefObject, useEffect, useRef, useState } from "react";
import { CELL, type Point } from "./geometry";

const MARGIN = 3;
/** A press that moves less than this many pixels is a click. */
const SLOP = 5;

export interface Camera {
  readonly viewBox: string;
  readonly zoomed: boolean;
  zoomBy(factor: number): void;
  fit(): void;
  /** Pans just far enough to have the point in sight. */
  reveal(point: Point): void;
  pointOf(event: { readonly clientX: number; readonly clientY: number }): Point;
  press(event: PointerEvent): void;
  drag(event: PointerEvent): void;
  /** Whether the last press became a drag. */
  dragged(): boolean;
}

interface Shot extends Point {
  readonly zoom: number;
}

function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

/** Pans and zooms a drawing of this size. The board can never be pushed out of sight. */
export function useCamera(svg: RefObject<SVGSVGElement | null>, width: number, height: number): Camera {
  const whole: Shot = { x: width / 2, y: height / 2, zoom: 1 };
  const [shot, setShot] = useState(whole);
  const grip = useRef<{ screen: Point; point: Point; dragged: boolean } | null>(null);
  const closest = Math.max(2, Math.max(width, height) / (CELL * 3));
  const span = { x: (width + 2 * MARGIN) / shot.zoom, y: (height + 2 * MARGIN) / shot.zoom };

  const aim = (x: number, y: number, zoom: number): void => {
    const inset = (side: number): number => side / 2 / zoom / (zoom === 1 ? 1 : 2);
    setShot({
      x: clamp(x, inset(width), width - inset(width)),
      y: clamp(y, inset(height), height - inset(height)),
      zoom,
    });
  };
  const pointOf: Camera["pointOf"] = ({ clientX, clientY }) =>
    new DOMPoint(clientX, clientY).matrixTransform(svg.current?.getScreenCTM()?.inverse());
  const zoomAbout = (anchor: Point, factor: number): void => {
    const zoom = clamp(shot.zoom * factor, 1, closest);
    const kept = shot.zoom / zoom;
    aim(anchor.x + (shot.x - anchor.x) * kept, anchor.y + (shot.y - anchor.y) * kept, zoom);
  };

  // React's own wheel listener is passive, and so could not keep the page from scrolling.
  useEffect(() => {
    const element = svg.current;
    const onWheel = (event: WheelEvent): void => {
      event.preventDefault();
      zoomAbout(pointOf(event), Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002)));
    };
    element?.addEventListener("wheel", onWheel, { passive: false });
    return () => element?.removeEventListener("wheel", onWheel);
  });

  return {
    viewBox: `${shot.x - span.x / 2} ${shot.y - span.y / 2} ${span.x} ${span.y}`,
    zoomed: shot.zoom > 1,
    zoomBy: (factor) => zoomAbout(shot, factor),
    fit: () => setShot(whole),
    reveal: ({ x, y }) => {
      const reach = { x: Math.max(0, span.x - CELL) / 2, y: Math.max(0, span.y - CELL) / 2 };
      aim(clamp(shot.x, x - reach.x, x + reach.x), clamp(shot.y, y - reach.y, y + reach.y), shot.zoom);
    },
    pointOf,
    press: (event) => {
      grip.current = { screen: { x: event.clientX, y: event.clientY }, point: pointOf(event), dragged: false };
    },
    drag: (event) => {
      const held = grip.current;
      if (!held || event.buttons === 0 || shot.zoom === 1) return;
      if (!held.dragged && Math.hypot(event.clientX - held.screen.x, event.clientY - held.screen.y) < SLOP) return;
      held.dragged = true;
      event.currentTarget.setPointerCapture(event.pointerId);
      const now = pointOf(event);
      aim(shot.x + held.point.x - now.x, shot.y + held.point.y - now.y, shot.zoom);
    },
    dragged: () => grip.current?.dragged ?? false,
  };
}
