import type { Brush } from "../../compiler/index";

/**
 * An entry of a legend has the same key in any picture. This is kept apart from `map-looks.ts`, which the page must not
 * load.
 */
export function brushKey({ of, symbols, meaning }: Brush): string {
  return `${of} ${symbols.join("")} ${meaning}`;
}
