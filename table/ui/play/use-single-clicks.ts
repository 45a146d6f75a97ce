import { type DOMAttributes, type MouseEvent, useRef } from "react";
import type { Frame } from "../../engine/index";

/** Some touch screens count no clicks, so a tap this soon after another, and this near, is taken for a double tap. */
const DOUBLE_TAP = { milliseconds: 400, pixels: 24 };

interface Click {
  /** Whose screen it was, and what the button said. */
  readonly meaning: string;
  readonly curtain: string | null;
  readonly time: number;
  readonly x: number;
  readonly y: number;
}

/**
 * The first half of a double click often puts another button under the pointer, such as a secret order where "Play as
 * Red" was. The second half counts only if it means the same as the first. A key that is held down counts once.
 */
export function useSingleClicks({ viewer, curtain }: Frame): DOMAttributes<HTMLElement> {
  const last = useRef<Click | null>(null);
  return {
    onClickCapture(event): void {
      const button = event.target instanceof Element ? event.target.closest("button") : null;
      const meaning = JSON.stringify([viewer, curtain, button?.textContent]);
      const first = last.current;
      // Players who share a tablet tap quickly one after another, so there only the curtain is guarded.
      const isSecond = first && (isTap(event) ? first.curtain !== curtain && follows(first, event) : event.detail > 1);
      if (isSecond && first.meaning !== meaning) {
        event.preventDefault();
        event.stopPropagation();
      } else last.current = { meaning, curtain, time: event.timeStamp, x: event.clientX, y: event.clientY };
    },
    onKeyDownCapture(event): void {
      if (!event.repeat || event.key !== "Enter") return;
      event.preventDefault();
      event.stopPropagation();
    },
  };
}

function isTap({ nativeEvent }: MouseEvent): boolean {
  return nativeEvent instanceof PointerEvent && nativeEvent.pointerType === "touch";
}

function follows(first: Click, { timeStamp, clientX, clientY }: MouseEvent): boolean {
  const isNear = Math.hypot(clientX - first.x, clientY - first.y) < DOUBLE_TAP.pixels;
  return isNear && timeStamp - first.time < DOUBLE_TAP.milliseconds;
}
