/** The faces and backs of cards and loose tiles, in millimetres. They are paper, and look the same in either theme. */
import type { FaceView, Inscription, LookView, Shown } from "../../runtime/index";
import type { Box, Size } from "../board/plan";
import { BLACK, type Colour, colourOf, inkOn, mixed, WHITE } from "../colours";
import { shortened } from "../names";
import {
  disc,
  flattened,
  group,
  icon,
  image,
  ORIGIN,
  path,
  rounded,
  type Scene,
  type Shapes,
  squareOf,
} from "../shapes";
import { titleOf } from "../shown";
import { isTile, tileOutline, tileShapes } from "../tiles";
import { badgeShape } from "../tokens";
import { lettered, plainOf, type Style, widthOf } from "./lettering";

export interface FaceScene extends Scene {
  /** Whether all of its words found room. */
  readonly fits: boolean;
}

export const POKER_CARD: Size = { width: 63, height: 88 };

const fixed = (colour: string): Colour => [colour, colour];
const PAPER = fixed("#fbf8f1");
const PLAIN = fixed("#5b6472");
const BACK = fixed("#3d4658");
const COIN = fixed("#f3c64e");
const MARGIN = 3.5;
const RADIUS = 4;
const HEAD = 14;
const FOOT = 11;
const PRINT = { most: 5.8, least: 3, fill: BLACK, isLight: true } as const;
const FIGURE = { most: 8, least: 3.5 } as const;

/** Any value can be a card. One with no look shows its name. */
export function faceScene(card: Shown, size: Size = POKER_CARD): FaceScene {
  const look = ("look" in card && card.look) || {};
  return isTile(look)
    ? tileScene(look, (look.sides ?? look.roads)?.length === 6, size.width)
    : new Card(look, titleOf(card), size).scene();
}

/** All that a face says, for those who can't see it. */
export function faceInWords(card: Shown): string {
  const { face = {}, badges = [] } = ("look" in card && card.look) || {};
  const { subtitle, cost, numbers = [], text, bottomLeft, bottomRight } = face;
  const parts = [subtitle, cost && ["Cost ", ...cost], ...numbers.map(numberLine), text, bottomLeft, bottomRight];
  return [...parts.flatMap((part) => (part ? plainOf(part) : [])), ...badges].join(" · ");
}

/** Every card of a pile has the same back, which rests on nothing about the card or whoever holds it. */
export function backScene(look: LookView, card: Size = POKER_CARD): Scene {
  const size = isTile(look) ? { width: card.width, height: card.width } : card;
  const box = { ...ORIGIN, ...size };
  const fill = colourOf(look) ?? BACK;
  const ink = mixed(inkOn(fill), fill, 0.45);
  const inner = { ...ORIGIN, width: size.width - 8, height: size.height - 8 };
  const lattice = Array.from(
    { length: 21 },
    (_, line) => `M${line * 8 - 130} -50l100 100M${line * 8 - 30} -50l-100 100`,
  );
  const shapes = flattened([
    path(rounded(box, RADIUS), { fill }),
    look.art
      ? group({ clip: rounded(box, RADIUS) }, image(look.art, box))
      : [
          group({ clip: rounded(inner, 2) }, path(lattice.join(""), { stroke: ink, width: 0.5, opacity: 0.5 })),
          path(rounded(inner, 2), { stroke: ink, width: 0.8 }),
          look.icon && [
            path(disc(ORIGIN, 17), { fill, stroke: ink, width: 0.8 }),
            icon(look.icon, { ...ORIGIN, size: 23, fill: mixed(inkOn(fill), fill, 0.85) }),
          ],
        ],
    path(rounded(box, RADIUS), { stroke: mixed(WHITE, fill, 0.3), width: 0.6 }),
  ]);
  return { box, shapes };
}

export function tileScene(look: LookView, isHex: boolean, across: number = POKER_CARD.width): FaceScene {
  const [fill, outline] = [colourOf(look) ?? PAPER, tileOutline(across, isHex)];
  const box = { ...squareOf(across), height: isHex ? across / Math.cos(Math.PI / 6) : across };
  const shapes = flattened([
    path(outline, { fill }),
    tileShapes(look, across, isHex, look.facing ?? null),
    !look.art && icon(look.icon, { ...ORIGIN, size: across * 0.42, fill: inkOn(fill) }),
    path(outline, { stroke: mixed(fill, BLACK, 0.5), width: 0.8 }),
    badgesAt(look, box.height / 2 - 14),
  ]);
  return { box, shapes, fits: true };
}

function badgesAt({ badges = [] }: LookView, y: number): Shapes {
  return [...new Set(badges)]
    .slice(0, 3)
    .map((badge, row) => group({ at: { x: 0, y: y + row * 8 }, scale: 1.1 }, badgeShape(shortened(badge, 16))));
}

function numberLine({ label, value }: NonNullable<FaceView["numbers"]>[number]): Inscription {
  return value ? [`${label} `, ...value] : [label];
}

class Card {
  private readonly face: FaceView;
  private readonly tint: Colour;
  private readonly box: Box;
  private fits: boolean = true;

  constructor(
    private readonly look: LookView,
    private readonly name: string,
    size: Size,
  ) {
    this.face = look.face ?? {};
    this.tint = colourOf(look) ?? PLAIN;
    this.box = { ...ORIGIN, ...size };
  }

  scene(): FaceScene {
    const { box, face, look, tint } = this;
    const outline = rounded(box, RADIUS);
    const hasBody = [
      face.title,
      face.subtitle,
      face.text,
      face.cost,
      face.numbers,
      face.bottomLeft,
      face.bottomRight,
    ].some(Boolean);
    const shapes = flattened([
      path(outline, { fill: PAPER }),
      face.corner && !hasBody ? this.playingCard(face.corner) : this.titled(),
      path(outline, { stroke: mixed(tint, BLACK, 0.7), width: 0.6 }),
      badgesAt(look, HEAD + 5 - box.height / 2),
    ]);
    return { box, shapes, fits: this.fits };
  }

  /** An index in two corners, and a large sign between them. */
  private playingCard(index: Inscription): Shapes {
    const { box, look } = this;
    const fill = look.colour ? mixed(this.tint, BLACK, 0.85) : BLACK;
    const [x, y] = [10.5 - box.width / 2, 10 - box.height / 2];
    const corner = (way: number): Shapes => [
      this.write(index, { x: x * way, y: y * way, width: 17, height: 16 }, { most: 14, least: 4, fill }),
      icon(look.icon, { x: x * way, y: (y + 13) * way, size: 11, fill }),
    ];
    const middle = { ...ORIGIN, width: box.width - 2 * MARGIN, height: box.height - 42 };
    return [
      look.art
        ? image(look.art, middle, true)
        : look.icon
          ? icon(look.icon, { ...ORIGIN, size: 31, fill })
          : this.write([this.name], middle, { most: 10, least: 4, fill }),
      corner(1),
      corner(-1),
    ];
  }

  /** From the top: the name, the picture, the numbers and the rule text, and a foot. */
  private titled(): Shapes {
    const { box, face, look, tint } = this;
    const { subtitle, text, numbers = [], bottomLeft, bottomRight } = face;
    const width = box.width - 2 * MARGIN;
    const band = (top: number, bottom: number, across: number = width): Box => ({
      x: 0,
      y: (top + bottom) / 2,
      width: across,
      height: bottom - top,
    });
    const top = HEAD - box.height / 2;
    const bottom = box.height / 2 - (bottomLeft || bottomRight ? FOOT + 1 : MARGIN);
    const lines = [...numbers.map(numberLine), ...(text ? [text] : [])];
    const body = lines.flatMap((line, index) => (index > 0 ? ["\n", ...line] : line));
    const rows = lines.reduce((sum, line) => sum + Math.ceil((widthOf(line, true) * PRINT.most * 1.15) / width), 0);
    const strip = subtitle ? 7.5 : 0;
    const room = bottom - top - strip;
    const hasPicture = Boolean(look.art ?? look.icon);
    // The words take what they need, but leave the picture a quarter.
    const picture = hasPicture
      ? Math.max(room * 0.27, room - (rows > 0 ? Math.max(2.5, rows) * PRINT.most * 1.2 + 3 : 0))
      : 0;
    const isBare = rows + strip === 0 && !bottomLeft && !bottomRight;
    const frame = band(top, isBare ? box.height / 2 : top + picture, box.width);
    const wash = mixed(tint, PAPER, 0.16);
    const ink = mixed(tint, BLACK, 0.75);
    return [
      group(
        { clip: rounded(box, RADIUS) },
        path(rounded(band(-box.height / 2, top, box.width), 0), { fill: tint }),
        (hasPicture || isBare) && path(rounded(frame, 0), { fill: wash }),
        image(look.art, frame),
        subtitle &&
          path(rounded(band(top + picture, top + picture + strip, box.width), 0), { fill: mixed(tint, PAPER, 0.32) }),
      ),
      !look.art && icon(look.icon, { x: 0, y: frame.y, size: Math.min(40, frame.height * 0.82), fill: ink }),
      isBare &&
        !hasPicture &&
        this.write(face.title ?? [this.name], { ...frame, width }, { most: 22, least: 4, fill: ink }),
      this.head(isBare && !hasPicture),
      subtitle &&
        this.write(subtitle, band(top + picture, top + picture + strip), { most: 4.8, least: 3, fill: BLACK }),
      rows > 0 &&
        this.write(body, band(top + picture + strip + 1, bottom), {
          ...PRINT,
          most: hasPicture ? PRINT.most : text ? 6.6 : 9,
        }),
      [bottomLeft, bottomRight].map(
        (value, side) => value && this.plate(value, side * 2 - 1, box.height / 2 - FOOT / 2 - 1.2, wash),
      ),
    ];
  }

  private head(isNameless: boolean): Shapes {
    const { box, face, tint } = this;
    const y = (HEAD - box.height) / 2;
    const [left, right] = [face.corner, face.cost].map((value) => (value ? this.plateWidth(value) + 1 : 0));
    const room = {
      x: ((left ?? 0) - (right ?? 0)) / 2,
      y,
      width: box.width - 5 - (left ?? 0) - (right ?? 0),
      height: HEAD - 1.5,
    };
    return [
      !isNameless && this.write(face.title ?? [this.name], room, { most: 7, least: 3.4, fill: inkOn(tint) }),
      face.corner && this.plate(face.corner, -1, y, PAPER),
      face.cost && this.plate(face.cost, 1, y, COIN),
    ];
  }

  private plateWidth(value: Inscription): number {
    return Math.max(FOOT, Math.min(this.box.width * 0.42, widthOf(value) * 6.5 + 4));
  }

  /** A value on a disc or a lozenge, at the left (-1) or the right (1). */
  private plate(value: Inscription, side: number, y: number, fill: Colour): Shapes {
    const width = this.plateWidth(value);
    const box = { x: side * (this.box.width / 2 - 1.6 - width / 2), y, width, height: FOOT };
    return [
      path(rounded(box, FOOT), { fill, stroke: mixed(fill, BLACK, 0.6), width: 0.5 }),
      this.write(value, { ...box, width: width - 3, height: FOOT - 1 }, { ...FIGURE, fill: inkOn(fill) }),
    ];
  }

  private write(words: Inscription, box: Box, style: Style): Shapes {
    const { shapes, fits } = lettered(words, box, style);
    this.fits &&= fits;
    return shapes;
  }
}
