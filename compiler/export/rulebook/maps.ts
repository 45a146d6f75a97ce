/** Draws a board with its pieces, for paper: letters and a key, so that nothing rests on colour. */

import type { AreaView, BoardView, CellView, EdgeView, LinkView, PieceView, PlayerView } from "../../../runtime/index";
import { grouped } from "../../../runtime/values/words";
import { groupedBy } from "./grouping";
import { type Content, el, joined, type Tagged, tagged } from "./markup";

export interface Scene {
  readonly boards: readonly BoardView[];
  readonly pieces: readonly PieceView[];
  readonly players: readonly Pick<PlayerView, "name" | "label" | "look">[];
  readonly links: readonly LinkView[];
  readonly areas: readonly AreaView[];
}

interface Point {
  readonly x: number;
  readonly y: number;
}

const CELL = 20;
const MARGIN = 14;
/** How much letters and tokens are enlarged at most, however large the spaces are drawn. */
const LETTERING = 1.5;
const LETTER_WIDTH = 4.2;
/** A larger field of hexes is drawn only around its pieces. */
const MOST_HEXES = 400;
const MOST_IN_AN_EXAMPLE = 100;
const NOBODYS = "#6b717b";
const ROW_OF_HEXES = CELL * (Math.sqrt(3) / 2);
const SEAT_COLOURS = ["#1f6bc7", "#c8401e", "#1b7f57", "#8646c4", "#966a00", "#0b7a8a", "#bf2f78", "#5c6675"];
const AREA_COLOURS = ["#e0a100", "#2f9e8f", "#b0569b", "#5b7fd6"];
const EDGE_NAMES = { wall: "Wall", door: "Door", doorway: "Open doorway", low: "Low obstacle" } as const;

/** `close` is for an example: small, and of a large board only the part on which pieces stand. */
export function sceneFigures(scene: Scene, close: boolean): Content {
  return scene.boards.map((board) => {
    const ids = new Set(board.cells.map(({ id }) => id));
    const pieces = scene.pieces.filter(({ cell }) => cell !== null && ids.has(cell));
    const isOpenSpace = board.shape === "hex" && board.cells.length > MOST_HEXES && pieces.length > 0;
    const isTooLarge = close ? board.cells.length > MOST_IN_AN_EXAMPLE || pieces.length === 0 : isOpenSpace;
    const cells = isTooLarge ? near(board, pieces, close ? 2 : 4) : board.cells;
    if (cells.length === 0) return null;
    const areas = close ? [] : scene.areas.filter((area) => area.cells.some((id) => ids.has(id)));
    return new Drawing({ ...scene, pieces, areas }, board, cells, close).figure();
  });
}

function near({ cells, shape }: BoardView, pieces: readonly PieceView[], margin: number): CellView[] {
  const across = ({ x, y }: Point): number => (shape === "hex" ? x + y / 2 : x);
  const corners = cells.flatMap(({ id, x, y }) =>
    pieces.flatMap(({ cell, footprint }) =>
      cell === id
        ? [
            { x, y },
            { x: x + footprint - 1, y: y + footprint - 1 },
          ]
        : [],
    ),
  );
  if (corners.length === 0) return [];
  const [[left, right], [top, bottom]] = [extent(corners.map(across)), extent(corners.map(({ y }) => y))];
  const within = (value: number, low: number, high: number): boolean => value >= low - margin && value <= high + margin;
  return cells.filter((cell) => within(across(cell), left, right) && within(cell.y, top, bottom));
}

/** "Lancet's pilot" is "pilot", on the Lancet's own deck. */
function withoutOwner(label: string): string {
  return label.replace(/^.*['’]s (?=\S)/u, "");
}

class Drawing {
  private readonly byId: ReadonlyMap<string, CellView>;
  private readonly edges: readonly EdgeView[];
  /** Pixels for each unit of the drawing. A board of few spaces has room for their names. */
  private readonly zoom: number;
  /** By owner and name. */
  private readonly letters: Map<string, { letters: string; name: string; owner: string | null }> = new Map();

  constructor(
    private readonly scene: Scene,
    private readonly board: BoardView,
    private readonly cells: readonly CellView[],
    private readonly close: boolean,
  ) {
    this.byId = new Map(cells.map((cell) => [cell.id, cell]));
    const isSmall = board.shape !== "hex" && Math.max(board.width, board.height) <= 6;
    const isCrowded = new Set(scene.pieces.map(({ cell }) => cell)).size < scene.pieces.length;
    this.zoom = isSmall && (isCrowded || !close) ? (close ? 3 : 4.5) : close ? 1 : 1.3;
    const places = new Set(cells.map(({ x, y }) => `${x} ${y}`));
    this.edges = board.edges.filter(
      ({ x, y, side }) => places.has(`${x} ${y}`) || places.has(side === "top" ? `${x} ${y - 1}` : `${x - 1} ${y}`),
    );
  }

  figure(): Content {
    const { board, cells, scene } = this;
    const centres = cells.map((cell) => this.centre(cell));
    const [left, right] = extent(centres.map(({ x }) => x));
    const [top, bottom] = extent(centres.map(({ y }) => y));
    const margin = CELL / 2 + MARGIN * Math.min(1, LETTERING / this.zoom);
    const corner = { x: left - margin, y: top - margin };
    const [width, height] = [right - corner.x + CELL / 2 + 4, bottom - corner.y + CELL / 2 + 4];
    const picture = tagged(
      "svg",
      {
        viewBox: [corner.x, corner.y, width, height].map(Math.round).join(" "),
        width: Math.round(width * this.zoom),
        role: "img",
        "aria-label": `A map of ${board.label}`,
      },
      tagged("path", { class: "ground", d: this.outlines(cells) }),
      [...groupedBy(cells, ({ look }) => look.colour)].map(
        ([fill, some]) => fill !== undefined && tagged("path", { class: "painted", fill, d: this.outlines(some) }),
      ),
      scene.areas.map((area, index) => {
        const d = this.outlines(area.cells.flatMap((id) => this.byId.get(id) ?? []));
        return tagged("path", { class: "area", fill: cycled(AREA_COLOURS, index), d });
      }),
      this.floor(),
      [...groupedBy(this.edges, ({ style }) => style)].map(
        ([style, some]) => style && tagged("path", { class: `edge ${style}`, d: some.map(edgePath).join("") }),
      ),
      scene.links.map(({ from, to }) => {
        const ends = [from, to].flatMap((id) => this.byId.get(id) ?? []).map((cell) => this.centre(cell));
        return ends.length === 2 && tagged("path", { class: "link", d: `M${ends.map(({ x, y }) => `${x} ${y}`)}` });
      }),
      this.rulers(corner.x, corner.y),
      this.tokens(),
    );
    const isPart = !this.close && cells.length < board.cells.length;
    const caption = [
      scene.boards.length > 1 && el("b", board.label),
      this.key(),
      isPart && el("span", `Part of ${grouped(board.cells.length)} hexes.`),
    ];
    return el(this.zoom > LETTERING ? "figure.map.large" : "figure.map", picture, el("figcaption", caption));
  }

  private centre({ x, y }: Point): Point {
    if (this.board.shape === "hex") return { x: (x + y / 2) * CELL, y: Math.round(y * ROW_OF_HEXES * 10) / 10 };
    return { x: (x + 0.5) * CELL, y: (y + 0.5) * CELL };
  }

  private outlines(cells: readonly CellView[]): string {
    const [half, side] = [CELL / 2, Math.round((CELL / Math.sqrt(3)) * 50) / 100];
    const outline =
      this.board.shape === "hex"
        ? `m${-half} ${-side}l${half} ${-side} ${half} ${side}v${2 * side}l${-half} ${side} ${-half} ${-side}z`
        : `m${-half} ${-half}h${CELL}v${CELL}h${-CELL}z`;
    return cells.map((cell) => `M${this.centre(cell).x} ${this.centre(cell).y}${outline}`).join("");
  }

  /** The numbers of columns and rows, by which the rules name spaces. */
  private rulers(left: number, top: number): Content {
    const { shape } = this.board;
    if (shape === "hex") return null;
    const size = Math.min(1, LETTERING / this.zoom);
    const along = (axis: "x" | "y"): number[] => [...new Set(this.cells.map((cell) => cell[axis]))];
    return [
      along("x").map((x) => lettering("ruler", { x: (x + 0.5) * CELL, y: top + 6 * size }, `${x}`, size)),
      shape === "square" &&
        along("y").map((y) => lettering("ruler", { x: left + 6 * size, y: (y + 0.5) * CELL }, `${y}`, size)),
    ];
  }

  /** Rooms and other flat pieces, and spaces that have names. */
  private floor(): Content {
    const { board, cells, scene } = this;
    const named = cells.filter(({ label, x }) => !label.endsWith(")") && label !== `${board.label} ${x}`);
    const flats = scene.pieces.flatMap((piece) => {
      const cell = this.byId.get(piece.cell ?? "");
      if (!cell || !piece.flat) return [];
      const side = CELL * piece.footprint;
      const { x, y } = this.centre(cell);
      const box = { x: x - CELL / 2, y: y - CELL / 2, width: side, height: side };
      const middle = { x: box.x + side / 2, y: box.y + side / 2 };
      return [
        tagged("rect", { class: "painted", fill: piece.look.colour ?? NOBODYS, ...box }),
        this.nameOn(middle, side, withoutOwner(piece.label)) ?? lettering("floor", middle, this.lettersOf(piece), 1),
      ];
    });
    return [flats, named.map((cell) => this.nameOn(this.centre(cell), CELL, cell.label))];
  }

  /** Along the top of a square, clear of the pieces in it. Null where it would be too small to read. */
  private nameOn({ x, y }: Point, side: number, name: string): Tagged | null {
    const size = Math.min(LETTERING / this.zoom, side / (name.length * LETTER_WIDTH));
    return size * this.zoom < 0.9 ? null : lettering("floor", { x, y: y - side / 2 + 2 + 5 * size }, name, size);
  }

  private tokens(): Content {
    const standing = this.scene.pieces.filter(({ flat }) => !flat);
    return [...groupedBy(standing, ({ cell }) => cell).values()].map((crowd) =>
      crowd.map((piece, index) => {
        const cell = this.byId.get(piece.cell ?? "");
        if (!cell) return null;
        const across = Math.ceil(Math.sqrt(crowd.length));
        const scale = piece.footprint * Math.min(1 / across, LETTERING / this.zoom);
        const shift = (place: number, of: number): number =>
          CELL * ((piece.footprint - 1) / 2 + (place - (of - 1) / 2) * scale);
        const { x, y } = this.centre(cell);
        const underName = this.zoom > LETTERING ? 1.8 : 0;
        const down = shift(Math.floor(index / across), Math.ceil(crowd.length / across)) + underName;
        const colour = this.colourOf(piece.owner, piece);
        return tagged(
          "g",
          { transform: `translate(${x + shift(index % across, across)} ${y + down}) scale(${scale})` },
          piece.facing !== null &&
            tagged("path", { fill: colour, d: "M-5 -6.5 0 -13.5 5 -6.5z", transform: `rotate(${piece.facing})` }),
          token(colour, this.lettersOf(piece)),
        );
      }),
    );
  }

  private colourOf(owner: string | null, piece?: PieceView): string {
    const seat = this.scene.players.findIndex(({ name }) => name === owner);
    if (seat < 0) return piece?.look.colour ?? NOBODYS;
    return this.scene.players[seat]?.look.colour ?? cycled(SEAT_COLOURS, seat);
  }

  /** On a whole map, pieces that differ only in their numbers share their letters. */
  private lettersOf({ label, owner }: PieceView): string {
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

  private key(): Content {
    const sample = (...shapes: Content[]): Tagged =>
      tagged("svg", { viewBox: "-10 -10 20 20", class: "sample", "aria-hidden": "true" }, shapes);
    const sides = [...groupedBy([...this.letters.values()], ({ owner }) => owner)].map(([owner, named]) => {
      const label = this.scene.players.find(({ name }) => name === owner)?.label;
      const list = joined(
        named.map(({ letters, name }) => [el("b", letters), `\u00a0${name}`]),
        ", ",
      );
      return el("span", label !== undefined && [sample(token(this.colourOf(owner), "")), `${label}: `], list);
    });
    const styles = [...new Set(this.edges.flatMap(({ style }) => style ?? []))];
    return [
      sides,
      styles.map((style) =>
        el("span", sample(tagged("path", { class: `edge ${style}`, d: "M-9 0h18" })), EDGE_NAMES[style]),
      ),
      this.scene.areas.map(({ label }, index) =>
        el(
          "span",
          sample(tagged("path", { class: "area", fill: cycled(AREA_COLOURS, index), d: "M-8 -8h16v16h-16z" })),
          label,
        ),
      ),
    ];
  }
}

function token(colour: string, letters: string): Content {
  return [
    tagged("circle", { class: "token", r: 7.8, stroke: colour }),
    letters !== "" && lettering("letters", { x: 0, y: 0 }, letters, 1),
  ];
}

function lettering(kind: string, { x, y }: Point, text: string, size: number): Tagged {
  return tagged("text", { class: kind, transform: `translate(${x} ${y}) scale(${size})` }, text);
}

function edgePath({ x, y, side }: EdgeView): string {
  return `M${x * CELL} ${y * CELL}${side === "top" ? "h" : "v"}${CELL}`;
}

function extent(values: readonly number[]): [number, number] {
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

function cycled(colours: readonly string[], index: number): string {
  return colours[index % colours.length] ?? "gray";
}
