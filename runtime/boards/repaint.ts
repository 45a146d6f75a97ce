/** The symbols of a map's text, counted as if it always had its edges: the cell (1, 1) is column 1 of line 1. */

export interface Spot {
  readonly column: number;
  readonly line: number;
}

interface Drawn {
  readonly text: string;
  readonly withEdges: boolean;
}

function linesOf(text: string): { lines: string[][]; top: number; bottom: number; indent: number } {
  const lines = text.split("\n");
  const drawn = lines.map((line) => line.search(/\S/));
  return {
    lines: lines.map((line) => [...line]),
    top: drawn.findIndex((start) => start >= 0),
    bottom: drawn.findLastIndex((start) => start >= 0),
    indent: drawn.reduce((least, start) => (start < 0 ? least : Math.min(least, start)), text.length),
  };
}

/** Each row of a map, without its indentation. */
export function symbolsOf(text: string): string[][] {
  const { lines, top, bottom, indent } = linesOf(text);
  return lines.slice(top, bottom + 1).map((line) => line.slice(indent));
}

/** Gives the repainted map, or null if it has no such cell or edge. */
export function repainted({ text, withEdges }: Drawn, spot: Spot & { readonly symbol: string }): string | null {
  const { lines, top, bottom, indent } = linesOf(text);
  const [across, down] = withEdges ? [spot.column, spot.line] : [(spot.column - 1) / 2, (spot.line - 1) / 2];
  const line = down >= 0 && top + down <= bottom ? lines[top + down] : undefined;
  if (across < 0 || line?.[indent + across] === undefined) return null;
  // A space at the start of a row could be taken for indentation.
  line[indent + across] = spot.symbol === " " && across === 0 ? "." : spot.symbol;
  return lines.map((symbols) => symbols.join("")).join("\n");
}
