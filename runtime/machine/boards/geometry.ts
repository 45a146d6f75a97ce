/** What rules ask about the shape of boards. Generated code knows it as `G`, and passes its site first. */

import { angleOff, bearingOf, stepToward, wrapped } from "../../boards/directions";
import type { Grid } from "../../boards/grid";
import { hexesOnLine, isClear, type Test, Walk } from "../../boards/lines";
import type { Measuring } from "../../bundle/code";
import { fault } from "../../problem";
import type { Value } from "../../values/value";
import type { Machine } from "../machine";
import { type Boards, noEdges } from "./boards";

type Cells = readonly number[];

export class Geometry implements Record<Measuring, (site: number, ...operands: never[]) => Value> {
  private readonly boards: Boards;

  constructor(private readonly machine: Machine) {
    this.boards = machine.boards;
  }

  boardCells(_site: number, board: number): Cells {
    return this.boards.grid(board).cells;
  }

  boardWidth(_site: number, board: number): number {
    return this.boards.grid(board).width;
  }

  boardHeight(_site: number, board: number): number {
    return this.boards.grid(board).height;
  }

  boardAt(_site: number, board: number, x: number, y: number): number | null {
    return this.boards.grid(board).at(x, y);
  }

  boardCell(site: number, board: number, x: number, y: number): number {
    const cell = this.boardAt(site, board, x, y);
    if (cell !== null) return cell;
    throw fault(
      `${this.machine.names.piece(board)} has no cell at (${x}, ${y}).`,
      this.machine.site(site).at,
      "`at` gives `none` where there may be no cell.",
    );
  }

  block(site: number, board: number, x: number, y: number, width: number, height: number): Cells {
    return this.paid(site, this.boards.grid(board).block(x, y, width, height));
  }

  distance(site: number, a: number, b: number): number {
    return this.shared(site, a, b).steps(this.dx(a, b), this.dy(a, b));
  }

  straightDistance(site: number, a: number, b: number, roundsDown: boolean): number {
    const dx = this.dx(a, b);
    const dy = this.dy(a, b);
    const length = Math.sqrt(dx * dx + dy * dy + (this.shared(site, a, b).isHex ? dx * dy : 0));
    return roundsDown ? Math.floor(length) : Math.ceil(length);
  }

  neighbors(_site: number, cell: number): Cells {
    return this.boards.gridOf(cell).neighbors(cell, this.boards.x(cell), this.boards.y(cell));
  }

  around(site: number, cell: number, radius: number): Cells {
    return this.paid(site, this.boards.gridOf(cell).around(this.boards.x(cell), this.boards.y(cell), radius));
  }

  shifted(_site: number, cell: number, dx: number, dy: number): number | null {
    return this.boards.gridOf(cell).at(this.boards.x(cell) + dx, this.boards.y(cell) + dy);
  }

  turned(_site: number, facing: number, degrees: number): number {
    return wrapped(facing + degrees);
  }

  ahead(site: number, cell: number, facing: number, steps: number): number | null {
    const [dx, dy] = stepToward(facing, this.boards.gridOf(cell).isHex);
    return this.shifted(site, cell, dx * steps, dy * steps);
  }

  bearing(site: number, a: number, b: number): number {
    return bearingOf(this.dx(a, b), this.dy(a, b), this.shared(site, a, b).isHex);
  }

  angleOff(site: number, cell: number, facing: number, target: number): number {
    return angleOff(facing, this.dx(cell, target), this.dy(cell, target), this.shared(site, cell, target).isHex);
  }

  arc(site: number, cell: number, facing: number, spread: number, range: number): Cells {
    const grid = this.boards.gridOf(cell);
    const isInside = (dx: number, dy: number): boolean =>
      (dx !== 0 || dy !== 0) && Math.abs(angleOff(facing, dx, dy, grid.isHex)) <= spread;
    this.machine.spend(Math.min(grid.cells.length, 4 * range * range), site);
    return grid.around(this.boards.x(cell), this.boards.y(cell), range, isInside);
  }

  line(site: number, a: number, b: number): Cells {
    return this.along(site, a, b, b);
  }

  ray(site: number, a: number, b: number): Cells {
    return this.along(site, a, b, null);
  }

  edgesCrossed(site: number, a: number, b: number): Cells {
    const walk = this.walk(this.edged(site, this.shared(site, a, b)), a, b);
    const edges: number[] = [];
    while (!walk.hasArrived) {
      walk.step();
      edges.push(...walk.edges());
    }
    return this.paid(site, edges);
  }

  edgeBetween(site: number, a: number, b: number): number | null {
    const { boards } = this;
    const grid = boards.gridOf(a);
    const dx = this.dx(a, b);
    const dy = this.dy(a, b);
    if (Math.abs(dx) + Math.abs(dy) !== 1 || b < grid.firstCell || b >= grid.firstEdge) return null;
    const later = Math.max(a, b);
    this.edged(site, grid);
    return dx === 0 ? grid.above(boards.x(later), boards.y(later)) : grid.leftOf(boards.x(later), boards.y(later));
  }

  edgesOf(site: number, cell: number): Cells {
    const grid = this.edged(site, this.boards.gridOf(cell));
    const [x, y] = [this.boards.x(cell), this.boards.y(cell)];
    return [grid.above(x, y), grid.leftOf(x, y), grid.leftOf(x + 1, y), grid.above(x, y + 1)];
  }

  cellsBeside(_site: number, edge: number): Cells {
    const grid = this.boards.gridOf(edge);
    const { x, y, isTop } = grid.sideOf(edge);
    return isTop ? grid.block(x, y - 1, 1, 2) : grid.block(x - 1, y, 2, 1);
  }

  touching(_site: number, edge: number): Cells {
    const grid = this.boards.gridOf(edge);
    const { x, y, isTop } = grid.sideOf(edge);
    const atEnds = [
      ...grid.edgesAtCorner(x, y),
      ...(isTop ? grid.edgesAtCorner(x + 1, y) : grid.edgesAtCorner(x, y + 1)),
    ];
    return atEnds.filter((other) => other !== edge);
  }

  inSight(
    site: number,
    a: number,
    b: number,
    pastCorners: boolean,
    edgeBlocks: Test | null,
    cellBlocks: Test | null,
  ): boolean {
    const grid = this.boards.gridOf(a);
    if (b < grid.firstCell || b >= grid.firstEdge) return false;
    const steps = grid.steps(this.dx(a, b), this.dy(a, b));
    this.machine.spend(steps, site);
    if (!grid.isHex)
      return isClear(this.walk(grid, a, b), grid.edges.length > 0 ? edgeBlocks : null, cellBlocks, pastCorners);
    for (let step = 1; cellBlocks && step < steps; step++)
      if (this.hexesAt(grid, a, b, step).every(cellBlocks)) return false;
    return true;
  }

  /** The cells on the line from `a` through `b`, as far as `end` or, with no `end`, the rim. */
  private along(site: number, a: number, b: number, end: number | null): Cells {
    const grid = this.shared(site, a, b);
    const walk = this.walk(grid, a, b);
    const cells: number[] = [];
    while (a !== b && cells.at(-1) !== end) {
      if (!grid.isHex) walk.step();
      const next = (grid.isHex ? this.hexesAt(grid, a, b, cells.length + 1)[0] : grid.at(walk.x, walk.y)) ?? null;
      if (next === null) break;
      cells.push(next);
    }
    return this.paid(site, cells);
  }

  private hexesAt(grid: Grid, a: number, b: number, step: number): number[] {
    const [dx, dy] = [this.dx(a, b), this.dy(a, b)];
    return hexesOnLine(dx, dy, step, grid.steps(dx, dy)).flatMap(
      ([x, y]) => grid.at(this.boards.x(a) + x, this.boards.y(a) + y) ?? [],
    );
  }

  private walk(grid: Grid, a: number, b: number): Walk {
    const { boards } = this;
    return new Walk(grid, boards.x(a), boards.y(a), boards.x(b), boards.y(b));
  }

  private dx(a: number, b: number): number {
    return this.boards.x(b) - this.boards.x(a);
  }

  private dy(a: number, b: number): number {
    return this.boards.y(b) - this.boards.y(a);
  }

  private shared(site: number, a: number, b: number): Grid {
    const grid = this.boards.gridOf(a);
    if (b >= grid.firstCell && b < grid.firstEdge) return grid;
    throw fault(
      "These cells are on different boards, so they have no distance and no line between them.",
      this.machine.site(site).at,
      "Compare their `.board` first.",
    );
  }

  private edged(site: number, grid: Grid): Grid {
    if (grid.edges.length === 0) throw noEdges(this.machine.site(site).at);
    return grid;
  }

  private paid(site: number, list: Cells): Cells {
    this.machine.spend(list.length, site);
    return list;
  }
}
