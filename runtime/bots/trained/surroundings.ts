/** Inputs for how far things on a board are from each other, as the crow flies. */
import { CELL, NO_WORD } from "../../link/layout";
import type { Machine } from "../../machine/machine";
import type { Inputs } from "./inputs";
import { both, keyOf } from "./weights";

const AWAY = keyOf("away");
const NEARER = keyOf("nearer");
const BESIDE = keyOf("beside");
const FAR = 1_000_000;

/** The cells of the things that share a key, such as the enemy's ships. */
interface Group {
  readonly key: number;
  readonly isOwn: boolean;
  readonly cells: number[];
  /** How far the nearest is from `measuredFrom`. */
  away: number;
}

export class Surroundings {
  private groups: Group[] = [];
  private measuredFrom: number = NO_WORD;

  constructor(
    private readonly machine: Machine,
    private readonly inputs: Inputs,
  ) {}

  clear(): void {
    this.groups = [];
    this.measuredFrom = NO_WORD;
  }

  /** `side` is 0 for the player's own. */
  add(key: number, cell: number, side: number): void {
    const group = this.groups.find((each) => each.key === key);
    if (group) group.cells.push(cell);
    else this.groups.push({ key, isOwn: side === 0, cells: [cell], away: FAR });
  }

  /** The cell of a piece that is the player's only one of its kind, such as their ship. */
  get firstOwn(): number {
    return this.groups.find(({ isOwn, cells }) => isOwn && cells.length === 1)?.cells[0] ?? NO_WORD;
  }

  /** How near the player's own things come to each other group. */
  describe(): void {
    for (const own of this.groups) {
      if (!own.isOwn) continue;
      for (const other of this.groups) {
        if (other.isOwn) continue;
        let least = FAR;
        for (const cell of own.cells) least = Math.min(least, this.nearest(other, cell, NO_WORD));
        if (least < FAR) this.inputs.addNumber(both(both(AWAY, own.key), other.key), least);
      }
    }
  }

  /** How far a cell is from each group, and whether that is nearer than `origin` is. */
  describeCell(key: number, cell: number, origin: number): void {
    const { inputs, groups } = this;
    if (origin !== NO_WORD && origin !== this.measuredFrom) {
      this.measuredFrom = origin;
      for (const group of groups) group.away = this.nearest(group, origin, group.isOwn ? origin : NO_WORD);
    }
    const step = origin === NO_WORD ? FAR : this.distance(origin, cell);
    if (step < FAR) inputs.addNumber(both(key, BESIDE), step);
    for (const group of groups) {
      const away = this.nearest(group, cell, group.isOwn ? origin : NO_WORD);
      if (away === FAR) continue;
      inputs.addNumber(both(both(key, AWAY), group.key), away);
      if (step < FAR && group.away < FAR && away !== group.away)
        inputs.add(both(both(key, NEARER), group.key), Math.max(-2, Math.min(2, (group.away - away) / 3)));
    }
  }

  private nearest({ cells }: Group, from: number, except: number): number {
    let least = FAR;
    for (const cell of cells) if (cell !== except) least = Math.min(least, this.distance(from, cell));
    return least;
  }

  private distance(a: number, b: number): number {
    const { machine } = this;
    if (machine.word(a + CELL.board) !== machine.word(b + CELL.board)) return FAR;
    const { boards } = machine;
    return boards.gridOf(a).steps(boards.x(b) - boards.x(a), boards.y(b) - boards.y(a));
  }
}
