/** Rules, phases and turns. */

import type { Name, TypeSyntax } from "../../../language/index";
import type { Rule } from "../../../runtime/bundle/bundle";
import type { Expression, Local, Statement, Type } from "../../../runtime/bundle/code";
import { operandOf, unknown } from "../expressions/build";
import { defaultArgument } from "../expressions/calls";
import { checkAs, checkExpression } from "../expressions/check";
import { type Context, contextAt, withVariables } from "../names/context";
import type { Program } from "../names/program";
import { type Changeable, named, type RuleSymbol } from "../names/symbols";
import { asStatements } from "../statements/block";
import { checkBody } from "../statements/body";
import type { Widen } from "../types/inference";
import { resolveType } from "../types/resolve";
import { isUnknown, NEVER, NOTHING, PLAYER, UNKNOWN } from "../types/types";
import { letsIn, reasonIn } from "./copies";
import { refuseAsItems } from "./piles";

export function refuseRepeatedNames(program: Program, names: readonly Name[]): void {
  const seen = new Set<string>();
  for (const { text, at } of names) {
    if (seen.has(text))
      program.report.error(at, `Two parameters are called \`${text}\`.`, "Give one of them another name.");
    seen.add(text);
  }
}

export function parametersOf(program: Program, rule: RuleSymbol): readonly Local[] {
  rule.parameters ??= rule.syntax.parameters.map(({ name, type }) => {
    const local = program.newLocal(name.text, parameterType(contextAt(program, rule), type));
    program.notes?.declare(name, local);
    return local;
  });
  return rule.parameters;
}

function parameterType(context: Context, syntax: TypeSyntax): Type {
  if (syntax.kind !== "pile") return resolveType(context, syntax);
  const holds = resolveType(context, syntax.item);
  refuseAsItems(context.program, holds, syntax.item.at);
  return holds === UNKNOWN ? UNKNOWN : { kind: "pile", holds };
}

function inside(program: Program, rule: RuleSymbol, result: Type): Context {
  const context = contextAt(program, rule, { kind: "rule", owner: rule, result });
  return withVariables(context, parametersOf(program, rule), "parameter");
}

export function resultOf(program: Program, rule: RuleSymbol): Type {
  const { syntax } = rule;
  if (rule.result) return rule.result;
  if (syntax.kind === "turn") rule.result = NOTHING;
  else if (syntax.result) rule.result = resolveType(contextAt(program, rule), syntax.result);
  else if (syntax.body.kind === "block") rule.result = NOTHING;
  else rule.result = program.inference.typeOf(syntax);
  if (rule.result || syntax.kind === "turn" || syntax.body.kind === "block") return rule.result ?? NOTHING;

  if (rule.checking) {
    rule.circular = true;
    return UNKNOWN;
  }
  rule.checking = true;
  const { body } = syntax;
  const value = program.infer(rule, () => checkExpression(inside(program, rule, UNKNOWN), body)) ?? unknown(body.at);
  rule.checking = false;
  rule.result = inferredResult(program, rule, value);
  rule.body = rule.result.kind === "nothing" ? asStatements(value) : [{ kind: "return", value, at: syntax.body.at }];
  return rule.result;
}

function inferredResult(program: Program, rule: RuleSymbol, value: Expression): Type {
  // The branches that don't call the rule again give its type, and the next pass checks the others against that.
  if (rule.circular && (value.type.kind === "never" || !program.inference.learn(rule.syntax, value.type))) {
    const hint = "Write it after the parameters, as in `: Int`.";
    program.report.error(rule.at, `\`${rule.name}\` depends on its own result, so it needs a type.`, hint);
    return UNKNOWN;
  }
  if (value.type !== NEVER) return value.type;
  // A rule that only fails never comes back, unless a change gives it another body.
  return operandOf(value, "fail") && !program.changedNames.has(rule.name) ? NEVER : NOTHING;
}

export function resultWidener(program: Program, rule: Changeable | undefined): Widen | undefined {
  if (!rule || rule.kind === "action" || rule.syntax.kind === "turn" || rule.syntax.result) return undefined;
  return program.inference.widener(rule.syntax, resultOf(program, rule));
}

export function translateRule(program: Program, rule: RuleSymbol): Rule {
  const { syntax } = rule;
  const parameters = parametersOf(program, rule);
  const result = resultOf(program, rule);
  const context = inside(program, rule, result);
  refuseRepeatedNames(
    program,
    syntax.parameters.map(({ name }) => name),
  );
  for (const index of parameters.keys()) defaultArgument(context, rule, index);

  letsIn(context, syntax);
  const reason = reasonIn(context, syntax);
  if (reason && result.kind !== "bool" && !isUnknown(result))
    program.report.error(reason.at, "Only a rule that gives a `Bool` has a reason.", "Take the `else` out.");

  if (syntax.kind === "turn") {
    const by = checkAs(context, syntax.by, PLAYER, "What follows `by`");
    return { ...named(rule), kind: "turn", parameters, by, once: syntax.once, optional: syntax.optional };
  }
  const body: readonly Statement[] = rule.body ?? checkBody(context, syntax.body, rule.at);
  return { ...named(rule), kind: syntax.kind, parameters, result, body };
}
