import type { Expression, Local } from "../bundle/code";
import { PLAYER } from "../bundle/types";
import { itemAt } from "../problem";
import type { Weave } from "./weave";

/** The bot's player, in the calls below. */
export const ADVISED: Local = { id: -1, name: "", type: PLAYER };

/** A call of each rule for bots that is in play. */
export function callsForBots({ bundle, layers }: Weave, list: "advice" | "guesses"): Expression[] {
  const wanted = layers.order(bundle.rules).filter((index) => bundle[list].includes(index));
  return wanted.map((index) => {
    const rule = itemAt(bundle.rules, index);
    const player: Expression = { kind: "local", id: ADVISED.id, type: PLAYER, at: rule.at };
    const type = rule.kind === "turn" ? PLAYER : rule.result;
    return { kind: "call", rule: index, arguments: [{ index: 0, value: player }], type, at: rule.at };
  });
}
