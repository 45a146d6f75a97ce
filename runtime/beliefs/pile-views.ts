/** A pile may change in ways that a seat can't see, as when a rule looks at a face-down card. This finds those that it can. */
import { PIECE, variableSlot } from "../link/layout";
import type { Machine } from "../machine/machine";
import type { PileRef } from "../machine/piles/store";
import { equal, type List, type Value } from "../values/value";

export function bitsOf(seats: number): number[] {
  const bits: number[] = [];
  for (let left = seats; left !== 0; left &= left - 1) bits.push(left & -left);
  return bits;
}

export class PileViews {
  private readonly hasPiles: boolean;
  /** The machine's values as the move began. */
  private atStart: readonly Value[] = [];
  /** The piles that have changed since, with their items, by their places among the values. */
  private readonly changed = new Map<number, { readonly pile: PileRef; readonly items: Value }>();

  constructor(private readonly machine: Machine) {
    const { states, fields } = machine.layout;
    this.hasPiles = [...states.values(), ...fields.values()].some(({ marks }) => marks);
  }

  /** Call this when a move begins. */
  begin(): void {
    if (!this.hasPiles) return;
    this.atStart = this.machine.values.slice(0, this.machine.valueCount);
    this.changed.clear();
  }

  /** Hears that a pile may have changed. Gives its items if they have, for those who see them all. */
  newItems(pile: PileRef): Value {
    const [place = 0] = this.placesOf(pile);
    const items = this.machine.values[place];
    const earlier = this.changed.get(place)?.items ?? this.atStart[place] ?? [];
    this.changed.set(place, { pile, items });
    return equal(items, earlier) ? undefined : items;
  }

  /** Each pile that looks otherwise than at the start of the move to one of those seats who can't see all its items. */
  changesFromOutside(seats: number): { readonly pile: PileRef; readonly bit: number; readonly items: List }[] {
    const { machine, atStart, changed } = this;
    if (changed.size === 0) return [];
    // The order in which they changed may be hidden.
    const piles = [...changed.values()]
      .map(({ pile }) => pile)
      .sort((a, b) => a[0] - b[0] || (a[1] ?? 0) - (b[1] ?? 0));
    return piles.flatMap((pile) => {
      const bits = bitsOf(seats & ~machine.piles.audience(pile));
      if (bits.length === 0) return [];
      const places = this.placesOf(pile);
      const now = places.map((place) => machine.values[place]);
      for (const [which, place] of places.entries())
        machine.values[place] = atStart[place] ?? (which === 0 ? [] : undefined);
      const before = bits.map((bit) => machine.piles.seen(pile, bit));
      for (const [which, place] of places.entries()) machine.values[place] = now[which];
      return bits.flatMap((bit, which) => {
        const items = machine.piles.seen(pile, bit);
        return equal(items, before[which]) ? [] : [{ pile, bit, items }];
      });
    });
  }

  /** Where the position keeps a pile's items and its marks. */
  private placesOf([index, holder]: PileRef): number[] {
    const slot = variableSlot(this.machine.layout, index, holder);
    const base = holder === null ? 0 : this.machine.word(holder + PIECE.values);
    return [base + slot.offset, base + (slot.marks ?? slot).offset];
  }
}
