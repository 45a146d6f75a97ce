import { type ReactNode, useEffect, useState } from "react";
import { createPortal } from "react-dom";
import { editor } from "../editor/monaco";

const GAP = 6;
const LEAST_WIDTH = 280;

export interface InsetProps {
  readonly view: editor.ICodeEditor;
  /** The inset stands below this line, and the text makes room. */
  readonly last: number;
  /**
   * With this, the inset stands to the right of the lines from `first` to `last`, or above them where they are too
   * long.
   */
  readonly first?: number;
  readonly children: ReactNode;
}

/** A part of the page that scrolls with the text. Monaco's zones hold only its room, since they take no clicks. */
export function Inset({ view, first, last, children }: InsetProps): ReactNode {
  const [node] = useState(() =>
    Object.assign(document.createElement("div"), { className: "inset", style: "visibility: hidden" }),
  );
  useEffect(() => {
    const widget = { getId: () => id, getDomNode: () => node, getPosition: () => null };
    const id = crypto.randomUUID();
    view.addOverlayWidget(widget);
    return () => view.removeOverlayWidget(widget);
  }, [view, node]);

  useEffect(() => {
    const model = view.getModel();
    if (!model || last > model.getLineCount()) return undefined;
    const zone = {
      afterLineNumber: last,
      heightInPx: 0,
      domNode: document.createElement("div"),
      onDomNodeTop: (top: number) => place(top),
    };
    let zoneId = "";
    let rise = 0;
    let left = 0;

    function place(zoneTop: number): void {
      // A zone that is out of view, or in a fold, is said to be far above.
      const beside = rise > 0 && first !== undefined ? view.getTopForLineNumber(first) - view.getScrollTop() : null;
      const isFolded = first !== undefined && view.getTopForLineNumber(first) === view.getTopForLineNumber(last);
      const top = beside !== null && !isFolded ? beside : zoneTop + GAP / 2;
      node.style.top = `${top}px`;
      // Out of view, it must not take the focus.
      node.style.visibility = top < -node.offsetHeight || top > view.getLayoutInfo().height ? "hidden" : "";
      node.style.left = `${left}px`;
    }

    function layOut(): void {
      if (!model || model.isDisposed() || last > model.getLineCount()) return;
      const { contentLeft, contentWidth, verticalScrollbarWidth } = view.getLayoutInfo();
      const { spaceWidth, lineHeight } = view.getOption(editor.EditorOption.fontInfo);
      const lengths = Array.from({ length: last - (first ?? last) + 1 }, (_, index) =>
        model.getLineLength(last - index),
      );
      const room = contentWidth - verticalScrollbarWidth - GAP;
      const textWidth = (Math.max(...lengths) + 3) * spaceWidth;
      const isBeside = first !== undefined && room - textWidth >= LEAST_WIDTH;
      const margin = isBeside ? textWidth : (/^ */.exec(model.getLineContent(last))?.[0].length ?? 0) * spaceWidth;
      rise = isBeside ? lengths.length * lineHeight : 0;
      left = contentLeft + margin;
      node.style.width = `${room - margin}px`;
      zone.afterLineNumber = isBeside || first === undefined ? last : first - 1;
      zone.heightInPx = Math.max(1, node.offsetHeight + GAP - rise);
      view.changeViewZones((zones) => zones.layoutZone(zoneId));
    }

    view.changeViewZones((zones) => {
      zoneId = zones.addZone(zone);
    });
    const resizing = new ResizeObserver(() => requestAnimationFrame(layOut));
    resizing.observe(node);
    const listener = view.onDidLayoutChange(layOut);
    layOut();
    return () => {
      resizing.disconnect();
      listener.dispose();
      view.changeViewZones((zones) => zones.removeZone(zoneId));
    };
  }, [view, node, first, last]);
  return createPortal(children, node);
}
