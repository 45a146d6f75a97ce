/** Shorter names, for where there is little room. */
import type { PieceView } from "../runtime/index";
import { capitalised } from "../runtime/index";

type Labelled = Pick<PieceView, "label">;

/** Beside the Swift, "Swift's bridge" is just the bridge. */
export function nameBeside(holder: string | undefined, label: string): string {
  const rest = holder !== undefined && label.startsWith(holder) ? label.slice(holder.length) : "";
  return capitalised(/^(?:['’]s)? (\D.*)/.exec(rest)?.[1] ?? label);
}

/** The piece that this label is called after, if there is one. */
export function namesakeOf(label: string, pieces: readonly Labelled[]): string | undefined {
  const name = /^(.+?)['’]s /.exec(label)?.[1];
  return name !== undefined && pieces.some((piece) => piece.label === name) ? name : undefined;
}

/** The one piece that all these are called after. With two, the full names tell them apart. */
export function commonNamesake(labels: readonly string[], pieces: readonly Labelled[]): string | undefined {
  const [only, ...others] = new Set(labels.map((label) => namesakeOf(label, pieces)));
  return others.length === 0 ? only : undefined;
}

export function clipped(text: string, room: number): string {
  const letters = [...text];
  return letters.length > room ? `${letters.slice(0, Math.max(1, room - 1)).join("")}…` : text;
}

/** Clips after a whole word, if that leaves enough to go by. */
export function shortened(text: string, room: number): string {
  const end = text.lastIndexOf(" ", room - 1);
  return text.length > room && end > 3 ? `${text.slice(0, end)}…` : clipped(text, room);
}

/** What fits on a token: "Scout 2" is "S2", "Old Tom" is "OT", and "Warden" is "Wa". */
export function initials(label: string): string {
  const words = label.match(/[\p{L}\p{M}]+|\d+/gu) ?? ["?"];
  const [first = "", second = ""] = words[0] ?? "";
  const last = words.length > 1 ? words.at(-1) : undefined;
  if (last === undefined) return first.toUpperCase() + second;
  return first.toUpperCase() + (/^\d+$/.test(last) ? last : capitalised([...last][0] ?? ""));
}
