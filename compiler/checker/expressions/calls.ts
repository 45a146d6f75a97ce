/** Calls of rules, phases, turns and the library. */
import type * as Syntax from "../../../language/index";
import type { Argument, Expression, Span, Type } from "../../../runtime/bundle/code";
import { habitOfCall } from "../../messages/habits";
import { revisedValue } from "../declarations/revisions";
import { parametersOf, resultOf } from "../declarations/rules";
import { callLibrary } from "../library/call";
import { FUNCTIONS } from "../library/functions";
import { type Context, contextAt, findVariable } from "../names/context";
import type { RuleSymbol } from "../names/symbols";
import { reportUnknown } from "../names/unknown";
import { UNKNOWN } from "../types/types";
import { checkStrayArguments, pairArguments } from "./arguments";
import { unknown } from "./build";
import { checkAs } from "./check";

/** `written` is null for a bare name. */
export function checkCall(
  context: Context,
  name: Syntax.Name,
  written: readonly Syntax.Argument[] | null,
  at: Span,
  hint?: Type,
): Expression {
  const rule = context.program.changeables.find(name.text, context.view);
  const fromLibrary = FUNCTIONS.get(name.text);
  const isOwn = rule && rule.kind !== "action";
  context.program.notes?.mention(
    name,
    isOwn || !fromLibrary ? rule : { kind: "library", name: name.text, entry: fromLibrary },
  );
  if (isOwn) return callRule(context, rule, written ?? [], at);
  if (fromLibrary) return callLibrary(context, name.text, fromLibrary, written ?? [], at, hint);
  explainUnknownCall(context, name, written?.[0]?.value, rule !== undefined);
  checkStrayArguments(context, written ?? []);
  return unknown(at);
}

function explainUnknownCall(
  context: Context,
  name: Syntax.Name,
  given: Syntax.Expression | undefined,
  isAction: boolean,
): void {
  const { program, view, site } = context;
  const { text, at } = name;
  const value = program.values.find(text, view);
  if (isAction) {
    const hint =
      site.kind === "example"
        ? `Write \`play ${text}\`.`
        : "Move its body into a rule, and call that from both places.";
    program.report.error(at, `\`${text}\` is an action, so only a player can take it.`, hint);
  } else if (value?.kind === "kind") {
    program.report.error(at, `\`${text}\` is a kind, not a rule.`, {
      hint: `Make a piece with \`spawn ${text}(…)\`.`,
      fix: { at, text: `spawn ${text}` },
    });
  } else if (
    program.changeables.named(text).length === 0 &&
    !program.isDoubtful(text) &&
    (value || findVariable(context, text))
  ) {
    const hint =
      value?.kind === "board"
        ? `For one cell, write \`${text}.at(x, y)\`.`
        : "Leave out the `( )`. An item of a list or map is taken with `[ ]`.";
    program.report.error(at, `\`${text}\` is not a rule, so it can't be called.`, hint);
  } else {
    const isNamed = given?.kind === "name" || given?.kind === "member";
    const habit = habitOfCall(text, isNamed ? program.quote(given.at, "list") : undefined);
    reportUnknown(context, name, {
      elsewhere: program.changeables.named(text),
      message: `There is no rule called \`${text}\`.`,
      candidates: [...program.changeables.names(view), ...(habit ? [] : FUNCTIONS.keys())],
      hint: habit ?? `Check its spelling, or declare it with \`rule ${text}(…)\`.`,
    });
  }
}

function callRule(context: Context, rule: RuleSymbol, written: readonly Syntax.Argument[], at: Span): Expression {
  const { program, site } = context;
  if (site.owner !== rule || site.kind !== "rule") program.used.add(rule);
  const locals = parametersOf(program, rule);
  program.notes?.mentionLabels(written, locals);
  const parameters = rule.syntax.parameters.map(({ name, fallback }) => ({
    name: name.text,
    optional: fallback !== null,
  }));
  const hint = FUNCTIONS.has(rule.name)
    ? `This game's own \`${rule.name}\` hides the library's. Rename it to use both.`
    : undefined;
  const paired = pairArguments(context, { name: rule.name, parameters, declaredAt: rule.at, hint }, written, at);
  if (!paired) return unknown(at);

  const given: Argument[] = paired.map(({ index, syntax }) => {
    const local = locals[index];
    return {
      index,
      value: checkAs(context, syntax, local?.type ?? UNKNOWN, `The \`${local?.name}\` of \`${rule.name}\``),
    };
  });
  const taken = new Set(paired.map(({ index }) => index));
  for (const index of locals.keys()) {
    const value = taken.has(index) ? null : defaultArgument(context, rule, index);
    if (value) given.push({ index, value });
  }
  return { kind: "call", rule: rule.index, arguments: given, type: resultOf(program, rule), at };
}

/** A default is translated afresh for each call, so that its locals stay unique. */
export function defaultArgument({ program, site }: Context, rule: RuleSymbol, index: number): Expression | null {
  const locals = parametersOf(program, rule);
  const fallback = rule.syntax.parameters[index]?.fallback;
  const local = locals[index];
  if (!fallback || !local) return null;
  const { defaultsOf = [] } = site;
  if (defaultsOf.includes(rule)) {
    program.report.error(
      fallback.at,
      `The default of \`${local.name}\` depends on itself.`,
      "Give that call all its arguments.",
    );
    return unknown(fallback.at);
  }
  const withheld = new Map(
    locals.map(({ name }) => [
      name,
      "A default can't read other parameters. Give it the default `none`, and use `??` in the rule.",
    ]),
  );
  const context = contextAt(program, rule, { defaultsOf: [...defaultsOf, rule], withheld });
  const what = `The default of \`${local.name}\``;
  return revisedValue(context, rule, checkAs(context, fallback, local.type, what), (inside, { parameters }) => {
    const other = parameters[index]?.fallback;
    return other && program.text(other.at) !== program.text(fallback.at)
      ? checkAs(inside, other, local.type, what)
      : null;
  });
}
