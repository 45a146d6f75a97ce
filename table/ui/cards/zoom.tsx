import { type DOMAttributes, type ReactNode, useEffect, useRef, useState } from "react";
import { createPortal } from "react-dom";
import { capitalised, type Shown } from "../../../runtime/index";
import { faceInWords, faceScene } from "../../../scene/index";
import { Picture } from "../parts/drawn";

/** Milliseconds for which a pointer rests, or a finger presses, before a card is shown large. */
export const LINGER = 350;
const WIDTH = 250;
const HEIGHT = 350;
const GAP = 10;

interface Zoom {
  readonly handlers: DOMAttributes<HTMLElement>;
  readonly large: ReactNode;
  /** Whether the click that is being handled ends a long press, which was only to look. */
  wasHeld(): boolean;
}

/** The large card belongs to the small one, so it goes when that does, as behind the curtain. */
export function useZoom(card: Shown, refusal: string | null = null): Zoom {
  const [beside, setBeside] = useState<DOMRect | null>(null);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const held = useRef(false);
  useEffect(() => () => clearTimeout(timer.current), []);
  const close = (): void => {
    clearTimeout(timer.current);
    setBeside(null);
  };
  const open = (element: HTMLElement, byFinger: boolean): void => {
    close();
    timer.current = setTimeout(() => {
      held.current = byFinger;
      setBeside(element.getBoundingClientRect());
    }, LINGER);
  };
  return {
    handlers: {
      onPointerEnter: ({ currentTarget, pointerType, buttons }) =>
        pointerType !== "touch" && buttons === 0 && open(currentTarget, false),
      onPointerDown: ({ currentTarget, pointerType }) => {
        held.current = false;
        if (pointerType === "touch") open(currentTarget, true);
        else close();
      },
      onPointerLeave: close,
      onFocus: ({ currentTarget, target, relatedTarget }) =>
        relatedTarget && target.matches(":focus-visible") && open(currentTarget, false),
      onBlur: close,
      onKeyDown: close,
      onContextMenu: (event) => event.preventDefault(),
    },
    large: beside && createPortal(<Large card={card} refusal={refusal} beside={beside} />, document.body),
    wasHeld: () => held.current,
  };
}

interface LargeProps {
  readonly card: Shown;
  readonly refusal: string | null;
  readonly beside: DOMRect;
}

/** It stands at the card's side, or on a narrow screen above or below it. */
function Large({ card, refusal, beside }: LargeProps): ReactNode {
  const scene = faceScene(card);
  const within = (start: number, length: number, room: number): number =>
    Math.max(GAP, Math.min(room - length - GAP, start));
  const side = [beside.right + GAP, beside.left - GAP - WIDTH].find((left) => left >= 0 && left + WIDTH <= innerWidth);
  const over = beside.top > HEIGHT + GAP ? beside.top - HEIGHT - GAP : beside.bottom + GAP;
  const left = side ?? within(beside.left + (beside.width - WIDTH) / 2, WIDTH, innerWidth);
  const top = within(
    side === undefined ? over : beside.top + (beside.height - HEIGHT) / 2,
    HEIGHT + (refusal ? 44 : 0),
    innerHeight,
  );
  return (
    <div className="card-large" role="tooltip" style={{ left, top, width: WIDTH }}>
      <Picture className="card-face" scene={scene} />
      {!scene.fits && <p>{faceInWords(card)}</p>}
      {refusal && <p className="card-refusal">{capitalised(refusal)}</p>}
    </div>
  );
}
