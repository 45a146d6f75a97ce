import type { Arm, Expression, Pattern, Span, Type } from "../bundle/code";
import { BOOL } from "../bundle/types";
import { isAbsent } from "../link/seating";
import { value } from "./expressions";
import { equality, ordering } from "./operations";
import type { Writer } from "./writer";

interface Match<Body> {
  readonly subject: Expression;
  readonly arms: readonly Arm<Body>[];
  readonly at: Span;
}

export function match<Body>(w: Writer, { subject, arms, at }: Match<Body>, write: (body: Body) => void): void {
  const held = w.keep(value(w, subject), subject.type);
  w.labelled("block", (label) => {
    for (const { patterns, body } of arms) {
      if (patterns === null) return write(body);
      const fits = w.copy("false", BOOL);
      for (const pattern of patterns) w.if(`!${fits}`, () => w.set(fits, test(w, held, subject.type, pattern)));
      w.if(fits, () => {
        write(body);
        w.jump("break", label);
      });
    }
    w.do(`L.noArm(${held},${w.out.site(at, { type: subject.type })})`);
  });
}

function test(w: Writer, subject: string, type: Type, pattern: Pattern): string {
  if (pattern.kind === "value" && isAbsent(w.out.weave, pattern.value)) return "false";
  if (pattern.kind === "value") return equality(subject, type, value(w, pattern.value), pattern.value.type);
  const low = w.keep(value(w, pattern.low), type);
  const high = w.hold(value(w, pattern.high), type);
  return `(${subject}!==null&&${ordering(subject, ">=", low, type)}&&${ordering(subject, "<=", high, type)})`;
}
