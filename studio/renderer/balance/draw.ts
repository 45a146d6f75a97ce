/** Draws a chart with Observable Plot. Its colours are the theme's variables, so it follows the theme by itself. */

import * as Plot from "@observablehq/plot";
import { grouped } from "../../../runtime/index";
import { cssOf, seatColour } from "../../../scene/index";
import { clippedApart } from "../../../ui/words";
import { type Chart, NO_WINS, type Row } from "./charts";
import { amount, percent, points, signed } from "./figures";

export interface Drawing {
  readonly svg: Element;
  readonly legend: readonly { readonly label: string; readonly colour: string; readonly glyph: string }[];
}

/** The labels of the sides, in order, and what they differ in. */
export interface Axis {
  readonly sides: readonly string[];
  readonly varied: string;
}

const LETTER = 6.9;
const LONGEST_LABEL = 22;
const MOST_TICKS = 12;
const SYMBOLS = [
  ["square", "■"],
  ["circle", "●"],
  ["triangle", "▲"],
  ["diamond", "◆"],
  ["star", "★"],
  ["cross", "✚"],
] as const;
const BASE = "var(--text-faint)";
const VARIANT = "var(--accent)";
const MUTED = "var(--text-muted)";
const STYLE = { fontFamily: "var(--font-ui)", fontSize: "12px", background: "none", overflow: "visible" };

/** An axis, with the way in which names are written along it. */
interface LabelledAxis extends Axis {
  readonly short: (label: string) => string;
}

/** A picture that is saved has no tooltips to fall back on, so it grows to hold every name whole. */
export function drawWhole(chart: Chart, axis: Axis): Drawing {
  const subjects = distinct(chart.rows, "subject");
  const isAcross = chart.form === "curves" || chart.form === "grid";
  const sides = isAcross ? (room(axis.sides) + 12) * Math.min(axis.sides.length, MOST_TICKS) : room(axis.sides);
  return draw(chart, axis, room(subjects) + (isAcross ? Math.max(sides, 640) : sides + 640), Infinity);
}

export function draw(chart: Chart, given: Axis, width: number, longest: number = LONGEST_LABEL): Drawing {
  const axis = { ...given, short: clippedApart([...given.sides, ...distinct(chart.rows, "subject")], longest) };
  const { options, legend = [] } = { intervals: rowsOf, bars: rowsOf, curves, histogram, grid }[chart.form](
    chart,
    axis,
  );
  const svg = Plot.plot({ width, style: STYLE, ...options });
  // Plot names its groups for styling, which screen readers would read out.
  for (const part of svg.querySelectorAll("[aria-label]")) part.removeAttribute("aria-label");
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", `${chart.title}. ${chart.rows.map((row) => describe(chart, row)).join("; ")}`);
  return { svg, legend };
}

type Layout = { readonly options: Plot.PlotOptions; readonly legend?: Drawing["legend"] };

function figure({ unit }: Chart, { value, low, high, count, outOf, side }: Row): string {
  const change = (each: number): string => signed(amount(each));
  const write = { share: percent, points, amount: side === "" ? change : amount }[unit];
  if (low !== null && high !== null) return `${write(value)} (${write(low)} to ${write(high)})`;
  return count === null ? write(value) : `${write(value)} of ${grouped(outOf)}`;
}

function describe(chart: Chart, row: Row): string {
  return `${row.subject}, ${row.side || "change"}: ${figure(chart, row)}`;
}

function distinct(rows: readonly Row[], key: "subject" | "side"): string[] {
  return [...new Set(rows.map((row) => row[key]))];
}

function room(texts: readonly string[]): number {
  return Math.max(0, ...texts.map(({ length }) => length)) * LETTER;
}

/** Ticks are round already, and rounding them further would make neighbours equal. */
function ticksIn({ unit }: Chart): (value: number) => string {
  return (value) => {
    const scaled = unit === "amount" ? value : value * 100;
    const text = scaled.toLocaleString("en", { maximumFractionDigits: 6 }).replace("-", "−");
    return { share: `${text}%`, points: signed(text), amount: text }[unit];
  };
}

function colourOf({ sides }: Axis, side: string): string {
  return sides.length === 2 && side === sides[0] ? BASE : VARIANT;
}

/** A line for each figure, with its labels on the left and its numbers on the right. */
function rowsOf(chart: Chart, axis: LabelledAxis): Layout {
  const subjects = distinct(chart.rows, "subject");
  const { short } = axis;
  const step = chart.form === "bars" ? 17 : 22;
  let bottom = 0;
  const lines = subjects.flatMap((subject) => {
    const own = chart.rows.filter((row) => row.subject === subject);
    const top = bottom;
    bottom += own.length * step + 8;
    return own.map((row, index) => ({ ...row, y: top + 4 + (index + 0.5) * step, leads: index === 0 }));
  });
  const namesSubjects = chart.unit !== "amount";
  const sideOf = ({ side }: Row): string =>
    axis.sides.length < 2 || chart.unit === "points" ? "" : short(side || "Change");
  const sideRoom = room(lines.map(sideOf)) + 10;
  const marginLeft = sideRoom + (namesSubjects ? room(subjects.map(short)) + 12 : 0);
  // A change in an amount has a scale of its own, so it is only written.
  const drawn = lines.filter(({ side }) => side !== "" || chart.unit === "points");
  const colour = ({ side }: Row): string => colourOf(axis, side);
  const reach = Math.max(0.01, ...lines.flatMap(({ low, high }) => [-(low ?? 0), high ?? 0]));
  const domain = { share: [0, 1], points: [-reach, reach], amount: undefined }[chart.unit];
  const beside = { y: "y", frameAnchor: "left" } as const;
  const glyph = chart.form === "bars" ? "■" : "●";
  const [first = "", second = ""] = axis.sides;
  const legend =
    chart.unit === "points"
      ? [{ label: `${second}, against ${first}`, colour: VARIANT, glyph }]
      : axis.sides.map((label) => ({ label, colour: colourOf(axis, label), glyph }));
  return {
    legend: axis.sides.length === 2 ? legend : [],
    options: {
      height: bottom + 26,
      marginTop: 0,
      marginBottom: 26,
      marginLeft,
      marginRight: room(lines.map((row) => figure(chart, row))) + 14,
      x: {
        domain,
        nice: true,
        grid: true,
        label: null,
        tickSize: 0,
        tickPadding: 8,
        tickSpacing: 80,
        tickFormat: ticksIn(chart),
      },
      y: { domain: [bottom, 0], axis: null },
      color: { type: "identity" },
      marks: [
        chart.unit === "points" ? Plot.ruleX([0], { stroke: MUTED }) : null,
        chart.form === "bars"
          ? Plot.ruleY(drawn, { y: "y", x1: 0, x2: "value", stroke: colour, strokeWidth: 10 })
          : [
              Plot.ruleY(drawn, {
                y: "y",
                x1: "low",
                x2: "high",
                stroke: colour,
                strokeWidth: 2.5,
                strokeLinecap: "round",
              }),
              Plot.dot(drawn, { y: "y", x: "value", fill: colour, r: 4 }),
            ],
        Plot.text(lines, {
          ...beside,
          filter: ({ leads }) => leads && namesSubjects,
          text: ({ subject }) => short(subject),
          dx: -marginLeft,
          fontWeight: 500,
        }),
        Plot.text(lines, { ...beside, text: sideOf, dx: -sideRoom, fill: MUTED }),
        Plot.text(lines, {
          y: "y",
          frameAnchor: "right",
          textAnchor: "start",
          dx: 14,
          text: (row) => figure(chart, row),
          fontVariant: "tabular-nums",
        }),
      ],
    },
  };
}

function sideAxis({ sides, varied, short }: LabelledAxis): Plot.ScaleOptions {
  const every = Math.ceil(sides.length / MOST_TICKS);
  return {
    domain: sides,
    ticks: sides.filter((_, index) => index % every === 0),
    tickFormat: short,
    tickSize: 0,
    tickPadding: 8,
    label: varied,
    labelAnchor: "center",
    labelOffset: 36,
  };
}

function curves(chart: Chart, axis: LabelledAxis): Layout {
  const subjects = distinct(chart.rows, "subject");
  const legend = subjects.map((label, index) => {
    const [symbol, glyph] = SYMBOLS[index % SYMBOLS.length] ?? SYMBOLS[0];
    return {
      label,
      symbol,
      glyph,
      colour:
        subjects.length === 1 ? VARIANT : NO_WINS.some(([name]) => name === label) ? BASE : cssOf(seatColour(index)),
    };
  });
  const marks = legend.map(({ label, colour, symbol }) => {
    const rows = chart.rows.filter(({ subject }) => subject === label);
    return [
      Plot.areaY(rows, { x: "side", y1: "low", y2: "high", fill: colour, fillOpacity: 0.14 }),
      Plot.line(rows, { x: "side", y: "value", stroke: colour }),
      Plot.dot(rows, { x: "side", y: "value", fill: colour, symbol, r: 3.5 }),
    ];
  });
  return {
    legend: subjects.length > 1 ? legend : [],
    options: {
      height: chart.unit === "share" ? 240 : 180,
      marginTop: 10,
      marginLeft: 48,
      marginBottom: 40,
      x: { type: "point", padding: 0.2, ...sideAxis(axis) },
      y: {
        domain: chart.unit === "share" ? [0, 1] : undefined,
        nice: true,
        grid: true,
        label: null,
        tickSize: 0,
        ticks: 4,
        tickFormat: ticksIn(chart),
      },
      marks: [
        marks,
        Plot.tip(
          chart.rows,
          Plot.pointer({ x: "side", y: "value", title: (row) => describe(chart, row), fill: "var(--surface-raised)" }),
        ),
      ],
    },
  };
}

function histogram(chart: Chart, axis: Axis): Layout {
  const bar = {
    x1: ({ span }: Row) => (span?.[0] ?? 0) - 0.5,
    x2: ({ span }: Row) => (span?.[1] ?? 0) - 0.5,
    y: "value",
  };
  const [filled = [], outlined = []] = axis.sides.map((label) => chart.rows.filter(({ side }) => side === label));
  const outline = outlined.flatMap((row) => [
    [bar.x1(row), row.value],
    [bar.x2(row), row.value],
  ]);
  const isPair = axis.sides.length === 2;
  return {
    legend: isPair
      ? axis.sides.map((label, index) => ({ label, colour: colourOf(axis, label), glyph: index === 0 ? "■" : "—" }))
      : [],
    options: {
      height: 140,
      marginTop: 8,
      marginBottom: 26,
      x: {
        label: null,
        tickSize: 0,
        tickPadding: 8,
        tickFormat: (value: number) => (Number.isInteger(value) ? amount(value) : ""),
      },
      y: { nice: true, grid: true, label: null, tickSize: 0, ticks: 3, tickFormat: ticksIn(chart) },
      marks: [
        Plot.rectY(filled, {
          ...bar,
          fill: isPair ? BASE : VARIANT,
          fillOpacity: isPair ? 0.45 : 0.8,
          insetLeft: 0.5,
          insetRight: 0.5,
        }),
        Plot.line(outline, { stroke: VARIANT, strokeWidth: 2 }),
        Plot.ruleY([0], { stroke: MUTED }),
      ],
    },
  };
}

function grid(chart: Chart, axis: LabelledAxis): Layout {
  const subjects = distinct(chart.rows, "subject");
  const { short } = axis;
  const place = { x: "side", y: "subject" };
  return {
    legend: [{ label: "The stronger the colour, the more often", colour: VARIANT, glyph: "■" }],
    options: {
      height: subjects.length * 22 + 44,
      marginTop: 4,
      marginLeft: room(subjects.map(short)) + 12,
      marginBottom: 40,
      x: { type: "band", padding: 0.03, ...sideAxis(axis) },
      y: { domain: subjects, label: null, tickSize: 0, tickFormat: short, padding: 0.08 },
      opacity: { type: "identity" },
      marks: [
        Plot.cell(chart.rows, {
          ...place,
          fill: VARIANT,
          fillOpacity: ({ value }) => 0.04 + value * 0.4,
          title: (row) => describe(chart, row),
        }),
        axis.sides.length > 14
          ? null
          : Plot.text(chart.rows, { ...place, text: ({ value }) => percent(value), fontVariant: "tabular-nums" }),
      ],
    },
  };
}
