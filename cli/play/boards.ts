/** Draws a board as lines of text. */
import type { BoardView, CellView, EdgeStyle, EdgeView, PieceView, View } from "../../runtime/index";
import { cellsNear, EDGE_NAMES, holds, Plan, placePieces } from "../../scene/index";
import { aligned, printable, widthOf } from "../terminal";
import { describePiece, featuresOf, Legend } from "./legend";

/** Each style has a stroke along the top of a square, and one down its left side. */
const STROKES: Readonly<Record<EdgeStyle, readonly [string, string]>> = {
  wall: ["─", "│"],
  door: ["═", "║"],
  doorway: ["┄", "┆"],
  low: ["~", ":"],
};
/** A corner's index is the sum of the edges that meet there: 1 up, 2 right, 4 down, 8 left. */
const CORNERS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼";
/** A wider map of hexes is cut down to its pieces, and this many hexes around them. */
const WIDEST_HEXES = 21;
const HEX_MARGIN = 3;
const FLOOR = "·";

type Marks = ReadonlyMap<CellView, string>;

export function drawBoard(board: BoardView, view: View): string[] {
  const cells = new Map(board.cells.map((cell) => [cell.id, cell]));
  const pieces = view.pieces.filter(({ cell }) => cells.has(cell ?? ""));
  if (board.shape === "track" && board.cells.some(({ label, x }) => !label.endsWith(` ${x}`)))
    return zones(board, pieces);

  const legend = new Legend();
  const marks = marksOf(board, pieces, legend);
  for (const { from, to } of view.links) {
    const ends = [from, to].flatMap((id) => cells.get(id) ?? []);
    for (const end of ends) if (!marks.has(end)) marks.set(end, "↕");
    if (ends.length > 0) legend.note("↕", "one end of a link");
  }
  for (const style of new Set(board.edges.flatMap((edge) => edge.style ?? []))) {
    if (style !== "wall") legend.note(STROKES[style].join(" "), EDGE_NAMES[style].toLowerCase());
  }
  const areas = view.areas.flatMap(({ label, cells: ids }) => {
    const inside = board.cells.filter(({ id }) => ids.includes(id));
    return inside.length > 0
      ? [["", `${label}: ${inside.length} from ${inside[0]?.label} to ${inside.at(-1)?.label}`]]
      : [];
  });
  const standing = pieces.flatMap(({ cell }) => cells.get(cell ?? "") ?? []);
  const drawing = board.shape === "hex" ? hexes(board, marks, standing) : squares(board, marks);
  const key = aligned([...legend.rows(), ...areas], "");
  return [...drawing.map((line) => `  ${line}`.trimEnd()), ...(key.length > 0 ? ["", ...key] : [])];
}

/** A piece hides the floor, and a crowd shows its first piece and a plus. */
function marksOf(board: BoardView, pieces: readonly PieceView[], legend: Legend): Map<CellView, string> {
  const marks = new Map<CellView, string>();
  const plan = new Plan(board);
  const placed = placePieces(plan, pieces);
  for (const { piece, ground } of placed.toSorted((a, b) => Number(a.piece.flat) - Number(b.piece.flat))) {
    const at = plan.find(piece.cell);
    if (!at) continue;
    const mark = legend.piece(piece, at.label);
    const isLarge = !piece.flat && ground.width > plan.cell.width;
    for (const cell of isLarge ? board.cells.filter((each) => holds(ground, plan.centre(each))) : [at]) {
      const there = marks.get(cell);
      if (there === undefined) marks.set(cell, mark);
      else if (!piece.flat) marks.set(cell, board.shape === "track" ? `${there}+${mark}` : there.replace(/\+?$/, "+"));
    }
  }
  const hasSymbols = board.cells.some(({ look }) => look.symbol !== undefined);
  for (const cell of board.cells) {
    const mark = marks.has(cell) ? null : legend.cell(cell, hasSymbols);
    if (mark !== null) marks.set(cell, mark);
  }
  return marks;
}

function padded(text: string, width: number): string {
  const safe = printable(text).replaceAll("\n", " ");
  return " ".repeat(Math.max(0, width - widthOf(safe))) + safe;
}

function range(first: number, count: number): number[] {
  return Array.from({ length: count }, (_, index) => first + index);
}

function squares({ shape, left, top, width, height, cells, edges }: BoardView, marks: Marks): string[] {
  const columns = range(left, width);
  const texts = new Map(cells.map((cell) => [`${cell.x} ${cell.y}`, marks.get(cell) ?? FLOOR]));
  const sides = new Map(edges.map(({ x, y, side, style }) => [`${x} ${y} ${side}`, style]));
  const styleAt = (x: number, y: number, side: EdgeView["side"]): EdgeStyle | null =>
    sides.get(`${x} ${y} ${side}`) ?? null;
  const stroke = (x: number, y: number, side: EdgeView["side"]): string => {
    const style = styleAt(x, y, side);
    return style === null ? " " : STROKES[style][side === "top" ? 0 : 1];
  };
  const corner = (x: number, y: number): string => {
    const arms = [styleAt(x, y - 1, "left"), styleAt(x, y, "top"), styleAt(x, y, "left"), styleAt(x - 1, y, "top")];
    return CORNERS.charAt(arms.reduce((sum, arm, bit) => sum + (arm === null ? 0 : 2 ** bit), 0));
  };
  const rows = range(top, height);
  const widthAt = (x: number): number =>
    Math.max(2, `${x}`.length, ...rows.map((y) => widthOf(texts.get(`${x} ${y}`) ?? "")));
  const widths = columns.map(widthAt);
  const margin = shape === "track" ? 0 : `${top + height - 1}`.length + 1;
  const line = (head: string, between: (x: number) => string, inside: (x: number, room: number) => string): string =>
    head.padStart(margin) +
    columns.map((x, index) => between(x) + inside(x, widths[index] ?? 2)).join("") +
    between(left + width);

  const above = (y: number): string[] =>
    edges.length === 0
      ? []
      : [
          line(
            "",
            (x) => corner(x, y),
            (x, room) => stroke(x, y, "top").repeat(room),
          ),
        ];
  const row = (y: number): string =>
    line(
      margin > 0 ? `${y} ` : "",
      (x) => stroke(x, y, "left"),
      (x, room) => padded(texts.get(`${x} ${y}`) ?? "", room),
    );
  const numbers = line(
    "",
    () => " ",
    (x, room) => padded(`${x}`, room),
  );
  return [numbers, ...rows.flatMap((y) => [...above(y), row(y)]), ...above(top + height)];
}

/** Each row stands half a hex aside from the last, and starts with the place of its first hex. */
function hexes(board: BoardView, marks: Marks, standing: readonly CellView[]): string[] {
  const plan = new Plan(board);
  const across = (cell: CellView): number => Math.round((2 * plan.centre(cell).x) / plan.cell.width);
  const kept = standing.map((cell) => plan.centre(cell));
  const shown = board.width > WIDEST_HEXES && kept.length > 0 ? cellsNear(plan, kept, HEX_MARGIN) : board.cells;
  const half = Math.ceil(Math.max(3, ...[...marks.values()].map(widthOf)) / 2 + 0.5);
  const start = Math.min(...shown.map(across));
  return [...new Set(shown.map(({ y }) => y))].map((y) => {
    const row = shown.filter((cell) => cell.y === y);
    const head = `(${row[0]?.x}, ${y})`.padStart(10);
    return row.reduce((text, cell) => {
      const column = head.length + 2 + (across(cell) - start) * half;
      return text + " ".repeat(Math.max(1, column - widthOf(text))) + padded(marks.get(cell) ?? FLOOR, 0);
    }, head);
  });
}

/** Steps that have names read best one to a line. */
function zones({ cells }: BoardView, pieces: readonly PieceView[]): string[] {
  return aligned(
    cells.flatMap((cell) => {
      const features = featuresOf(cell);
      const name = features.length > 0 ? `${cell.label} (${features.join(", ")})` : cell.label;
      const [first = FLOOR, ...others] = pieces.filter((piece) => piece.cell === cell.id).map(describePiece);
      return [[name, first], ...others.map((piece) => ["", piece])];
    }),
    "",
  );
}
