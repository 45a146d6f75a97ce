/** Plain questions about blocks of statements, which the analysis of secrets asks again and again. */
import type { Expression, Place, Statement } from "../../bundle/code";
import { expressionParts, placeRoot, statementParts, visitExpression, visitStatements } from "../../bundle/walk";

export type Block = readonly Statement[];
export type Loop = Extract<Statement, { kind: "for" | "while" | "repeat" }>;

export function isLoop(statement: Statement): statement is Loop {
  return statement.kind === "for" || statement.kind === "while" || statement.kind === "repeat";
}

/** The blocks directly inside a statement. */
export function blocksIn(statement: Statement): readonly Block[] {
  if (statement.kind === "if") return [statement.ifTrue, statement.ifFalse];
  if (statement.kind === "match") return statement.arms.map(({ body }) => body);
  return isLoop(statement) ? [statement.body] : [];
}

/** Every expression in some expressions, at any depth. */
export function partsOf(expressions: readonly Expression[]): Expression[] {
  const found: Expression[] = [];
  for (const expression of expressions) visitExpression(expression, (part) => found.push(part));
  return found;
}

/** Every expression in a block, at any depth. */
export function expressionsIn(block: Block): Expression[] {
  const own: Expression[] = [];
  visitStatements(block, (statement) => own.push(...statementParts(statement)));
  return partsOf(own);
}

/** The variables, states and fields that a block assigns or draws from. */
export function placesWritten(block: Block): ReturnType<typeof placeRoot>[] {
  const places: Place[] = expressionsIn(block).flatMap((part) => (part.kind === "draw" ? [part.from] : []));
  visitStatements(block, (statement) => statement.kind === "assign" && places.push(statement.place));
  return places.map(placeRoot);
}

export function localsWritten(block: Block): number[] {
  return [...new Set(placesWritten(block).flatMap((place) => (place.kind === "local" ? [place.id] : [])))];
}

export type Jump = "break" | "continue" | "return" | "cancel" | "endTurn";

/** The jumps that are written in a block, and land outside it. */
export function jumpsOut(block: Block): Jump[] {
  return block.flatMap((statement): Jump[] => {
    const { kind } = statement;
    if (kind === "break" || kind === "continue" || kind === "return" || kind === "cancel" || kind === "endTurn")
      return [kind];
    const inner = blocksIn(statement).flatMap(jumpsOut);
    return isLoop(statement) ? inner.filter((jump) => jump !== "break" && jump !== "continue") : inner;
  });
}

/** An expression without the conversions that leave its value as it is. */
export function bare(expression: Expression): Expression {
  const isConversion =
    expression.kind === "operate" && (expression.operation === "unwrap" || expression.operation === "total");
  const [inner] = isConversion ? expression.operands : [];
  return inner ? bare(inner) : expression;
}

/** Whether this very expression rolls, draws or asks. */
export function isEvent(expression: Expression): boolean {
  if (expression.kind === "operate") return ["roll", "reroll", "random", "pileDraw"].includes(expression.operation);
  return expression.kind === "draw" || expression.kind === "choice";
}

/** The parts whose values an expression gives as they are, or as items. One that is drawn or chosen is a value of its own. */
export function partsHandedOn(expression: Expression): readonly Expression[] {
  switch (expression.kind) {
    case "select":
      return [expression.value ?? expression.selector.list];
    case "if":
      return [expression.ifTrue, expression.ifFalse];
    case "match":
      return expression.arms.map(({ body }) => body);
    case "chain":
      return [expression.rest];
    case "index":
    case "field":
    case "column":
      return [expression.of];
    case "list":
    case "map":
    case "orElse":
      return expressionParts(expression);
    case "probe":
      return expression.operands;
    case "operate": {
      const { operation, operands, type } = expression;
      const picks = ["first", "min", "max", "unwrap"].includes(operation);
      const makesItsOwn =
        ["int", "bool", "text"].includes(type.kind) || ["range", "random", "roll", "pile"].includes(operation);
      return picks || !makesItsOwn ? operands : [];
    }
    default:
      return [];
  }
}

/** Two expressions that are written alike have the same spelling. */
export function spellingOf(expression: Expression): string {
  return JSON.stringify(expression, (key, value) => (key === "at" ? undefined : value));
}
