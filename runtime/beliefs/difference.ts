/** How a value in an imagined world differs from the one that was observed, as a clue to mending that world. */
import type { Menu } from "../machine/menu";
import { contentKey, equal, isList, type List, type Value } from "../values/value";

export interface Mismatch {
  /** What was observed and is missing, down to single numbers, rows and pieces, and then as a whole. */
  readonly wanted: List;
  /** What stands in its place. */
  readonly unwanted: List;
  /** Where a draw that the seat saw can't be made: all that it saw drawn there in the rest of the move. */
  readonly reserved?: List;
  /** The gap is 0 for equal values, and smaller for nearer ones. */
  readonly gap: number;
}

/** This is the difference between two observations that aren't even about the same thing. */
export const UNRELATED: Mismatch = { wanted: [], unwanted: [], gap: Number.POSITIVE_INFINITY };

/** With `areAmounts`, two numbers can be near each other, as two rows or pieces can't. */
export function difference(observed: Value, imagined: Value, areAmounts: boolean): Mismatch {
  if (equal(observed, imagined)) return { wanted: [], unwanted: [], gap: 0 };
  if (!isList(observed) || !isList(imagined)) {
    const canBeNear = areAmounts && typeof observed === "number" && typeof imagined === "number";
    return { wanted: [observed], unwanted: [imagined], gap: canBeNear ? Math.abs(observed - imagined) : 1 };
  }
  const misplaced = (list: List, other: List): List => list.filter((item, place) => !equal(item, other[place]));
  const [missing, spare] = [without(observed, imagined), without(imagined, observed)];
  const [wanted, unwanted] = [misplaced(observed, imagined), misplaced(imagined, observed)];
  return {
    wanted: [...leavesOf(missing.length > 0 ? missing : wanted), observed],
    unwanted: [...leavesOf(spare.length > 0 ? spare : unwanted), imagined],
    gap: missing.length + spare.length + wanted.length / (observed.length + 1),
  };
}

/**
 * The mismatch where another player took an action that the imagined world refuses after these first parameters. Mostly
 * a rule then makes them play something else, such as a card of the suit that was led, and that is what they can't
 * have held.
 */
export function refused(menu: Menu, action: number, values: List): Mismatch {
  const withPicks = menu.actions.filter((other) => menu.declaration(other).parameters.length > 0);
  const own = withPicks.includes(action) ? menu.openOptions(action, values) : [];
  const unwanted = own.length > 0 ? own : withPicks.flatMap((other) => menu.openOptions(other, []));
  return { wanted: [], unwanted, gap: unwanted.length };
}

export function without(list: List, taken: List): List {
  const left = new Map<Value, number>();
  const keyOf = (item: Value): Value => (typeof item === "number" ? item : contentKey(item));
  for (const key of taken.map(keyOf)) left.set(key, (left.get(key) ?? 0) + 1);
  return list.filter((item) => {
    const key = keyOf(item);
    const copies = left.get(key) ?? 0;
    left.set(key, copies - 1);
    return copies <= 0;
  });
}

function leavesOf(list: List): List {
  return list.flatMap((item) => (isList(item) ? leavesOf(item) : [item]));
}
