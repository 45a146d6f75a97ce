/**
 * The icons of game-icons.net, loaded when the first is wanted.
 *
 * Invariant: a ruleset gives only a name. What is drawn is the outline that our own copy of the set has for it.
 */
import type { ReactNode } from "react";
import { z } from "zod/mini";
import { create } from "zustand";
import { ICON_SIDE } from "../../../scene/index";

const ICON_SET = z.object({
  icons: z.record(z.string(), z.object({ body: z.string() })),
  aliases: z.record(z.string(), z.object({ parent: z.string() })),
});

const useOutlines = create<{ readonly of: ((name: string) => string | undefined) | null }>(() => ({ of: null }));
let requested = false;

async function load(): Promise<void> {
  const { default: text } = await import("@iconify-json/game-icons/icons.json?raw");
  const { icons, aliases } = ICON_SET.parse(JSON.parse(text));
  const outlines = new Map(Object.entries(icons).map(([name, { body }]) => [name, body.split('"')[3]]));
  for (const [name, { parent }] of Object.entries(aliases)) outlines.set(name, outlines.get(parent));
  useOutlines.setState({ of: (name) => outlines.get(name) });
}

/** Gives undefined for a name that the set lacks, and until the set has loaded. */
export function outlineOf(name: string): string | undefined {
  if (!requested) void load();
  requested = true;
  return useOutlines.getState().of?.(name);
}

/** Draws the component again once the icons have loaded. */
export function useIcons(): void {
  useOutlines();
}

interface IconProps {
  readonly name: string | undefined;
  readonly size?: number;
  /** The colour is mixed with that of the text, so that black and white show on any ground. */
  readonly colour?: string;
}

export function Icon({ name, size = 16, colour }: IconProps): ReactNode {
  useIcons();
  const outline = name && outlineOf(name);
  if (!outline) return null;
  return (
    <svg className="game-icon" width={size} height={size} viewBox={`0 0 ${ICON_SIDE} ${ICON_SIDE}`} aria-hidden>
      <path d={outline} fill={colour ? `color-mix(in srgb, ${colour} 70%, currentColor)` : "currentColor"} />
    </svg>
  );
}

/** The style sheet shows it only while an icon is drawn. */
export function IconCredit(): ReactNode {
  return <p className="icon-credit">Icons by Lorc, Delapouite and others, from game-icons.net (CC BY 3.0)</p>;
}
