import { Eraser } from "lucide-react";
import { type PointerEvent, type ReactNode, useMemo, useRef, useState } from "react";
import { type Brush, brushOf, type Patch, paintedSymbol } from "../../../../compiler/index";
import { IconCredit } from "../../../../table/ui/parts/icons";
import { brushKey } from "../../../worker/brush-key";
import { focusEditor } from "../editor/edit-commands";
import { rangeOf } from "../editor/models";
import type { editor } from "../editor/monaco";
import { boxOf, type Drawn, MapMarks, Mark } from "./map-picture";

const CELL_PIXELS = 30;
const MARGIN = 0.3;
/** How near to an edge the eraser must be to take it, in cells. */
const NEAR = 0.22;
const ERASER = "eraser";

export interface MapPainterProps extends Drawn {
  /** The text to paint in, or null if the file can only be read. */
  readonly model: editor.ITextModel | null;
  /** Where the map starts in `text` now. Null if it has been retyped since the picture was made. */
  readonly start: number | null;
  readonly text: string;
}

const keyOf = ({ of, symbols }: Brush): string => `${of} ${symbols[0]}`;

/** Each stroke rewrites symbols of the text, as one step to undo. */
export function MapPainter({ picture: known, looks, model, start, text }: MapPainterProps): ReactNode {
  const [tool, setTool] = useState<string | null>(null);
  const [pointed, setPointed] = useState<Patch | null>(null);
  const stroke = useRef<{ readonly first: Patch; last: Patch } | null>(null);
  const written = start === null ? null : text.slice(start, start + known.at.end - known.at.start);
  const picture = useMemo(() => {
    const symbolAt = ({ offset, symbol }: Patch): string => written?.slice(offset, offset + symbol.length) ?? symbol;
    return { ...known, patches: known.patches.map((patch) => ({ ...patch, symbol: symbolAt(patch) })) };
  }, [known, written]);
  const { width, height, patches, brushes } = picture;
  const brush = brushes.find((each) => keyOf(each) === tool) ?? null;
  const paints = brush !== null || tool === ERASER;
  const patchAt = (of: Patch["of"], x: number, y: number): Patch | undefined =>
    patches.find((each) => each.of === of && each.x === x && each.y === y);

  /** A stroke along an edge keeps to its line, so that a wall comes out straight. */
  function patchUnder({ clientX, clientY, currentTarget }: PointerEvent<SVGSVGElement>): Patch | undefined {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
    const [column, row] = [Math.floor(x) + 1, Math.floor(y) + 1];
    const first = stroke.current?.first;
    if (first) return patchAt(first.of, first.of === "left" ? first.x : column, first.of === "top" ? first.y : row);
    const [fromSide, fromTop] = [Math.abs(x - Math.round(x)), Math.abs(y - Math.round(y))];
    const edge =
      fromSide < fromTop ? patchAt("left", Math.round(x) + 1, row) : patchAt("top", column, Math.round(y) + 1);
    const wantsEdge = brush ? brush.of === "edge" : Math.min(fromSide, fromTop) < NEAR;
    return (wantsEdge && edge) || patchAt("cell", column, row);
  }

  /** Paints up to a patch, and all that a quick pointer has skipped. */
  function paintTo(to: Patch): void {
    if (!model || !stroke.current || start === null) return;
    const from = stroke.current.last;
    stroke.current.last = to;
    const steps = Math.max(1, Math.abs(to.x - from.x), Math.abs(to.y - from.y));
    const along = (a: number, b: number, step: number): number => Math.round(a + ((b - a) * (step + 1)) / steps);
    const edits = Array.from({ length: steps }, (_, step) =>
      patchAt(to.of, along(from.x, to.x, step), along(from.y, to.y, step)),
    ).flatMap((patch) => {
      const symbol = patch && paintedSymbol(picture, patch, brush);
      if (!patch || !symbol || symbol === patch.symbol) return [];
      return { range: rangeOf(model, start + patch.offset, start + patch.offset + patch.symbol.length), text: symbol };
    });
    if (edits.length > 0) model.pushEditOperations(null, edits, () => null);
  }

  function press(event: PointerEvent<SVGSVGElement>): void {
    const patch = patchUnder(event);
    if (!patch || !paints || event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    model?.pushStackElement();
    stroke.current = { first: patch, last: patch };
    paintTo(patch);
  }

  function move(event: PointerEvent<SVGSVGElement>): void {
    const patch = patchUnder(event);
    setPointed(patch ?? null);
    if (patch) paintTo(patch);
  }

  function release(): void {
    stroke.current = null;
    // Undo goes to whatever has the focus, which may be the game on the table.
    focusEditor();
    model?.pushStackElement();
  }

  const toolButton = (key: string, label: string, face: ReactNode): ReactNode => (
    <button
      key={key}
      type="button"
      title={label}
      aria-label={label}
      aria-pressed={tool === key}
      onClick={() => setTool(tool === key ? null : key)}
    >
      {face}
    </button>
  );
  const meaning = (pointed && !paints ? brushOf(picture, pointed) : brush)?.meaning;
  return (
    <section className="map-painter" aria-label="Map" data-outdated={start === null}>
      <div className="map-tools" hidden={!model}>
        {brushes.map((each) =>
          toolButton(
            keyOf(each),
            `Paint ${each.of}s with ${each.symbols.join(" ")}: ${each.meaning}`,
            <>
              <svg className="map-sample" viewBox={each.of === "cell" ? "0 0 1 1" : "0 -0.5 1 1"} aria-hidden>
                <Mark
                  picture={picture}
                  looks={looks}
                  place={{ of: each.of === "cell" ? "cell" : "top", x: 1, y: 1 }}
                  symbol=""
                  brush={each}
                />
              </svg>
              {each.symbols[0]}
            </>,
          ),
        )}
        {toolButton(ERASER, "Erase", <Eraser size={14} aria-hidden />)}
      </div>
      <p>
        {pointed && (
          <b>
            {pointed.x}, {pointed.y}{" "}
          </b>
        )}
        {meaning ??
          (pointed || !model ? "" : paints ? "Drag over what you want gone." : "Pick a symbol, and paint with it.")}
      </p>
      <svg
        role="img"
        aria-label={`A map of ${width} by ${height} cells`}
        viewBox={`${-MARGIN} ${-MARGIN} ${width + 2 * MARGIN} ${height + 2 * MARGIN}`}
        width={(width + 2 * MARGIN) * CELL_PIXELS}
        style={{ cursor: paints ? "crosshair" : "default" }}
        onPointerDown={press}
        onPointerMove={move}
        onLostPointerCapture={release}
        onPointerLeave={() => setPointed(null)}
      >
        <MapMarks picture={picture} looks={looks} />
        {pointed && paints && <rect className="map-pointed" {...boxOf(pointed, 0.24)} />}
      </svg>
      {brushes.some((each) => looks.get(brushKey(each))?.icon) && <IconCredit />}
    </section>
  );
}
