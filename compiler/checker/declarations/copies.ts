/** The parts of a rule that are copied into each use: the reason after its `else`, and the `let` lines of a turn. */
import type * as Syntax from "../../../language/index";
import type { Expression, Local } from "../../../runtime/bundle/code";
import { localsIn } from "../../../runtime/bundle/walk";
import { readLocal } from "../expressions/build";
import { checkAs } from "../expressions/check";
import { type Context, contextAt, type TurnLets, withVariables } from "../names/context";
import { isUserOf } from "../names/games";
import type { RuleSymbol } from "../names/symbols";
import { isVisible } from "../names/visibility";
import { checkLet } from "../statements/variables";
import { fit } from "../types/convert";
import { TEXT } from "../types/types";
import { replacementsOf, revisedValue } from "./revisions";
import { parametersOf } from "./rules";

/** A copy in which each of these locals gives way to its value. Only for values that just look. */
export function substituted(expression: Expression, values: ReadonlyMap<number, Expression>): Expression {
  const isRead = (node: unknown): node is Extract<Expression, { kind: "local" }> =>
    typeof node === "object" && node !== null && "kind" in node && node.kind === "local";
  return JSON.parse(JSON.stringify(expression), (_, node: unknown) => (isRead(node) && values.get(node.id)) || node);
}

type Part = (inside: Context, syntax: RuleSymbol["syntax"]) => Expression | null;

/**
 * Gives a rule's part in terms of the rule's own parameters, or null if neither the rule nor a replacement that is in
 * sight has that part.
 */
function partOf(context: Context, rule: RuleSymbol, part: Part): Expression | null {
  const { program } = context;
  const inside = (home: Parameters<typeof contextAt>[1]): Context =>
    withVariables(contextAt(program, home), parametersOf(program, rule), "parameter");
  const usual = replacementsOf(program, rule)
    .filter((replacement) => isVisible(replacement, context.view))
    .reduce(
      (found, replacement) => part(inside(replacement), replacement.syntax) ?? found,
      part(inside(rule), rule.syntax),
    );
  return (
    usual &&
    revisedValue(inside(rule), rule, usual, (revised, syntax) => {
      const value = part(revised, syntax);
      return value && fit(revised, value, usual.type, "What takes the place of the game's own");
    })
  );
}

export const reasonIn: Part = (inside, syntax) =>
  syntax.kind !== "turn" && syntax.reason ? checkAs(inside, syntax.reason, TEXT, "The reason") : null;

/** The reason of the rule that a test calls, with that call's arguments. */
export function reasonOfCall(context: Context, test: Expression): Expression | null {
  const rule = test.kind === "call" ? context.program.rules[test.rule] : undefined;
  const reason = rule && partOf(context, rule, reasonIn);
  if (!rule || !reason || test.kind !== "call") return null;
  const parameters = parametersOf(context.program, rule);
  return substituted(reason, new Map(test.arguments.map(({ index, value }) => [parameters[index]?.id ?? -1, value])));
}

/** Each with the `let` lines above it written out. */
export function letsIn(inside: Context, syntax: RuleSymbol["syntax"]): { local: Local; value: Expression }[] {
  const values = new Map<number, Expression>();
  let context = inside;
  return (syntax.kind === "turn" ? syntax.lets : []).flatMap((line) => {
    if (line.kind !== "let" || line.mutable) {
      const hint = "Write what happens as it opens in a `before`, and what players can do as actions.";
      if (line.kind !== "broken") inside.program.report.error(line.at, "Only `let` lines stand in a turn.", hint);
      return [];
    }
    const { statement, after } = checkLet(context, line);
    const value = { ...substituted(statement.value, values), type: statement.local.type };
    values.set(statement.local.id, value);
    context = after;
    return { local: statement.local, value };
  });
}

/**
 * Gives null unless every turn of the action at hand has this `let`, and the designer has nothing of their own by that
 * name.
 */
export function readTurnLet(context: Context, lets: TurnLets, name: Syntax.Name): Expression | null {
  const { program, view } = context;
  const lineIn = (syntax: RuleSymbol["syntax"]): Syntax.Statement | undefined =>
    syntax.kind === "turn"
      ? syntax.lets.findLast((line) => line.kind === "let" && line.name.text === name.text)
      : undefined;
  const [line, ...others] = lets.turns.map((turn) =>
    [turn, ...replacementsOf(program, turn).filter((each) => isVisible(each, view))]
      .map(({ syntax }) => lineIn(syntax))
      .findLast(Boolean),
  );
  const [turn] = lets.turns;
  if (!turn || !line || others.some((other) => !other || program.text(other.at) !== program.text(line.at))) return null;
  const namesakes = [program.values, program.rows, program.changeables].map((space) => space.find(name.text, view));
  if (namesakes.some((symbol) => symbol && isUserOf(symbol, turn))) return null;

  const value = partOf(context, turn, (inside, syntax) => {
    const found = letsIn(inside, syntax).findLast(({ local }) => local.name === name.text);
    program.notes?.mentionLocal(name, found?.local);
    return found?.value ?? null;
  });
  if (!value) return null;
  const given = new Map<number, Expression>();
  for (const parameter of parametersOf(program, turn)) {
    const local = lets.parameters.get(parameter.name);
    if (local) given.set(parameter.id, readLocal(local, name.at));
    else if (localsIn(value).has(parameter.id)) return null;
  }
  const copy = substituted(value, given);
  return lets.keep ? lets.keep(context, name, copy) : { ...copy, at: name.at };
}
