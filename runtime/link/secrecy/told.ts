/** Finds what the rules are sure to make public, so that keeping it from anyone would hide too much. */

import type { Target } from "../../bundle/bundle";
import type { Expression, Statement } from "../../bundle/code";
import { isSecret } from "../../bundle/variables";
import { placeRoot } from "../../bundle/walk";
import { itemAt } from "../../problem";
import type { Effects } from "../effects";
import { parametersOf } from "../parameters";
import { CHOOSES, OPENS_TURN } from "../summary";
import { changesTo, type Weave } from "../weave";
import { type Block, bare, isEvent, isLoop, jumpsOut, type Loop, localsWritten } from "./bodies";
import { itemsMovedBy, movesOpenly } from "./piles";
import type { TurnEnds } from "./turn-ends";

type Subject = Pick<Target, "kind" | "index">;

export class Told {
  /** The ids of variables, and the rolls, draws and choices, whose value everyone learns before anyone is asked again. */
  readonly published = new Set<number | Expression>();
  private readonly surveyed = new Set<string>();
  private readonly openers = new Map<number, boolean>();

  constructor(
    private readonly weave: Weave,
    private readonly effects: Effects,
    private readonly turnEnds: TurnEnds,
  ) {}

  /** Notes what the statements of one block publish, of what they themselves roll, draw, choose and name. */
  survey(block: Block): void {
    let later = new Set<number>();
    for (const statement of block.toReversed()) {
      if (statement.kind === "let" && later.has(statement.local.id) && this.isFixed(statement.local.id, block)) {
        this.published.add(statement.local.id);
        if (isEvent(bare(statement.value))) this.published.add(bare(statement.value));
      }
      if (this.interrupts([statement])) later = new Set();
      for (const shown of this.shownBy(statement)) {
        if (shown.kind === "local") later.add(shown.id);
        else if (isEvent(shown)) this.published.add(shown);
      }
    }
  }

  /** Notes which parameters a rule or an action publishes. */
  surveyParameters(subject: Subject): void {
    const key = `${subject.kind} ${subject.index}`;
    if (this.surveyed.has(key)) return;
    this.surveyed.add(key);
    const { bundle } = this.weave;
    const declared = subject.kind === "rule" ? bundle.rules[subject.index] : bundle.actions[subject.index];
    const { before, instead } = changesTo(this.weave, subject);
    const mayPrevent = before.some(({ body }) => this.interrupts(body) || localsWritten(body).length > 0);
    if (!declared || !("body" in declared) || mayPrevent || instead.length > 0) return;

    const ids = parametersOf(this.weave, subject).map(({ id }) => id);
    for (const statement of declared.body) {
      for (const shown of this.shownBy(statement))
        if (shown.kind === "local" && ids.includes(shown.id)) this.published.add(shown.id);
      if (this.interrupts([statement])) break;
    }
  }

  /** Everyone sees who is asked, and so sees each round of a loop that is sure to open a turn. */
  isCountedByAll({ body }: Loop): boolean {
    return body.some((statement) => {
      if (isLoop(statement)) return this.isCountedByAll(statement);
      const call = statement.kind === "do" || statement.kind === "let" || statement.kind === "assign";
      return call && statement.value.kind === "call" && this.opensTurn(statement.value.rule);
    });
  }

  private opensTurn(index: number): boolean {
    const known = this.openers.get(index);
    if (known !== undefined) return known;
    this.openers.set(index, false);
    const rule = itemAt(this.weave.bundle.rules, index);
    const opens =
      rule.kind === "turn" ||
      ((this.effects.of({ kind: "rule", index }) & OPENS_TURN) !== 0 &&
        this.isCountedByAll({ kind: "repeat", times: null, body: rule.body, at: rule.at }));
    this.openers.set(index, opens);
    return opens;
  }

  private isFixed(id: number, block: Block): boolean {
    return !localsWritten(block).includes(id);
  }

  /** Whether what follows these statements may come late, or not at all. */
  interrupts(block: Block): boolean {
    const asks = this.effects.find(block, CHOOSES | OPENS_TURN, null) !== null;
    return asks || jumpsOut(block).length > 0 || this.turnEnds.within(block, null);
  }

  /** The expressions whose very values a statement shows to everyone. */
  shownBy(statement: Statement): Expression[] {
    if (statement.kind === "log") return wordsOf(statement.text);
    if (statement.kind === "assign") {
      const root = placeRoot(statement.place);
      if (root.kind === "local" || isSecret(this.weave.bundle, root)) return [];
      const { fields, states } = this.weave.bundle;
      if (root.kind === "state" && itemAt(states, root.state).isMemory) return [];
      return (root.kind === "field" ? itemAt(fields, root.field) : itemAt(states, root.state)).bounds
        ? []
        : storedBy(statement.value);
    }
    if (statement.kind !== "do") return [];
    const { value } = statement;
    if (value.kind === "operate" && (value.operation === "reveal" || value.operation === "remove"))
      return value.operands.slice(0, 1).map(bare);
    const moved = itemsMovedBy(value);
    if (moved && value.kind === "operate") return movesOpenly(this.weave, value) ? storedBy(moved) : [];
    if (value.kind === "operate" && value.operation === "show" && value.operands.length === 1)
      return value.operands.map(bare);
    if (value.kind !== "call") return [];
    const { parameters } = itemAt(this.weave.bundle.rules, value.rule);
    if (value.arguments.length > 0) this.surveyParameters({ kind: "rule", index: value.rule });
    return value.arguments.flatMap((given) =>
      this.published.has(itemAt(parameters, given.index).id) ? [bare(given.value)] : [],
    );
  }
}

function wordsOf(text: Expression): Expression[] {
  return text.kind === "text"
    ? text.parts.flatMap((part) => (typeof part === "string" ? [] : bare(part)))
    : [bare(text)];
}

/** What can be read off from a place, by one who sees it before and after it is given this value. */
function storedBy(given: Expression): Expression[] {
  const value = bare(given);
  if (value.kind === "list") return value.items.flatMap(storedBy);
  const [old, added] = value.kind === "operate" ? value.operands : [];
  const adds = value.kind === "operate" && ["add", "subtract", "concat"].includes(value.operation);
  return adds && old?.kind === "current" && added ? storedBy(added) : [value];
}
