import { memo, type ReactNode } from "react";
import type { EdgeStyle, EdgeView } from "../../../runtime/index";
import { colourOf, tinted } from "../parts/colours";
import { type Plan, through } from "./geometry";

/** The parts of an edge's line, from -1 at one end to 1 at the other. */
type Stretches = readonly (readonly [number, number])[];

const WHOLE: Stretches = [[-1, 1]];
const POSTS: Stretches = [
  [-1, -0.82],
  [0.82, 1],
];

/** The strokes of each style, from the bottom up. Each differs in form, so that none depends on colour. */
const STROKES: Readonly<Record<EdgeStyle, Readonly<Record<string, Stretches>>>> = {
  low: { low: [[-0.86, 0.86]] },
  doorway: { sill: [[-0.8, 0.8]], post: POSTS },
  wall: { wall: WHOLE },
  door: { post: POSTS, frame: [[-0.72, 0.72]], door: [[-0.66, 0.66]] },
};

/** A door takes up only the middle of a room's side, and the rest is wall. */
function narrowed(stretches: Stretches, style: string): Stretches {
  if (style !== "door" && style !== "doorway") return stretches;
  const moved = (end: number): number => (Math.abs(end) === 1 ? end : end * 0.4);
  return stretches.map(([from, to]) => [moved(from), moved(to)]);
}

export function edgePath(plan: Plan, edges: readonly EdgeView[], stretches: Stretches = WHOLE): string {
  return edges
    .map((edge) => plan.edge(edge))
    .flatMap(({ x, y, width, height }) =>
      stretches.map((ends) => through(ends.map((end) => ({ x: x + (end * width) / 2, y: y + (end * height) / 2 })))),
    )
    .join("");
}

export const Edges = memo(function Edges({ plan }: { readonly plan: Plan }): ReactNode {
  return Object.entries(STROKES).flatMap(([style, strokes]) => {
    const styled = plan.board.edges.filter((edge) => edge.style === style);
    return [...new Set(styled.map(({ look }) => colourOf(look)))].map((colour) => {
      const alike = styled.filter(({ look }) => colourOf(look) === colour);
      return (
        <g key={`${style} ${colour}`} className="board-edges" style={tinted(colour)}>
          {Object.entries(strokes).map(([stroke, stretches]) => (
            <path
              key={stroke}
              className={`board-${stroke}`}
              d={edgePath(plan, alike, plan.ofRooms ? narrowed(stretches, style) : stretches)}
            />
          ))}
        </g>
      );
    });
  });
});
