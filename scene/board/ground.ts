/** What lies under the pieces. Cells of one colour share a path, so that a large board has few shapes. */
import { type AreaView, type CellView, capitalised, type LinkView } from "../../runtime/index";
import { type Colour, colourOf, INKS, mixed, seatColour } from "../colours";
import { groupedBy } from "../grouping";
import { clipped, shortened } from "../names";
import { disc, flattened, group, icon, image, path, type Shape, type Shapes, text } from "../shapes";
import { isTile, tileShapes } from "../tiles";
import { badgeShape, type Seats, tokenShape } from "../tokens";
import type { MarkedCell } from "./marks";
import { type PlacedPiece, spotIn } from "./placing";
import { type Box, boxAround, CELL, type Plan, STEP_HEAD, through } from "./plan";

/** Tints differ in their hatching as well as their colour. */
const HATCH_ANGLES = [45, 0, -45, 90] as const;
const HATCH_GAP = 10;
const TINT_SEATS = [2, 4, 3, 5, 6] as const;
const AREA_SEATS = [5, 4, 3, 6, 2] as const;

/** Hatches the inside of a path, which lies within `box`. */
export function tintShapes(tint: number, inside: string, box: Box): Shape[] {
  const colour = seatColour(TINT_SEATS[tint % TINT_SEATS.length] ?? 0);
  const reach = Math.ceil(Math.hypot(box.width, box.height) / 2 / HATCH_GAP) * HATCH_GAP;
  const lines = Array.from(
    { length: (2 * reach) / HATCH_GAP + 1 },
    (_, line) => `M${-reach} ${line * HATCH_GAP - reach}H${reach}`,
  );
  const hatching = path(lines.join(""), { stroke: colour, width: 1.5, opacity: 0.4 });
  return [
    path(inside, { fill: colour, opacity: 0.2 }),
    group({ clip: inside }, group({ at: box, turn: HATCH_ANGLES[tint % HATCH_ANGLES.length] }, hatching)),
  ];
}

type GridPaths = Readonly<Record<"floor" | "checks" | "lines" | "rim", string>>;

let lastGrid: { readonly plan: Plan; readonly paths: GridPaths } | null = null;

/** These are long, and stay the same when a move only changes what is on a cell. So the last board's are kept. */
function gridOf(plan: Plan): GridPaths {
  const { cells, shape } = plan.board;
  const old = lastGrid?.plan;
  const isAlike =
    old?.board.shape === shape &&
    old.cell.width === plan.cell.width &&
    old.board.cells.length === cells.length &&
    old.board.cells.every(({ x, y }, place) => x === cells[place]?.x && y === cells[place]?.y);
  if (lastGrid && isAlike) return lastGrid.paths;
  const checks = plan.fill(shape === "hex" ? [] : cells.filter(({ x, y }) => (x + y) % 2 !== 0));
  lastGrid = { plan, paths: { floor: plan.fill(cells), checks, lines: plan.lines(), rim: plan.outline(cells) } };
  return lastGrid.paths;
}

export function groundShapes(plan: Plan, marks: readonly MarkedCell[]): Shape[] {
  const { cells, shape, look } = plan.board;
  const tints = groupedBy(
    marks.flatMap(({ cell, tints }) => tints.map((tint) => ({ cell, tint }))),
    ({ tint }) => tint,
  );
  const { floor, checks, lines, rim } = gridOf(plan);
  const terrain = (d: string, fill: Colour | undefined): Shapes => fill && path(d, { fill, opacity: 0.5 });
  return flattened([
    path(floor, { fill: INKS.floor, role: "board-floor" }),
    terrain(floor, colourOf(look)),
    image(look.art, plan.bounds),
    !look.art && path(checks, { fill: INKS.text, opacity: 0.025 }),
    [...groupedBy(cells, (cell) => colourOf(cell.look))].map(
      ([fill, alike]) => fill && terrain(plan.fill(alike), fill),
    ),
    cells.map((cell) => (cell.look.art || isTile(cell.look)) && tileOn(plan, cell)),
    [...tints].map(([tint, marked]) => {
      const hatched = marked.map(({ cell }) => cell);
      return tintShapes(
        tint,
        plan.fill(hatched),
        boxAround(
          hatched.map((cell) => plan.centre(cell)),
          plan.cell,
        ),
      );
    }),
    path(lines, { stroke: INKS.text, cap: "butt", opacity: 0.15 }),
    path(rim, { stroke: INKS.rim, cap: "butt" }),
    cells.map((cell) => cell.look.icon && !cell.look.art && feature(plan, cell)),
    shape === "track" && cells.map((cell) => stepName(plan, cell)),
  ]);
}

function tileOn(plan: Plan, cell: CellView): Shape {
  const across = Math.min(plan.cell.width, plan.cell.height);
  const tile = tileShapes(cell.look, across, plan.board.shape === "hex", cell.look.facing ?? null);
  return group({ at: plan.centre(cell) }, tile);
}

/** Draws a cell's icon. On a track it keeps to the foot, clear of the pieces. */
function feature(plan: Plan, cell: CellView): Shapes {
  const { x, y } = plan.centre(cell);
  const place =
    plan.board.shape === "track"
      ? { x: x - plan.cell.width / 2 + 12, y: y + plan.cell.height / 2 - 12, size: 16 }
      : { x, y, size: isTile(cell.look) ? 16 : 26 };
  return icon(cell.look.icon, { ...place, fill: INKS.text, opacity: 0.45 });
}

function stepName(plan: Plan, cell: CellView): Shape {
  const { x, y } = plan.centre(cell);
  const room = plan.cell.width / 5;
  const number = / (-?\d+)$/.exec(cell.label)?.[1];
  const isPlain = cell.label.length > room || cell.label === `${plan.board.label} ${cell.x}`;
  const name = isPlain && number !== undefined ? number : capitalised(cell.label);
  return text(clipped(name, room), { x, y: y - plan.cell.height / 2 + STEP_HEAD * 0.6, size: 8.5, fill: INKS.muted });
}

/** What is written on cells, and the players' marks. Both make room for a piece. */
export function markShapes(
  plan: Plan,
  marks: readonly MarkedCell[],
  pieces: readonly PlacedPiece[],
  seats: Seats,
): Shape[] {
  const occupied = new Set(pieces.map(({ piece }) => (piece.flat ? null : piece.cell)));
  return marks.flatMap(({ cell, players, texts }) => {
    const { x, y } = plan.centre(cell);
    const words = texts.join(" · ");
    const large = words.length < 4 && players.length === 0 && !occupied.has(cell.id) && !cell.look.icon;
    const size = large ? 15 : words.length < 4 || plan.board.shape === "track" ? 7 : 5;
    const foot = plan.board.shape === "hex" ? CELL * 0.34 : plan.cell.height / 2 - size * 0.7;
    return flattened([
      words &&
        text(clipped(words, (1.8 * plan.cell.width) / size), { x, y: large ? y : y + foot, size, fill: INKS.muted }),
      players.map((player, index) => {
        const spot = spotIn(plan, cell, index, occupied.has(cell.id) ? 16 : players.length);
        const [letter] = seats.find(({ name }) => name === player)?.label ?? player;
        return group(
          { at: spot, scale: spot.scale * 1.4, role: "board-mark" },
          tokenShape(seats, { player, text: letter }),
        );
      }),
    ]);
  });
}

export function areaColour(index: number): Colour {
  return seatColour(AREA_SEATS[index % AREA_SEATS.length] ?? 0);
}

export function areaShapes(plan: Plan, areas: readonly AreaView[]): Shape[] {
  return areas.flatMap((area, index) => {
    const cells = plan.cells(area.cells);
    const [first] = cells.toSorted((a, b) => a.y - b.y || a.x - b.x);
    if (!first) return [];
    const { x, y } = plan.centre(first);
    const top = plan.board.shape === "track" ? STEP_HEAD + 6 - plan.cell.height / 2 : 9 - CELL / 2;
    const has = (x: number, y: number): boolean => cells.some((cell) => cell.x === x && cell.y === y);
    const isColumn = !has(first.x + 1, first.y) && has(first.x, first.y + 1);
    const start = isColumn
      ? { at: { x, y: y - 14 }, turn: 90 }
      : { at: { x: x - plan.cell.width / 2 + 5, y: y + top } };
    const colour = areaColour(index);
    return [
      path(plan.fill(cells), { fill: colour, opacity: 0.1 }),
      path(plan.outline(cells), { stroke: colour, width: 1.5, dash: [4, 6], opacity: 0.75 }),
      group(start, text(area.label, { x: 0, y: 0, size: 10.5, fill: colour, anchor: "start", halo: INKS.floor })),
    ];
  });
}

/** A link to another board shows only its end on this one. */
export function linkShapes(plan: Plan, links: readonly LinkView[]): Shape[] {
  return links.flatMap(({ from, to, look }) => {
    const ends = plan.cells([from, to]).map((cell) => plan.centre(cell));
    const colour = colourOf(look) ?? seatColour(3);
    const middle = boxAround(ends, plan.cell);
    const badges = look.badges?.join(" · ");
    return flattened([
      ends.length > 1 && path(through(ends), { stroke: colour, width: 1.5, dash: [4, 6], opacity: 0.75 }),
      ends.map((end) => [
        path(disc(end, 13), { fill: mixed(colour, INKS.floor, 0.18), stroke: colour, width: 1.5 }),
        icon(look.icon ?? "stairs", { ...end, size: 17, fill: mixed(colour, INKS.text, 0.65) }),
      ]),
      badges &&
        ends.length > 0 &&
        group(
          { at: { x: middle.x, y: middle.y + (ends.length > 1 ? 0 : 14) }, scale: 1.6 },
          badgeShape(shortened(badges, 18)),
        ),
    ]);
  });
}
