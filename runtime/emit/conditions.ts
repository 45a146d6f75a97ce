import type { Conditional } from "../bundle/bundle";
import { BOOL } from "../bundle/types";
import { parametersOf } from "../link/parameters";
import { damaged, itemAt } from "../problem";
import { quietly } from "./expressions";
import { note } from "./notes";
import { readSlot } from "./slots";
import type { Writer } from "./writer";

/** Gives a change the parameters that it asked for, and gives code for whether it applies now. */
export function applies(w: Writer, { target, within, when }: Conditional, parameters: readonly string[]): string {
  for (const { local, parameter } of target.bindings) {
    w.set(w.declare(local), itemAt(parameters, parameter));
    note(w, { kind: "alias", id: local.id, of: itemAt(parametersOf(w.out.weave, target), parameter).id });
  }
  if (!within) return when ? quietly(w, when) : "true";

  const watch = w.out.layout.watches.get(`${within.kind}${within.index}`);
  if (!watch) throw damaged();
  const holds = w.copy(readSlot(watch.running, null), BOOL);
  for (const { local, parameter } of within.bindings) {
    w.set(w.declare(local), readSlot(itemAt(watch.parameters, parameter), null));
    note(w, { kind: "alias", id: local.id, of: itemAt(parametersOf(w.out.weave, within), parameter).id });
  }
  if (when) w.if(holds, () => w.set(holds, quietly(w, when)));
  return holds;
}
