/** Cards fly from where they lay. It compares two pictures of the same viewer's, so it tells nothing that those don't. */
import { type RefObject, useLayoutEffect, useRef } from "react";
import type { Frame } from "../../engine/index";

interface Slot {
  readonly element: HTMLElement;
  readonly zone: string;
  /** Empty for a back. */
  readonly card: string;
  /** How many cards lie in its zone, or are left of it in a market. */
  readonly count: number;
  readonly box: DOMRect;
}

const FLIGHT = { duration: 320, easing: "ease-in-out" };

function slotsIn(root: HTMLElement): Slot[] {
  return [...root.querySelectorAll<HTMLElement>("[data-card]")].map((element) => {
    const { zone = "", count } = element.closest<HTMLElement>("[data-zone]")?.dataset ?? {};
    const { card = "", stock } = element.dataset;
    const { x, y, width, height } = element.getBoundingClientRect();
    return {
      element,
      zone,
      card,
      count: Number(stock ?? count),
      box: new DOMRect(x, y + root.scrollTop, width, height),
    };
  });
}

export function useFlights(root: RefObject<HTMLElement | null>, { view, viewer }: Frame): void {
  const last = useRef<{ readonly scene: string; readonly slots: readonly Slot[] } | null>(null);
  useLayoutEffect(() => {
    if (!root.current) return;
    const scene = JSON.stringify([viewer, root.current.offsetWidth]);
    const [before, slots] = [last.current, slotsIn(root.current)];
    last.current = { scene, slots };
    if (before?.scene !== scene || matchMedia("(prefers-reduced-motion: reduce)").matches) return;

    const stayed = new Map(before.slots.map((slot) => [slot.element, slot]));
    const now = new Map(slots.map((slot) => [slot.element, slot]));
    const gone = before.slots.filter(({ element }) => !now.has(element));
    const drawnFrom = before.slots.filter(({ element, count }) => (now.get(element)?.count ?? count) < count);
    const take = (fits: (slot: Slot) => boolean): Slot | undefined => {
      const place = gone.findIndex(fits);
      return place < 0 ? drawnFrom.find(fits) : gone.splice(place, 1)[0];
    };
    for (const { element, zone, card, box } of slots) {
      const from =
        stayed.get(element) ??
        take((slot) => slot.card === card && slot.zone !== zone) ??
        take((slot) => slot.card === "" && slot.zone !== zone);
      if (!from || (Math.abs(from.box.x - box.x) < 2 && Math.abs(from.box.y - box.y) < 2)) continue;
      const transform = `translate(${from.box.x - box.x}px, ${from.box.y - box.y}px) scale(${from.box.width / box.width})`;
      element.firstElementChild?.animate({ transform: [transform, "none"], zIndex: [3, 3] }, FLIGHT);
    }
  }, [root, view, viewer]);
}
