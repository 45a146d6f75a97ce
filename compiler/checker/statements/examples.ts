/** The statements that only an example has. */
import type * as Syntax from "../../../language/index";
import type { Play, Statement } from "../../../runtime/bundle/code";
import { headingOfAction } from "../declarations/actions";
import { checkStrayArguments, pairArguments } from "../expressions/arguments";
import { checkAs, checkValue } from "../expressions/check";
import { type Context, withSite } from "../names/context";
import { reportUnknown } from "../names/unknown";
import { isVisible } from "../names/visibility";
import { convert, fit } from "../types/convert";
import { BOOL, INT, optional, TEXT, UNKNOWN } from "../types/types";
import type { StatementOf } from "./variables";

type ExampleSyntax = StatementOf<
  "rolls" | "picks" | "play" | "expectRefused" | "expect" | "expectLogged" | "expectChance"
>;

/** Gives null once it has reported an error. */
export function checkExampleStatement(context: Context, syntax: ExampleSyntax): Statement | null {
  const { at } = syntax;
  const statement = translate(context, syntax);
  if (context.site.kind === "example") return statement;
  const word = syntax.kind.startsWith("expect") ? "expect" : syntax.kind;
  const hint =
    word === "expect"
      ? 'In a rule, test with `if` and stop with `fail("why")`.'
      : 'Move it into an `example "Title" { … }`.';
  context.program.report.error(at, `\`${word}\` only stands in the body of an example.`, hint);
  return null;
}

function translate(context: Context, syntax: ExampleSyntax): Statement | null {
  const { at } = syntax;
  switch (syntax.kind) {
    case "rolls":
      return {
        kind: "rolls",
        values: syntax.values.map((face) => checkAs(context, face, INT, "A face after `rolls`")),
        at,
      };
    case "picks": {
      const byName = withSite(context, { anyRow: true });
      return { kind: "picks", values: syntax.values.map((pick) => checkValue(byName, pick)), at };
    }
    case "play":
    case "expectRefused": {
      const play = checkPlay(context, syntax.action);
      return play && { kind: syntax.kind, play, at };
    }
    case "expect":
      return { kind: "expect", test: checkAs(context, syntax.test, BOOL, "What follows `expect`"), at };
    case "expectLogged": {
      const text = checkAs(context, syntax.text, TEXT, "What follows `logged`");
      return { kind: "expectLogged", text, wanted: syntax.wanted, at };
    }
    case "expectChance": {
      const { numerator, denominator } = syntax;
      if (BigInt(denominator) === 0n || BigInt(numerator) > BigInt(denominator)) {
        context.program.report.error(at, "A chance is a fraction from 0 to 1.", "Write it as in `with chance 5/9`.");
      }
      const test = checkAs(context, syntax.test, BOOL, "What follows `expect`");
      return {
        kind: "expectChance",
        test,
        after: syntax.after && checkPlay(context, syntax.after),
        numerator,
        denominator,
        at,
      };
    }
  }
}

function checkPlay(context: Context, syntax: Syntax.ActionCall): Play | null {
  const { program, view } = context;
  const { name, at } = syntax;
  const action = program.changeables.find(name.text, view);
  program.notes?.mention(name, action);
  if (action?.kind !== "action") {
    if (name.text === "pass")
      return (
        pairArguments(context, { name: "pass", parameters: [], hint: "Write `pass` alone." }, syntax.arguments, at) && {
          action: "pass",
          arguments: [],
        }
      );
    checkStrayArguments(context, syntax.arguments);
    if (action) {
      program.report.error(
        name.at,
        `\`${name.text}\` is a ${action.kind}, not an action.`,
        "An example calls it directly, without `play`.",
      );
    } else {
      reportUnknown(context, name, {
        elsewhere: program.changeables.named(name.text),
        message: `There is no action called \`${name.text}\`.`,
        candidates: program.actions.filter((other) => isVisible(other, view)).map((other) => other.name),
        hint: "Check its spelling. `play` takes what a player can do, declared with `action`.",
      });
    }
    return null;
  }
  const parameters = headingOfAction(program, action).parameters.map(({ item }) => item);
  program.notes?.mentionLabels(syntax.arguments, parameters);
  const paired = pairArguments(context, { name: name.text, parameters, declaredAt: action.at }, syntax.arguments, at);
  const values = paired
    ?.toSorted((a, b) => a.index - b.index)
    .map(({ index, syntax: argument }) => {
      const { type = UNKNOWN, name: parameter } = parameters[index] ?? {};
      const value = checkValue(context, argument, type);
      return (
        convert(program, value, optional(type)) ?? fit(context, value, type, `The \`${parameter}\` of \`${name.text}\``)
      );
    });
  return values ? { action: action.index, arguments: values } : null;
}
