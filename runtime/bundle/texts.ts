/** Finds where a text was written, so that a fault in it can be shown there. */
import type { Bundle } from "./bundle";
import type { Span } from "./code";
import { objectsIn } from "./walk";

/** A symbol's line in the text, from 0, and how far along that line it stands, in UTF-16 units. */
export interface Spot {
  readonly line: number;
  readonly offset: number;
  readonly length: number;
}

function isConstant(part: object): part is { readonly kind: "constant"; readonly value: unknown; readonly at: Span } {
  return "kind" in part && part.kind === "constant" && "value" in part && "at" in part;
}

/** Finds where the rules write a text. If several places do, it takes the one in the opened file, or else the last. */
export function placeOfText(bundle: Bundle, text: string): Span | undefined {
  const found = objectsIn(bundle).flatMap((part) => (isConstant(part) && part.value === text ? part.at : []));
  return found.find(({ file }) => file === 0) ?? found.at(-1);
}

/** A spot in a text that is written between triple quotes. For any other, the whole text. */
export function placeInText({ sources }: Bundle, whole: Span, spot?: Spot): Span {
  const written = sources[whole.file]?.text.slice(whole.start, whole.end) ?? "";
  if (!written.startsWith('"""')) return whole;
  if (!spot) return { ...whole, end: whole.start + 3 };
  const starts = [3, ...[...written.matchAll(/\r\n?|\n/g)].map((found) => found.index + found[0].length)];
  const start = whole.start + (starts[spot.line] ?? 0) + spot.offset;
  return { ...whole, start, end: start + spot.length };
}
