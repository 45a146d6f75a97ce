/** Shorter names for pieces that are called after another, as "Swift's pilot" is. */
import type { PieceView } from "../../../runtime/index";
import { capitalised } from "../../../runtime/index";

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
