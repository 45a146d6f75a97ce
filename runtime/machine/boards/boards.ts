/**
 * Makes boards, and finds the shape of the one that a cell is on.
 *
 * Invariant: all that says what shape a board has is in the position. A `Grid` is only a cache of that.
 */

import { type Drawing, readDrawing } from "../../boards/drawing";
import { type Extent, Grid } from "../../boards/grid";
import { BOARD_KIND, CELL_KIND, EDGE_KIND } from "../../bundle/bundle";
import type { Span } from "../../bundle/code";
import { placeInText, placeOfText, type Spot } from "../../bundle/texts";
import { LIMITS } from "../../limits";
import { BOARD, CELL, EDGE } from "../../link/layout";
import { mapOf } from "../../link/maps";
import { FlawError, fault, itemAt, LimitError, problem, RulesError } from "../../problem";
import { asList, asNumber } from "../../values/value";
import { grouped } from "../../values/words";
import type { Machine } from "../machine";

interface Plan extends Drawing {
  /** The squares along one symbol. */
  readonly tile: number;
  place(spot?: Spot): Span;
}

export class Boards {
  /** Goes up whenever a piece or a link may have moved, which outdates what is known of where they are. */
  moves: number = 0;
  private readonly grids = new Map<number, Grid>();
  private readonly plans = new Map<string, Plan>();
  private readonly planOfBoard = new Map<number, Plan>();
  private readonly tiles = new Map<number, number>();
  private recent: Grid | null = null;

  constructor(private readonly machine: Machine) {}

  get all(): Grid[] {
    return asList(this.machine.values[BOARD_KIND]).map((board) => this.grid(asNumber(board)));
  }

  /** Makes a declared board. */
  declare(declaration: number, site: number, a: number, b: number): Grid {
    const { weave } = this.machine.program;
    const { shape } = itemAt(weave.bundle.boards, declaration);
    if (shape === "square") return this.add(declaration, { left: 1, width: a, height: b }, site);
    if (shape === "track") return this.add(declaration, { left: a, width: b - a + 1, height: 1 }, site);
    if (shape === "hex") return this.add(declaration, { left: 0 - a, width: 2 * a + 1, height: 2 * a + 1 }, site);
    this.tiles.set(declaration, a);
    const map = mapOf(weave, declaration);
    if (map) return this.draw(declaration, map.text, map.withEdges, site, () => map.textAt);
    return this.allocate(declaration, { left: 1, width: 0, height: 0 }, site);
  }

  layOut(declaration: number, text: string, withEdges: boolean, site: number): number {
    const { machine } = this;
    const find = (): Span => placeOfText(machine.program.weave.bundle, text) ?? machine.site(site).at;
    return this.draw(declaration, text, withEdges, site, find).address;
  }

  /** What the legend has to do on a board that was just made: a cell or an edge, then its entry, and so on. */
  marks(board: number): number[] {
    const grid = this.grid(board);
    const { marks = [], tile = 1 } = this.planOfBoard.get(board) ?? {};
    return marks.flatMap(({ of, x, y, entry }) => {
      const [left, top] = [(x - 1) * tile + 1, (y - 1) * tile + 1];
      if (of === "cell") return [grid.cell(left, top), entry];
      const along = Array.from({ length: tile }, (_, step) => step);
      return along.flatMap((step) => [
        of === "top" ? grid.above(left + step, top) : grid.leftOf(left, top + step),
        entry,
      ]);
    });
  }

  /** Where a cell's symbol stands in its map. */
  placeOf(cell: number): Span | undefined {
    const plan = this.planOfBoard.get(this.gridOf(cell).address);
    const [x, y] = [this.x(cell), this.y(cell)].map((along) => Math.ceil(along / (plan?.tile ?? 1)));
    return plan?.place(plan.marks.find((mark) => mark.of === "cell" && mark.x === x && mark.y === y)?.spot);
  }

  placeOfPlan(board: number): Span | undefined {
    return this.planOfBoard.get(board)?.place();
  }

  /** The grid that a cell or an edge belongs to. */
  gridOf(part: number): Grid {
    return this.grid(this.machine.words[part + CELL.board] ?? 0);
  }

  grid(board: number): Grid {
    const { words } = this.machine;
    const known = this.recent?.address === board ? this.recent : this.grids.get(board);
    const declaration = words[board + BOARD.declaration] ?? 0;
    const width = words[board + BOARD.width] ?? 0;
    const height = words[board + BOARD.height] ?? 0;
    // After a load, another board may lie at the same address.
    this.recent =
      known?.declaration === declaration && known.width === width && known.height === height
        ? known
        : this.measure(board, declaration, { left: words[board + BOARD.left] ?? 0, width, height });
    return this.recent;
  }

  x(cell: number): number {
    return this.machine.words[cell + CELL.x] ?? 0;
  }

  y(cell: number): number {
    return this.machine.words[cell + CELL.y] ?? 0;
  }

  private measure(address: number, declaration: number, extent: Extent): Grid {
    const { layout, program } = this.machine;
    const [board, cell, edge] = [
      itemAt(layout.kinds, BOARD_KIND),
      itemAt(layout.kinds, CELL_KIND),
      itemAt(layout.kinds, EDGE_KIND),
    ];
    const sizes = { board: board.words, cell: cell.words, edge: edge.fields.length > 0 ? edge.words : 0 };
    const grid = new Grid(address, declaration, itemAt(program.weave.bundle.boards, declaration).shape, extent, sizes);
    this.grids.set(address, grid);
    return grid;
  }

  private draw(declaration: number, text: string, withEdges: boolean, site: number, find: () => Span): Grid {
    const key = `${declaration} ${withEdges} ${text}`;
    const plan = this.plans.get(key) ?? this.read(declaration, text, withEdges, find);
    this.plans.set(key, plan);
    const grid = this.add(
      declaration,
      { left: 1, width: plan.width * plan.tile, height: plan.height * plan.tile },
      site,
    );
    this.planOfBoard.set(grid.address, plan);
    return grid;
  }

  private read(declaration: number, text: string, withEdges: boolean, find: () => Span): Plan {
    const { bundle, layers } = this.machine.program.weave;
    const legend = { cell: new Map<string, number>(), edge: new Map<string, number>() };
    const hasEdges = itemAt(this.machine.layout.kinds, EDGE_KIND).fields.length > 0;
    for (const index of layers.order(bundle.legends)) {
      const { board, of, symbols, at } = itemAt(bundle.legends, index);
      if (of === "edge" && !hasEdges) throw noEdges(at);
      if (board === declaration) for (const symbol of symbols) legend[of].set(symbol, index);
    }
    const place = (spot?: Spot): Span => placeInText(bundle, find(), spot);
    try {
      return {
        ...readDrawing(text.normalize(), withEdges, legend, place),
        tile: this.tiles.get(declaration) ?? 1,
        place,
      };
    } catch (error) {
      throw error instanceof RulesError ? new FlawError(...error.problems) : error;
    }
  }

  /** A board with nothing on it yet. */
  add(declaration: number, extent: Extent, site: number): Grid {
    const { machine } = this;
    const { width, height } = extent;
    const { at } = machine.site(site);
    if (width < 1 || height < 1)
      throw fault(`A board can't be ${width} by ${height} cells.`, at, "Make it at least 1 by 1.");
    if (width * height + asList(machine.values[CELL_KIND]).length > LIMITS.boardCells) {
      const message = `A game's boards can have at most ${grouped(LIMITS.boardCells)} cells, and this one is ${width} by ${height}.`;
      throw new LimitError(problem(message, at));
    }
    const grid = this.allocate(declaration, extent, site);
    const joining = [
      [BOARD_KIND, [grid.address]],
      [CELL_KIND, grid.cells],
      [EDGE_KIND, grid.edges],
    ] as const;
    for (const [kind, parts] of joining) machine.values[kind] = asList(machine.values[kind]).concat(parts);
    return grid;
  }

  private allocate(declaration: number, { left, width, height }: Extent, site: number): Grid {
    const { machine } = this;
    const board = machine.pieces.allocateMany(BOARD_KIND, 1);
    machine.words.set([declaration, left, width, height], board + BOARD.declaration);
    const grid = this.grid(board);
    machine.spend(grid.cells.length, site);
    machine.pieces.makeRoom(CELL_KIND, grid.cells.length, site);
    machine.pieces.allocateMany(CELL_KIND, grid.cells.length);
    machine.pieces.makeRoom(EDGE_KIND, grid.edges.length, site);
    machine.pieces.allocateMany(EDGE_KIND, grid.edges.length);
    const { words } = machine;
    for (let y = grid.top; y < grid.top + height; y++) {
      for (let x = grid.firstX(y); x <= grid.lastX(y); x++) {
        const cell = grid.cell(x, y);
        words[cell + CELL.board] = board;
        words[cell + CELL.x] = x;
        words[cell + CELL.y] = y;
      }
    }
    for (const edge of grid.edges) words[edge + EDGE.board] = board;
    return grid;
  }
}

export function noEdges(at: Span): RulesError {
  return fault(
    "This board has no edges.",
    at,
    "Squares have them once `Edge` has a field: `extend kind Edge { wall = false }`.",
  );
}
