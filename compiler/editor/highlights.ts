import type { Analysis } from "./analysis";
import { type Category, categoryOf } from "./describe";

/** The Language Server Protocol's names for them, which editors' themes know. */
const TOKEN_TYPE_OF: Readonly<Record<Category, string>> = {
  type: "type",
  row: "enumMember",
  rule: "function",
  action: "event",
  library: "macro",
  field: "property",
  variable: "parameter",
  state: "variable",
  setting: "variable",
  group: "namespace",
};

export const TOKEN_TYPES: readonly string[] = [...new Set(Object.values(TOKEN_TYPE_OF))];

export interface Highlight {
  readonly start: number;
  readonly end: number;
  readonly category: Category;
}

/** The highlights are in order, and none overlaps another. */
export function highlights(analysis: Analysis, file: number): Highlight[] {
  return analysis
    .names()
    .inFile(file)
    .filter(({ isShorthand }) => !isShorthand)
    .map(({ at: { start, end }, meaning }) => ({ start, end, category: categoryOf(meaning) }));
}

/** Gives five numbers for each highlight, as the protocol and Monaco both take them. */
export function encodeHighlights(text: string, found: readonly Highlight[]): number[] {
  const lineEnds = text.matchAll(/\r\n?|\n/g);
  let next = lineEnds.next().value;
  let from = 0;
  return found.flatMap(({ start, end, category }) => {
    let lines = 0;
    for (; next && next.index < start; next = lineEnds.next().value) {
      lines += 1;
      from = next.index + next[0].length;
    }
    const column = start - from;
    from = start;
    return [lines, column, end - start, TOKEN_TYPES.indexOf(TOKEN_TYPE_OF[category]), 0];
  });
}
