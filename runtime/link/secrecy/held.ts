/**
 * Finds the answers that rules hold back while someone else is asked, as when two players throw their signs at once.
 * The variable that holds one is a secret in all but name.
 */
import { PLAYER_KIND } from "../../bundle/bundle";
import type { Expression, Statement } from "../../bundle/code";
import { required } from "../../bundle/types";
import { localsIn, placeRoot, statementParts } from "../../bundle/walk";
import { itemAt } from "../../problem";
import type { Effects } from "../effects";
import { ACTS, CHOOSES, OPENS_TURN, ROLLS, WRITES } from "../summary";
import type { Weave } from "../weave";
import { type Block, blocksIn, expressionsIn, isLoop, type Loop, localsWritten, partsOf, spellingOf } from "./bodies";

/** An answer is followed into at most this many calls inside one another. */
const DEEPEST = 3;

export class Held {
  /** The choices, and the calls of rules that do nothing but choose. */
  readonly found = new Set<Expression>();

  constructor(
    private readonly weave: Weave,
    private readonly effects: Effects,
  ) {}

  /** Looks at the statements of one block, and not at those inside them. */
  survey(block: Block): void {
    if (!this.effects.find(block, CHOOSES, null)) return;
    for (const [place, statement] of block.entries()) {
      if (isLoop(statement)) this.surveyLoop(statement);
      const parts = partsOf(statementParts(statement));
      const questions = parts.filter((part) => this.onlyAsks(part));
      const [question] = questions;
      if (!question) continue;
      for (const part of parts)
        if (part.kind === "select" && part.value)
          this.hold(this.putToEach(partsOf([part.value]), [part.selector.item.id]));
      const variable = variableSetBy(statement);
      const isHeld =
        new Set(questions.map(askeeOf)).size > 1 ||
        this.isHeldByCallee(parts, (argument) => partsOf([argument]).includes(question), 0) ||
        (variable !== null && this.isHeldIn(block.slice(place + 1), variable, askeeOf(question), 0));
      if (isHeld) this.hold(questions);
    }
  }

  /** A loop may keep a tally of what each player answers, of which nobody is told until it is over. */
  private surveyLoop(loop: Loop): void {
    const inside = loop.body.flatMap((statement) => (statement.kind === "let" ? [statement.local.id] : []));
    const written = localsWritten(loop.body);
    const varying = [...inside, ...written, ...(loop.kind === "for" ? [loop.selector.item.id] : [])];
    const questions = this.putToEach(expressionsIn(loop.body), varying);
    const told = new Set(questions.flatMap((question) => [...localsIn(question)]));
    for (const statement of loop.body.toReversed())
      if (statement.kind === "let" && told.has(statement.local.id))
        for (const id of localsIn(statement.value)) told.add(id);
    if (written.some((id) => !told.has(id) && !inside.includes(id))) this.hold(questions);
  }

  /** The questions whose player differs with these variables. */
  private putToEach(parts: readonly Expression[], varying: readonly number[]): Expression[] {
    return parts.filter((part) => {
      const player = this.onlyAsks(part) && playerOf(part);
      return player && varying.some((id) => localsIn(player).has(id));
    });
  }

  /** Whether another question comes before the rules act on a variable, and they use it afterwards. That one is held too. */
  private isHeldIn(block: Block, variable: number, askee: string | null, depth: number): boolean {
    const derived = new Set([variable]);
    const uses = (expression: Expression): boolean => [...localsIn(expression)].some((id) => derived.has(id));
    const isAnother = (part: Expression): boolean =>
      !uses(part) && (this.onlyAsks(part) ? askeeOf(part) !== askee : this.opensTurn(part, depth === 0));
    const queue = [...block];
    for (let statement = queue.shift(); statement; statement = queue.shift()) {
      const own = statementParts(statement);
      const questions = partsOf(own).filter(isAnother);
      if (questions.length > 0) {
        const isUsedLater = expressionsIn([statement, ...queue]).some((part) => part.kind === "local" && uses(part));
        if (isUsedLater) this.hold(questions.filter((question) => this.onlyAsks(question)));
        return isUsedLater;
      }
      if (own.some(uses)) {
        const acts = blocksIn(statement).length > 0 ? WRITES | ROLLS : ACTS;
        if (statement.kind === "log") return false;
        if (this.effects.find([statement], acts, null)) return this.isHeldByCallee(partsOf(own), uses, depth);
        for (const id of [variableSetBy(statement), ...localsWritten([statement])]) if (id !== null) derived.add(id);
      }
      queue.unshift(...blocksIn(statement).flat());
    }
    return false;
  }

  /** Whether an answer is handed to a turn, or to a rule that asks before it acts and rolls no dice. A piece that is handed on is a target, and no guess. */
  private isHeldByCallee(
    parts: readonly Expression[],
    isAnswer: (argument: Expression) => boolean,
    depth: number,
  ): boolean {
    if (depth >= DEEPEST) return false;
    return parts.some((call) => {
      if (call.kind !== "call") return false;
      const rule = itemAt(this.weave.bundle.rules, call.rule);
      return call.arguments.some(({ index, value }) => {
        const { id, type } = itemAt(rule.parameters, index);
        const held = required("item" in type ? type.item : type);
        if (held.kind === "piece" || !isAnswer(value)) return false;
        if (rule.kind === "turn") return true;
        return (
          !(this.effects.of({ kind: "rule", index: call.rule }) & ROLLS) &&
          this.isHeldIn(rule.body, id, null, depth + 1)
        );
      });
    });
  }

  private hold(questions: readonly Expression[]): void {
    for (const question of questions) this.found.add(question);
  }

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

/** Who is asked. For a rule that asks, that is taken to be the player that it is given. */
function playerOf(question: Expression): Expression | undefined {
  if (question.kind === "choice") return question.player;
  const given = question.kind === "call" ? question.arguments.map(({ value }) => value) : [];
  return given.find(({ type }) => type.kind === "piece" && type.of === PLAYER_KIND);
}

/** The result is equal for two questions that are sure to be put to the same player. */
function askeeOf(question: Expression): string {
  const player = playerOf(question);
  return player ? spellingOf(player) : `${question.at.file} ${question.at.start}`;
}

function variableSetBy(statement: Statement): number | null {
  if (statement.kind === "let") return statement.local.id;
  const root = statement.kind === "assign" ? placeRoot(statement.place) : null;
  return root?.kind === "local" ? root.id : null;
}
