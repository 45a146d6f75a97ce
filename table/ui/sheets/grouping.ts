import type { PieceView, Shown } from "../../../runtime/index";
import { namesakeOf } from "../../../scene/index";

/** A piece, with the lesser pieces that it holds. */
export interface Card {
  readonly piece: PieceView;
  readonly held: readonly PieceView[];
}

export interface CardGroup {
  readonly kind: string;
  readonly owner: string | null;
  /** The piece that they are all called after, as a crew may be after its ship. */
  readonly under: string | undefined;
  readonly cards: readonly Card[];
}

export function piecesIn(value: Shown): string[] {
  if (value.kind === "piece") return [value.id];
  return value.kind === "list" ? value.items.flatMap(piecesIn) : [];
}

/** Groups pieces by kind, owner and namesake, those with the most tracks first: a ship comes before its crew. */
export function groupPieces(pieces: readonly PieceView[]): CardGroup[] {
  const holders = holdersOf(pieces);
  const cards = new Map<string, { piece: PieceView; held: PieceView[] }>();
  const groups = new Map<string, CardGroup & { cards: Card[] }>();
  for (const piece of pieces.filter(({ id }) => !holders.has(id))) {
    const { kind, owner } = piece;
    const under = owner === null ? undefined : namesakeOf(piece.label, pieces);
    const key = JSON.stringify([kind, owner, under]);
    const group = groups.get(key) ?? { kind, owner, under, cards: [] };
    const card = { piece, held: [] };
    group.cards.push(card);
    groups.set(key, group);
    cards.set(piece.id, card);
  }
  for (const piece of pieces) cards.get(holders.get(piece.id) ?? "")?.held.push(piece);
  const tracksOf = ({ cards: [first] }: CardGroup): number =>
    first?.piece.fields.filter(({ track }) => track).length ?? 0;
  return [...groups.values()].sort((a, b) => tracksOf(b) - tracksOf(a));
}

/**
 * Finds gear: a piece with no owner and no square, which a piece with more fields lists, or which names such a piece
 * in one of its first two fields. Later fields tend to hold passing ties, such as a target.
 */
function holdersOf(pieces: readonly PieceView[]): Map<string, string> {
  const byId = new Map(pieces.map((piece) => [piece.id, piece]));
  const holders = new Map<string, string>();
  const tie = (item: PieceView | undefined, holder: PieceView | undefined): void => {
    if (!item || !holder || holders.has(item.id) || item.owner !== null || item.cell !== null) return;
    if (item.fields.length < holder.fields.length) holders.set(item.id, holder.id);
  };
  for (const piece of pieces) {
    for (const { value } of piece.fields.slice(0, 2)) if (value.kind === "piece") tie(piece, byId.get(value.id));
  }
  for (const piece of pieces) {
    for (const { value } of piece.fields) {
      if (value.kind === "list") for (const id of piecesIn(value)) tie(byId.get(id), piece);
    }
  }
  // What is held by something held gets a card of its own, or it would be drawn nowhere.
  return new Map([...holders].filter(([, holder]) => !holders.has(holder)));
}
