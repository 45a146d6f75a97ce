import type { CSSProperties } from "react";
import type { LookView } from "../../../runtime/index";

const known = new Map<string, boolean>();

/** A word that is no colour counts as none given. */
export function colourOf({ colour }: LookView): string | undefined {
  if (colour === undefined) return undefined;
  if (!known.has(colour)) known.set(colour, CSS.supports("color", `rgb(from ${colour} r g b)`));
  return known.get(colour) ? colour : undefined;
}

/** The style sheets paint with `--tint`, and choose black or white to write on it. */
export function tinted(colour: string | undefined): CSSProperties & { readonly "--tint"?: string } {
  return colour === undefined ? {} : { "--tint": colour };
}
