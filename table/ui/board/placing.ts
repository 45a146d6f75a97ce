/** What a click on a board means. */
import type { EdgeView } from "../../../runtime/index";
import { CELL, distance, holds, type PlacedPiece, type Plan, type Point } from "../../../scene/index";
import { type Lights, lightOf } from "../state/lights";

const TOKEN_REACH = CELL * 0.42;
const EDGE_REACH = CELL * 0.2;

/** The edges of this board that the question is about. */
export function edgesAsked({ board }: Plan, { targets }: Lights): EdgeView[] {
  return [...targets.values()].flatMap(({ option: { edge } }) => (edge?.board === board.name ? [edge] : []));
}

/** Picks, from all that lies at a point, what the question is about, or else what is on top. */
export function meantAt(plan: Plan, pieces: readonly PlacedPiece[], lights: Lights, point: Point): string | null {
  const cell = plan.under(point);
  const here = pieces
    .filter(({ ground }) => cell !== undefined && holds(ground, plan.centre(cell)))
    .sort((a, b) => distance(a.spot, point) - distance(b.spot, point));
  const isHit = ({ piece, spot }: PlacedPiece): boolean =>
    !piece.flat && distance(spot, point) < spot.scale * TOKEN_REACH;
  const idsOf = (placed: readonly PlacedPiece[]): string[] => placed.map(({ piece }) => piece.id);
  const edges = edgesAsked(plan, lights)
    .filter((edge) => holds(plan.edge(edge), point, EDGE_REACH))
    .sort((a, b) => distance(plan.edge(a), point) - distance(plan.edge(b), point));

  const [hit, ground] = [idsOf(here.filter(isHit)), cell ? [cell.id] : []];
  const floors = idsOf(here.filter(({ piece }) => piece.flat));
  const tokens = idsOf(here.filter(({ piece }) => !piece.flat));
  // Until something is begun, a click on a token is about that token, not the floor beneath it.
  const beneath = lights.idle && hit.length > 0 ? [] : floors;
  const ids = [...edges.map(({ id }) => id), ...hit, ...ground, ...tokens, ...beneath];
  const isOpen = (id: string): boolean => lightOf(lights, id) === "target" || lightOf(lights, id) === "start";
  const held = hit.find((id) => lights.picked.has(id));
  const asked = ids.find(isOpen) ?? ids.find((id) => lights.picked.has(id));
  return (
    (lights.named ? null : held) ??
    asked ??
    hit[0] ??
    ids.find((id) => lights.targets.has(id)) ??
    floors[0] ??
    ground[0] ??
    null
  );
}
