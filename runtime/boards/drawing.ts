/** Reads a map that is drawn as text. */

import type { Span } from "../bundle/code";
import type { Spot } from "../bundle/texts";
import { fault } from "../problem";
import { counted, listed } from "../values/words";

/** A symbol that means something. An edge's `x` and `y` are those of the cell that it is the top or left of. */
export interface Mark {
  readonly of: "cell" | "top" | "left";
  readonly x: number;
  readonly y: number;
  /** An index into `Bundle.legends`. */
  readonly entry: number;
  readonly spot: Spot;
}

export interface Drawing {
  readonly width: number;
  readonly height: number;
  /** The edges and then the cells, row by row. */
  readonly marks: readonly Mark[];
}

export type Legend = Readonly<Record<"cell" | "edge", ReadonlyMap<string, number>>>;

interface Row {
  readonly line: number;
  readonly symbols: readonly string[];
  /** The row's length leaves out the spaces at its end. */
  readonly length: number;
}

/** `place` finds a spot in the source; with none, the whole text. */
export function readDrawing(text: string, withEdges: boolean, legend: Legend, place: (spot?: Spot) => Span): Drawing {
  const lines = text.split("\n");
  const drawn = lines.map((line) => line.trim() !== "");
  const [first, last] = [drawn.indexOf(true), drawn.lastIndexOf(true)];
  if (first < 0)
    throw fault("This map is empty.", place(), "Draw a row of symbols on each line, with `.` for a plain cell.");
  const indent = lines.reduce(
    (least, line, index) => (drawn[index] ? Math.min(least, line.search(/\S/)) : least),
    text.length,
  );
  const rows = lines.slice(first, last + 1).map((line, index): Row => {
    const symbols = [...line.slice(indent).replace(/\s/g, " ")];
    return { line: first + index, symbols, length: symbols.findLastIndex((symbol) => symbol !== " ") + 1 };
  });

  const columns = commonLength(rows);
  const ragged = rows.find(({ symbols, length }) => length > columns || symbols.length < columns);
  if (ragged) {
    const spot = {
      line: ragged.line,
      offset: ragged.length > 0 ? indent : 0,
      length: ragged.symbols.join("").trimEnd().length,
    };
    const message = `This row has ${counted(ragged.length, "symbol")}, and the map is ${columns} wide.`;
    throw fault(message, place(spot), "Make all rows the same length. A `.` fills a gap.");
  }
  if (withEdges && (columns % 2 === 0 || rows.length % 2 === 0 || columns < 3 || rows.length < 3)) {
    const message = `A map with edges has an odd number of rows and of columns, and this one is ${columns} by ${rows.length}.`;
    throw fault(message, place(), "Draw the rim on all four sides, and an edge between each two cells.");
  }

  const marks: Mark[] = [];
  for (const [down, { line, symbols }] of rows.entries()) {
    let offset = indent;
    for (const [across, symbol] of symbols.slice(0, columns).entries()) {
      const spot = { line, offset, length: symbol.length };
      offset += symbol.length;
      const of = withEdges ? ([null, "top", "left", "cell"] as const)[(across % 2) + 2 * (down % 2)] : "cell";
      if (!of) continue;
      const noun = of === "cell" ? of : "edge";
      const entry = legend[noun].get(symbol);
      const shift = withEdges ? 1 : 0;
      if (entry !== undefined) marks.push({ of, x: (across >> shift) + 1, y: (down >> shift) + 1, entry, spot });
      else if (symbol !== " " && symbol !== ".") throw unknownSymbol(symbol, noun, legend, place(spot));
    }
  }
  marks.sort((a, b) => Number(a.of === "cell") - Number(b.of === "cell"));
  return withEdges
    ? { width: columns >> 1, height: rows.length >> 1, marks }
    : { width: columns, height: rows.length, marks };
}

/** The length that most rows have, so that the odd one out gets the blame. */
function commonLength(rows: readonly Row[]): number {
  const longest = rows.reduce((most, { length }) => Math.max(most, length), 0);
  if (rows.every(({ symbols }) => symbols.length >= longest)) return longest;
  const counts = new Map<number, number>();
  for (const { length } of rows) counts.set(length, (counts.get(length) ?? 0) + 1);
  return [...counts].reduce((best, next) => (next[1] > best[1] ? next : best))[0];
}

function unknownSymbol(symbol: string, noun: "cell" | "edge", legend: Legend, at: Span): Error {
  const known = [...legend[noun].keys()].map((each) => `\`${each}\``);
  const hint = legend[noun === "cell" ? "edge" : "cell"].has(symbol)
    ? `It is a symbol for ${noun === "cell" ? "an edge" : "a cell"}. Is it one place off?`
    : `Add \`${noun} "${symbol}" => …\` to a legend${known.length > 0 ? `, or use ${listed(known, "or")}` : ""}.`;
  return fault(`No legend says what \`${symbol}\` means for ${noun === "cell" ? "a cell" : "an edge"}.`, at, hint);
}
