/** Tells which code may end the turn that it runs in. A turn that the code itself opens catches its own `end turn`. */
import { itemAt } from "../../problem";
import { bodyChanges, type Effects, type Routine } from "../effects";
import { type Code, ENDS_TURN, summaryOf } from "../summary";
import type { Weave } from "../weave";

export class TurnEnds {
  readonly rules = new Set<number>();

  constructor(
    private readonly weave: Weave,
    effects: Effects,
  ) {
    const { bundle, layers } = weave;
    const suspects = layers.order(bundle.rules).filter((index) => effects.of({ kind: "rule", index }) & ENDS_TURN);
    for (let known = -1; known < this.rules.size; ) {
      known = this.rules.size;
      for (const index of suspects) {
        const rule = itemAt(bundle.rules, index);
        if (rule.kind === "turn" || this.rules.has(index)) continue;
        const bodies = [rule.body, ...bodyChanges(itemAt(weave.rules, index)).map(({ body }) => body)];
        if (bodies.some((body) => this.within(body, null))) this.rules.add(index);
      }
    }
  }

  /** `owner` is the routine whose usual body the code may call. */
  within(code: Code, owner: Routine | null): boolean {
    const { effects, calls } = summaryOf(code);
    const byCall = (call: (typeof calls)[number]): boolean =>
      call.kind === "call" ? this.rules.has(call.rule) : call.kind === "usual" && owner !== null && this.byUsual(owner);
    return effects.has(ENDS_TURN) || calls.some(byCall);
  }

  private byUsual({ kind, index }: Routine): boolean {
    return kind === "action" ? this.within(itemAt(this.weave.bundle.actions, index).body, null) : this.rules.has(index);
  }
}
