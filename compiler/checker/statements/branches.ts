/** `if`, `match` and the loops. */
import type * as Syntax from "../../../language/index";
import type { Statement } from "../../../runtime/bundle/code";
import { checkAs } from "../expressions/check";
import { checkSelector } from "../expressions/collections";
import { checkPatterns } from "../expressions/match";
import { assuming, forgetting } from "../expressions/narrowing";
import { type Context, findVariable } from "../names/context";
import { BOOL, INT } from "../types/types";
import { type Checked, checkBlock } from "./block";
import { checkPairs } from "./pairs";
import type { StatementOf } from "./variables";
import { statementsIn } from "./walk";

/** What all the branches that carry on agree about afterwards. */
function merged(context: Context, statement: Statement, branches: readonly Checked[]): Checked {
  const [first, ...others] = branches.filter(({ exits }) => !exits).map(({ after }) => after.narrowed);
  if (!first) {
    const exits = branches.length > 0 && branches.every((branch) => branch.exits === true);
    const narrowed = new Set(branches.flatMap(({ after }) => [...after.narrowed]));
    return { statements: [statement], after: { ...context, narrowed }, exits: exits || "unsure" };
  }
  const agree = others.every((ids) => ids === first);
  const narrowed = agree ? first : new Set([...first].filter((id) => others.every((ids) => ids.has(id))));
  return { statements: [statement], after: { ...context, narrowed }, exits: false };
}

export function checkIf(context: Context, syntax: StatementOf<"if">): Checked {
  const test = checkAs(context, syntax.test, BOOL, "The test of an `if`");
  const ifTrue = checkBlock(assuming(context, test, true), syntax.ifTrue);
  const otherwise = assuming(context, test, false);
  const ifFalse = syntax.ifFalse
    ? checkBlock(otherwise, syntax.ifFalse)
    : { statements: [], after: otherwise, exits: false };
  const statement: Statement = {
    kind: "if",
    test,
    ifTrue: ifTrue.statements,
    ifFalse: ifFalse.statements,
    at: syntax.at,
  };
  return merged(context, statement, [ifTrue, ifFalse]);
}

export function checkMatch(context: Context, syntax: StatementOf<"match">): Checked {
  const { subject, arms } = checkPatterns(context, syntax);
  const branches = arms.map((arm) => ({ ...checkBlock(arm.context, arm.body), patterns: arm.patterns }));
  const checked = branches.map(({ patterns, statements }) => ({ patterns, body: statements }));
  return merged(context, { kind: "match", subject, arms: checked, at: syntax.at }, branches);
}

export function checkFor(context: Context, syntax: StatementOf<"for">): Checked {
  const { before, selector, opening, inside } = syntax.first
    ? checkPairs(context, syntax.first, syntax.selector)
    : { before: [], opening: [], ...checkSelector(context, syntax.selector, "item") };
  const { body } = checkLoopBody(beforeLoop(inside, syntax.body), syntax.body);
  return {
    statements: [
      ...before,
      {
        kind: "for",
        selector,
        body: [...opening, ...body],
        ...(syntax.together && { together: true as const }),
        at: syntax.at,
      },
    ],
    after: beforeLoop(context, syntax.body),
    exits: false,
  };
}

export function checkWhile(context: Context, syntax: StatementOf<"while">): Checked {
  const start = beforeLoop(context, syntax.body);
  const test = checkAs(start, syntax.test, BOOL, "The test of a `while`");
  const { body, hasBreak } = checkLoopBody(assuming(start, test, true), syntax.body);
  return {
    statements: [{ kind: "while", test, body, at: syntax.at }],
    after: hasBreak ? start : assuming(start, test, false),
    exits: !hasBreak && test.kind === "constant" && test.value === true,
  };
}

export function checkRepeat(context: Context, syntax: StatementOf<"repeat">): Checked {
  const times = syntax.times && checkAs(context, syntax.times, INT, "What follows `repeat`");
  const start = beforeLoop(context, syntax.body);
  const { body, hasBreak } = checkLoopBody(start, syntax.body);
  return { statements: [{ kind: "repeat", times, body, at: syntax.at }], after: start, exits: !times && !hasBreak };
}

function checkLoopBody(context: Context, block: Syntax.Block): { body: readonly Statement[]; hasBreak: boolean } {
  const loop = { hasBreak: false };
  const { statements } = checkBlock({ ...context, loop }, block);
  return { body: statements, hasBreak: loop.hasBreak };
}

/** A name that the loop assigns may be `none` again on its next round. */
function beforeLoop(context: Context, body: Syntax.Block): Context {
  if (context.narrowed.size === 0) return context;
  return forgetting(
    context,
    assignedNames(body).flatMap((name) => findVariable(context, name)?.local.id ?? []),
  );
}

function assignedNames(block: Syntax.Block): string[] {
  return statementsIn(block).flatMap((statement) =>
    statement.kind === "assign" && statement.operator === "=" && statement.target.kind === "name"
      ? [statement.target.name.text]
      : [],
  );
}
