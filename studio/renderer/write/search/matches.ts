import type { Spot } from "../../../worker/findings";

export interface Query {
  readonly text: string;
  readonly matchCase: boolean;
  readonly wholeWords: boolean;
}

export interface SearchMatch {
  readonly at: Spot;
  /** The match's line in three parts: what stands before it, the match itself, and what follows. */
  readonly parts: readonly [string, string, string];
}

const LETTER = "[\\p{L}\\p{M}\\p{N}_]";
const CONTEXT = 60;

function patternOf({ text, matchCase, wholeWords }: Query): RegExp {
  const plain = text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  return new RegExp(wholeWords ? `(?<!${LETTER})${plain}(?!${LETTER})` : plain, matchCase ? "gu" : "giu");
}

export function matchesIn(path: string, source: string, query: Query): SearchMatch[] {
  if (query.text === "") return [];
  const pattern = patternOf(query);
  let next = 0;
  return source.split("\n").flatMap((line, row) => {
    const offset = next;
    next += line.length + 1;
    return [...line.matchAll(pattern)].map(({ 0: found, index }): SearchMatch => {
      const end = index + found.length;
      const before = line.slice(0, index).trimStart();
      return {
        at: { path, start: offset + index, end: offset + end, line: row + 1 },
        parts: [
          before.length > CONTEXT ? `…${before.slice(-CONTEXT)}` : before,
          found,
          line.slice(end, end + 2 * CONTEXT),
        ],
      };
    });
  });
}

export function replaceIn(source: string, query: Query, replacement: string): string {
  return query.text === "" ? source : source.replace(patternOf(query), () => replacement);
}
