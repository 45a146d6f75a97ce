import { PLAYER_KIND } from "./bundle";
import type { Type } from "./code";

export const INT: Type = { kind: "int" };
export const BOOL: Type = { kind: "bool" };
export const TEXT: Type = { kind: "text" };
export const ROLL: Type = { kind: "roll" };
export const PLAYER: Type = { kind: "piece", of: PLAYER_KIND };

export function required(type: Type): Type {
  return type.kind === "optional" ? required(type.inner) : type;
}

/** What a list or a map holds. */
export function itemType(type: Type): Type {
  const holder = required(type);
  return holder.kind === "list" || holder.kind === "map" ? holder.item : { kind: "never" };
}

/** Whether `===` compares two values of this type by content. */
export function isSimple(type: Type): boolean {
  return !["dice", "roll", "rolledDie", "list", "map", "pile"].includes(required(type).kind);
}

/** A number, dice or a roll, or a list or map of those. */
export function isNumeric(declared: Type): boolean {
  const type = required(declared);
  return "item" in type ? isNumeric(type.item) : ["int", "dice", "roll", "rolledDie"].includes(type.kind);
}
