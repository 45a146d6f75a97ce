/** Dragging with a mouse or a pen. A finger scrolls instead, and taps. */
import type { PointerEvent as ReactPointerEvent } from "react";

type Pointer = Pick<MouseEvent, "clientX" | "clientY">;

/** A press that moves less than this many pixels is a click. */
const SLOP = 8;

interface Drag {
  /** A copy of it follows the pointer. */
  readonly ghostOf?: HTMLElement;
  begin(): void;
  move?(to: Pointer): void;
  /** Comes before `drop`, and also when the drag is broken off. */
  end?(): void;
  drop(at: Pointer): void;
}

export function canDrag({ pointerType, button }: ReactPointerEvent): boolean {
  return pointerType !== "touch" && button === 0;
}

/** Follows a press, which becomes a drag once it has moved. */
export function startDrag(press: ReactPointerEvent, { ghostOf, begin, move, end, drop }: Drag): void {
  if (!canDrag(press)) return;
  const listening = new AbortController();
  const { signal } = listening;
  let ghost: HTMLElement | null = null;
  let hasBegun = false;
  const finish = (): void => {
    listening.abort();
    ghost?.remove();
    if (hasBegun) end?.();
  };
  const follow = (event: PointerEvent): void => {
    const [across, down] = [event.clientX - press.clientX, event.clientY - press.clientY];
    if (!hasBegun && Math.hypot(across, down) < SLOP) return;
    if (!hasBegun) {
      hasBegun = true;
      ghost = ghostOf ? copyOf(ghostOf) : null;
      begin();
    }
    ghost?.style.setProperty("translate", `${across}px ${down}px`);
    move?.(event);
  };
  const release = (event: PointerEvent): void => {
    finish();
    if (!hasBegun) return;
    // The browser follows a release with a click of its own, which would pick the thing a second time.
    const swallow = (click: MouseEvent): void => void (click.isTrusted && click.stopPropagation());
    addEventListener("click", swallow, { capture: true, signal: AbortSignal.timeout(0) });
    drop(event);
  };
  addEventListener("pointermove", follow, { signal });
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", finish, { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && finish(), { signal });
}

function copyOf(element: HTMLElement): HTMLElement {
  const { left, top, width } = element.getBoundingClientRect();
  const ghost = document.createElement("div");
  ghost.className = "drag-ghost";
  Object.assign(ghost.style, { left: `${left}px`, top: `${top}px`, width: `${width}px` });
  ghost.append(...[...element.children].map((child) => child.cloneNode(true)));
  return document.body.appendChild(ghost);
}

/** To drop something on an option is to click that option. Nothing else takes a drop. */
export function clickAt({ clientX, clientY }: Pointer): void {
  const target = document
    .elementFromPoint(clientX, clientY)
    ?.closest('[data-light="target"], .board-drawing, .ask-button');
  target?.dispatchEvent(new MouseEvent("click", { bubbles: true, clientX, clientY }));
}
