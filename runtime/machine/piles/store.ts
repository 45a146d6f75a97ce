/**
 * Piles as they lie in a position: a list of items, top first, and beside it a mark for each.
 *
 * A mark of 0 or more has a bit for each who knows that item without seeing the pile. A mark below 0 says that the item
 * is unsettled, and names its stretch: the items of one stretch stand in sorted order, and any of them may be anywhere in it.
 */
import { variableOf } from "../../bundle/variables";
import { EVERYONE, type Slot, variableSlot } from "../../link/layout";
import type { Pile, SettledPart } from "../../link/piles";
import { damaged } from "../../problem";
import { asList, asNumber, type List, type Value } from "../../values/value";
import type { Machine } from "../machine";

/** The index of a field and its piece, or of a state and null. This is the value of a `pile of T`. */
export type PileRef = readonly [index: number, piece: number | null];

export interface Contents {
  readonly items: List;
  readonly marks: readonly number[];
}

/** Stands for marks that are all 0, where a pile is written. */
export const NO_MARKS: readonly number[] = [];

/** The stretch that lies in one pile alone, all together. Those with lower numbers may be spread over several. */
export const OWN_STRETCH = -1;

export function asPile(value: Value): PileRef {
  const [index, piece] = asList(value);
  return [asNumber(index), piece === null ? null : asNumber(piece)];
}

export function isSamePile(a: PileRef, b: PileRef): boolean {
  return a[0] === b[0] && a[1] === b[1];
}

export class PileStore {
  constructor(protected readonly machine: Machine) {}

  declaration([index, piece]: PileRef): Pile {
    return variableOf(this.machine.program.weave.bundle, index, piece);
  }

  settled(pile: PileRef): SettledPart {
    return this.machine.program.settling.of(this.declaration(pile));
  }

  /** The piles of a piece, or with null those among the states. */
  heldBy(piece: number | null): PileRef[] {
    const { layout, pieces } = this.machine;
    const indexes = piece === null ? [...layout.states.keys()] : pieces.layoutOf(piece).fields;
    return indexes.flatMap((index): PileRef[] => (this.slot([index, piece]).marks ? [[index, piece]] : []));
  }

  /** A pile that has no first value yet is empty. */
  items(pile: PileRef): List {
    return asList(this.machine.read(this.slot(pile), pile[1]) ?? []);
  }

  contents(pile: PileRef): Contents {
    const items = this.items(pile);
    const stored = this.storedMarks(pile);
    return { items, marks: stored?.length === items.length ? stored.map(asNumber) : items.map(() => 0) };
  }

  hasMarks(pile: PileRef): boolean {
    return this.storedMarks(pile) !== undefined;
  }

  /** Gives Infinity if all the items are settled. */
  firstUnsettled(pile: PileRef): number {
    const place = this.storedMarks(pile)?.findIndex((mark) => Number(mark) < 0) ?? -1;
    return place < 0 ? Number.POSITIVE_INFINITY : place;
  }

  /** Who sees all that lies in it. */
  audience(pile: PileRef): number {
    const { secret, seenBy } = this.declaration(pile);
    if (!secret) return EVERYONE;
    return pile[1] === null || seenBy === "nobody" ? 0 : this.machine.pieces.audience(pile[1], pile[0]);
  }

  /** Others may know what a hand holds, but never in which order: its owner can move the items about. */
  isHand(pile: PileRef): boolean {
    const { secret, seenBy } = this.declaration(pile);
    return secret && seenBy === undefined;
  }

  /** Who knows each item of the pile. */
  knowers(pile: PileRef): number[] {
    const audience = this.audience(pile);
    return this.contents(pile).marks.map((mark) => (mark < 0 ? 0 : this.machine.knowledge.whole(mark | audience)));
  }

  /** The pile as one viewer knows it, with undefined for each item that they don't. `bit` is as in a piece's `seenBy`. */
  seen(pile: PileRef, bit: number): List {
    const { items, marks } = this.contents(pile);
    const seesAll = bit < 0 || (this.audience(pile) & bit) !== 0;
    const knowers = this.knowers(pile);
    const known = items.map((item, place) =>
      (marks[place] ?? 0) >= 0 && (seesAll || (knowers[place] ?? 0) & bit) ? item : undefined,
    );
    // Sorting puts the unknown items last.
    return seesAll || !this.isHand(pile) ? known : known.sort((a, b) => Number(a) - Number(b));
  }

  write(pile: PileRef, { items, marks }: Contents): void {
    const { machine } = this;
    const slot = this.slot(pile);
    const audience = marks.length > 0 ? this.audience(pile) : 0;
    // Marks that add nothing are dropped, so that equal positions are stored alike.
    const isPlain = marks.every((mark) => mark >= 0 && (mark & ~audience) === 0);
    if (!slot.marks) throw damaged();
    machine.write(slot, pile[1], items);
    machine.write(slot.marks, pile[1], isPlain ? undefined : marks.map((mark) => (mark < 0 ? mark : mark & ~audience)));
  }

  private storedMarks(pile: PileRef): List | undefined {
    const { marks } = this.slot(pile);
    const stored = marks && this.machine.read(marks, pile[1]);
    return stored === undefined ? undefined : asList(stored);
  }

  private slot([index, piece]: PileRef): Slot {
    return variableSlot(this.machine.layout, index, piece);
  }
}
