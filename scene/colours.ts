/** Every colour of a scene, for a light ground and for a dark one. Paper takes the light. */
import { colord, extend } from "colord";
import names from "colord/plugins/names";
import type { LookView } from "../runtime/index";

extend([names]);

export type Colour = readonly [light: string, dark: string];

export const WHITE: Colour = ["#ffffff", "#ffffff"];
export const BLACK: Colour = ["#171a21", "#171a21"];

export const INKS = {
  text: ["#1d2128", "#e3e5e9"],
  muted: ["#565c66", "#a8adb8"],
  nobodys: ["#6b717b", "#8c929e"],
  floor: ["#fbfaf7", "#262b35"],
  line: ["#d5d6d7", "#383e49"],
  rim: ["#c6c7c3", "#454a55"],
  wall: ["#333a48", "#aab4c8"],
  door: ["#e09b22", "#e6a93c"],
} as const satisfies Record<string, Colour>;

const SEATS: readonly Colour[] = [
  ["#1f6bc7", "#6cb0ff"],
  ["#c8401e", "#ff9070"],
  ["#1b7f57", "#5bd0a0"],
  ["#8646c4", "#c49bf5"],
  ["#966a00", "#e6bd4f"],
  ["#0b7a8a", "#55cbdc"],
  ["#bf2f78", "#f78bbf"],
  ["#5c6675", "#a9b3c2"],
];

/** Seats count from 0, and -1 is nobody's. Charts, areas and brushes take the same colours in turn. */
export function seatColour(seat: number): Colour {
  return SEATS[seat % SEATS.length] ?? INKS.nobodys;
}

const written = new Map<string, Colour | undefined>();

/** A word that is no colour counts as none given. The same word always gives the same object. */
export function colourNamed(word: string | undefined): Colour | undefined {
  if (word === undefined) return undefined;
  if (!written.has(word)) {
    const parsed = colord(word);
    written.set(word, parsed.isValid() ? [parsed.toHex(), parsed.toHex()] : undefined);
  }
  return written.get(word);
}

export function colourOf({ colour }: LookView): Colour | undefined {
  return colourNamed(colour);
}

/** `share` of the first, and the rest of the second. */
export function mixed(first: Colour, second: Colour, share: number): Colour {
  const mix = (theme: 0 | 1): string => {
    const [a, b] = [colord(first[theme]).toRgb(), colord(second[theme]).toRgb()];
    const part = (channel: "r" | "g" | "b"): number => a[channel] * share + b[channel] * (1 - share);
    return colord({ r: part("r"), g: part("g"), b: part("b") }).toHex();
  };
  return [mix(0), mix(1)];
}

/** Black or white, whichever can be read on it. */
export function inkOn(ground: Colour): Colour {
  const ink = (theme: 0 | 1): string => (colord(ground[theme]).brightness() > 0.57 ? BLACK : WHITE)[theme];
  return [ink(0), ink(1)];
}

export function cssOf([light, dark]: Colour): string {
  return light === dark ? light : `light-dark(${light}, ${dark})`;
}
