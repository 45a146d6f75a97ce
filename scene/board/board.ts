/** A whole board at rest. The table draws the same layers, with its lights between them. */
import type { BoardView, View } from "../../runtime/index";
import { flattened, group, type Scene } from "../shapes";
import type { Seats } from "../tokens";
import { edgeShapes } from "./edges";
import { areaShapes, groundShapes, linkShapes, markShapes } from "./ground";
import { marksOf } from "./marks";
import { floorShapes, type Lettering, standingShapes, TOKEN_SCALE } from "./pieces";
import { placePieces } from "./placing";
import { isOfRooms, Plan } from "./plan";

/** What there is on the boards. A `View` will do. */
export type Furniture = Pick<View, "pieces" | "links" | "areas"> & { readonly players: Seats };

export function planOf(board: BoardView, { pieces }: Pick<Furniture, "pieces">): Plan {
  return new Plan(board, isOfRooms(board, pieces));
}

export function boardScene(plan: Plan, { pieces, links, areas, players }: Furniture, lettering?: Lettering): Scene {
  const marks = marksOf(plan.board).cells;
  const placed = placePieces(plan, pieces);
  const shapes = flattened([
    groundShapes(plan, marks),
    placed.map((each) => each.piece.flat && group({ at: each.ground }, floorShapes(plan, each, players, lettering))),
    areaShapes(plan, areas),
    linkShapes(plan, links),
    markShapes(plan, marks, placed, players),
    edgeShapes(plan),
    placed.map(
      (each) =>
        !each.piece.flat &&
        group({ at: each.spot, scale: each.spot.scale * TOKEN_SCALE }, standingShapes(plan, each, players, lettering)),
    ),
  ]);
  return { box: plan.bounds, shapes };
}
