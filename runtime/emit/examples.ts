/** An example is a plain function, which hands each of its own statements to the runner, `M.driver.example`. */

import type { Example } from "../bundle/bundle";
import type { ExampleStatement, Expression, Span, Statement } from "../bundle/code";
import { expressionParts, localsIn } from "../bundle/walk";
import { damaged, itemAt } from "../problem";
import { held, operands, value } from "./expressions";
import { COMPARISONS } from "./operations";
import type { Output } from "./output";
import { statements } from "./statements";
import { valueFunction } from "./value-functions";
import { Writer } from "./writer";

export function generateExample(out: Output, name: string, { body, at }: Example): void {
  const w = new Writer(out, name, at, "example");
  w.isExample = true;
  const opening = body.findIndex((statement) => statement.kind !== "rolls" && statement.kind !== "picks");
  // Answers at the very top feed the setup, yet may name pieces that the setup makes, so each is evaluated when needed.
  for (const statement of body.slice(0, opening)) {
    if (statement.kind !== "rolls" && statement.kind !== "picks") continue;
    for (const answer of statement.values) promise(w, statement, answer);
  }
  w.do("M.driver.example.setUp()");
  for (const statement of body.slice(opening)) {
    w.do(`M.driver.example.reach(${out.site(statement.at)})`);
    statements(w, [statement]);
  }
  w.finish();
}

function promise(w: Writer, statement: Statement, answer: Expression): void {
  const site = w.out.site(answer.at, { type: answer.type, statement });
  const later = new Writer(w.out, `answer${site}`, answer.at, "example");
  later.checksReady = true;
  later.leave(value(later, answer));
  later.finish();
  w.do(`M.driver.example.promise(${site})`);
}

/** A piece that is named by its number may be made by the very action that then asks for it. */
function namesByNumber(answer: Expression): boolean {
  return (answer.kind === "operate" && answer.operation === "numbered") || expressionParts(answer).some(namesByNumber);
}

export function exampleStatement(w: Writer, statement: ExampleStatement & { readonly at: Span }): void {
  if (!w.isExample) throw damaged();
  const { out } = w;
  switch (statement.kind) {
    case "rolls":
    case "picks":
      for (const answer of statement.values) {
        if (namesByNumber(answer) && localsIn(answer).size === 0) promise(w, statement, answer);
        else
          w.do(`M.driver.example.give(${out.site(answer.at, { type: answer.type, statement })},${value(w, answer)})`);
      }
      return;
    case "play":
    case "expectRefused": {
      const site = playSite(out, statement, statement.play.arguments);
      w.do("M.driver.example.startFlow()");
      return w.do(
        `M.driver.example.${statement.kind === "play" ? "play" : "expectRefused"}(${site},[${operands(w, statement.play.arguments)}])`,
      );
    }
    case "expect":
      return expect(w, statement.test);
    case "expectLogged":
      return w.do(
        `M.driver.example.expectLogged(${out.site(statement.at)},${value(w, statement.text)},${statement.wanted})`,
      );
    case "expectChance": {
      const items = statement.after?.arguments ?? [];
      const site = playSite(out, statement, items);
      const forTest = valueFunction(out, `test${site}`, statement.test, w);
      const forPlay = valueFunction(
        out,
        `arguments${site}`,
        { kind: "list", items, type: { kind: "nothing" }, at: statement.at },
        w,
      );
      return w.do(`M.driver.example.expectChance(${site},[${forTest}],[${forPlay}])`);
    }
  }
}

function playSite(out: Output, statement: Statement, given: readonly Expression[]): string {
  return out.site(statement.at, { statement, types: given.map((argument) => argument.type) });
}

/** Takes the test apart, so that a failure can name the part that was false and show both of its sides. */
function expect(w: Writer, test: Expression): void {
  if (test.kind === "and") {
    expect(w, test.left);
    return expect(w, test.right);
  }
  const denied = test.kind === "operate" && test.operation === "not" ? test.operands[0] : undefined;
  const core = denied ?? test;
  const compares =
    core.kind === "operate" && (core.operation in COMPARISONS || ["equal", "unequal", "has"].includes(core.operation));
  if (!compares) return w.do(`M.driver.example.expect(${w.out.site(test.at)},${value(w, test)},[])`);

  const sides = held(w, core.operands);
  const standIns = core.operands.map(({ type, at }, side): Expression => {
    const id = -2 - side;
    w.set(w.declare({ id, name: "", type }), itemAt(sides, side));
    return { kind: "local", id, type, at };
  });
  const site = w.out.site(test.at, { types: core.operands.map((side) => side.type) });
  const holds = value(w, { ...core, operands: standIns });
  w.do(`M.driver.example.expect(${site},${denied ? `!(${holds})` : holds},[${sides}])`);
}
