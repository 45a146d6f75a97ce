import type { EdgeStyle, EdgeView } from "../../runtime/index";
import { type Colour, colourOf, INKS } from "../colours";
import { groupedBy } from "../grouping";
import { type PathShape, path, type Shape } from "../shapes";
import { type Plan, type Point, through } from "./plan";

/** The parts of an edge's line, from -1 at one end to 1 at the other. */
type Stretches = readonly (readonly [number, number])[];
export type Ends = readonly [Point, Point];

interface Stroke extends Pick<PathShape, "width" | "dash" | "cap" | "opacity"> {
  readonly along: Stretches;
  readonly stroke: Colour;
  /** It takes the colour of the edge's look. */
  readonly isTinted?: true;
}

const WHOLE: Stretches = [[-1, 1]];
const POSTS: Stroke = {
  along: [
    [-1, -0.82],
    [0.82, 1],
  ],
  stroke: INKS.wall,
  width: 4.5,
  cap: "square",
};

/** The strokes of each style, from the bottom up. Each differs in form, so that none depends on colour. */
const STROKES: Readonly<Record<EdgeStyle, readonly Stroke[]>> = {
  low: [
    {
      along: [[-0.86, 0.86]],
      stroke: INKS.wall,
      isTinted: true,
      width: 4,
      dash: [6.5, 2.8],
      cap: "butt",
      opacity: 0.7,
    },
  ],
  doorway: [{ along: [[-0.8, 0.8]], stroke: INKS.door, isTinted: true, width: 1.8, dash: [1, 4] }, POSTS],
  wall: [{ ...POSTS, along: WHOLE, isTinted: true }],
  door: [
    POSTS,
    { along: [[-0.72, 0.72]], stroke: INKS.wall, width: 9.5, cap: "butt" },
    { along: [[-0.66, 0.66]], stroke: INKS.door, isTinted: true, width: 7, cap: "butt" },
  ],
};

export const EDGE_NAMES: Readonly<Record<EdgeStyle, string>> = {
  wall: "Wall",
  door: "Door",
  doorway: "Doorway",
  low: "Low obstacle",
};

/** A door takes up only the middle of a room's side, and the rest is wall. */
function narrowed(stretches: Stretches): Stretches {
  const moved = (end: number): number => (Math.abs(end) === 1 ? end : end * 0.4);
  return stretches.map(([from, to]) => [moved(from), moved(to)]);
}

export function endsOf(plan: Plan, edge: EdgeView): Ends {
  const { x, y, width, height } = plan.edge(edge);
  return [
    { x: x - width / 2, y: y - height / 2 },
    { x: x + width / 2, y: y + height / 2 },
  ];
}

export function edgePath(lines: readonly Ends[], stretches: Stretches = WHOLE): string {
  const along = ([from, to]: Ends, end: number): Point => ({
    x: (from.x * (1 - end) + to.x * (1 + end)) / 2,
    y: (from.y * (1 - end) + to.y * (1 + end)) / 2,
  });
  return lines.flatMap((line) => stretches.map((ends) => through(ends.map((end) => along(line, end))))).join("");
}

export function strokesOf(
  style: EdgeStyle,
  lines: readonly Ends[],
  colour?: Colour,
  ofRooms: boolean = false,
): Shape[] {
  const narrows = ofRooms && (style === "door" || style === "doorway");
  return STROKES[style].map(({ along, isTinted, ...paint }) =>
    path(edgePath(lines, narrows ? narrowed(along) : along), {
      ...paint,
      stroke: (isTinted && colour) || paint.stroke,
    }),
  );
}

/** Edges of one style and colour share their paths, so that a large board has few shapes. */
export function edgeShapes(plan: Plan): Shape[] {
  return (["low", "doorway", "wall", "door"] as const).flatMap((style) => {
    const styled = plan.board.edges.filter((edge) => edge.style === style);
    return [...groupedBy(styled, ({ look }) => colourOf(look))].flatMap(([colour, alike]) =>
      strokesOf(
        style,
        alike.map((edge) => endsOf(plan, edge)),
        colour,
        plan.ofRooms,
      ),
    );
  });
}
