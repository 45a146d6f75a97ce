/** What the graph of uses is made of, and which operations ask what. */
import type { Expression, Operation, Type } from "../../bundle/code";
import { required } from "../../bundle/types";

/** A rule's index, or code of no rule: that which can pause, and that which is called from where nothing can. */
export type Owner = number | "top" | "fixed";

export type Use =
  /** A question that doesn't depend on the order of the items, and can be put to a list that is still unopened. */
  | { readonly kind: "tally"; readonly code: Expression; readonly owner: Owner }
  /** Takes the item at some place, and reads that `aspect` of it. */
  | {
      readonly kind: "place";
      readonly code: Expression;
      readonly owner: Owner;
      readonly place: number;
      readonly aspect: string;
    }
  /** Needs all the items, but in no order. */
  | { readonly kind: "contents"; readonly code: Expression | null }
  | { readonly kind: "field"; readonly field: number }
  /** Tells a piece from another that has the same fields. */
  | { readonly kind: "identity" }
  | { readonly kind: "escape" };

export type Edge = { readonly to: Holder } & (
  | { readonly kind: "same" | "joined" | "item" | "into" }
  /** The roll flows on, but with other dice. */
  | { readonly kind: "changed" }
  /** A list that is made from a list or a roll. `sorts` and `takes` are aspects of the item, or "other". */
  | {
      readonly kind: "view";
      readonly code: Expression;
      readonly owner: Owner;
      readonly filters: boolean;
      readonly sorts: string | null;
      readonly takes: string;
    }
);

/** A variable, or the value of an expression. */
export class Holder {
  readonly edges: Edge[] = [];
  readonly uses: Use[] = [];
}

export const TALLIES: readonly Operation[] = ["count", "exists", "any", "all", "sum", "min", "max"];
export const PATTERNS: readonly Operation[] = ["largestSet", "longestRun", "nthHighest", "pairsWon"];
export const OF_ROLLS: readonly Operation[] = ["total", "highest", "lowest", "countFaces"];
export const NARROWINGS: readonly Operation[] = ["only", "keepHighest", "keepLowest", "dropHighest", "dropLowest"];
// biome-ignore format: a list
export const BLIND_TO_IDENTITY: readonly Operation[] = [
  "pileSize", "pileItems", "pileContents", "pileTop", "pileDraw", "pileSet", "pileAdd", "shuffle", "deal", "showPile",
];
export const ESCAPE: Use = { kind: "escape" };
export const IDENTITY: Use = { kind: "identity" };
export const CONTENTS: Use = { kind: "contents", code: null };

export function isFollowed(type: Type): boolean {
  return ["list", "map", "roll", "rolledDie", "piece"].includes(required(type).kind);
}
