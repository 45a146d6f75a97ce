/** Boards, maps and legends. Which symbols a map may use depends on what is switched on, so linking reads the maps. */

import type { Name } from "../../../language/index";
import type { Board, BoardMap, LegendEntry } from "../../../runtime/bundle/bundle";
import { LIMITS } from "../../../runtime/limits";
import { grouped } from "../../../runtime/values/words";
import { didYouMean } from "../../messages/wording";
import { pairArguments } from "../expressions/arguments";
import { constant, unknown } from "../expressions/build";
import { checkAs } from "../expressions/check";
import { constantNumber } from "../expressions/constants";
import { type Context, contextAt, withVariable } from "../names/context";
import { headingOf } from "../names/groups";
import type { Program } from "../names/program";
import { type BoardSymbol, declared, named } from "../names/symbols";
import { reportUnknown } from "../names/unknown";
import { checkBlock } from "../statements/block";
import { CELL, EDGE, INT } from "../types/types";

interface Shape {
  readonly shape: Board["shape"];
  readonly parameters: readonly string[];
  cells(a: number, b: number): number;
}

const SHAPES: readonly Shape[] = [
  { shape: "square", parameters: ["width", "height"], cells: (width, height) => Math.max(0, width) * height },
  { shape: "hex", parameters: ["radius"], cells: (radius) => (radius < 0 ? 0 : 3 * radius * (radius + 1) + 1) },
  { shape: "track", parameters: ["first", "last"], cells: (first, last) => last - first + 1 },
  { shape: "tiles", parameters: ["size"], cells: (size) => size * Math.abs(size) },
];

export function shapeOf({ syntax: { shape } }: BoardSymbol): Shape | undefined {
  const name = shape?.kind === "call" && shape.callee.kind === "name" ? shape.callee.name.text : null;
  return SHAPES.find((known) => known.shape === (shape ? name : "tiles"));
}

/** Call this once all code is checked, since `lay_out` makes a pattern of a board. */
export function translateBoard(program: Program, board: BoardSymbol): Board {
  const { shape: written } = board.syntax;
  const common = { ...named(board), isPattern: board.isPattern };
  const known = shapeOf(board);
  if (!known || written?.kind !== "call") {
    const name = written?.kind === "call" && written.callee.kind === "name" ? written.callee.name : null;
    const hint =
      "Write `square(width, height)`, `hex(radius)` or `track(first, last)`, or leave it out and draw a `map`.";
    const names = SHAPES.map(({ shape }) => shape);
    if (written && written.kind !== "missing")
      program.report.error(
        name?.at ?? written.at,
        "This is not a shape of board.",
        name ? didYouMean(name, names, hint) : hint,
      );
    return { ...common, shape: "tiles", sizes: [constant(1, board.at)] };
  }

  const context = contextAt(program, board);
  const sizes = known.parameters.map(() => unknown(written.at));
  const signature = { name: known.shape, parameters: known.parameters.map((name) => ({ name })) };
  for (const { index, syntax } of pairArguments(context, signature, written.arguments, written.at) ?? [])
    sizes[index] = checkAs(context, syntax, INT, "The size of a board");
  const numbers = sizes.flatMap((size) => constantNumber(size) ?? []);
  const cells = numbers.length === sizes.length ? known.cells(numbers[0] ?? 1, numbers[1] ?? 1) : 1;
  if (cells < 1 || cells > LIMITS.boardCells)
    program.report.error(written.at, `A board has from 1 to ${grouped(LIMITS.boardCells)} cells.`, "Change its size.");
  return { ...common, shape: known.shape, sizes };
}

/** A board that takes its shape from a drawing. Null after an error. */
export function findDrawnBoard(context: Context, name: Name): BoardSymbol | null {
  const { program, view } = context;
  const board = program.values.find(name.text, view);
  program.notes?.mention(name, board);
  if (board?.kind !== "board") {
    reportUnknown(context, name, {
      elsewhere: board ? [] : program.values.named(name.text),
      message: `There is no board called \`${name.text}\`.`,
      candidates: program.boards.map((other) => other.name),
      hint: `Declare it with \`board ${name.text}\`.`,
    });
    return null;
  }
  if ((shapeOf(board)?.shape ?? "tiles") === "tiles") return board;
  program.report.error(name.at, `\`${name.text}\` has a shape of its own, so it can't be drawn.`, {
    hint: `To draw its squares, declare it as just \`board ${name.text}\`.`,
    related: [{ at: board.at, label: "it is declared here" }],
  });
  return null;
}

export function translateMaps(program: Program): BoardMap[] {
  return program.placedOf("map").flatMap((placed) => {
    const { board: name, withEdges, text, textAt, doc, at } = placed.syntax;
    const board = findDrawnBoard(contextAt(program, placed), name);
    const heading = declared(placed, doc, { ...at, end: name.at.end });
    return board ? [{ ...heading, board: board.index, withEdges, text, textAt }] : [];
  });
}

export function translateLegends(program: Program): LegendEntry[] {
  const meanings = new Map<string, Name>();
  return program.placedOf("legend").flatMap((placed) => {
    const context = contextAt(program, placed, { kind: "setup" });
    const board = findDrawnBoard(context, placed.syntax.board)?.index ?? -1;
    return placed.syntax.entries.map(({ of: word, symbols, body, doc, at }): LegendEntry => {
      const of = word.text === "edge" ? "edge" : "cell";
      for (const symbol of symbols) {
        const key = `${board} ${placed.group?.index} ${of} ${symbol.text}`;
        refuseSymbol(program, symbol, meanings.get(key));
        meanings.set(key, symbol);
      }
      const subject = program.newLocal(of, of === "edge" ? EDGE : CELL);
      return {
        ...declared(placed, doc, headingOf(program, at)),
        board,
        of,
        symbols: symbols.map(({ text }) => text),
        subject,
        body: checkBlock(withVariable(context, subject, "given"), body).statements,
      };
    });
  });
}

function refuseSymbol({ report }: Program, { text, at }: Name, earlier: Name | undefined): void {
  if ([...text].length !== 1) {
    report.error(at, "A symbol is one letter or sign.", 'For several, write `cell "a", "b" => …`.');
  } else if (earlier) {
    const related = [{ at: earlier.at, label: "it is first given here" }];
    report.error(at, `\`${text}\` has two meanings.`, {
      hint: "Use another symbol, or join the two in a block.",
      related,
    });
  }
}
