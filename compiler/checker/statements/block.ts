/** Checks statements, following which lines can be reached and which names are known not to be `none`. */
import type * as Syntax from "../../../language/index";
import type { Expression, Statement } from "../../../runtime/bundle/code";
import { checkCall } from "../expressions/calls";
import { checkAs, checkExpression, checkValue } from "../expressions/check";
import { forgetting } from "../expressions/narrowing";
import { type Context, withVariable } from "../names/context";
import { BOOL, TEXT, UNKNOWN } from "../types/types";
import { checkFor, checkIf, checkMatch, checkRepeat, checkWhile } from "./branches";
import { checkExampleStatement } from "./examples";
import { checkExit } from "./exits";
import { checkAssignment, checkLet, type StatementOf } from "./variables";

export interface Checked {
  readonly statements: readonly Statement[];
  /** What the next line sees. */
  readonly after: Context;
  /** Whether the next line is never reached. After an error that can't be told, and nothing is said either way. */
  readonly exits: boolean | "unsure";
}

export function checkStatements(context: Context, written: readonly Syntax.Statement[]): Checked {
  const statements: Statement[] = [];
  let after = context;
  let exits: Checked["exits"] = false;
  // An example goes on after the game is won, to ask who won.
  let hasWarned = context.site.kind === "example";
  for (const syntax of written) {
    if (exits === true && !hasWarned && syntax.kind !== "broken") {
      hasWarned = true;
      const hint = "The line above always leaves before it. Move this up, or take it out.";
      context.program.report.warn(syntax.at, "This line is never reached.", hint);
    }
    const checked = checkStatement(after, syntax);
    statements.push(...checked.statements);
    after = checked.after;
    if (exits !== true && checked.exits) exits = checked.exits;
  }
  return { statements, after, exits };
}

/** The names that a block declares end with it. */
export function checkBlock(context: Context, block: Syntax.Block): Checked {
  const checked = checkStatements(context, block.statements);
  const own: number[] = [];
  for (let variable = checked.after.scope; variable && variable !== context.scope; variable = variable.outer)
    own.push(variable.local.id);
  return { ...checked, after: { ...context, narrowed: forgetting(checked.after, own).narrowed } };
}

function checkStatement(context: Context, syntax: Syntax.Statement): Checked {
  const { at } = syntax;
  const plain = (statement: Statement | null, after = context): Checked => ({
    statements: statement ? [statement] : [],
    after,
    exits: false,
  });
  switch (syntax.kind) {
    case "let":
    case "assign": {
      const { statement, after } = syntax.kind === "let" ? checkLet(context, syntax) : checkAssignment(context, syntax);
      return plain(statement, after);
    }
    case "if":
      return checkIf(context, syntax);
    case "for":
      return checkFor(context, syntax);
    case "while":
      return checkWhile(context, syntax);
    case "repeat":
      return checkRepeat(context, syntax);
    case "match":
      return checkMatch(context, syntax);
    case "break":
    case "continue":
    case "endTurn":
    case "return":
    case "cancel": {
      const statement = checkExit(context, syntax);
      return { ...plain(statement), exits: statement ? true : "unsure" };
    }
    case "log": {
      const value = checkValue(context, syntax.text);
      return plain({
        kind: "log",
        text: value.type.kind === "text" ? value : { kind: "text", parts: [value], type: TEXT, at },
        at,
      });
    }
    case "require":
    case "costs":
    case "once":
      refuseRequirement(context, syntax);
      return plain(null);
    case "expression":
      return checkEffect(context, syntax.value);
    case "broken": {
      if (!syntax.name) return { statements: [], after: context, exits: "unsure" };
      const local = context.program.newLocal(syntax.name.text, UNKNOWN);
      context.program.notes?.declare(syntax.name, local);
      return { statements: [], after: withVariable(context, local, "var"), exits: "unsure" };
    }
    default:
      return plain(checkExampleStatement(context, syntax));
  }
}

function refuseRequirement(context: Context, syntax: StatementOf<"require" | "costs" | "once">): void {
  const { kind, owner } = context.site;
  if (syntax.kind === "require") checkAs(context, syntax.test, BOOL, "What is required");
  if (syntax.reason) checkAs(context, syntax.reason, TEXT, "The reason");
  const hint =
    kind === "action"
      ? "Move it out of this block, and join the tests with `or`."
      : owner?.kind === "action"
        ? `Add a requirement from outside with \`forbid ${owner.name} when … because "…"\`.`
        : 'Use `if`, with `return` or `fail("why")`.';
  context.program.report.error(syntax.at, `\`${syntax.kind}\` only stands at the top of an action.`, hint);
}

/** An expression that is there for what it does. */
export function checkEffect(context: Context, syntax: Syntax.Expression): Checked {
  const { program, view } = context;
  const isRule =
    syntax.kind === "name" && (program.changeables.find(syntax.name.text, view)?.kind ?? "action") !== "action";
  const value = isRule ? checkCall(context, syntax.name, null, syntax.at) : checkExpression(context, syntax);
  if (value.type === UNKNOWN) return { statements: [], after: context, exits: "unsure" };
  if (!canDoSomething(syntax, value)) {
    const hint =
      syntax.kind === "binary" && syntax.operator === "=="
        ? context.site.kind === "example"
          ? "Put `expect` before it, or write `=` to change the value."
          : "To change the value, write `=`."
        : context.site.result.kind === "nothing"
          ? "Store it with `=`, `+=` or `let`, or take the line out."
          : "To give it as the result, put `return` before it.";
    program.report.error(syntax.at, "This line works out a value, but does nothing with it.", hint);
    return { statements: [], after: context, exits: "unsure" };
  }
  return {
    statements: asStatements(value),
    after: context,
    exits: value.type.kind === "never" && value.kind !== "draw" && value.kind !== "choice",
  };
}

function canDoSomething(syntax: Syntax.Expression, value: Expression): boolean {
  if (syntax.kind === "brackets") return canDoSomething(syntax.inner, value);
  if (syntax.kind === "binary") return ["and", "or", "??"].includes(syntax.operator);
  if (syntax.kind === "name") return value.kind === "call" || value.kind === "usual" || value.type.kind === "never";
  return ["call", "spawn", "if", "match", "select"].includes(syntax.kind);
}

/** The branches of an `if` or `match` that gives no value become statements. */
export function asStatements(value: Expression): Statement[] {
  const { at } = value;
  if (value.kind === "if") {
    return [
      { kind: "if", test: value.test, ifTrue: asStatements(value.ifTrue), ifFalse: asStatements(value.ifFalse), at },
    ];
  }
  if (value.kind !== "match") return [{ kind: "do", value, at }];
  const arms = value.arms.map(({ patterns, body }) => ({ patterns, body: asStatements(body) }));
  return [{ kind: "match", subject: value.subject, arms, at }];
}
