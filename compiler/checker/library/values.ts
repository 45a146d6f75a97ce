/** The library's names that stand by themselves. A ruleset's own declarations hide these. */
import { BOARD_KIND, CELL_KIND, EDGE_KIND, LINK_KIND, PLAYER_KIND } from "../../../runtime/bundle/bundle";
import type { Expression, Span } from "../../../runtime/bundle/code";
import { operate } from "../expressions/build";
import { BOOL, listOf, optional, PLAYER } from "../types/types";

function everyOne(of: number): (at: Span) => Expression {
  return (at) => ({ kind: "pieces", of, type: listOf({ kind: "piece", of }), at });
}

export const LIBRARY_VALUES: ReadonlyMap<string, (at: Span) => Expression> = new Map<string, (at: Span) => Expression>([
  ["Player", everyOne(PLAYER_KIND)],
  ["Cell", everyOne(CELL_KIND)],
  ["Edge", everyOne(EDGE_KIND)],
  ["Board", everyOne(BOARD_KIND)],
  ["Link", everyOne(LINK_KIND)],
  ["winner", (at) => operate("winner", [], optional(PLAYER), at)],
  ["on_turn", (at) => operate("onTurn", [], optional(PLAYER), at)],
  ["over", (at) => operate("over", [], BOOL, at)],
]);
