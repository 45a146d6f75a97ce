/** What play can come to. Examples, odds, looks, advice, `usually` and log lines are no part of the rules. */
import type { Change, Conditional } from "../bundle/bundle";
import type { Expression, Statement } from "../bundle/code";
import { expressionParts, placeRoot, selectorParts, statementParts, visitStatements } from "../bundle/walk";
import { itemAt } from "../problem";
import { actionsOf, type Changes, type Weave } from "./weave";

export class Reach {
  readonly rules: Set<number> = new Set();
  readonly actions: Set<number> = new Set();
  readonly settings: Set<number> = new Set();
  readonly states: Set<number> = new Set();
  private readonly columns: Set<string> = new Set();
  private readonly waiting: number[] = [];

  private constructor(private readonly weave: Weave) {}

  static ofPlay(weave: Weave): Reach {
    const { bundle, layers, flow } = weave;
    const reach = new Reach(weave);
    const [endings, fields, states] = [
      layers.active(bundle.endings),
      layers.active(bundle.fields),
      layers.active(bundle.states),
    ];
    for (const { body } of [...layers.active(bundle.setups), ...layers.active(bundle.legends), ...endings])
      reach.follow(body);
    reach.follow(flow?.body ?? []);
    for (const index of layers.order(bundle.rules)) if (bundle.scores.includes(index)) reach.enterRule(index);
    reach.read([
      ...endings.map(({ when }) => when),
      ...fields.map(({ initial }) => initial?.value),
      ...states.map(({ value }) => value),
      ...[...fields, ...states].flatMap(({ bounds }) => [bounds?.low, bounds?.high]),
      ...layers.active(bundle.boards).flatMap(({ sizes }) => sizes),
      ...weave.settings,
      ...weave.cells.flat(2),
    ]);
    return reach;
  }

  /** Reaches all that play does, and also looks, advice for bots, and house rules that are off. */
  static ofAll(weave: Weave): Reach {
    const reach = new Reach(weave);
    for (const { when, properties } of weave.bundle.looks) reach.read([when, ...properties.map(({ value }) => value)]);
    for (const index of weave.bundle.rules.keys()) reach.enterRule(index);
    for (const index of weave.bundle.actions.keys()) reach.enterAction(index);
    for (const change of weave.bundle.changes) if ("target" in change) reach.followChange(change);
    return reach;
  }

  reads(table: number, column: number): boolean {
    return this.columns.has(`${table} ${column}`);
  }

  private follow(body: readonly Statement[]): void {
    visitStatements(body, (statement) => {
      if (statement.kind !== "log") this.read(statementParts(statement));
    });
  }

  private read(expressions: readonly (Expression | null | undefined)[]): void {
    for (const expression of expressions) {
      if (!expression) continue;
      if (expression.kind === "call") this.enterRule(expression.rule);
      if (expression.kind === "setting") this.settings.add(expression.setting);
      const read = expression.kind === "draw" ? placeRoot(expression.from) : expression;
      if (read.kind === "state") this.states.add(read.state);
      if (expression.kind === "column") this.columns.add(`${expression.table} ${expression.column}`);
      this.read(expressionParts(expression.kind === "choice" ? { ...expression, usually: null } : expression));
    }
  }

  private enterRule(index: number): void {
    if (this.rules.has(index)) return;
    this.rules.add(index);
    // One rule at a time, since a chain of calls can be longer than the stack is deep.
    if (this.waiting.push(index) > 1) return;
    for (const next of this.waiting) this.followRule(next);
    this.waiting.length = 0;
  }

  private followRule(index: number): void {
    const rule = itemAt(this.weave.bundle.rules, index);
    if (rule.kind === "turn") {
      this.read([rule.by]);
      for (const action of actionsOf(this.weave, index)) this.enterAction(action);
    } else this.follow(rule.body);
    this.followChanges(itemAt(this.weave.rules, index));
  }

  private enterAction(index: number): void {
    if (this.actions.has(index)) return;
    this.actions.add(index);
    const { parameters, checks, body } = itemAt(this.weave.bundle.actions, index);
    this.read([
      ...parameters.flatMap(selectorParts),
      ...checks.map((check) => (check.kind === "let" ? check.value : check.test)),
    ]);
    this.follow(body);
    this.followChanges(itemAt(this.weave.actions, index));
  }

  private followChanges({ before, instead, amend, after, forbid, waive }: Changes): void {
    for (const change of [...before, ...instead, ...amend, ...after, ...forbid, ...waive]) this.followChange(change);
  }

  private followChange(change: Extract<Change, Conditional>): void {
    this.read([change.when]);
    if ("body" in change) this.follow(change.body);
  }
}
