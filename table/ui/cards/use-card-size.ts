import { type RefObject, useEffect, useLayoutEffect, useRef } from "react";
import type { View } from "../../../runtime/index";

/** In pixels. Below the least, rule text can't be read, and the pane scrolls instead. */
const WIDTH = { most: 176, least: 96, step: 8 } as const;

/** With no board, cards are as large as lets all be seen. They grow again only in another window, so that they lie still. */
export function useCardSize(root: RefObject<HTMLElement | null>, view: View, isOn: boolean): void {
  const width = useRef<number>(WIDTH.most);
  const shrink = (): void => {
    const pane = root.current;
    if (!pane || !isOn) return;
    const least = Math.min(WIDTH.least, Math.floor((pane.clientWidth - 64) / 4));
    for (; ; width.current = Math.max(least, width.current - WIDTH.step)) {
      pane.style.setProperty("--fitted", `${width.current}px`);
      if (width.current <= least || pane.scrollHeight <= pane.clientHeight) return;
    }
  };
  useLayoutEffect(shrink, [view, isOn]);
  useEffect(() => {
    const observer = new ResizeObserver(() => {
      width.current = WIDTH.most;
      shrink();
    });
    if (root.current && isOn) observer.observe(root.current, { box: "border-box" });
    return () => observer.disconnect();
  }, [root, isOn]);
}
