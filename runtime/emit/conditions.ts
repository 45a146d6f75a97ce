import type { Conditional } from "../bundle/bundle";
import { BOOL } from "../bundle/types";
import { parametersOf } from "../link/parameters";
import { damaged, itemAt } from "../problem";
import { quietly } from "./expressions";
import { note } from "./notes";
import { readSlot } from "./slots";
import { confined, type Part } from "./tracking";
import type { Writer } from "./writer";

/** Gives a change the parameters that it asked for, and gives code for whether it applies now. */
export function applies(w: Writer, { target, within, when }: Conditional, parameters: readonly string[]): string {
  for (const { local, parameter } of target.bindings) {
    const { id } = itemAt(parametersOf(w.out.weave, target), parameter);
    w.set(w.declare(local), itemAt(parameters, parameter));
    w.tracking?.bind(local.id, w.tracking.audienceOf(id));
    note(w, { kind: "alias", id: local.id, of: id });
  }
  if (!within) return when ? quietly(w, when) : "true";

  const watch = w.out.layout.watches.get(`${within.kind}${within.index}`);
  if (!watch) throw damaged();
  const holds = w.copy(readSlot(watch.running, null), BOOL);
  for (const { local, parameter } of within.bindings) {
    w.set(w.declare(local), readSlot(itemAt(watch.parameters, parameter), null));
    if (w.tracking) w.tracking.bind(local.id, readSlot(watch.audience, null));
    else if (w.out.secrecy?.isTaintedVariable(local.id)) w.do(`O.reads(${readSlot(watch.audience, null)})`);
    note(w, { kind: "alias", id: local.id, of: itemAt(parametersOf(w.out.weave, within), parameter).id });
  }
  if (when) w.if(holds, () => w.set(holds, quietly(w, when)));
  return holds;
}

/** Writes code that runs where a test holds, which may be a secret. */
export function provided(w: Writer, part: Part, test: () => string, write: () => void): void {
  const decide = w.tracking?.branching(part.tests);
  confined(w, part, () =>
    w.if(
      test(),
      () => {
        decide?.();
        write();
      },
      decide,
    ),
  );
}
