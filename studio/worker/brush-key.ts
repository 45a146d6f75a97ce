import type { Brush } from "../../compiler/index";

/** The same for the same entry of a legend, in any picture. Apart from `map-looks.ts`, which the page must not load. */
export function brushKey({ of, symbols, meaning }: Brush): string {
  return `${of} ${symbols.join("")} ${meaning}`;
}
