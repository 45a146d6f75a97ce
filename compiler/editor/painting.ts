/** What a stroke of a brush puts in a map's text. This imports no code, so that a page can use it without the compiler. */
import type { Brush, Patch, Picture } from "./maps";

export function isBlank({ symbol }: Patch): boolean {
  return /^[\s.]$/.test(symbol);
}

export function brushOf({ brushes }: Picture, { of, symbol }: Patch): Brush | undefined {
  return brushes.find((brush) => (brush.of === "cell") === (of === "cell") && brush.symbols.includes(symbol));
}

/** A null brush erases. The result is null if the brush can't paint there. */
export function paintedSymbol(picture: Picture, patch: Patch, brush: Brush | null): string | null {
  const { of, x, y } = patch;
  if (brush) {
    if ((brush.of === "cell") !== (of === "cell")) return null;
    const along = of === "top" ? "-" : "|";
    return of !== "cell" && brush.symbols.includes(along) ? along : (brush.symbols[0] ?? null);
  }
  // A map's size is read from its outermost symbols, so a gap in the rim is a dot.
  const onRim = of === "top" ? y === 1 || y > picture.height : x === 1 || x > picture.width;
  const blanks = of === "cell" || onRim ? [".", " "] : [" ", "."];
  return blanks.find((symbol) => !brushOf(picture, { ...patch, symbol })) ?? null;
}
