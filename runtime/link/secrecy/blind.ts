/** Tells from a list's own words that its picker is offered someone else's secret, so that every driver picks alike. */
import { PLAYER_KIND } from "../../bundle/bundle";
import type { Expression } from "../../bundle/code";
import { itemAt } from "../../problem";
import type { Weave } from "../weave";
import { bare, partsHandedOn, spellingOf } from "./bodies";

/** `pickers` are the ways in which the rules name the player who picks. */
export function isAnothersSecret(weave: Weave, list: Expression, pickers: readonly Expression[]): boolean {
  const { fields, states } = weave.bundle;
  if (list.kind === "state") return itemAt(states, list.state).secret;
  if (list.kind !== "field") {
    const isPile = list.kind === "operate" && list.operation === "pile";
    return (isPile ? list.operands : partsHandedOn(list)).some((part) => isAnothersSecret(weave, part, pickers));
  }
  const { secret, of, seenBy } = itemAt(fields, list.field);
  if (!secret || seenBy === "nobody") return secret;
  const isOwn = pickers.some((picker) => spellingOf(bare(picker)) === spellingOf(bare(list.of)));
  return of === PLAYER_KIND && isOwn === (seenBy === "others");
}
