import type { Declared } from "../bundle/bundle";
import { itemAt } from "../problem";
import type { SettledRevisions } from "./revisions";

/** The declarations that revisions leave out, and those that stand elsewhere than where they are written. */
export class Places {
  private readonly leftOut = new WeakSet<Declared>();
  private readonly moved = new WeakMap<Declared, { readonly group: number | null; readonly rank: number }>();

  leaveOut(declared: Declared): void {
    this.leftOut.add(declared);
  }

  /** Has the declaration count as one of `group`, at `rank` in its list. */
  put(declared: Declared, group: number | null, rank: number): void {
    this.moved.set(declared, { group, rank });
  }

  /** Gives `next` the place of `old`, which has that index. */
  follow<Next extends Declared>(next: Next, old: Declared, index: number): Next {
    if (this.isLeftOut(old)) this.leaveOut(next);
    this.put(next, this.groupOf(old), this.rankOf(old, index));
    return next;
  }

  isLeftOut(declared: Declared): boolean {
    return this.leftOut.has(declared);
  }

  groupOf(declared: Declared): number | null {
    return (this.moved.get(declared) ?? declared).group;
  }

  rankOf(declared: Declared, index: number): number {
    return this.moved.get(declared)?.rank ?? index;
  }
}

/** The groups that are on. Nothing in it depends on the order of switching on. */
export class Layers {
  /** Every menu asks for the order of the actions. */
  private readonly orders = new WeakMap<readonly Declared[], readonly number[]>();
  constructor(
    readonly scenario: number | null,
    private readonly layerOfGroup: ReadonlyMap<number, number>,
    readonly settled: SettledRevisions = { revisions: [], clashes: [] },
    readonly places: Places = new Places(),
  ) {}

  get groups(): number[] {
    return [...this.layerOfGroup.keys()].sort((a, b) => a - b);
  }

  isOn(group: number | null): boolean {
    return group === null || this.layerOfGroup.has(group);
  }

  /** The base game is layer 0. */
  layerOf(declared: Declared): number {
    const group = this.places.groupOf(declared);
    return group === null ? 0 : (this.layerOfGroup.get(group) ?? 0);
  }

  /** The indexes of the declarations that apply: layer by layer, and within a layer in source order. */
  order(declarations: readonly Declared[]): number[] {
    const order = this.orders.get(declarations) ?? this.sorted(declarations);
    this.orders.set(declarations, order);
    return [...order];
  }

  private sorted(declarations: readonly Declared[]): number[] {
    return declarations
      .flatMap((declared, index) =>
        this.isOn(declared.group) && !this.places.isLeftOut(declared)
          ? { index, layer: this.layerOf(declared), rank: this.places.rankOf(declared, index) }
          : [],
      )
      .sort((a, b) => a.layer - b.layer || a.rank - b.rank)
      .map(({ index }) => index);
  }

  active<T extends Declared>(declarations: readonly T[]): T[] {
    return this.order(declarations).map((index) => itemAt(declarations, index));
  }
}
