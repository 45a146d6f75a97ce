/** Piles, hands and markets, as one viewer sees them. */
import { PLAYER_KIND } from "../bundle/bundle";
import { itemType, required } from "../bundle/types";
import type { PileRef } from "../machine/piles/store";
import { itemAt } from "../problem";
import { asNumber, isList, type Value } from "../values/value";
import { labelOf, listed } from "../values/words";
import { LAYOUTS } from "./look-view";
import { last, type Properties } from "./looks";
import type { Sight } from "./sight";
import type { FieldView, PlaceView, Shown, SpreadView } from "./view";

export const HIDDEN: Shown = { kind: "hidden", text: "hidden" };

/** Top first. Of another's hand, the known items stand in an order that tells nothing. */
export function pileValue(sight: Sight, pile: PileRef): Shown {
  const { piles } = sight.machine;
  const type = itemType(piles.declaration(pile).type);
  const seen = piles.seen(pile, sight.bit);
  const known = seen.filter((item) => item !== undefined);
  const isLoose = piles.isHand(pile) && !sight.maySee(...pile);
  const order = sight.order(known, type);
  const inOrder = isLoose ? seen.map((_, place) => known[order[place] ?? -1]) : seen;
  const items = inOrder.map((item) => (item === undefined ? HIDDEN : sight.shown(item, type, true)));
  const unknown = seen.length - known.length;
  const parts = [
    ...items.flatMap((item) => (item === HIDDEN ? [] : item.text)),
    ...(unknown > 0 ? [`${unknown} hidden`] : []),
  ];
  return { kind: "list", items, text: listed(parts) || "nothing" };
}

/** A pile is drawn as cards, and so are the cards in a state or in a player's field, unless a look says otherwise. */
export function isDrawnAsCards(sight: Sight, [index, piece]: PileRef, look: Properties): boolean {
  const { piles, pieces } = sight.machine;
  const { pile, type } = piles.declaration([index, piece]);
  const isOnTheTable = piece === null || pieces.kindOf(piece) === PLAYER_KIND;
  const said = last(look, "cards") ?? (look.has("layout") || null);
  return said === true || (said === null && (pile !== undefined || (isOnTheTable && sight.faces.isOfCards(type))));
}

/** How a field or a state that is drawn as cards lies. */
export function layingOf(
  sight: Sight,
  variable: PileRef,
  look: Properties,
): Pick<FieldView, "layout" | "back" | "places" | "swept"> {
  const { machine, faces } = sight;
  const [index, piece] = variable;
  const { type: declared, pile, secret, seenBy } = machine.piles.declaration(variable);
  const type = required(declared);
  const back = faces.backOf(type);
  if (type.kind === "map") {
    const counts = sight.read(index, piece);
    // A look that lays the rows out has the last word on their stock.
    const isLaidOut = piece === null && placesOf(sight, type.table).length > 0;
    const entries = isList(counts) && !isLaidOut ? machine.names.entries(counts, type.table) : [];
    const places = entries.map(([row, stock]) => ({
      card: sight.shown(row, { kind: "row", table: type.table }, true),
      stock: Number(stock),
      workers: null,
    }));
    return { back, places: piece === null ? places : places.filter(({ stock }) => stock !== 0) };
  }
  const { states, fields } = machine.program.weave.bundle;
  const of = piece === null ? "state" : "field";
  const isDiscards = [...states, ...fields].some(
    (other) => other.pile?.refills?.of === of && other.pile.refills.index === index,
  );
  const isStack = isDiscards || (pile !== undefined && (seenBy === "nobody" || (secret && piece === null)));
  const layout = LAYOUTS.find((each) => each === last(look, "layout")) ?? (isStack ? "stack" : undefined);
  const swept = piece === null && layout !== "stack" ? machine.tracer.sweeps.of(machine.program, index) : [];
  return {
    back,
    ...(layout && { layout }),
    ...(swept.length > 0 && { swept: swept.map((item) => sight.shown(item, itemType(type), true)) }),
  };
}

/** The tables whose rows a look lays out, as a market or as places for workers. */
export function spreadViews(sight: Sight): SpreadView[] {
  const { bundle, layers } = sight.machine.program.weave;
  return layers.order(bundle.tables).flatMap((table) => {
    const { name, doc } = itemAt(bundle.tables, table);
    const places = placesOf(sight, table);
    return places.length > 0 ? [{ name, label: labelOf(name), doc, places }] : [];
  });
}

function placesOf(sight: Sight, table: number): PlaceView[] {
  const { names, program } = sight.machine;
  const isMarket = sight.faces.isMarket(table);
  if (!isMarket && !sight.looks.has("table", table)) return [];
  const rows = program.weave.layers.order(itemAt(program.weave.bundle.tables, table).rows).sort((a, b) => a - b);
  return rows.flatMap((row) => {
    const look = sight.looks.of("table", table, [row], ["stock", "workers", "shown"]);
    if ((look.size === 0 && !isMarket) || last(look, "shown") === false) return [];
    const [stock, workers] = [last(look, "stock"), last(look, "workers")];
    const nameOf = (player: Value): string => names.playerName(asNumber(player));
    return [
      {
        card: sight.shown(row, { kind: "row", table }, true),
        stock: typeof stock === "number" ? stock : null,
        workers: isList(workers) ? workers.map(nameOf) : null,
      },
    ];
  });
}
