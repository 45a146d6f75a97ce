/** What one piece of code does by itself, whatever is switched on. Worked out once for each bundle. */
import { isFixture, PLAYER_KIND } from "../bundle/bundle";
import type { Expression, Operation, Selector, Span, Statement } from "../bundle/code";
import { placeRoot, statementParts, visitExpression, visitStatements } from "../bundle/walk";

export const ROLLS = 1;
export const CHOOSES = 2;
export const WRITES = 4;
export const OPENS_TURN = 8;
export const ENDS_TURN = 16;
export const ENDS_GAME = 32;
export const READS = 64;
export const USES_BOARD = 128;
/** Code with this effect can find fault with what a designer built, which `check` looks for by running the setup. */
export const JUDGES = 256;

export const PAUSES = ROLLS | CHOOSES | OPENS_TURN;
export const ACTS = PAUSES | WRITES | ENDS_TURN | ENDS_GAME;

export type Code = Expression | readonly Statement[];

export type PileRead = Extract<Expression, { kind: "operate" }> & {
  readonly operation: "pileItems" | "pileContents" | "pileTop";
};

export function isPileRead(expression: Expression): expression is PileRead {
  return expression.kind === "operate" && ["pileItems", "pileContents", "pileTop"].includes(expression.operation);
}

export interface CodeSummary {
  /** The first place with each effect. */
  readonly effects: Map<number, Span>;
  readonly calls: Extract<Expression, { kind: "call" | "spawn" | "layOut" | "usual" }>[];
  readonly probes: Extract<Expression, { kind: "probe" }>[];
  readonly selectors: Selector[];
  /** Whether these reads draw lots depends on what is switched on. */
  readonly pileReads: PileRead[];
}

const OPERATION_EFFECTS: Partial<Record<Operation, number>> = {
  roll: ROLLS,
  reroll: ROLLS,
  random: ROLLS,
  remove: WRITES,
  reveal: WRITES,
  hide: WRITES,
  win: ENDS_GAME,
  tie: ENDS_GAME,
  lose: ENDS_GAME,
  winByScore: ENDS_GAME,
  shuffle: WRITES | ROLLS,
  deal: WRITES | ROLLS,
  putOn: WRITES | ROLLS,
  putUnder: WRITES | ROLLS,
  pileSet: WRITES | ROLLS,
  pileAdd: WRITES | ROLLS,
  pileTake: WRITES | ROLLS,
  pileDraw: WRITES | ROLLS,
  showPile: WRITES | ROLLS,
  show: WRITES,
  arrange: WRITES | ROLLS | CHOOSES,
  flaw: JUDGES,
  covered: READS,
  linkBetween: READS,
  removed: READS,
  revealed: READS,
  winner: READS,
  onTurn: READS,
  over: READS,
};

const summaries = new WeakMap<Code, CodeSummary>();

export function summaryOf(code: Code): CodeSummary {
  const known = summaries.get(code);
  if (known) return known;
  const summary: CodeSummary = { effects: new Map(), calls: [], probes: [], selectors: [], pileReads: [] };

  function note(effect: number | undefined, at: Span): void {
    if (effect && !summary.effects.has(effect)) summary.effects.set(effect, at);
  }

  function visit(expression: Expression): void {
    const { kind, at } = expression;
    const effects = (kind === "operate" && OPERATION_EFFECTS[expression.operation]) || 0;
    for (let effect = JUDGES; effects > 0 && effect > 0; effect >>= 1) note(effects & effect, at);
    if (isPileRead(expression)) summary.pileReads.push(expression);
    if (kind === "state" || kind === "field" || (kind === "pieces" && !isFixture(expression.of))) note(READS, at);
    if (
      kind === "cells" ||
      kind === "board" ||
      kind === "cellAt" ||
      (kind === "pieces" && expression.of !== PLAYER_KIND)
    )
      note(USES_BOARD, at);
    if (kind === "layOut") for (const effect of [WRITES, JUDGES]) note(effect, at);
    if (kind === "probe") summary.probes.push(expression);
    if (kind === "choice") note(CHOOSES, at);
    if (kind === "draw") note(ROLLS, at);
    if (kind === "spawn" || (kind === "draw" && placeRoot(expression.from).kind !== "local")) note(WRITES, at);
    if (kind === "call" || kind === "spawn" || kind === "layOut" || kind === "usual") summary.calls.push(expression);
    if (kind === "select") summary.selectors.push(expression.selector);
  }

  if ("kind" in code) visitExpression(code, visit);
  else {
    visitStatements(code, (statement) => {
      if (statement.kind === "endTurn") note(ENDS_TURN, statement.at);
      if (statement.kind === "assign" && placeRoot(statement.place).kind !== "local") note(WRITES, statement.at);
      if (statement.kind === "for") summary.selectors.push(statement.selector);
      for (const part of statementParts(statement)) visitExpression(part, visit);
    });
  }
  summaries.set(code, summary);
  return summary;
}
