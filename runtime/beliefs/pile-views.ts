/** A pile may change in ways that a seat can't see, as when a rule looks at a face-down card. This finds those that it can. */
import { PIECE, type Slot, variableSlot } from "../link/layout";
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
  /** The machine's values, with each pile as it was last looked at. */
  private earlier: Value[] = [];

  constructor(private readonly machine: Machine) {
    const { states, fields } = machine.layout;
    this.hasPiles = [...states.values(), ...fields.values()].some(({ marks }) => marks);
  }

  /** A move begins. */
  begin(): void {
    if (this.hasPiles) this.earlier = this.machine.values.slice(0, this.machine.valueCount);
  }

  /** The pile as it now looks, to each of those seats to whom it looked otherwise before. */
  changesTo(pile: PileRef, seats: number): [bit: number, items: List][] {
    const { machine, earlier } = this;
    const [index, holder] = pile;
    const slot = variableSlot(machine.layout, index, holder);
    const placeOf = ({ offset }: Slot): number => offset + (holder === null ? 0 : machine.word(holder + PIECE.values));
    const places = [slot, slot.marks ?? slot].map(placeOf);
    const bits = bitsOf(seats);
    const now = places.map((place) => machine.values[place]);
    for (const [which, place] of places.entries())
      machine.values[place] = earlier[place] ?? (which === 0 ? [] : undefined);
    const before = bits.map((bit) => machine.piles.seen(pile, bit));
    for (const [which, place] of places.entries()) machine.values[place] = earlier[place] = now[which];
    return bits.flatMap((bit, which) => {
      const items = machine.piles.seen(pile, bit);
      return equal(items, before[which]) ? [] : [[bit, items]];
    });
  }
}
