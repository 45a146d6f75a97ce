/** A `together for` is a plain loop, which tells the machine when it and each round begin, and when it is left in any way. */

import type { Statement } from "../bundle/code";
import { BOOL, required } from "../bundle/types";
import { ENDS_TURN } from "../link/summary";
import { entanglementOf } from "../link/together";
import { raiseEndTurn } from "./statements";
import type { Writer } from "./writer";

/** The frame of a rule that stands in such a loop has a slot whose label starts with this. */
export const TOGETHER = "together for";

/** `loop` writes the loop, and is given what must start each round. */
export function together(
  w: Writer,
  statement: Extract<Statement, { kind: "for" }>,
  loop: (beginRound: () => void) => void,
): void {
  const { selector, body, at } = statement;
  const { item } = selector;
  const { onReturn, onCancel } = w.around;
  const isOutermost = w.variable(BOOL, TOGETHER);
  w.set(isOutermost, `M.together.begin(${w.out.site(at, { entanglement: entanglementOf(w.out.weave, statement) })})`);
  const end = (): void => w.do(`${isOutermost}&&M.together.end()`);
  const after =
    (leave: typeof onReturn): typeof onReturn =>
    (code) => {
      end();
      leave(code);
    };
  const write = (): void =>
    w.inside({ onReturn: after(onReturn), onCancel: onCancel && after(onCancel) }, () =>
      loop(() => {
        const piece = required(item.type).kind === "piece" ? w.local(item.id) : "null";
        w.do(`${isOutermost}&&M.together.beginRound(${piece},${w.out.variant.observed === true})`);
      }),
    );
  const endsTurn = !w.isExample && w.out.effects.find(body, ENDS_TURN, null) ? w.copy("false", BOOL) : null;
  if (endsTurn) w.catching(endsTurn, write);
  else write();
  end();
  if (endsTurn) w.if(endsTurn, () => raiseEndTurn(w, at));
}
