/** The parts of translated code, for analyses that look at all of it. */
import type { Bundle } from "../../runtime/bundle/bundle";
import type { Arm, Expression, Place, Selector, Statement } from "../../runtime/bundle/code";

import { isUnknown } from "../types/types";

type Maybe = Expression | null | undefined;

function present(parts: readonly Maybe[]): Expression[] {
  return parts.filter((part) => part !== null && part !== undefined);
}

function inSelector({ list, where, sortedBy }: Selector): Maybe[] {
  return [list, where, sortedBy];
}

function inPlace(place: Place): Expression[] {
  if (place.kind === "element") return [...inPlace(place.of), place.index];
  return place.kind === "field" ? [place.of] : [];
}

function inPatterns(arms: readonly Arm<unknown>[]): Expression[] {
  return arms
    .flatMap(({ patterns }) => patterns ?? [])
    .flatMap((pattern) => (pattern.kind === "value" ? [pattern.value] : [pattern.low, pattern.high]));
}

export function partsOf(value: Expression): readonly Expression[] {
  switch (value.kind) {
    case "field":
    case "column":
      return [value.of];
    case "index":
      return [value.of, value.index];
    case "cellAt":
      return [value.x, value.y];
    case "list":
      return value.items;
    case "map":
      return present([...value.entries.map((entry) => entry.value), value.rest]);
    case "text":
      return value.parts.filter((part) => typeof part !== "string");
    case "select":
      return present([...inSelector(value.selector), value.value]);
    case "operate":
      return value.operands;
    case "and":
    case "or":
    case "orElse":
      return [value.left, value.right];
    case "if":
      return [value.test, value.ifTrue, value.ifFalse];
    case "chain":
      return [value.subject, value.rest];
    case "match":
      return [value.subject, ...inPatterns(value.arms), ...value.arms.map((arm) => arm.body)];
    case "call":
      return value.arguments.map((argument) => argument.value);
    case "spawn":
      return value.fields.map((field) => field.value);
    case "draw":
      return inPlace(value.from);
    case "choice":
      return present([value.player, value.prompt, value.options, value.amount, value.usually]);
    case "constant":
    case "dice":
    case "row":
    case "player":
    case "isOn":
    case "local":
    case "state":
    case "setting":
    case "current":
    case "pieces":
    case "rows":
    case "cells":
    case "usual":
      return [];
  }
}

/** Whether an error has been reported anywhere inside it. */
export function isDamaged(value: Expression): boolean {
  return isUnknown(value.type) || partsOf(value).some(isDamaged);
}

/** Those of the statement itself, not of the blocks in it. */
export function expressionsIn(statement: Statement): readonly Expression[] {
  switch (statement.kind) {
    case "let":
    case "do":
    case "return":
    case "cancel":
      return present([statement.value]);
    case "assign":
      return [...inPlace(statement.place), statement.value];
    case "if":
    case "while":
    case "expect":
      return [statement.test];
    case "for":
      return present(inSelector(statement.selector));
    case "repeat":
      return present([statement.times]);
    case "match":
      return [statement.subject, ...inPatterns(statement.arms)];
    case "log":
      return [statement.text];
    case "rolls":
    case "picks":
      return statement.values;
    case "play":
    case "expectRefused":
      return statement.play.arguments;
    case "expectChance":
      return [statement.test, ...(statement.after?.arguments ?? [])];
    case "break":
    case "continue":
    case "endTurn":
      return [];
  }
}

export function blocksIn(statement: Statement): readonly (readonly Statement[])[] {
  if (statement.kind === "if") return [statement.ifTrue, statement.ifFalse];
  if (statement.kind === "match") return statement.arms.map((arm) => arm.body);
  return "body" in statement ? [statement.body] : [];
}

/** An action's lists and requirements as the statements that they amount to, with its body inside. */
export function actionAsStatements(action: Bundle["actions"][number]): readonly Statement[] {
  const { at } = action;
  const checks = action.checks.map(
    (check): Statement =>
      check.kind === "let"
        ? check
        : { kind: "if", test: check.test, ifTrue: [], ifFalse: [{ kind: "return", value: check.reason, at }], at },
  );
  return action.parameters.reduceRight<readonly Statement[]>(
    (body, selector) => [{ kind: "for", selector, body, at }],
    [...checks, ...action.body],
  );
}
