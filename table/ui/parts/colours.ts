import type { CSSProperties } from "react";
import type { LookView } from "../../../runtime/index";
import { colourOf as colourInScene, cssOf } from "../../../scene/index";

/** A look's colour, for a style sheet. */
export function colourOf(look: LookView): string | undefined {
  const colour = colourInScene(look);
  return colour && cssOf(colour);
}

/** The style sheets paint with `--tint`. */
export function tinted(colour: string | undefined): CSSProperties & { readonly "--tint"?: string } {
  return colour === undefined ? {} : { "--tint": colour };
}
