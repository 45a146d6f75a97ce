/**
 * Straight lines between the centres of cells, in whole numbers.
 *
 * Invariant: a line meets the same edges, corners and cells from either end. Guarded by tests/programs/boards/sight.test.ts.
 */
import type { Grid } from "./grid";

export type Test = (piece: number) => boolean;

/** Walks along a line, one cell at a time. */
export class Walk {
  private readonly stepX: number;
  private readonly stepY: number;
  private readonly across: number;
  private readonly down: number;
  /** The lead is below 0 when the line next meets a column's edge, above 0 for a row's edge, and 0 for a corner. */
  private lead: number;
  /** How the last step was taken. */
  via: "side" | "end" | "corner" = "side";

  constructor(
    private readonly grid: Grid,
    public x: number,
    public y: number,
    private readonly toX: number,
    private readonly toY: number,
  ) {
    this.stepX = toX < x ? -1 : 1;
    this.stepY = toY < y ? -1 : 1;
    this.across = Math.abs(toX - x);
    this.down = Math.abs(toY - y);
    this.lead = this.down - this.across;
  }

  get hasArrived(): boolean {
    return this.x === this.toX && this.y === this.toY;
  }

  get cell(): number {
    return this.grid.cell(this.x, this.y);
  }

  step(): void {
    const { lead } = this;
    this.via = lead < 0 ? "side" : lead > 0 ? "end" : "corner";
    if (lead <= 0) {
      this.x += this.stepX;
      this.lead += 2 * this.down;
    }
    if (lead >= 0) {
      this.y += this.stepY;
      this.lead -= 2 * this.across;
    }
  }

  /** The edge between the last two columns, in this row or the one before. */
  columnEdge(inLastRow: boolean): number {
    return this.grid.leftOf(this.stepX > 0 ? this.x : this.x + 1, inLastRow ? this.y - this.stepY : this.y);
  }

  rowEdge(inLastColumn: boolean): number {
    return this.grid.above(inLastColumn ? this.x - this.stepX : this.x, this.stepY > 0 ? this.y : this.y + 1);
  }

  /** One of the two cells that a corner step passes between. */
  beside(inLastRow: boolean): number {
    return inLastRow ? this.grid.cell(this.x, this.y - this.stepY) : this.grid.cell(this.x - this.stepX, this.y);
  }

  /** The edges that the last step crossed or touched. */
  edges(): number[] {
    if (this.via === "corner")
      return [this.columnEdge(true), this.rowEdge(true), this.rowEdge(false), this.columnEdge(false)];
    return [this.via === "side" ? this.columnEdge(false) : this.rowEdge(false)];
  }
}

export function isClear(walk: Walk, edgeBlocks: Test | null, cellBlocks: Test | null, pastCorners: boolean): boolean {
  while (!walk.hasArrived) {
    walk.step();
    if (walk.via !== "corner") {
      if (edgeBlocks?.(walk.via === "side" ? walk.columnEdge(false) : walk.rowEdge(false))) return false;
    } else {
      if (edgeBlocks) {
        const oneSide = edgeBlocks(walk.columnEdge(true)) || edgeBlocks(walk.rowEdge(false));
        if (oneSide && !pastCorners) return false;
        if (oneSide === pastCorners && (edgeBlocks(walk.rowEdge(true)) || edgeBlocks(walk.columnEdge(false))))
          return false;
      }
      if (cellBlocks?.(walk.beside(true)) && cellBlocks(walk.beside(false))) return false;
    }
    if (!walk.hasArrived && cellBlocks?.(walk.cell)) return false;
  }
  return true;
}

/** The hexes that a line meets after so many steps: one twice over, or the two that it runs between. */
export function hexesOnLine(dx: number, dy: number, step: number, steps: number): [x: number, y: number][] {
  return [-1e-7, 1e-7]
    .map((nudge): [number, number] => {
      const [x, y] = [(dx * step) / steps + nudge, (dy * step) / steps + 2 * nudge];
      const [column, row, third] = [Math.round(x), Math.round(y), Math.round(-x - y)];
      const [offX, offY, offThird] = [Math.abs(column - x), Math.abs(row - y), Math.abs(third + x + y)];
      if (offX > offY && offX > offThird) return [-row - third, row];
      return offY > offThird ? [column, -column - third] : [column, row];
    })
    .sort((a, b) => a[1] - b[1] || a[0] - b[0]);
}
