import type { Arm, Expression, Local, Place, Selector, Statement } from "./code";

type Part = Expression | null;

export function selectorParts(selector: Selector): Expression[] {
  return present([selector.list, selector.where, selector.sortedBy]);
}

export function placeParts(place: Place): Expression[] {
  if (place.kind === "field") return [place.of];
  return place.kind === "element" ? [...placeParts(place.of), place.index] : [];
}

/** The variable or field that a place is, or is an element of. */
export function placeRoot(place: Place): Exclude<Place, { kind: "element" }> {
  return place.kind === "element" ? placeRoot(place.of) : place;
}

/** The expressions directly inside an expression. */
export function expressionParts(expression: Expression): readonly Expression[] {
  switch (expression.kind) {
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
    case "board":
    case "usual":
      return [];
    case "field":
    case "column":
      return [expression.of];
    case "index":
      return [expression.of, expression.index];
    case "cellAt":
      return [expression.x, expression.y];
    case "layOut":
      return [expression.plan, expression.withEdges];
    case "probe":
      return [...expression.operands, ...expression.tests.flatMap((test) => test?.value ?? [])];
    case "list":
      return expression.items;
    case "map":
      return present([...expression.entries.map((entry) => entry.value), expression.rest]);
    case "text":
      return expression.parts.filter((part) => typeof part !== "string");
    case "select":
      return present([...selectorParts(expression.selector), expression.value]);
    case "operate":
      return expression.operands;
    case "and":
    case "or":
    case "orElse":
      return [expression.left, expression.right];
    case "if":
      return [expression.test, expression.ifTrue, expression.ifFalse];
    case "chain":
      return [expression.subject, expression.rest];
    case "match":
      return [expression.subject, ...patternParts(expression.arms), ...expression.arms.map((arm) => arm.body)];
    case "call":
      return expression.arguments.map((argument) => argument.value);
    case "spawn":
      return expression.fields.map((field) => field.value);
    case "draw":
      return placeParts(expression.from);
    case "choice":
      return present([expression.player, expression.prompt, expression.options, expression.amount, expression.usually]);
  }
}

/** The expressions of a statement, leaving out those of the statements inside it. */
export function statementParts(statement: Statement): readonly Expression[] {
  switch (statement.kind) {
    case "let":
    case "do":
    case "return":
    case "cancel":
      return present([statement.value]);
    case "assign":
      return [...placeParts(statement.place), statement.value];
    case "if":
    case "while":
    case "expect":
      return [statement.test];
    case "for":
      return selectorParts(statement.selector);
    case "repeat":
      return present([statement.times]);
    case "match":
      return [statement.subject, ...patternParts(statement.arms)];
    case "break":
    case "continue":
    case "endTurn":
      return [];
    case "log":
    case "expectLogged":
      return [statement.text];
    case "rolls":
    case "picks":
      return statement.values;
    case "play":
    case "expectRefused":
      return statement.play.arguments;
    case "expectChance":
      return [...(statement.after?.arguments ?? []), statement.test];
  }
}

export function innerStatements(statement: Statement): readonly Statement[] {
  if (statement.kind === "if") return [...statement.ifTrue, ...statement.ifFalse];
  if (statement.kind === "match") return statement.arms.flatMap((arm) => arm.body);
  return "body" in statement ? statement.body : [];
}

export function visitExpression(expression: Expression, visit: (expression: Expression) => void): void {
  visit(expression);
  for (const part of expressionParts(expression)) visitExpression(part, visit);
}

export function visitStatements(statements: readonly Statement[], visit: (statement: Statement) => void): void {
  for (const statement of statements) {
    visit(statement);
    visitStatements(innerStatements(statement), visit);
  }
}

/** Every object in a bundle, or in a part of one, outermost first. For finding one sort of node wherever it stands. */
export function objectsIn(root: object): object[] {
  const found = [root];
  for (const part of found)
    for (const inner of Object.values(part)) if (typeof inner === "object" && inner !== null) found.push(inner);
  return found;
}

/** The ids of the locals that an expression reads. */
export function localsIn(expression: Expression): Set<number> {
  const ids = new Set<number>();
  visitExpression(expression, (part) => {
    const read = part.kind === "draw" ? placeRoot(part.from) : part;
    if (read.kind === "local") ids.add(read.id);
  });
  return ids;
}

/** The variables that an expression reads and doesn't declare itself, in the order of `localsIn`. */
export function freeLocalsIn(expression: Expression): Local[] {
  const declared = new Set(objectsIn(expression).flatMap((part) => ("id" in part && "name" in part ? [part.id] : [])));
  const free = new Map<number, Local>();
  visitExpression(expression, (part) => {
    const read = part.kind === "draw" ? placeRoot(part.from) : part;
    if (read.kind === "local" && !declared.has(read.id)) free.set(read.id, { id: read.id, name: "", type: read.type });
  });
  return [...free.values()];
}

function patternParts(arms: readonly Arm<unknown>[]): Expression[] {
  return arms.flatMap((arm) =>
    (arm.patterns ?? []).flatMap((pattern) =>
      pattern.kind === "value" ? [pattern.value] : [pattern.low, pattern.high],
    ),
  );
}

export function present(parts: readonly Part[]): Expression[] {
  return parts.filter((part) => part !== null);
}
