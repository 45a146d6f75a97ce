import { CELL_KIND } from "../bundle/bundle";
import { itemAt } from "../problem";
import type { Machine } from "./machine";

/** A run of words that is the same in every position of a program, from `start` up to `end`. */
export interface FixedWords {
  readonly start: number;
  readonly end: number;
}

const NO_FIXED_WORDS: FixedWords = { start: 0, end: 0 };
/** Fewer words than this are copied faster than they are skipped. */
const WORTH_SKIPPING = 2_000;

/** The cells of the largest declared board, where rules can change nothing about a cell. Open space is mostly that. */
export function fixedWordsOf({ layout, program, boards }: Machine): FixedWords {
  if (itemAt(layout.kinds, CELL_KIND).fields.length > 0 || program.revealsCells) return NO_FIXED_WORDS;
  const runs = boards.all.map(({ firstCell, firstEdge }) => ({ start: firstCell, end: firstEdge }));
  const [longest] = runs.sort((a, b) => b.end - b.start - (a.end - a.start));
  return longest && longest.end - longest.start >= WORTH_SKIPPING ? longest : NO_FIXED_WORDS;
}
