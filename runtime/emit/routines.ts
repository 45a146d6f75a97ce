import type { Span, Type } from "../bundle/code";
import { ENDINGS, type Routine, routineName } from "../link/effects";
import { HEADER, NO_WORD } from "../link/layout";
import { ROLLS } from "../link/summary";
import { damaged, itemAt } from "../problem";
import { generateLegend } from "./boards";
import { provided } from "./conditions";
import { quietly, value } from "./expressions";
import { mark } from "./marks";
import { int, type Output } from "./output";
import { procedure } from "./statements";
import { track } from "./tracking";
import { generateUsual, generateWoven } from "./woven";
import { Writer } from "./writer";

export function callRoutine(
  w: Writer,
  routine: Routine,
  type: Type,
  at: Span,
  values: readonly (readonly [string, Type])[],
): string {
  const { out } = w;
  int(routine.index);
  const name = out.want(routineName(routine), () => generate(out, routine));
  const asks = ["rule", "usualRule"].includes(routine.kind) && out.shortcuts?.plan.pauses(routine.index);
  return w.invoke(
    out.effects.of(routine) | (asks ? ROLLS : 0),
    type,
    at,
    values,
    (codes) => `${name}(${["d+1", ...codes]})`,
  );
}

export function tryEndings(w: Writer, at: Span): void {
  const { bundle, layers } = w.out.weave;
  if (layers.order(bundle.endings).length > 0) w.do(callRoutine(w, ENDINGS, { kind: "nothing" }, at, []));
}

function generate(out: Output, routine: Routine): void {
  const { kind, index } = routine;
  switch (kind) {
    case "rule":
    case "action":
      return generateWoven(out, { kind, index });
    case "usualRule":
    case "usualAction":
      return generateUsual(out, { kind: kind === "usualRule" ? "rule" : "action", index });
    case "field": {
      const { initial, at, name } = itemAt(out.weave.bundle.fields, index);
      if (!initial) throw damaged();
      const w = new Writer(out, routineName(routine), at, name);
      w.parameter(initial.self);
      track(w, routine);
      w.leave(value(w, initial.value));
      return w.finish(true);
    }
    case "legend":
      return generateLegend(out, index);
    case "endings":
      return generateEndings(out);
  }
}

function generateEndings(out: Output): void {
  const { bundle, layers } = out.weave;
  const order = layers.order(bundle.endings);
  const w = new Writer(out, routineName(ENDINGS), itemAt(bundle.endings, itemAt(order, 0)).at);
  track(w, ENDINGS);
  for (const index of order) {
    const { when, body, name } = itemAt(bundle.endings, index);
    provided(
      w,
      { tests: [when], body, assigned: [], gives: false },
      () => quietly(w, when),
      () => {
        mark(w, "endings", index);
        w.do(`S[${HEADER.ending}]=${index}`);
        w.inside({ origin: name }, () => procedure(w, body));
        w.do(`S[${HEADER.ending}]=${NO_WORD}`);
      },
    );
  }
  w.finish();
}
