/** Maps that are drawn as text, as pictures that can be painted on. */
import { lexemesOf, type Span } from "../../language/index";
import { type Drawing, type Legend, readDrawing } from "../../runtime/boards/drawing";
import { RulesError } from "../../runtime/index";
import type { Program } from "../checker/names/program";
import type { GroupSymbol } from "../checker/names/symbols";
import { isVisible, layerOf, viewFrom } from "../checker/names/visibility";
import type { Analysis } from "./analysis";
import { brushOf, isBlank } from "./painting";

/** One entry of a legend. */
export interface Brush {
  readonly of: "cell" | "edge";
  readonly symbols: readonly string[];
  /** The entry's rule text, or else what it does. */
  readonly meaning: string;
}

/** A cell, or the edge at its top or left. Both numbers count from 1. */
export interface Patch {
  readonly of: "cell" | "top" | "left";
  readonly x: number;
  readonly y: number;
  readonly symbol: string;
  /** Where the symbol stands, from the start of `Picture.at`. */
  readonly offset: number;
}

export interface Picture {
  /** The text with its quotes. */
  readonly at: Span;
  readonly width: number;
  readonly height: number;
  readonly patches: readonly Patch[];
  readonly brushes: readonly Brush[];
}

/** Each `map`, and each other text in `"""` that is a plan for `lay_out`. One with ragged rows has no picture. */
export function pictures({ program, sources }: Analysis, file: number): Picture[] {
  const source = sources[file]?.text ?? "";
  if (!source.includes('"""')) return [];
  const maps = program.placedOf("map");
  return lexemesOf(source).flatMap(({ text, start, end }) => {
    if (!/^""".*\n.*"""$/s.test(text)) return [];
    const at = { file, start, end };
    const map = maps.find(({ syntax: { textAt } }) => textAt.file === file && textAt.start === start);
    if (map)
      return pictureOf(text, at, map.syntax.withEdges, brushesOf(program, map.syntax.board.text, map.group)) ?? [];

    const home = program.placed.findLast(({ syntax }) => syntax.at.file === file && syntax.at.start <= start);
    const plans = program.boards.flatMap(({ name, isPattern }) => {
      const brushes = isPattern ? brushesOf(program, name, home?.group ?? null) : [];
      return isPattern ? [false, true].flatMap((withEdges) => pictureOf(text, at, withEdges, brushes) ?? []) : [];
    });
    return plans.find((plan) => plan.patches.every((patch) => isBlank(patch) || brushOf(plan, patch))) ?? [];
  });
}

function brushesOf(program: Program, board: string, group: GroupSymbol | null): Brush[] {
  const entries = program
    .placedOf("legend")
    .filter((legend) => legend.syntax.board.text === board && isVisible(legend, viewFrom({ group })))
    .sort((a, b) => layerOf(a) - layerOf(b))
    .flatMap(({ syntax }) => syntax.entries);
  return entries.flatMap(({ of, symbols, doc, body }, index): Brush[] => {
    const later = entries.slice(index + 1).flatMap((other) => (other.of.text === of.text ? other.symbols : []));
    const own = symbols.map(({ text }) => text).filter((text) => !later.some((other) => other.text === text));
    const meaning = (doc ?? program.text(body.at)).replace(/\s+/g, " ");
    return own.length > 0 ? [{ of: of.text === "edge" ? "edge" : "cell", symbols: own, meaning }] : [];
  });
}

function pictureOf(quoted: string, at: Span, withEdges: boolean, brushes: readonly Brush[]): Picture | null {
  const text = quoted.slice(3, -3);
  // With a meaning for every symbol, each cell and edge is marked, and an unknown symbol doesn't cost the picture.
  const everything = new Map([...text, " "].map((symbol) => [symbol, 0]));
  const legend: Legend = { cell: everything, edge: everything };
  let drawing: Drawing;
  try {
    drawing = readDrawing(text, withEdges, legend, () => at);
  } catch (error) {
    if (error instanceof RulesError) return null;
    throw error;
  }
  const starts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const patches = drawing.marks.map(({ of, x, y, spot }): Patch => {
    const offset = 3 + (starts[spot.line] ?? 0) + spot.offset;
    return { of, x, y, offset, symbol: quoted.slice(offset, offset + spot.length) };
  });
  const usable = brushes.filter(({ of }) => withEdges || of === "cell");
  return { at, width: drawing.width, height: drawing.height, patches, brushes: usable };
}
