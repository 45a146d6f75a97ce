import type { LookView } from "../runtime/index";
import { type Point, through } from "./board/plan";
import { BLACK, colourNamed, mixed } from "./colours";
import { disc, group, image, ORIGIN, path, type Shapes, squareOf } from "./shapes";

export function isTile({ sides, roads }: LookView): boolean {
  return sides !== undefined || roads !== undefined;
}

/** The corners of a tile `across` wide, around the origin. Side 0, the north or north-east one, follows corner 0. */
export function tileCorners(across: number, isHex: boolean): Point[] {
  const [count, first] = isHex ? [6, 0] : [4, -45];
  const radius = across / 2 / Math.cos(Math.PI / count);
  return Array.from({ length: count }, (_, corner) => {
    const angle = ((first + (360 * corner) / count) * Math.PI) / 180;
    return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
  });
}

export function tileOutline(across: number, isHex: boolean): string {
  return `${through(tileCorners(across, isHex))}Z`;
}

/** A tile's picture, sides and roads, turned to its facing. Its ground and its rim are the caller's to draw. */
export function tileShapes(look: LookView, across: number, isHex: boolean, facing: number | null): Shapes {
  const { art, sides = [], roads = [] } = look;
  if (art === undefined && !isTile(look)) return null;
  const corners = tileCorners(across, isHex);
  const ends = corners.map((from, side) => [from, corners[(side + 1) % corners.length] ?? from] as const);
  const inward = ({ x, y }: Point): Point => ({ x: x * 0.45, y: y * 0.45 });
  const wedges = ends.map(([from, to], side) => {
    const fill = colourNamed(sides[side]);
    return (
      fill && path(`${through([from, to, inward(to), inward(from)])}Z`, { fill, stroke: fill, width: across / 120 })
    );
  });
  const ways = ends.flatMap(([from, to], side) => {
    const colour = colourNamed(roads[side]);
    return colour ? [{ colour, end: { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 } }] : [];
  });
  // Two ends of one colour are one bend. Any other number meets in the middle.
  const lines = ways.flatMap((way) => {
    const [first, second, third] = ways.filter(({ colour }) => colour === way.colour);
    if (!second || third) return [{ ...way, d: through([way.end, ORIGIN]), meets: true }];
    return way === first
      ? [{ ...way, d: `${through([way.end])}Q0 0 ${through([second.end]).slice(1)}`, meets: false }]
      : [];
  });
  const width = across * 0.15;
  // A hex's first side faces 30 degrees, so that a facing names the way in which that side points.
  const turn = isHex ? Math.floor((facing ?? 0) / 60) * 60 : (facing ?? 0);
  return group(
    { turn, role: "tile" },
    art && group({ clip: tileOutline(across, isHex) }, image(art, squareOf(isHex ? across * 1.16 : across))),
    wedges,
    lines.map(({ d, colour }) => path(d, { stroke: mixed(colour, BLACK, 0.55), width: width * 1.3, cap: "butt" })),
    lines.map(({ d, colour }) => path(d, { stroke: colour, width, cap: "butt" })),
    lines.map(({ colour, meets }) => meets && path(disc(ORIGIN, width * 0.75), { fill: colour })),
  );
}
