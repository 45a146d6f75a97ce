/** `score` gives the sum of a player's scores. */
import type { Expression, Span } from "../bundle/code";
import { INT } from "../bundle/types";
import { ADVISED, callsForBots } from "../link/advice";
import { playerAt } from "../link/layout";
import { value } from "./expressions";
import { int, type Output } from "./output";
import { START } from "./program";
import { Writer } from "./writer";

export function wantScore(out: Output): string {
  return out.want("score", () => {
    const items = callsForBots(out.weave, "scores");
    const at = items[0]?.at ?? START;
    const parts: Expression = { kind: "list", items, type: { kind: "list", item: INT }, at };
    const w = new Writer(out, "score", at);
    w.parameter(ADVISED);
    w.leave(value(w, { kind: "operate", operation: "sum", operands: [parts], type: INT, at }));
    w.finish();
  });
}

/** Code for the list of those who share the highest score. */
export function leaders(w: Writer, at: Span): string {
  const { layout } = w.out;
  const players = layout.players.map((_, seat) => int(playerAt(layout, seat)));
  w.spend(at);
  const scores = players.map((player) => w.copy(`${wantScore(w.out)}(d+1,${player})`, INT));
  return `[${players}].filter((_,seat)=>[${scores}][seat]===Math.max(${scores}))`;
}
