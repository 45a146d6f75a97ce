/** What the rules need to know of a list or a roll, from all the places that it can reach. */
import type { Expression } from "../../bundle/code";
import type { Edge, Holder, Owner } from "./holders";
import { WHOLE } from "./shapes";

export interface Needs {
  /** How many of its first places are told apart. At 0, it is a multiset. */
  readonly places: number;
  /** The code that takes something from it, or null if some of that needs more than questions about its items. */
  readonly readers: readonly ListRead[] | null;
}

export interface ListRead {
  readonly code: Expression;
  readonly owner: Owner;
  /** The code asks a question of the list. Otherwise it only makes another list. */
  readonly asks: boolean;
}

/** What is left of the first order: all of it, some, none, or just the order among items that are equal in an aspect. */
type Order = "kept" | "shifted" | "gone" | `ties in ${string}`;

const ALL = Number.POSITIVE_INFINITY;

/** `own` is the code that makes the list, and so never meets it unopened. */
export function needsOf(start: Holder, own: Expression | null = null): Needs {
  let places = 0;
  let isOpened = false;
  const readers: ListRead[] = [];
  const seen = new Map<Holder, Order[]>([[start, ["kept"]]]);
  const queue: (readonly [Holder, Order])[] = [[start, "kept"]];
  for (const [holder, order] of queue) {
    for (const use of holder.uses) {
      if (use.kind === "tally" || use.kind === "place") readers.push({ code: use.code, owner: use.owner, asks: true });
      isOpened ||= (use.kind === "contents" && (own === null || use.code !== own)) || use.kind === "escape";
      if (order === "gone") continue;
      if (use.kind === "escape") places = ALL;
      if (use.kind === "place" && order !== `ties in ${use.aspect}`)
        places = Math.max(places, order === "kept" && use.place > 0 ? use.place : ALL);
    }
    for (const edge of holder.edges) {
      if (edge.kind === "item") continue;
      if (edge.kind === "into" && order !== "gone") places = ALL;
      if (edge.kind === "view") readers.push({ code: edge.code, owner: edge.owner, asks: false });
      else isOpened ||= edge.kind !== "same";
      const next = orderAfter(edge, order);
      if (edge.kind === "into" || seen.get(edge.to)?.includes(next)) continue;
      seen.set(edge.to, [...(seen.get(edge.to) ?? []), next]);
      queue.push([edge.to, next]);
    }
  }
  return { places, readers: isOpened || places > 0 ? null : readers };
}

function orderAfter(edge: Edge, order: Order): Order {
  if (order === "gone" || edge.kind === "same") return order;
  if (edge.kind !== "view") return "shifted";
  const { sorts, takes, filters } = edge;
  const ties = sorts ?? (order.startsWith("ties in ") ? order.slice("ties in ".length) : null);
  if (ties === null) return filters ? "shifted" : order;
  // Dice of one sort that show the same face are alike.
  if (ties === WHOLE || ties === takes || ties === "dieValue") return "gone";
  return takes === WHOLE && ties !== "other" ? `ties in ${ties}` : "shifted";
}

/** Whether a list of dice is only ever counted or rerolled. */
export function isOnlyCountedOrRerolled(start: Holder): boolean {
  const reached = new Set([start]);
  for (const { uses, edges } of reached) {
    for (const use of uses) {
      const code = (use.kind === "tally" || use.kind === "contents") && use.code?.kind === "operate" ? use.code : null;
      // This `exists` stops at the first die that passes, and the test might fail on a later one.
      const stopsEarly = code?.operation === "exists" && code.operands[0]?.kind === "select";
      if (!code || stopsEarly || !["count", "exists", "reroll"].includes(code.operation)) return false;
    }
    if (edges.some(({ kind }) => kind !== "same")) return false;
    for (const { to } of edges) reached.add(to);
  }
  return true;
}

/** The fields that are read of the pieces in a list, or null if anything else tells them apart. */
export function fieldsReadIn(start: Holder): Set<number> | null {
  const fields = new Set<number>();
  const reached = new Set([start]);
  for (const { uses, edges } of reached) {
    for (const use of uses) {
      if (use.kind === "identity" || use.kind === "escape") return null;
      if (use.kind === "field") fields.add(use.field);
    }
    // What a selector makes of its item is followed from that item.
    for (const edge of edges) if (edge.kind !== "view" || edge.takes === WHOLE) reached.add(edge.to);
  }
  return fields;
}

/**
 * If only the highest few items of a list are ever read, this gives how many, negated for the lowest. Otherwise it
 * gives null.
 */
export function endReadOf(start: Holder, own: Expression | null): number | null {
  const ends: number[] = [];
  // With each holder, 1 if it is sorted highest first, -1 if lowest first, and otherwise 0.
  const reached = new Map<Holder, number>([[start, 0]]);
  for (const [{ uses, edges }, direction] of reached) {
    for (const use of uses) {
      const operation = use.kind === "tally" && use.code.kind === "operate" && use.code.operation;
      if (operation === "max" || operation === "min") ends.push(operation === "max" ? 1 : -1);
      else if (use.kind === "place" && use.place * direction !== 0) ends.push(use.place * direction);
      else if (use.kind !== "contents" || own === null || use.code !== own) return null;
    }
    for (const edge of edges) {
      if (edge.kind === "item") continue;
      const selector = edge.kind === "view" && edge.code.kind === "select" ? edge.code.selector : null;
      const isSorting =
        edge.kind === "view" && !edge.filters && edge.takes === WHOLE && selector?.sortedBy?.kind === "local";
      if (edge.kind === "view" ? !isSorting || edge.sorts !== WHOLE : edge.kind !== "same" && edge.kind !== "joined")
        return null;
      const next = selector ? (selector.descending ? 1 : -1) : edge.kind === "same" ? direction : 0;
      if ((reached.get(edge.to) ?? next) !== next) return null;
      reached.set(edge.to, next);
    }
  }
  if (ends.every((end) => end > 0)) return ends.reduce((most, end) => Math.max(most, end), 1);
  return ends.every((end) => end < 0) ? ends.reduce((most, end) => Math.min(most, end)) : null;
}
