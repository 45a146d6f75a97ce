import { BOARD_KIND, CELL_KIND, EDGE_KIND, LINK_KIND, PLAYER_KIND } from "../../../runtime/bundle/bundle";
import type { Type } from "../../../runtime/bundle/code";

export const INT: Type = { kind: "int" };
export const BOOL: Type = { kind: "bool" };
export const TEXT: Type = { kind: "text" };
export const DICE: Type = { kind: "dice" };
export const ROLL: Type = { kind: "roll" };
export const ROLLED_DIE: Type = { kind: "rolledDie" };
export const NOTHING: Type = { kind: "nothing" };
export const NEVER: Type = { kind: "never" };
export const NONE: Type = { kind: "optional", inner: NEVER };
export const PLAYER: Type = { kind: "piece", of: PLAYER_KIND };
export const CELL: Type = { kind: "piece", of: CELL_KIND };
export const EDGE: Type = { kind: "piece", of: EDGE_KIND };
export const BOARD: Type = { kind: "piece", of: BOARD_KIND };
export const LINK: Type = { kind: "piece", of: LINK_KIND };

/** The type of code whose error is already reported. It fits anywhere, and is told from `NEVER` by identity. */
export const UNKNOWN: Type = { kind: "never" };

export function isUnknown(type: Type): boolean {
  return innermost(type) === UNKNOWN;
}

/** What is left inside all optionals, lists and maps. */
export function innermost(type: Type): Type {
  if (type.kind === "optional") return innermost(type.inner);
  return type.kind === "list" || type.kind === "map" ? innermost(type.item) : type;
}

export function optional(inner: Type): Type {
  return inner.kind === "optional" || inner === UNKNOWN ? inner : { kind: "optional", inner };
}

export function present(type: Type): Type {
  return type.kind === "optional" ? type.inner : type;
}

export function listOf(item: Type): Type {
  return { kind: "list", item };
}

/** The item type that a wanted type suggests for a list. */
export function itemHint(hint: Type | undefined): Type | undefined {
  const wanted = hint && present(hint);
  if (wanted?.kind === "pile") return wanted.holds;
  if (wanted?.kind === "map") return itemHint(wanted.item);
  return wanted?.kind === "list" ? wanted.item : wanted;
}

export function isNumber(type: Type): boolean {
  return type.kind === "int" || type.kind === "roll" || type.kind === "rolledDie";
}

/** Gives the type with every roll in it used as a number. */
export function asNumbers(type: Type): Type {
  if (type.kind === "optional") return optional(asNumbers(type.inner));
  if (type.kind === "list") return listOf(asNumbers(type.item));
  return isNumber(type) ? INT : type;
}

export function isSortable(type: Type): boolean {
  return type.kind === "list"
    ? isSortable(type.item)
    : ["int", "bool", "text", "row", "piece", "never"].includes(type.kind);
}

/** Whether a `from` is a `to` as it stands. */
export function fits(from: Type, to: Type): boolean {
  if (from === to || from.kind === "never" || to === UNKNOWN) return true;
  switch (to.kind) {
    case "optional":
      return fits(present(from), to.inner);
    case "list":
      return from.kind === "list" && fits(from.item, to.item);
    case "pile":
      return from.kind === "pile" && sameType(from.holds, to.holds);
    case "map":
      return from.kind === "map" && from.table === to.table && fits(from.item, to.item);
    case "row":
      return from.kind === "row" && from.table === to.table;
    case "piece":
      return from.kind === "piece" && (from.of === to.of || (from.above?.includes(to.of) ?? false));
    default:
      return from.kind === to.kind;
  }
}

export function sameType(a: Type, b: Type): boolean {
  return fits(a, b) && fits(b, a);
}

/** The type that both can be converted to, if there is one. */
export function join(a: Type, b: Type): Type | null {
  if (a.kind === "never") return b === NEVER ? a : b;
  if (b.kind === "never") return a;
  if (a.kind === "nothing" || b.kind === "nothing") return NOTHING;
  if (a.kind === "optional" || b.kind === "optional") {
    const inner = join(present(a), present(b));
    return inner && optional(inner);
  }
  if (a.kind === "list" && b.kind === "list") {
    const item = join(a.item, b.item);
    return item && listOf(item);
  }
  if (fits(a, b)) return b;
  if (fits(b, a)) return a;
  if (a.kind === "piece" && a.above) {
    const [of, ...above] = a.above;
    return of === undefined ? null : join({ kind: "piece", of, ...(above.length > 0 && { above }) }, b);
  }
  return isNumber(a) && isNumber(b) ? INT : null;
}
