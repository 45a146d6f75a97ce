/** What games look for among dice and cards. */
import { type List, tally } from "./value";

export function largestSet(items: List): number {
  return tally(items).reduce((most, { copies }) => Math.max(most, copies), 0);
}

export function longestRun(numbers: readonly number[]): number {
  const shown = new Set(numbers);
  let longest = 0;
  for (const start of shown) {
    if (shown.has(start - 1)) continue;
    let length = 1;
    while (shown.has(start + length)) length++;
    longest = Math.max(longest, length);
  }
  return longest;
}

function highestFirst(numbers: readonly number[]): number[] {
  return numbers.toSorted((a, b) => b - a);
}

/** Gives 0 if there is no number at that place, as for the `.highest` of no dice. */
export function nthHighest(numbers: readonly number[], place: number): number {
  return highestFirst(numbers)[place - 1] ?? 0;
}

/** Highest meets highest, and so on down. A tie is not won, and a number with no partner doesn't count. */
export function pairsWon(own: readonly number[], others: readonly number[]): number {
  const theirs = highestFirst(others);
  return highestFirst(own).filter((number, place) => number > (theirs[place] ?? number)).length;
}
