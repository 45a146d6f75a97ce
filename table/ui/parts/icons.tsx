/**
 * The icons of game-icons.net, loaded when the first is wanted.
 *
 * Invariant: a ruleset gives only a name. What is drawn is the outline that our own copy of the set has for it.
 */
import { type ReactNode, useEffect } from "react";
import { z } from "zod/mini";
import { create } from "zustand";

const ICON_SIDE = 512;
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

/** Undefined for a name that the set lacks, and until it has loaded. */
export function useOutline(name: string | undefined): string | undefined {
  useEffect(() => {
    if (name === undefined || requested) return;
    requested = true;
    void load();
  }, [name]);
  return useOutlines(({ of }) => (name === undefined ? undefined : of?.(name)));
}

interface IconShapeProps {
  readonly name: string | undefined;
  readonly size: number;
  readonly x?: number;
  readonly y?: number;
  readonly className?: string;
}

/** For use inside a drawing, centred on `x` and `y`. */
export function IconShape({ name, size, x = 0, y = 0, className = "icon-shape" }: IconShapeProps): ReactNode {
  const outline = useOutline(name);
  const transform = `translate(${x - size / 2} ${y - size / 2}) scale(${size / ICON_SIDE})`;
  return outline && <path className={className} d={outline} transform={transform} />;
}

interface IconProps {
  readonly name: string | undefined;
  readonly size?: number;
  /** It is mixed with that of the text, so that black and white show on any ground. */
  readonly colour?: string;
}

export function Icon({ name, size = 16, colour }: IconProps): ReactNode {
  const outline = useOutline(name);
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
