/** Draws a board with its pieces, for paper: letters and a key, so that nothing rests on colour. */
import type { AreaView, BoardView, CellView, EdgeView, LinkView, PieceView, PlayerView } from "../../../runtime/index";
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
const ROW_OF_HEXES = CELL * (Math.sqrt(3) / 2);
const SEAT_COLOURS = ["#1f6bc7", "#c8401e", "#1b7f57", "#8646c4", "#966a00", "#0b7a8a", "#bf2f78", "#5c6675"];
const AREA_COLOURS = ["#e0a100", "#2f9e8f", "#b0569b", "#5b7fd6"];
const EDGE_NAMES = { wall: "Wall", door: "Door", doorway: "Open doorway", low: "Low obstacle" } as const;

/** `close` draws only the part of each board on which pieces stand. */
export function sceneFigures(scene: Scene, close: boolean): Content {
  return scene.boards.map((board) => {
    const ids = new Set(board.cells.map(({ id }) => id));
    const pieces = scene.pieces.filter(({ cell }) => cell !== null && ids.has(cell));
    const cells = close ? near(board, pieces) : board.cells;
    if (cells.length === 0) return null;
    const areas = close ? [] : scene.areas.filter((area) => area.cells.some((id) => ids.has(id)));
    return new Drawing({ ...scene, pieces, areas }, board, cells, close).figure();
  });
}

function near({ cells }: BoardView, pieces: readonly PieceView[]): CellView[] {
  const taken = cells.filter(({ id }) => pieces.some(({ cell }) => cell === id));
  const within = (value: number, axis: "x" | "y"): boolean =>
    taken.some((cell) => cell[axis] <= value + 1) && taken.some((cell) => cell[axis] >= value - 1);
  return cells.filter(({ x, y }) => within(x, "x") && within(y, "y"));
}

class Drawing {
  private readonly byId: ReadonlyMap<string, CellView>;
  private readonly edges: readonly EdgeView[];
  /** By owner and name. */
  private readonly letters: Map<string, { letters: string; name: string; owner: string | null }> = new Map();

  constructor(
    private readonly scene: Scene,
    private readonly board: BoardView,
    private readonly cells: readonly CellView[],
    private readonly close: boolean,
  ) {
    this.byId = new Map(cells.map((cell) => [cell.id, cell]));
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
    const corner = { x: left - CELL / 2 - MARGIN, y: top - CELL / 2 - MARGIN };
    const [width, height] = [right - corner.x + CELL / 2 + 4, bottom - corner.y + CELL / 2 + 4];
    const picture = tagged(
      "svg",
      {
        viewBox: [corner.x, corner.y, width, height].map(Math.round).join(" "),
        width: Math.round(width * (this.close ? 1 : Math.max(1.5, 360 / width))),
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
      [...groupedBy(this.edges, ({ style }) => style)].map(
        ([style, some]) => style && tagged("path", { class: `edge ${style}`, d: some.map(edgePath).join("") }),
      ),
      scene.links.map(({ from, to }) => {
        const ends = [from, to].flatMap((id) => this.byId.get(id) ?? []).map((cell) => this.centre(cell));
        return ends.length === 2 && tagged("path", { class: "link", d: `M${ends.map(({ x, y }) => `${x} ${y}`)}` });
      }),
      this.rulers(corner),
      this.tokens(),
    );
    const caption = [scene.boards.length > 1 && el("b", board.label), this.key()];
    return el("figure.map", picture, el("figcaption", caption));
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
  private rulers(corner: Point): Content {
    const { shape } = this.board;
    if (shape === "hex") return null;
    const along = (axis: "x" | "y"): number[] => [...new Set(this.cells.map((cell) => cell[axis]))];
    return [
      along("x").map((x) => lettering("ruler", { x: (x + 0.5) * CELL, y: corner.y + 6 }, `${x}`)),
      shape === "square" && along("y").map((y) => lettering("ruler", { x: corner.x + 6, y: (y + 0.5) * CELL }, `${y}`)),
    ];
  }

  private tokens(): Content {
    const standing = this.scene.pieces.toSorted((a, b) => Number(b.flat) - Number(a.flat));
    return [...groupedBy(standing, ({ cell, flat }) => `${cell} ${flat}`).values()].map((crowd) =>
      crowd.map((piece, index) => {
        const cell = this.byId.get(piece.cell ?? "");
        if (!cell) return null;
        const across = Math.ceil(Math.sqrt(crowd.length));
        const scale = piece.footprint / across;
        const shift = (place: number): number => CELL * ((place + 0.5) * scale - 0.5);
        const { x, y } = this.centre(cell);
        const transform = `translate(${x + shift(index % across)} ${y + shift(Math.floor(index / across))})`;
        const colour = this.colourOf(piece.owner, piece);
        const side = CELL * scale;
        if (piece.flat)
          return tagged(
            "g",
            { transform },
            tagged("rect", { class: "painted", fill: colour, x: -side / 2, y: -side / 2, width: side, height: side }),
            tagged(
              "g",
              { transform: `scale(${Math.max(1, scale / 2.5)})` },
              lettering("floor", { x: 0, y: 0 }, this.lettersOf(piece)),
            ),
          );
        return tagged(
          "g",
          { transform: `${transform} scale(${scale})` },
          piece.facing !== null &&
            tagged("path", { fill: colour, d: "M-5 -6.5 0 -13.5 5 -6.5z", transform: `rotate(${piece.facing})` }),
          token(colour, this.lettersOf(piece)),
        );
      }),
    );
  }

  private colourOf(owner: string | null, piece?: PieceView): string {
    const seat = this.scene.players.findIndex(({ name }) => name === owner);
    if (piece?.flat || seat < 0) return piece?.look.colour ?? "#6b717b";
    return this.scene.players[seat]?.look.colour ?? cycled(SEAT_COLOURS, seat);
  }

  /** On a whole map, pieces that differ only in their numbers share their letters. */
  private lettersOf({ label, owner }: PieceView): string {
    const name = this.close ? label : label.replace(/ \d+$/, "");
    const known = this.letters.get(`${owner} ${name}`);
    if (known) return known.letters;
    const [first = "?", ...rest] = [...name.replace(/^the /i, "")];
    const initial = first.toUpperCase();
    const second = /\s(\d+$|\S)/u.exec(rest.join(""))?.[1] ?? "";
    const taken = [...this.letters.values()].filter((each) => each.name !== name).map(({ letters }) => letters);
    const letters = [second, ...rest].map((more) => initial + more).find((each) => !taken.includes(each)) ?? initial;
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
    letters !== "" && lettering("letters", { x: 0, y: 0 }, letters),
  ];
}

function lettering(kind: string, { x, y }: Point, text: string): Tagged {
  return tagged("text", { class: kind, x, y }, text);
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

export function groupedBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}
