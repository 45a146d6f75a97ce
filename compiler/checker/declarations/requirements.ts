/** The top of an action: `require`, `costs` and `once per`, and the `let` lines among them. */

import type * as Syntax from "../../../language/index";
import type { Action, Requirement } from "../../../runtime/bundle/bundle";
import type { Expression, Local, Statement } from "../../../runtime/bundle/code";
import { spaced } from "../../../runtime/values/words";
import { constant, listOfOne, operandOf, operate, readLocal, unknown } from "../expressions/build";
import { checkAs, checkValue } from "../expressions/check";
import { assuming } from "../expressions/narrowing";
import { pileOf } from "../expressions/piles";
import { assignToPile } from "../library/piles";
import { type Context, findVariable, type TurnLets, withSite } from "../names/context";
import { type ActionSymbol, declared } from "../names/symbols";
import { checkStatements } from "../statements/block";
import { placeOf } from "../statements/places";
import { checkLet, type StatementOf } from "../statements/variables";
import { BOOL, INT, isUnknown, listOf, TEXT } from "../types/types";
import { reasonOfCall } from "./copies";
import { findPeriod } from "./upkeep";

export type Demand = StatementOf<"require" | "costs" | "once">;

export function isDemand(statement: Syntax.Statement): statement is Demand {
  return statement.kind === "require" || statement.kind === "costs" || statement.kind === "once";
}

/** The first `once per` of an action is called `once`, unless another requirement is. */
export function nameOfDemand(demand: Demand, all: readonly Syntax.Statement[]): string | null {
  if (demand.kind !== "once") return demand.name?.text ?? null;
  const isTaken = all.some((other) => isDemand(other) && other.kind !== "once" && other.name?.text === "once");
  return !isTaken && all.find(({ kind }) => kind === "once") === demand ? "once" : null;
}

/** A requirement, with what it works out first, and what is done about it once the action is taken. */
interface Checked {
  readonly lets?: readonly Extract<Statement, { kind: "let" }>[];
  readonly test: Expression;
  readonly reason: Expression;
  readonly payment?: Statement;
}

export function checkActionBody(
  start: Context,
  action: ActionSymbol,
  statements: readonly Syntax.Statement[],
): Pick<Action, "checks" | "body"> {
  const { program } = start;
  const checks: Action["checks"][number][] = [];
  const payments: Statement[] = [];
  const split = statements.findLastIndex(isDemand) + 1;
  const kept = new KeptLets(start);
  let context = kept.context;
  let intruder: Syntax.Statement | null = null;

  for (const syntax of statements.slice(0, split)) {
    if (syntax.kind === "let") {
      const { statement, after } = checkLet(context, syntax);
      checks.push(...kept.take(), statement);
      context = after;
    } else if (isDemand(syntax)) {
      const name = nameOfDemand(syntax, statements);
      const written = syntax.kind === "once" ? null : syntax.name;
      if (written) program.notes?.mention(written, { kind: "requirement", name: written.text, of: action });
      if (intruder) {
        program.report.error(syntax.at, "Only `let` lines and other `require`s may stand above a `require`.", {
          hint: "Requirements are tested before the action does anything. Move this one up.",
          related: [{ at: intruder.at, label: "this stands above it" }],
        });
        intruder = null;
      }
      if (written && checks.some((check) => check.kind === "require" && check.name === name))
        program.report.error(written.at, `Two requirements are called \`${name}\`.`, "Give one of them another name.");
      const {
        lets = [],
        test,
        reason,
        payment,
      }: Checked = syntax.kind === "require"
        ? checkRequirement(context, syntax)
        : syntax.kind === "costs"
          ? checkCost(context, syntax, statements)
          : checkOnce(context, syntax, action);
      checks.push(...kept.take(), ...lets);
      program.requirements.set(syntax.at, {
        index: checks.length,
        context: withSite(context, { turnLets: start.site.turnLets }),
      });
      checks.push({ kind: "require", at: syntax.at, name, test, reason });
      if (payment) payments.push(payment);
      context = assuming(context, test, true);
    } else {
      if (syntax.kind !== "broken") intruder ??= syntax;
      context = checkStatements(context, [syntax]).after;
    }
  }
  kept.keepsAll = true;
  const body = checkStatements(context, statements.slice(split)).statements;
  return { checks, body: [...kept.take(), ...payments, ...body] };
}

/**
 * Makes variables of the turn's `let` lines that an action uses, so that they hold still while it runs. A requirement
 * works them out where it reads them, so that one test can guard another; but only a variable can be told from `none`.
 */
class KeptLets {
  keepsAll: boolean = false;
  readonly context: Context;
  private readonly locals = new Map<string, Local>();
  private readonly waiting: Extract<Statement, { kind: "let" }>[] = [];

  constructor(start: Context) {
    const { turnLets } = start.site;
    const keep: TurnLets["keep"] = ({ program, narrowed }, { text, at }, value) => {
      if (!this.keepsAll && value.type.kind !== "optional") return { ...value, at };
      const local = this.locals.get(text) ?? program.newLocal(text, value.type);
      if (!this.locals.has(text)) this.waiting.push({ kind: "let", local, value, at: value.at });
      this.locals.set(text, local);
      const read = readLocal(local, at);
      return local.type.kind === "optional" && narrowed.has(local.id)
        ? operate("unwrap", [read], local.type.inner, at)
        : read;
    };
    this.context = withSite(start, { turnLets: turnLets && { ...turnLets, keep } });
  }

  take(): Extract<Statement, { kind: "let" }>[] {
    return this.waiting.splice(0);
  }
}

export function checkRequirement(context: Context, syntax: StatementOf<"require">): Requirement {
  const test = checkAs(context, syntax.test, BOOL, "What is required");
  const reason = syntax.reason
    ? checkAs(assuming(context, test, false), syntax.reason, TEXT, "The reason")
    : reasonOfCall(context, test);
  if (!reason && !isUnknown(test.type)) {
    const hint =
      'Write `else "the reason"` here, or after the rule that it calls: players see it when the action is refused.';
    context.program.report.error(syntax.at, "`else` and a reason are missing.", hint);
  }
  return {
    kind: "require",
    at: syntax.at,
    name: syntax.name?.text ?? null,
    test,
    reason: reason ?? unknown(syntax.at),
  };
}

function reasonOr(context: Context, { reason, at }: Demand, ...parts: (string | Expression)[]): Expression {
  return reason ? checkAs(context, reason, TEXT, "The reason") : { kind: "text", parts, type: TEXT, at };
}

function checkCost(context: Context, syntax: StatementOf<"costs">, all: readonly Syntax.Statement[]): Checked {
  const { program } = context;
  const { at } = syntax;
  const held = checkValue(context, syntax.from);
  const pile = pileOf(held);
  const target = pile ? null : placeOf(context, held, "assign");
  const type = pile ? held.type : target?.place.type;
  if (
    all.find((other) => other.kind === "costs" && program.text(other.from.at) === program.text(syntax.from.at)) !==
    syntax
  )
    program.report.error(
      syntax.from.at,
      "This is paid from twice, and each cost is tested alone.",
      "Add the two up in one line.",
    );
  if (type?.kind !== "int" && type?.kind !== "list") {
    if (type && !isUnknown(type))
      program.report.error(
        syntax.from.at,
        "A cost is paid from a number or a list.",
        "Write `costs 1 from unit.ammo`.",
      );
    checkValue(context, syntax.amount);
    return { test: unknown(at), reason: unknown(at) };
  }

  const given = checkAs(context, syntax.amount, type.kind === "list" ? type.item : INT, "The cost");
  // Paying one cost may change what another comes to.
  const local = given.kind === "constant" || given.kind === "local" ? null : program.newLocal("cost", given.type);
  const amount = local ? readLocal(local, given.at) : given;
  const current: Expression = { kind: "current", type, at };
  const noun = spaced(
    syntax.from.kind === "member" || syntax.from.kind === "name" ? syntax.from.name.text : program.text(syntax.from.at),
  );
  const declared = operandOf(pile, "pile") ?? held;
  const holder = declared.kind === "field" ? [declared.of, " has "] : ["there is "];
  const isList = type.kind === "list";
  return {
    lets: local ? [{ kind: "let", local, value: given, at }] : [],
    test: operate(isList ? "has" : "atLeast", [held, amount], BOOL, at),
    reason: isList
      ? reasonOr(context, syntax, ...holder, "no ", amount, ` in the ${noun}`)
      : reasonOr(context, syntax, "it takes ", amount, ` ${noun}, and `, ...holder, held),
    payment: target
      ? {
          kind: "assign",
          place: target.place,
          value: operate(isList ? "without" : "subtract", [current, amount], type, at),
          at,
        }
      : { kind: "do", value: assignToPile(context, pile ?? held, "-=", amount, at), at },
  };
}

/** `once` keeps who has acted in a list that the table doesn't show, and that the period empties as it starts. */
function checkOnce(context: Context, syntax: StatementOf<"once">, action: ActionSymbol): Checked {
  const { program } = context;
  const { at } = syntax;
  const period = findPeriod(context, syntax.per);
  const me = findVariable(context, "me")?.local;
  const subject = syntax.subject ? checkValue(context, syntax.subject) : me ? readLocal(me, at) : unknown(at);
  const type = listOf(subject.type);
  const { states, looks } = program.implied;
  const index = program.states.length + states.length;
  const heading = declared(action, null, at);
  const own = states.filter((state) => state.name.startsWith(`${action.name}_users`)).length;
  const name = `${action.name}_users${own > 0 ? `_${own + 1}` : ""}`;
  states.push({
    ...heading,
    name,
    type,
    value: { kind: "list", items: [], type, at },
    secret: false,
    bounds: null,
    isMemory: true,
  });
  const properties = [{ name: "shown", value: constant(false, at) }] as const;
  looks.push({ ...heading, subject: "state", index, bindings: [], when: null, properties });
  if (period) program.upkeeps.push({ ...heading, of: "state", index, rule: period.index, step: "resetBefore" });

  const done = operate("has", [{ kind: "state", state: index, type, at }, subject], BOOL, at);
  // A cost may change what the subject comes to.
  const local = subject.kind === "local" ? null : program.newLocal("user", subject.type);
  const value = operate(
    "concat",
    [{ kind: "current", type, at }, listOfOne(local ? readLocal(local, at) : subject)],
    type,
    at,
  );
  return {
    lets: local ? [{ kind: "let", local, value: subject, at }] : [],
    test: operate("not", [done], BOOL, at),
    reason: reasonOr(context, syntax, subject, ` has already done that in this ${spaced(syntax.per.text)}`),
    payment: { kind: "assign", place: { kind: "state", state: index, type, at }, value, at },
  };
}
