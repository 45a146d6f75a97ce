import { type RefObject, useLayoutEffect, useRef } from "react";
import type { PlacedPiece } from "../../../scene/index";
import { distance, type Plan, type Point } from "../../../scene/index";
import { useTableState } from "../state/context";

const STEP_MILLISECONDS = 70;

/** A piece that has just gone along the path of its action's look walks that path. Any other slides straight. */
export function useWalk(plan: Plan, { piece, spot }: PlacedPiece): RefObject<SVGGElement | null> {
  const token = useRef<SVGGElement>(null);
  const trail = useTableState((state) => state.trail);
  const stood = useRef({ cell: piece.cell, spot });
  useLayoutEffect(() => {
    const before = stood.current;
    stood.current = { cell: piece.cell, spot };
    const [start, element] = [plan.find(before.cell), token.current];
    const steps = plan.cells(trail.slice(0, trail.indexOf(piece.cell ?? "") + 1)).map((cell) => plan.centre(cell));
    const [first, last] = [steps[0], steps.at(-1)];
    if (before.cell === piece.cell || !start || !element || !first || !last) return;
    if (distance(plan.centre(start), first) > 1.5 * plan.cell.width) return;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;

    const short = ({ x, y }: Point): Keyframe => ({ translate: `${x - last.x}px ${y - last.y}px` });
    for (const slide of element.getAnimations()) slide.cancel();
    element.animate([plan.centre(start), ...steps].map(short), {
      duration: Math.min(900, 150 + STEP_MILLISECONDS * steps.length),
      easing: "ease-in-out",
    });
  });
  return token;
}
