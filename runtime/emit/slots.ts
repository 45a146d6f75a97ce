/** Code that reads and writes a position. `piece` is null for a slot at the top of the position. */
import { NO_WORD, PIECE, type Slot } from "../link/layout";

/** The slot as it is stored. */
export function rawSlot({ form, offset }: Slot, piece: string | null): string {
  if (form === "value") return piece === null ? `V[${offset}]` : `V[S[${piece}+${PIECE.values}]+${offset}]`;
  return piece === null ? `S[${offset}]` : `S[${piece}+${offset}]`;
}

export function readSlot(slot: Slot, piece: string | null): string {
  const raw = rawSlot(slot, piece);
  if (slot.form === "truth") return `(${raw}===1)`;
  return slot.form === "optionalWord" ? `((t=${raw})<0?null:t)` : raw;
}

export function writeSlot(slot: Slot, piece: string | null, code: string): string {
  const raw = rawSlot(slot, piece);
  if (slot.form === "truth") return `${raw}=${code}?1:0`;
  return slot.form === "optionalWord" ? `${raw}=${code}??${NO_WORD}` : `${raw}=${code}`;
}
