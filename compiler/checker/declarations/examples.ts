/** Examples and questions of odds. */
import type * as Syntax from "../../../language/index";
import type { Example, OddsQuestion } from "../../../runtime/bundle/bundle";
import type { Expression } from "../../../runtime/bundle/code";
import type { TypedQuestion } from "../../sources/inputs";
import { operate, readLocal } from "../expressions/build";
import { checkValue } from "../expressions/check";
import { type Context, contextAt } from "../names/context";
import { headingOf } from "../names/groups";
import type { Program } from "../names/program";
import { stageOf } from "../names/stage";
import { declared, type Placed, type SyntaxOf } from "../names/symbols";
import { checkBlock } from "../statements/block";
import { statementsIn } from "../statements/walk";
import { convert } from "../types/convert";
import { asNumbers, ROLL } from "../types/types";

export function translateExample(program: Program, placed: Placed<SyntaxOf<"example">>): Example {
  const { syntax } = placed;
  const { scenario, houses, view } = stageOf(program, syntax, placed.group);
  const own = program.exampleGroups.get(syntax);
  const context = {
    ...contextAt(program, { group: own ?? placed.group }, { kind: "example" }),
    view: { ...view, groups: own?.sees ?? view.groups },
  };
  const at = headingOf(program, syntax.at);
  const expects = statementsIn(syntax.body).some(({ kind }) => kind.startsWith("expect"));
  if (!expects && !program.hasSyntaxErrorIn(syntax.at)) {
    program.report.error(
      at,
      "This example has no `expect`, so it shows nothing.",
      "Add a line such as `expect score == 3`.",
    );
  }
  const body = checkBlock(context, syntax.body).statements;
  return { ...declared(placed, syntax.doc, at), title: syntax.title, scenario, houses, own: own?.index ?? null, body };
}

export function translateOdds(program: Program, placed: Placed<SyntaxOf<"odds">>): OddsQuestion {
  const { syntax } = placed;
  const { scenario, houses, view } = stageOf(program, syntax, placed.group);
  const value = checkOutcome({ ...contextAt(program, placed, { kind: "example" }), view }, syntax.value);
  return {
    ...declared(placed, syntax.doc, headingOf(program, syntax.at)),
    title: syntax.title,
    scenario,
    houses,
    value,
  };
}

export function translateQuestion(program: Program, question: TypedQuestion): OddsQuestion {
  const home = { group: null, section: null };
  const { scenario, houses, view } = stageOf(program, question, null);
  const context = { ...contextAt(program, home, { kind: "question", rollsEachTerm: question.rollsEachTerm }), view };
  const value = checkOutcome(context, question.value);
  return { ...declared(home, null, question.value.at), title: question.text, scenario, houses, value };
}

/** Dice are rolled, and rolls totalled. */
function checkOutcome(context: Context, syntax: Syntax.Expression): Expression {
  const { program } = context;
  let value = checkValue(context, syntax);
  const { type, at } = value;
  if (type.kind === "dice") value = operate("roll", [value], ROLL, at);
  else if (type.kind === "optional" && type.inner.kind === "dice") {
    const local = program.newLocal("dice", type.inner);
    const rest = operate("roll", [readLocal(local, at)], ROLL, at);
    value = { kind: "chain", subject: value, local, rest, type: { kind: "optional", inner: ROLL }, at };
  }
  return convert(program, value, asNumbers(value.type)) ?? value;
}
