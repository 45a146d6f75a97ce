/** Reach, cheapest paths and links. Generated code knows it as `P`, and passes its site first. */

import { type Price, type Quest, Search, type Terrain } from "../../boards/paths";
import { LINK_ENDS, LINK_KIND } from "../../bundle/bundle";
import { slotOf } from "../../link/layout";
import { fault } from "../../problem";
import type { Machine } from "../machine";

type Cells = readonly number[];

const NO_GOAL = -1;
const ALL = 2 ** 30;
const NO_LINKS: readonly Joint[] = [];

interface Joint {
  readonly link: number;
  readonly to: number;
}

export class Travel implements Terrain {
  /** A step's cost may itself ask for a path, so each search under way has one of its own. */
  private readonly idle: Search[] = [];
  private readonly joints = new Map<number, Joint[]>();
  private moves: number = -1;

  constructor(private readonly machine: Machine) {}

  reach(site: number, start: number, points: number, price: Price, cheapest: number): Cells {
    return this.search(site, { start, goal: NO_GOAL, points, cheapest, most: ALL }, price, (_, found) =>
      inOrder(found),
    );
  }

  /** The first few cells in reach: often enough to tell that there is somewhere to go. */
  nearest(site: number, start: number, points: number, price: Price, cheapest: number): Cells {
    return this.search(site, { start, goal: NO_GOAL, points, cheapest, most: 3 }, price, (_, found) => found);
  }

  path(site: number, start: number, goal: number, points: number, price: Price, cheapest: number): Cells | null {
    return this.search(site, { start, goal, points, cheapest, most: ALL }, price, (search, found) =>
      found.at(-1) === goal ? search.wayTo(start, goal) : null,
    );
  }

  pathCost(site: number, start: number, goal: number, points: number, price: Price, cheapest: number): number | null {
    return this.search(site, { start, goal, points, cheapest, most: ALL }, price, (search, found) =>
      found.at(-1) === goal ? search.costTo(goal) : null,
    );
  }

  linkBetween(a: number, b: number): number | null {
    for (const { link, to } of this.jointsAt(a)) if (to === b) return link;
    return null;
  }

  stepsFrom(cell: number): Cells {
    const neighbors = this.machine.geometry.neighbors(0, cell);
    const joints = this.jointsAt(cell);
    return joints.length === 0 ? neighbors : [...neighbors, ...joints.map(({ to }) => to)];
  }

  isDiagonal(from: number, to: number): boolean {
    const { boards } = this.machine;
    return boards.x(from) !== boards.x(to) && boards.y(from) !== boards.y(to) && !boards.gridOf(from).isHex;
  }

  private search<Result>(
    site: number,
    quest: Quest,
    price: Price,
    read: (search: Search, found: number[]) => Result,
  ): Result {
    const { machine } = this;
    const search = this.idle.pop() ?? new Search(this);
    const found = search.explore(machine.wordCount, quest, price);
    if (!found)
      throw fault(
        "A step can't cost less than 0.",
        machine.site(site).at,
        "Give `none` for a step that can't be taken.",
      );
    machine.spend(found.length, site);
    this.idle.push(search);
    return read(search, found);
  }

  private jointsAt(cell: number): readonly Joint[] {
    if (this.moves !== this.machine.boards.moves) this.index();
    return (this.joints.size > 0 && this.joints.get(cell)) || NO_LINKS;
  }

  private index(): void {
    const { machine, joints } = this;
    if (joints.size > 0) joints.clear();
    for (const link of machine.pieces.members(LINK_KIND)) {
      const [a = 0, b = 0] = LINK_ENDS.map((field) => machine.word(link + slotOf(machine.layout.fields, field).offset));
      joints.set(a, [...(joints.get(a) ?? []), { link, to: b }]);
      joints.set(b, [...(joints.get(b) ?? []), { link, to: a }]);
    }
    this.moves = machine.boards.moves;
  }
}

/** A typed array sorts without calling back. */
function inOrder(cells: number[]): Cells {
  const sorted = new Int32Array(cells).sort();
  for (let index = 0; index < sorted.length; index++) cells[index] = sorted[index] ?? 0;
  return cells;
}
