import type { Expression, Span, Statement } from "../bundle/code";
import { INT } from "../bundle/types";
import { statementParts } from "../bundle/walk";
import type { Loop } from "../link/secrecy/bodies";
import { ENDS_TURN } from "../link/summary";
import { damaged } from "../problem";
import { assign } from "./changes-of-state";
import { exampleStatement } from "./examples";
import { held, textParts, value } from "./expressions";
import { match } from "./matches";
import { note, whence } from "./notes";
import { eachSelected } from "./selectors";
import { SIGNAL } from "./signal";
import { together } from "./together";
import { confined, SEEN } from "./tracking";
import type { Writer } from "./writer";

export function statements(w: Writer, body: readonly Statement[]): void {
  for (const each of body) statement(w, each);
}

/** Statements that a `return` leaves, without leaving the function. */
export function procedure(
  w: Writer,
  body: readonly Statement[],
  beforeEach: (next: Statement) => void = () => {},
): void {
  confined(w, { tests: [], body, assigned: [], gives: false }, () =>
    w.labelled("block", (label) =>
      w.inside({ onReturn: () => w.jump("break", label) }, () => {
        for (const each of body) {
          beforeEach(each);
          statement(w, each);
        }
      }),
    ),
  );
}

/** Raises `end turn`, whose place the machine already knows. */
export function raiseEndTurn(w: Writer, at: Span): void {
  w.do(`M.signal=${SIGNAL.endTurn}`);
  w.unwind(at, { kind: "nothing" }, ENDS_TURN);
}

function statement(w: Writer, it: Statement): void {
  w.topic = it.kind === "for" ? `for ${it.selector.item.name}` : it.kind === "let" ? `let ${it.local.name}` : it.kind;
  note(w, { kind: "statement" });
  if (w.out.shortcuts?.statement(w, it)) return;
  if (w.tracking) w.tracking.statement(it, () => plainStatement(w, it));
  else plainStatement(w, it);
}

function plainStatement(w: Writer, it: Statement): void {
  const { tracking } = w;
  const branch = (body: readonly Statement[]): void => {
    tracking?.branching(statementParts(it))();
    statements(w, body);
  };
  switch (it.kind) {
    case "let": {
      const code = value(w, it.value);
      w.set(w.declare(it.local), code);
      tracking?.bind(it.local.id, SEEN);
      return note(w, { kind: "let", id: it.local.id, name: it.local.name, given: it.value, whence: whence(w, it.at) });
    }
    case "assign":
      return assign(w, it);
    case "do":
      // An example may call a rule that stops at a turn or ends the game, as long as it doesn't need the result.
      return w.do(
        value(w, w.isExample && it.value.kind === "call" ? { ...it.value, type: { kind: "nothing" } } : it.value),
      );
    case "if":
      return w.if(
        value(w, it.test),
        () => branch(it.ifTrue),
        () => branch(it.ifFalse),
      );
    case "for":
    case "while":
    case "repeat":
      return tracking ? tracking.loop(it, (beginRound) => loop(w, it, beginRound)) : loop(w, it, () => {});
    case "match":
      return match(w, it, branch);
    case "break":
    case "continue":
      if (!w.around.loop) throw damaged();
      return w.jump(it.kind, w.around.loop.label);
    case "endTurn":
      w.do(`M.endTurnSite=${w.out.site(it.at)}`);
      return raiseEndTurn(w, it.at);
    case "return":
      return w.around.onReturn(it.value && given(w, it.value));
    case "cancel":
      if (!w.around.onCancel) throw damaged();
      return w.around.onCancel(it.value && given(w, it.value));
    case "log": {
      const sentence = textParts(w, it.text, held);
      if (w.out.secrecy) w.do(`O.observer?.said(${sentence})`);
      w.trace(`T.say(${sentence})`);
      const parts = it.text.kind === "text" ? it.text.parts : [it.text];
      return note(w, { kind: "say", parts: parts.map((part) => (typeof part === "string" ? null : part)) });
    }
    default:
      return exampleStatement(w, it);
  }
}

function given(w: Writer, result: Expression): string {
  const code = value(w, result);
  if (!w.tracking?.secrecy.isTainted(result)) return code;
  const kept = w.hold(code, result.type);
  w.tracking.gives();
  return kept;
}

function loop(w: Writer, it: Loop, beginRound: () => void): void {
  const round = (label: string): void => {
    beginRound();
    w.inside({ loop: { label } }, () => statements(w, it.body));
  };
  if (it.kind === "for" && it.together && w.out.secrecy)
    return together(w, it, (begin) =>
      eachSelected(w, it.selector, false, (_, label) => {
        begin();
        round(label);
      }),
    );
  if (it.kind === "for") return eachSelected(w, it.selector, false, (_, label) => round(label));
  const left = it.kind === "repeat" && it.times ? w.copy(value(w, it.times), INT) : null;
  w.labelled("loop", (label) => {
    if (left) {
      w.if(`${left}<1`, () => w.jump("break", label));
      w.set(left, `${left}-1`);
    }
    w.spend(it.at);
    if (it.kind === "while") w.if(`!${value(w, it.test)}`, () => w.jump("break", label));
    round(label);
  });
}
