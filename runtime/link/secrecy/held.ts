/**
 * Finds the answers that rules hold back while someone else is asked, as when two players throw their signs at once.
 * The variable that holds one is a secret in all but name.
 */
import type { Expression, Local, Statement } from "../../bundle/code";
import { localsIn, placeRoot, statementParts } from "../../bundle/walk";
import { itemAt } from "../../problem";
import type { Effects } from "../effects";
import { ACTS, CHOOSES, OPENS_TURN, ROLLS, WRITES } from "../summary";
import type { Weave } from "../weave";
import { type Block, blocksIn, expressionsIn, isLoop, type Loop, localsWritten, partsOf } from "./bodies";

export class Held {
  /** The ids of the variables, and the questions and calls, whose value is held back if it is an answer. */
  readonly found = new Set<number | Expression>();

  constructor(
    private readonly weave: Weave,
    private readonly effects: Effects,
  ) {}

  /** Looks at the statements of one block, and not at those inside them. */
  survey(block: Block): void {
    if (!this.effects.find(block, CHOOSES, null)) return;
    for (const [place, statement] of block.entries()) {
      const questions = partsOf(statementParts(statement)).filter((part) => this.onlyAsks(part));
      if (new Set(questions.map(askeeOf)).size > 1) this.hold(questions);
      for (const part of partsOf(statementParts(statement)))
        if (part.kind === "select" && part.value)
          this.hold(this.putToEach(partsOf([part.value]), [part.selector.item.id]));
      if (isLoop(statement)) this.surveyLoop(statement);
      const variable = variableSetBy(statement);
      const [question] = questions;
      if (variable !== null && question) this.follow(variable, askeeOf(question), block.slice(place + 1), true);
    }
  }

  surveyParameters(parameters: readonly Local[], body: Block): void {
    if (!this.effects.find(body, CHOOSES | OPENS_TURN, null)) return;
    for (const { id, type } of parameters) if (type.kind !== "piece") this.follow(id, null, body, false);
  }

  /** A tally that a loop keeps of what each player answers, and that nobody is told of until it is over. */
  private surveyLoop(loop: Loop): void {
    const parts = expressionsIn(loop.body);
    const inside = loop.body.flatMap((statement) => (statement.kind === "let" ? [statement.local.id] : []));
    const written = localsWritten(loop.body);
    const varying = [...inside, ...written, ...(loop.kind === "for" ? [loop.selector.item.id] : [])];
    const questions = this.putToEach(parts, varying);
    if (questions.length === 0) return;
    const told = new Set(questions.flatMap((question) => [...localsIn(question)]));
    for (const id of written) if (!told.has(id) && !inside.includes(id)) this.found.add(id);
  }

  /** The questions whose player differs with these variables. */
  private putToEach(parts: readonly Expression[], varying: readonly number[]): Expression[] {
    return parts.filter(
      (part) =>
        this.onlyAsks(part) && varying.some((id) => localsIn(part.kind === "choice" ? part.player : part).has(id)),
    );
  }

  /** A variable is held if another question comes before the rules act on it, and they use it afterwards. */
  private follow(variable: number, askee: string | Expression | null, block: Block, trustsCalls: boolean): void {
    const derived = new Set([variable]);
    const uses = (expression: Expression): boolean => [...localsIn(expression)].some((id) => derived.has(id));
    const isAnother = (part: Expression): boolean =>
      !uses(part) && askeeOf(part) !== askee && (this.onlyAsks(part) || this.opensTurn(part, trustsCalls));
    const queue = [...block];
    for (let statement = queue.shift(); statement; statement = queue.shift()) {
      const own = statementParts(statement);
      const questions = partsOf(own).filter(isAnother);
      if (questions.length > 0) {
        if (!expressionsIn([statement, ...queue]).some((part) => part.kind === "local" && uses(part))) return;
        this.found.add(variable);
        return trustsCalls ? this.hold(questions) : undefined;
      }
      if (own.some(uses)) {
        const acts = blocksIn(statement).length > 0 ? WRITES | ROLLS : ACTS;
        if (statement.kind === "log" || this.effects.find([statement], acts, null)) return;
        for (const id of [variableSetBy(statement), ...localsWritten([statement])]) if (id !== null) derived.add(id);
      }
      queue.unshift(...blocksIn(statement).flat());
    }
  }

  private hold(questions: readonly Expression[]): void {
    for (const question of questions) this.found.add(question);
  }

  /** A choice, or a call of a rule that does nothing but choose. */
  private onlyAsks(expression: Expression): boolean {
    if (expression.kind !== "call") return expression.kind === "choice";
    return (this.effects.of({ kind: "rule", index: expression.rule }) & ACTS) === CHOOSES;
  }

  private opensTurn(expression: Expression, atAnyDepth: boolean): boolean {
    if (expression.kind !== "call") return false;
    if (atAnyDepth) return (this.effects.of({ kind: "rule", index: expression.rule }) & OPENS_TURN) !== 0;
    return itemAt(this.weave.bundle.rules, expression.rule).kind === "turn";
  }
}

/** Equal for two questions that are sure to be put to the same player. */
function askeeOf(question: Expression): string | Expression {
  if (question.kind !== "choice") return question;
  const { player } = question;
  return JSON.stringify(player, (key, value) => (key === "at" ? undefined : value));
}

function variableSetBy(statement: Statement): number | null {
  if (statement.kind === "let") return statement.local.id;
  const root = statement.kind === "assign" ? placeRoot(statement.place) : null;
  return root?.kind === "local" ? root.id : null;
}
