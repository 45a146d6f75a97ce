/** The library's names that stand by themselves. A ruleset's own declarations hide these. */
import { CELL_KIND, PLAYER_KIND } from "../../runtime/bundle/bundle";
import type { Expression, Span } from "../../runtime/bundle/code";
import { operate } from "../expressions/build";
import { BOOL, CELL, listOf, optional, PLAYER } from "../types/types";

export const LIBRARY_VALUES: ReadonlyMap<string, (at: Span) => Expression> = new Map<string, (at: Span) => Expression>([
  ["Player", (at) => ({ kind: "pieces", of: PLAYER_KIND, type: listOf(PLAYER), at })],
  ["Cell", (at) => ({ kind: "pieces", of: CELL_KIND, type: listOf(CELL), at })],
  ["winner", (at) => operate("winner", [], optional(PLAYER), at)],
  ["on_turn", (at) => operate("onTurn", [], optional(PLAYER), at)],
  ["over", (at) => operate("over", [], BOOL, at)],
]);
