/** What a press on a board begins: a pan, the carrying of a piece, or a finger's long look. */
import { type PointerEvent as ReactPointerEvent, type RefObject, useRef } from "react";
import type { PlacedPiece, Plan, Point } from "../../../scene/index";
import { LINGER } from "../cards/zoom";
import { canDrag, startDrag } from "../parts/dragging";
import { useTable, useTableState } from "../state/context";
import { lightOf } from "../state/lights";
import { meantAt } from "./placing";
import type { Camera } from "./use-camera";

interface Pressing {
  onPointerDown(event: ReactPointerEvent): void;
  onMove(event: ReactPointerEvent): void;
  onRelease(event: ReactPointerEvent): void;
  /** Whether the last press was a long one, which was only to look. */
  wasHeld(): boolean;
}

export function usePressing(
  frame: RefObject<HTMLElement | null>,
  camera: Camera,
  plan: Plan,
  pieces: readonly PlacedPiece[],
): Pressing {
  const { session } = useTable();
  const lights = useTableState((state) => state.lights);
  const pressing = useRef<ReturnType<typeof setTimeout>>(undefined);
  const isHeld = useRef(false);
  const onPointerDown = (event: ReactPointerEvent): void => {
    const start = camera.pointOf(event);
    const id = meantAt(plan, pieces, lights, start);
    const token = pieces.find(({ piece }) => piece.id === id && !piece.flat);
    const isOwn = id !== null && (lightOf(lights, id) === "start" || lights.picked.has(id));
    const isCarried = token !== undefined && isOwn && canDrag(event);
    isHeld.current = false;
    camera.press(event);
    if (isCarried) {
      camera.release(event);
      carry(event, token.piece.id, start);
    } else if (event.pointerType === "touch") {
      clearTimeout(pressing.current);
      pressing.current = setTimeout(() => {
        isHeld.current = true;
        session.point(id);
      }, LINGER);
    }
  };
  const onRelease = (event: ReactPointerEvent): void => {
    clearTimeout(pressing.current);
    camera.release(event);
  };
  /** A piece that can act is taken in hand by dragging it, and dropping it on a lit place picks that place. */
  const carry = (event: ReactPointerEvent, id: string, start: Point): void => {
    const element = frame.current?.querySelector<SVGGElement>(`[data-id="${CSS.escape(id)}"]`);
    const litAt = (point: Point): string | null => {
      const now = session.store.getState().lights;
      const under = meantAt(plan, pieces, now, point);
      return under !== null && lightOf(now, under) === "target" ? under : null;
    };
    let lifted = Promise.resolve(true);
    startDrag(event, {
      begin: () => {
        if (!lights.picked.has(id)) lifted = session.lift(id);
      },
      move: (pointer) => {
        const point = camera.pointOf(pointer);
        element?.style.setProperty("translate", `${point.x - start.x}px ${point.y - start.y}px`);
        session.point(litAt(point));
      },
      end: () => element?.style.removeProperty("translate"),
      drop: async (pointer) => {
        const point = camera.pointOf(pointer);
        const target = (await lifted) && litAt(point);
        if (target) await session.touch(target);
      },
    });
  };
  const onMove = (event: ReactPointerEvent): void => {
    camera.drag(event);
    if (camera.dragged()) clearTimeout(pressing.current);
  };
  return { onPointerDown, onMove, onRelease, wasHeld: () => isHeld.current };
}
