/** Tokens, drawn around the origin and 20 across. Each seat has a shape as well as a colour. */
import type { FieldView, LookView, PieceView, PlayerView } from "../runtime/index";
import { BLACK, type Colour, colourOf, inkOn, mixed, seatColour, WHITE } from "./colours";
import { initials } from "./names";
import { disc, group, icon, image, ORIGIN, path, rounded, type Shape, type Shapes, squareOf, text } from "./shapes";

/** The players, in the order of their seats. */
export type Seats = readonly Pick<PlayerView, "name" | "label" | "look">[];

const OUTLINES = [
  "M-6-9.5H6a3.5 3.5 0 0 1 3.5 3.5V6a3.5 3.5 0 0 1-3.5 3.5H-6a3.5 3.5 0 0 1-3.5-3.5V-6a3.5 3.5 0 0 1 3.5-3.5Z",
  "M-10.3 0a10.3 10.3 0 1 0 20.6 0a10.3 10.3 0 1 0-20.6 0Z",
  "M-9.5-9.5H9.5V2Q9.5 8.5 0 11.5-9.5 8.5-9.5 2Z",
  "M0-12.5 12.5 0 0 12.5-12.5 0Z",
  "M-5.5-9.5h11L11 0 5.5 9.5h-11L-11 0Z",
  "M0-12 10-4V9H-10V-4Z",
  "M-7-9H7L11 9H-11Z",
  "M-6-10H6v4h4V6H6v4H-6V6h-4V-6h4Z",
] as const;
const UNOWNED = "M-4-9.5h8L9.5-4v8L4 9.5h-8L-9.5 4v-8Z";
const MOST_PIPS = 8;
const BARS: readonly Colour[] = [
  ["#f4f6fa", "#f4f6fa"],
  ["#f2c14e", "#f2c14e"],
];

export function playerColour(seats: Seats, player: string | null): Colour {
  const seat = seats.findIndex(({ name }) => name === player);
  return colourOf(seats[seat]?.look ?? {}) ?? seatColour(seat);
}

export interface Token {
  readonly player: string | null;
  /** Shown where there is no icon. */
  readonly text?: string;
  /** A piece's. Without one, a token that has a text takes its player's icon. */
  readonly look?: LookView;
}

/** A piece with a colour or a picture of its own keeps its owner's colour as a rim. */
export function tokenShape(seats: Seats, { player, text: letters, look }: Token): Shape {
  const seat = seats.findIndex(({ name }) => name === player);
  const outline = OUTLINES[(seat + Math.floor(seat / OUTLINES.length)) % OUTLINES.length] ?? UNOWNED;
  const [owners, own] = [playerColour(seats, player), colourOf(look ?? {})];
  const { icon: name, art } = look ?? (letters ? seats[seat]?.look : undefined) ?? {};
  const fill = own ?? owners;
  const rim =
    (own || art) && seat >= 0 ? { stroke: owners, width: 2.2 } : { stroke: mixed(fill, BLACK, 0.55), width: 0.9 };
  const ink = { ...ORIGIN, fill: inkOn(fill) };
  const otherwise = letters ? text(letters, { ...ink, size: [12, 9, 7][[...letters].length - 1] ?? 5.5 }) : undefined;
  return group(
    { role: "token-shape" },
    path(outline, { fill, ...rim }),
    art
      ? [group({ clip: outline }, image(art, squareOf(22))), path(outline, rim)]
      : icon(name, { ...ink, size: 14.5, otherwise }),
  );
}

/** Pieces that share an icon are told apart by the number that ends their names. */
export function pieceShape(seats: Seats, piece: PieceView, numbered: boolean): Shapes {
  const { owner, label, look } = piece;
  const number = (look.icon ?? look.art) && numbered ? /\s(\d{1,2})$/.exec(label)?.[1] : undefined;
  const corner = { x: 8.4, y: 5.8 };
  return [
    tokenShape(seats, { player: owner, text: initials(label), look }),
    number && [
      path(disc(corner, 3.9), { fill: WHITE, stroke: BLACK, width: 0.5 }),
      text(number, { ...corner, size: number.length > 1 ? 4.8 : 6, fill: BLACK }),
    ],
  ];
}

export function badgeShape(words: string): Shape {
  const box = { ...ORIGIN, width: [...words].length * 3 + 4, height: 6.6 };
  return group(
    { role: "board-badge" },
    path(rounded(box, 3.3), { fill: BLACK, stroke: mixed(WHITE, BLACK, 0.5), width: 0.4 }),
    text(words, { ...ORIGIN, size: 5.2, fill: WHITE }),
  );
}

/** A track, as a bar across the foot of a token. */
export function barShape({ track, value }: FieldView, row: number): Shapes {
  if (!track || value.kind !== "number" || track.most <= track.least || value.value <= track.least) return null;
  const length = track.most - track.least;
  const filled = 20 * Math.min(1, (value.value - track.least) / length);
  const notches = Array.from({ length: length > MOST_PIPS ? 0 : length - 1 }, (_, pip) => (20 * (pip + 1)) / length);
  return group(
    { at: { x: -10, y: 10 + row * 3.6 } },
    path(rounded({ x: 10, y: 0, width: 21.2, height: 4 }, 1.2), { fill: BLACK }),
    path(rounded({ x: filled / 2, y: 0, width: filled, height: 2.8 }, 0.7), { fill: BARS[row] }),
    path(notches.map((x) => `M${x} -1.4v2.8`).join(""), { stroke: BLACK, width: 0.6 }),
  );
}
