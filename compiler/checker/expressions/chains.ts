/** Runs of `.name`, `?.name`, `.name(…)` and `[index]`. A `?.` skips all of the run that follows it. */

import type * as Syntax from "../../../language/index";
import type { Expression, Span } from "../../../runtime/bundle/code";
import { listedNames } from "../../messages/wording";
import { checkMember, hasMember } from "../library/members";
import type { Context } from "../names/context";
import { reportUnknown } from "../names/unknown";
import { adviseOnNone, subject } from "../types/convert";
import { describeType } from "../types/describe";
import { INT, isUnknown, optional, UNKNOWN } from "../types/types";
import { checkStrayArguments } from "./arguments";
import { readLocal, unknown, unnarrowed } from "./build";
import { checkAs, checkValue } from "./check";
import { constantNumber } from "./constants";
import { type Reading, read, readingsOf, typeOfReading } from "./names";
import { upTo } from "./piles";

type Step = { readonly at: Span } & (
  | { readonly kind: "index"; readonly index: Syntax.Expression }
  | {
      readonly kind: "member";
      readonly name: Syntax.Name;
      readonly optional: boolean;
      readonly arguments: readonly Syntax.Argument[] | null;
    }
);

export function checkChain(context: Context, syntax: Syntax.Expression): Expression {
  const steps: Step[] = [];
  let base = syntax;
  for (;;) {
    const { at } = base;
    const member = base.kind === "call" ? base.callee : base;
    if (member.kind === "member") {
      const written = base.kind === "call" ? base.arguments : null;
      steps.unshift({ kind: "member", name: member.name, optional: member.optional, arguments: written, at });
      base = member.of;
    } else if (base.kind === "index") {
      steps.unshift({ kind: "index", index: base.index, at });
      base = base.of;
    } else break;
  }
  if (base.kind === "call" && base.callee.kind !== "name") {
    if (!isUnknown(checkValue(context, base.callee).type)) {
      context.program.report.error(
        base.callee.at,
        "Only a rule can be called.",
        "Is an operator missing before the `(`?",
      );
    }
    checkStrayArguments(context, base.arguments);
    return follow(context, unknown(base.at), steps);
  }
  const [first, ...rest] = steps;
  const readings = base.kind === "name" ? readingsOf(context, base.name.text) : [];
  const [table] = readings;
  if (first?.kind !== "member") return follow(context, checkValue(context, base), steps);

  const having = readings.length > 1 ? readings.filter((reading) => offers(context, reading, first.name.text)) : [];
  if (table?.kind === "table" && !first.arguments) {
    const row = table.rows.find(first.name.text, context.view);
    if (base.kind === "name" && (row || having.length === 0)) context.program.notes?.mention(base.name, table);
    context.program.notes?.mention(first.name, row);
    if (row) return follow(context, read(context, row, first.at), rest);
    if (having.length === 0) {
      context.program.notes?.visit(first.name, { context, receiver: read(context, table, base.at) });
      const names = table.rows.names(context.view);
      reportUnknown(context, first.name, {
        elsewhere: table.rows.named(first.name.text),
        message: `\`${table.name}\` has no row called \`${first.name.text}\`.`,
        candidates: names,
        hint: `It has ${listedNames(names)}.`,
      });
      return follow(context, unknown(first.at), rest);
    }
  }
  const [only] = having;
  const isVariable = table?.kind === "state" || table?.kind === "setting";
  if (!only || having.length > 1 || isVariable) return follow(context, checkValue(context, base), steps);
  if (base.kind === "name") context.program.notes?.mention(base.name, only);
  return follow(context, read(context, only, base.at), steps);
}

function offers(context: Context, reading: Reading, member: string): boolean {
  const type = typeOfReading(reading);
  return type !== null && hasMember(context, type, member);
}

function follow(context: Context, start: Expression, steps: readonly Step[]): Expression {
  let value = start;
  for (const [position, step] of steps.entries()) {
    if (step.kind === "index") {
      value = checkIndex(context, value, step.index, step.at);
      continue;
    }
    if (step.optional && position === 0) value = unnarrowed(value);
    if (step.optional && value.type.kind === "optional") {
      const local = context.program.newLocal("value", value.type.inner);
      const rest = follow(context, readLocal(local, value.at), steps.slice(position));
      return { kind: "chain", subject: value, local, rest, type: optional(rest.type), at: rest.at };
    }
    value = checkMember(context, value, step.name, step.arguments, step.at);
  }
  return value;
}

function checkIndex(context: Context, of: Expression, syntax: Syntax.Expression, at: Span): Expression {
  const { program } = context;
  const { type } = of;
  if (type.kind === "map") {
    const index = checkAs(context, syntax, { kind: "row", table: type.table }, "The key of this map");
    return { kind: "index", of, index, type: type.item, at };
  }
  if (type.kind === "list") {
    const list = program.quote(of.at);
    if (syntax.kind === "binary" && syntax.operator === "..") {
      const hint = `For several, write \`[${list}[n] for n in ${program.quote(syntax.at)}]\`.`;
      program.report.error(syntax.at, "`[ ]` takes one item of a list.", hint);
      return unknown(at);
    }
    const index = checkAs(context, syntax, INT, "A place in a list");
    if ((constantNumber(index) ?? 1) < 1) {
      program.report.warn(
        index.at,
        `A list has no item ${constantNumber(index)}.`,
        `The first item is \`${list}[1]\`, and the last is \`${list}[count(${list})]\`.`,
      );
    }
    return { kind: "index", of: upTo(of, index), index, type: type.item, at };
  }
  checkValue(context, syntax, UNKNOWN);
  if (!isUnknown(type)) {
    const message = `\`[ ]\` takes an item of a list or a map, but ${subject(program, of)} is ${describeType(program, type)}.`;
    const hint = type.kind === "roll" ? `Its numbers are \`${program.quote(of.at)}.faces\`.` : undefined;
    program.report.error(of.at, message, type.kind === "optional" ? adviseOnNone(program, of) : hint);
  }
  return unknown(at);
}
