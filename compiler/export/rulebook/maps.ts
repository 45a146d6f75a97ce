/** A board with its pieces, for paper: letters and a key, so that nothing rests on colour. */

import type { BoardView, PieceView } from "../../../runtime/index";
import { grouped } from "../../../runtime/values/words";
import {
  areaColour,
  type Box,
  boardScene,
  CELL,
  cellsNear,
  EDGE_NAMES,
  endsOf,
  type Furniture,
  flattened,
  groupedBy,
  holds,
  INKS,
  type Medium,
  marksOf,
  Plan,
  path,
  placePieces,
  planOf,
  rounded,
  type Shapes,
  squareOf,
  strokesOf,
  svgOf,
  text,
  tintShapes,
  tokenShape,
  viewBoxOf,
} from "../../../scene/index";
import { type Content, el, joined, type Tagged, tagged } from "./markup";

export interface MapContents extends Furniture {
  readonly boards: readonly BoardView[];
}

const RULER = 28;
const MARGIN = 8;
/** A larger field of hexes is drawn only around its pieces. */
const MOST_HEXES = 400;
const MOST_IN_AN_EXAMPLE = 100;
const PAPER: Medium = { isPaper: true, outline: () => undefined, picture: () => undefined };

/** `close` is for an example: small, and of a large board only the part on which pieces stand. */
export function sceneFigures(scene: MapContents, close: boolean): Content {
  return scene.boards.map((board) => {
    const whole = planOf(board, scene);
    const placed = placePieces(whole, scene.pieces);
    const isOpenSpace = board.shape === "hex" && board.cells.length > MOST_HEXES && placed.length > 0;
    const isTooLarge = close ? board.cells.length > MOST_IN_AN_EXAMPLE || placed.length === 0 : isOpenSpace;
    const plan = isTooLarge
      ? around(
          whole,
          placed.map(({ ground }) => ground),
          close ? 2 : 4,
        )
      : whole;
    if (plan.board.cells.length === 0) return null;
    const isPart = !close && plan.board.cells.length < board.cells.length;
    const key = new Key(close);
    const { box, shapes } = boardScene(plan, { ...scene, areas: close ? [] : scene.areas }, (piece) =>
      key.lettersOf(piece),
    );
    const framed = {
      x: box.x + (MARGIN - RULER) / 2,
      y: box.y + (MARGIN - RULER) / 2,
      width: box.width + RULER + MARGIN,
      height: box.height + RULER + MARGIN,
    };
    const isSmall = board.shape === "track" || Math.max(board.width, board.height) <= 6;
    const zoom = (isSmall ? 1 : 0.65) * (close ? 0.77 : 1);
    const picture = tagged(
      "svg",
      {
        viewBox: viewBoxOf(framed),
        width: Math.round(framed.width * zoom),
        role: "img",
        "aria-label": `A map of ${board.label}`,
      },
      svgOf(flattened([shapes, rulers(plan)]), PAPER),
    );
    const caption = [
      scene.boards.length > 1 && el("b", board.label),
      key.entries(plan, scene),
      isPart && el("span", `Part of ${grouped(board.cells.length)} hexes.`),
    ];
    return el("figure.map", picture, el("figcaption", caption));
  });
}

/** The part of a board that lies within so many steps of the box around these. */
function around(whole: Plan, grounds: readonly Box[], steps: number): Plan {
  const { board, cell, ofRooms } = whole;
  const corners = grounds.flatMap(({ x, y, width, height }) =>
    [-1, 1].map((way) => ({ x: x + (way * (width - cell.width)) / 2, y: y + (way * (height - cell.height)) / 2 })),
  );
  const cells = cellsNear(whole, corners, steps);
  const { bounds } = new Plan({ ...board, cells }, ofRooms);
  const edges = board.edges.filter((edge) => endsOf(whole, edge).every((end) => holds(bounds, end, 1)));
  return new Plan({ ...board, cells, edges }, ofRooms);
}

/** The numbers of columns and rows, by which the rules name squares. */
function rulers(plan: Plan): Shapes {
  const { board, bounds } = plan;
  if (board.shape !== "square") return null;
  const edge = { x: bounds.x - (bounds.width + RULER) / 2, y: bounds.y - (bounds.height + RULER) / 2 };
  return (["x", "y"] as const).map((axis) =>
    [...new Set(board.cells.map((cell) => cell[axis]))].map((place) =>
      text(`${place}`, {
        ...edge,
        [axis]: plan.centre({ x: place, y: place })[axis],
        size: 14,
        fill: INKS.muted,
        isLight: true,
      }),
    ),
  );
}

/** "Lancet's pilot" is "pilot", on the Lancet's own deck. */
function withoutOwner(label: string): string {
  return label.replace(/^.*['’]s (?=\S)/u, "");
}

function sample(side: number, shapes: Shapes): Tagged {
  const attributes = { viewBox: viewBoxOf(squareOf(side)), class: "sample", "aria-hidden": "true" };
  return tagged("svg", attributes, svgOf(flattened(shapes), PAPER));
}

class Key {
  /** The letters of the pieces, keyed by owner and name. */
  private readonly letters: Map<string, { letters: string; name: string; owner: string | null }> = new Map();

  constructor(private readonly close: boolean) {}

  /** On a whole map, pieces that differ only in their numbers share their letters. */
  lettersOf({ label, owner }: PieceView): string {
    const name = this.close ? label : label.replace(/ \d+$/, "");
    const known = this.letters.get(`${owner} ${name}`);
    if (known) return known.letters;
    const [first = "?", ...rest] = [...withoutOwner(name).replace(/^the /i, "")];
    const initial = first.toUpperCase();
    const second = /\s(\d+$|\S)/u.exec(rest.join(""))?.[1] ?? "";
    const taken = [...this.letters.values()].filter((each) => each.name !== name).map(({ letters }) => letters);
    const letters =
      [second, ...rest.filter((letter) => /\p{L}/u.test(letter))]
        .map((more) => initial + more)
        .find((each) => !taken.includes(each)) ?? initial;
    this.letters.set(`${owner} ${name}`, { letters, name, owner });
    return letters;
  }

  entries(plan: Plan, { players, areas }: MapContents): Content {
    const sides = [...groupedBy([...this.letters.values()], ({ owner }) => owner)].map(([player, named]) => {
      const label = players.find(({ name }) => name === player)?.label;
      const list = joined(
        named.map(({ letters, name }) => [el("b", letters), `\u00a0${name}`]),
        ", ",
      );
      return el("span", label !== undefined && [sample(26, tokenShape(players, { player })), `${label}: `], list);
    });
    const styles = [...new Set(plan.board.edges.flatMap(({ style }) => style ?? []))];
    const patch = rounded(squareOf(CELL * 0.8), 0);
    return [
      sides,
      styles.map((style) =>
        el(
          "span",
          sample(
            CELL,
            strokesOf(style, [
              [
                { x: -18, y: 0 },
                { x: 18, y: 0 },
              ],
            ]),
          ),
          EDGE_NAMES[style],
        ),
      ),
      marksOf(plan.board).legend.map(
        ({ label, tint }) => tint !== null && el("span", sample(CELL, tintShapes(tint, patch, squareOf(CELL))), label),
      ),
      areas.map(
        ({ label, cells }, index) =>
          !this.close &&
          plan.cells(cells).length > 0 &&
          el("span", sample(CELL, path(patch, { fill: areaColour(index), opacity: 0.3 })), label),
      ),
    ];
  }
}
