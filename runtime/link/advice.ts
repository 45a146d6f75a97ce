import type { Expression, Local } from "../bundle/code";
import { PLAYER } from "../bundle/types";
import { itemAt } from "../problem";
import type { Weave } from "./weave";

/** The player, in the calls below. */
export const ADVISED: Local = { id: -1, name: "", type: PLAYER };

/** A call of each rule of that list that is in play. */
export function callsForBots({ bundle, layers }: Weave, list: "advice" | "guesses" | "scores"): Expression[] {
  const wanted = layers.order(bundle.rules).filter((index) => bundle[list].includes(index));
  return wanted.map((index) => {
    const rule = itemAt(bundle.rules, index);
    const player: Expression = { kind: "local", id: ADVISED.id, type: PLAYER, at: rule.at };
    const type = rule.kind === "turn" ? PLAYER : rule.result;
    return { kind: "call", rule: index, arguments: [{ index: 0, value: player }], type, at: rule.at };
  });
}

export function hasScores({ bundle, layers }: Weave): boolean {
  return bundle.scores.some((index) => layers.isOn(itemAt(bundle.rules, index).group));
}

export function playsForScore({ bundle, layers }: Weave): boolean {
  return layers.order(bundle.playForScore).length > 0;
}
