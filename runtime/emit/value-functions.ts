/** Functions that only give the value of one expression. */
import type { Expression, Local } from "../bundle/code";
import { localsIn } from "../bundle/walk";
import { itemAt } from "../problem";
import { value } from "./expressions";
import type { Output } from "./output";
import { Writer } from "./writer";

/** Generates a function that gives the value of an expression, seeing the named variables of the function around it. */
export function valueFunction(
  out: Output,
  name: string,
  expression: Expression,
  outer: Writer | null = null,
): string[] {
  const seen = [...localsIn(expression)].filter((id) => outer?.knows(id));
  const w = new Writer(out, name, expression.at, "example");
  const given = seen.flatMap((id) => (outer ? [outer.local(id)] : []));
  for (const [position, id] of seen.entries())
    w.parameter({ id, name: "", type: outer?.typeOf(itemAt(given, position)) ?? expression.type });
  w.leave(value(w, expression));
  w.finish();
  return given;
}

/**
 * Asks for a value's function that may be called before the setup is through. It is generated once, however often it is
 * wanted.
 */
export function wantValue(
  out: Output,
  name: string,
  parameters: readonly Local[],
  code: Expression,
  evaluate = value,
): string {
  return out.want(name, () => {
    const w = new Writer(out, name, code.at);
    w.checksReady = true;
    for (const local of parameters) w.parameter(local);
    w.leave(evaluate(w, code));
    w.finish(true);
  });
}
