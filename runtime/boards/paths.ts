/** Dijkstra's search over cells, where the ruleset prices each step. */

export type Price = (from: number, to: number) => number | null;

export interface Terrain {
  stepsFrom(cell: number): readonly number[];
  isDiagonal(from: number, to: number): boolean;
}

export interface Quest {
  readonly start: number;
  readonly goal: number;
  readonly points: number;
  /** No step costs less than this. */
  readonly cheapest: number;
  /** The search stops once it has settled this many cells. */
  readonly most: number;
}

/** Cost comes first, then the number of steps, then the diagonals among them. */
const STEP = 2 ** 20;
/** A cell takes at least 8 words, so its address shifted this far is a small number of its own. */
const SLOT = 3;

export class Search {
  private cost: Float64Array = new Float64Array(0);
  private length: Float64Array = this.cost;
  private previous: Int32Array = new Int32Array(0);
  /**
   * A cell's mark is `run` once it has been met in this search, and `run + 1` once it is settled, so nothing needs
   * clearing.
   */
  private mark: Float64Array = this.cost;
  private readonly heap: number[] = [];
  private readonly heapCost: number[] = [];
  private readonly heapLength: number[] = [];
  private waiting: number = 0;
  private run: number = 0;

  constructor(private readonly terrain: Terrain) {}

  /** Settles cells, cheapest first, and gives them in that order; or null if a step costs less than 0. */
  explore(words: number, { start, goal, points, cheapest, most }: Quest, price: Price): number[] | null {
    this.prepare(words);
    const { cost, length, previous, mark, terrain } = this;
    const met = this.run;
    const settled = met + 1;
    const found: number[] = [];
    cost[start >> SLOT] = length[start >> SLOT] = 0;
    if (points >= 0) this.push(start, 0, 0);
    while (this.waiting > 0) {
      const from = this.pop();
      if (mark[from >> SLOT] === settled) continue;
      mark[from >> SLOT] = settled;
      if (found.push(from) >= most || from === goal) break;
      const spent = cost[from >> SLOT] ?? 0;
      if (spent + cheapest > points) continue;
      const walked = (length[from >> SLOT] ?? 0) + STEP;
      for (const to of terrain.stepsFrom(from)) {
        const slot = to >> SLOT;
        if (mark[slot] === settled) continue;
        const known = mark[slot] === met ? (cost[slot] ?? 0) : Number.POSITIVE_INFINITY;
        if (spent + cheapest > known) continue;
        const far = terrain.isDiagonal(from, to) ? walked + 1 : walked;
        const isShorter = far < (length[slot] ?? 0);
        if (spent + cheapest === known && !isShorter) continue;
        const step = price(from, to);
        if (step === null) continue;
        if (step < 0) return null;
        const total = spent + step;
        if (total > points || total > known || (total === known && !isShorter)) continue;
        mark[slot] = met;
        cost[slot] = total;
        length[slot] = far;
        previous[slot] = from;
        this.push(to, total, far);
      }
    }
    return found;
  }

  costTo(cell: number): number {
    return this.cost[cell >> SLOT] ?? 0;
  }

  /** The cells stepped onto, on the way to one that was settled. */
  wayTo(start: number, cell: number): number[] {
    const way: number[] = [];
    for (let at = cell; at !== start; at = this.previous[at >> SLOT] ?? start) way.push(at);
    return way.reverse();
  }

  private prepare(words: number): void {
    this.run += 2;
    this.waiting = 0;
    if (this.mark.length > words >> SLOT) return;
    const size = (words >> SLOT) + 256;
    this.cost = new Float64Array(size);
    this.length = new Float64Array(size);
    this.previous = new Int32Array(size);
    this.mark = new Float64Array(size);
  }

  private isBefore(cost: number, length: number, slot: number): boolean {
    const other = this.heapCost[slot] ?? 0;
    return cost < other || (cost === other && length < (this.heapLength[slot] ?? 0));
  }

  private put(slot: number, cell: number, cost: number, length: number): void {
    this.heap[slot] = cell;
    this.heapCost[slot] = cost;
    this.heapLength[slot] = length;
  }

  private move(from: number, to: number): void {
    this.put(to, this.heap[from] ?? 0, this.heapCost[from] ?? 0, this.heapLength[from] ?? 0);
  }

  private push(cell: number, cost: number, length: number): void {
    let slot = this.waiting++;
    for (; slot > 0 && this.isBefore(cost, length, (slot - 1) >> 1); slot = (slot - 1) >> 1)
      this.move((slot - 1) >> 1, slot);
    this.put(slot, cell, cost, length);
  }

  private pop(): number {
    const top = this.heap[0] ?? 0;
    const size = --this.waiting;
    const cell = this.heap[size] ?? 0;
    const cost = this.heapCost[size] ?? 0;
    const length = this.heapLength[size] ?? 0;
    let slot = 0;
    for (let child = 1; child < size; child = 2 * slot + 1) {
      if (child + 1 < size && this.isBefore(this.heapCost[child + 1] ?? 0, this.heapLength[child + 1] ?? 0, child))
        child++;
      if (this.isBefore(cost, length, child)) break;
      this.move(child, slot);
      slot = child;
    }
    if (size > 0) this.put(slot, cell, cost, length);
    return top;
  }
}
