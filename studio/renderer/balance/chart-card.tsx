import { ImageDown } from "lucide-react";
import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from "react";
import { IconButton } from "../../../ui/controls/index";
import { fileStem } from "../../../ui/words";
import { saveExport } from "../exports/save";
import { perform } from "../shell/commands";
import type { Chart } from "./charts";
import { type Axis, draw, drawWhole } from "./draw";
import { imageOf } from "./image";

interface ChartCardProps {
  readonly chart: Chart;
  readonly axis: Axis;
  readonly game: string;
  /** What a saved image says about the run. */
  readonly about: readonly string[];
}

export function ChartCard({ chart, axis, game, about }: ChartCardProps): ReactNode {
  const card = useRef<HTMLElement>(null);
  const holder = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const drawing = useMemo(() => (width > 0 ? draw(chart, axis, width) : null), [chart, axis, width]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry?.contentRect.width ?? 0)));
    if (holder.current) observer.observe(holder.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (drawing) holder.current?.replaceChildren(drawing.svg);
  }, [drawing]);

  const save = (): void =>
    perform(async () => {
      if (!card.current) return;
      const image = await imageOf(card.current, drawWhole(chart, axis), {
        title: `${game}: ${chart.title}`,
        lines: [...about, chart.note],
      });
      await saveExport(`${fileStem(`${game} ${chart.title}`)}.png`, image);
    });
  const hasLongLabels =
    chart.form === "intervals" && axis.sides.length > 1 && axis.sides.some(({ length }) => length > 8);
  const isWide = hasLongLabels || (chart.unit !== "amount" && chart.form !== "histogram");
  return (
    <section ref={card} className="chart-card" data-wide={isWide} aria-label={chart.title}>
      <header>
        <h3>{chart.title}</h3>
        <IconButton icon={ImageDown} label={`Save “${chart.title}” as an image…`} onClick={save} />
        <p>{chart.note}</p>
      </header>
      <div className="chart-legend">
        {drawing?.legend.map(({ label, colour, glyph }) => (
          <span key={label}>
            <b style={{ color: colour }} aria-hidden>
              {glyph}
            </b>{" "}
            {label}
          </span>
        ))}
      </div>
      <div ref={holder} className="chart-plot" />
    </section>
  );
}
