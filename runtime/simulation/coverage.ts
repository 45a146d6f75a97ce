import type { Machine } from "../machine/machine";
import { itemAt } from "../problem";
import type { RuleName } from "./totals";

/** Of what is in play, in source order. */
export function neverRan({ program, taken }: Machine): RuleName[] {
  const { bundle, layers } = program.weave;
  return layers.order(bundle.actions).flatMap((index) => {
    const { name, at, passes } = itemAt(bundle.actions, index);
    return passes || itemAt(taken, index) > 0 ? [] : [{ name: `action ${name}`, at }];
  });
}
