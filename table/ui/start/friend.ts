import { decodeText } from "../../../language/index";
import type { HouseOffer } from "../../engine/index";

/** A friend's file as text for the designer's own, which has the game already. Or why it can't be added. */
export function borrowed(
  file: string,
  bytes: Uint8Array,
  known: readonly Pick<HouseOffer, "name">[],
): { readonly rules: string } | { readonly obstacle: string } {
  const text = decodeText(bytes)
    .text.replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n");
  const names = [...text.matchAll(/^[ \t]*house +([\p{L}\p{M}\p{N}_]+)/gmu)].map(([, name]) => name);
  if (/^game +"/m.test(text)) return { obstacle: `${file} is a whole game. Open it from Home instead.` };
  if (names.length === 0) return { obstacle: `${file} has no house rule in it.` };
  const taken = known.find(({ name }) => names.includes(name));
  if (taken)
    return { obstacle: `${file} has a house rule called ${taken.name}, and so has this game. Rename one of them.` };
  const rules = text.replace(/^(?:\/\/\/.*\n)*use +".*$/gm, "");
  return { rules: `// From ${file.replace(/\s/g, " ")}\n${rules.trim()}` };
}
