/** The pieces on a board, each around the origin. */
import { capitalised, type PieceView } from "../../runtime/index";
import { BLACK, type Colour, colourOf, INKS, inkOn, mixed } from "../colours";
import { clipped, initials, nameBeside, shortened } from "../names";
import { flattened, group, icon, ORIGIN, path, rounded, type Shape, type Shapes, squareOf, text } from "../shapes";
import { isTile, tileOutline, tileShapes } from "../tiles";
import { badgeShape, barShape, pieceShape, playerColour, type Seats, tokenShape } from "../tokens";
import { namesTokens, type PlacedPiece } from "./placing";
import { CELL, type Plan } from "./plan";

/** A token is drawn 20 across, and fills three quarters of its square. */
export const TOKEN_SCALE = 1.5;

/** Gives a piece the letters by which a key names it. With those, it is drawn with no icon. */
export type Lettering = (piece: PieceView) => string;

/** A flat piece: a tile, a room or a patch of floor. It belongs at the middle of its `ground`. */
export function floorShapes(plan: Plan, { piece, ground }: PlacedPiece, seats: Seats, lettering?: Lettering): Shape[] {
  const { look, facing } = piece;
  const isHex = plan.board.shape === "hex";
  const side = Math.min(ground.width, ground.height);
  const own = colourOf(look);
  const tint = own ?? playerColour(seats, piece.owner);
  const isRoom = side > CELL && plan.board.shape === "square";
  const size = Math.min(16, side / 11);
  const badges = look.badges?.join(" · ");
  const badge =
    badges &&
    group(
      { at: { x: 0, y: side / 2 - Math.max(7, size * 1.2) }, scale: Math.max(1.4, size / 6) },
      badgeShape(clipped(badges, isRoom ? 18 : 8)),
    );
  if (isTile(look) || look.art) {
    const [outline, fill] = [tileOutline(side, isHex), own ?? INKS.floor];
    return flattened([
      path(outline, { fill }),
      tileShapes(look, side, isHex, facing),
      !look.art && icon(look.icon, { ...ORIGIN, size: side * 0.42, fill: inkOn(fill) }),
      path(outline, { stroke: mixed(fill, BLACK, 0.5), width: 0.8, role: "board-plot" }),
      piece.owner !== null &&
        group({ at: { x: side * 0.28, y: -side * 0.24 }, scale: 0.45 }, tokenShape(seats, { player: piece.owner })),
      badge,
    ]);
  }
  const ink = mixed(tint, INKS.text, 0.65);
  const corner = size * 1.5 - side / 2;
  const name = clipped(nameBeside(plan.board.label, piece.label), (1.75 * side) / size - 6);
  const drawn = lettering ? undefined : look.icon;
  const outline = rounded(squareOf(side - 4), isHex ? side : 3);
  const letters = (): Shape =>
    text(lettering?.(piece) ?? initials(piece.label), { ...ORIGIN, size: 13, fill: INKS.muted });
  return flattened([
    path(outline, { fill: tint, fillOpacity: 0.24, stroke: mixed(tint, INKS.floor, 0.6), role: "board-plot" }),
    isRoom
      ? [
          icon(drawn, { x: corner, y: corner, size: size * 2, fill: ink, opacity: 0.85 }),
          text(name, {
            x: corner + (drawn ? size * 1.3 : -size),
            y: corner,
            size,
            anchor: "start",
            fill: mixed(tint, INKS.text, 0.35),
          }),
        ]
      : icon(drawn, { ...ORIGIN, size: side * 0.62, fill: ink, opacity: 0.85, otherwise: letters() }),
    badge,
    pointer(`M0 ${4 - side / 2}l5 7h-10Z`, facing, tint),
  ]);
}

/** A piece that stands on the board. It belongs at its `spot`, at `TOKEN_SCALE` times that spot's scale. */
export function standingShapes(plan: Plan, { piece, spot }: PlacedPiece, seats: Seats, lettering?: Lettering): Shape[] {
  const named = namesTokens(plan);
  const tracks = piece.fields.filter(({ track }) => track?.onToken).slice(0, 2);
  const [badge, ...more] = piece.look.badges ?? [];
  const facing = pointer("M0-21 6-11.5 0-13.5-6-11.5Z", piece.facing, playerColour(seats, piece.owner));
  if (lettering) {
    const look = piece.owner === null ? { colour: piece.look.colour } : {};
    return flattened([facing, tokenShape(seats, { player: piece.owner, text: lettering(piece), look })]);
  }
  return flattened([
    facing,
    pieceShape(seats, piece, !named),
    tracks.map(barShape),
    badge &&
      group(
        { at: { x: 0, y: -10.5 }, scale: smallPrint(spot) },
        badgeShape(more.length > 0 ? `${shortened(badge, 9)} +${more.length}` : shortened(badge, 12)),
      ),
    named && text(clipped(capitalised(piece.label), 13), { x: 0, y: 17 + tracks.length, size: 5.6, fill: INKS.text }),
  ]);
}

/** What is written on a large piece stays the size that it has on a small one. */
export function smallPrint({ scale }: PlacedPiece["spot"]): number {
  return 1 / Math.max(1, scale * 0.8);
}

function pointer(d: string, facing: number | null, fill: Colour): Shapes {
  return facing !== null && group({ turn: facing }, path(d, { fill, stroke: mixed(fill, INKS.text, 0.3), width: 0.9 }));
}
