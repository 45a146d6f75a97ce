/** Where each variable, parameter, field, cell and result can get its value from, whatever the order of play. */
import type { Bundle, Target } from "../../../runtime/bundle/bundle";
import type { Expression, Local, Operation, Place, Selector, Statement } from "../../../runtime/bundle/code";
import { expressionParts, innerStatements, statementParts } from "../../../runtime/bundle/walk";
import { actionAsStatements } from "../expressions/walk";

/** A holder of values, such as "local 12", or an expression. */
type Node = string | Expression;

const HANDS_ON: readonly Operation[] = ["unwrap", "first", "random", "concat", "without", "startingWith"];

export class Sources {
  /** Every expression in the bundle, inner ones too. */
  readonly expressions: Expression[] = [];
  private readonly inflows = new Map<Node, Node[]>();

  constructor(private readonly bundle: Bundle) {
    for (const [index, { value }] of bundle.settings.entries()) this.store(`setting ${index}`, value);
    for (const [index, { value }] of bundle.states.entries()) this.store(`state ${index}`, value);
    for (const [index, { initial }] of bundle.fields.entries()) this.store(`field ${index}`, initial?.value);
    for (const [table, { columns }] of bundle.tables.entries()) {
      for (const [column, { cells }] of columns.entries()) {
        for (const [row, cell] of cells.entries()) {
          this.store(`cell ${table} ${column} ${row}`, cell);
          this.link(`cell ${table} ${column}`, `cell ${table} ${column} ${row}`);
        }
      }
    }
    for (const [index, rule] of bundle.rules.entries()) {
      if (rule.kind === "turn") this.visit(rule.by);
      else this.visitBlock(rule.body, `result ${index}`);
    }
    for (const action of bundle.actions) {
      for (const local of action.context) {
        for (const turn of action.turns)
          this.alias(
            local,
            bundle.rules[turn]?.parameters.find(({ name }) => name === local.name),
          );
      }
      this.visitBlock(actionAsStatements(action), null);
    }
    for (const change of bundle.changes) this.visitChange(change);
    for (const { body } of [
      ...bundle.flows,
      ...bundle.setups,
      ...bundle.endings,
      ...bundle.legends,
      ...bundle.examples,
    ])
      this.visitBlock(body, null);
    for (const { when } of bundle.endings) this.visit(when);
    for (const { bounds } of [...bundle.states, ...bundle.fields])
      for (const end of bounds ? [bounds.low, bounds.high] : []) this.visit(end);
    for (const { when, properties } of bundle.looks) {
      if (when) this.visit(when);
      for (const { value } of properties) this.visit(value);
    }
    for (const { value } of [...bundle.measures, ...bundle.questions]) this.visit(value);
  }

  /**
   * Finds the expressions that values come from, through holders and through whatever `through` steps over.
   * Each call gives only those that no earlier call gave.
   */
  tracer(through: (value: Expression) => readonly Expression[]): (starts: readonly Expression[]) => Expression[] {
    const seen = new Set<Node>();
    return (starts) => {
      const reached: Node[] = [];
      const reach = (node: Node): void => {
        if (!seen.has(node)) reached.push(node);
        seen.add(node);
      };
      starts.forEach(reach);
      for (const node of reached) {
        this.inflows.get(node)?.forEach(reach);
        if (typeof node !== "string") [...passedOn(node), ...through(node)].forEach(reach);
      }
      return reached.filter((node) => typeof node !== "string");
    };
  }

  private link(holder: Node | null, source: Node): void {
    if (holder === null) return;
    const known = this.inflows.get(holder);
    if (known) known.push(source);
    else this.inflows.set(holder, [source]);
  }

  private alias(local: Local, declared: Local | undefined): void {
    if (!declared) return;
    this.link(`local ${local.id}`, `local ${declared.id}`);
    this.link(`local ${declared.id}`, `local ${local.id}`);
  }

  private store(holder: string | null, value: Expression | null | undefined, result: string | null = null): void {
    if (!value) return;
    this.link(holder, value);
    this.visit(value, result, holder);
  }

  private visitChange(change: Bundle["changes"][number]): void {
    if (change.kind === "setSetting") this.store(`setting ${change.setting}`, change.value);
    else if (change.kind === "setCell") this.store(`cell ${change.table} ${change.column} ${change.row}`, change.value);
    else {
      const result = change.target.kind === "rule" ? `result ${change.target.index}` : null;
      for (const target of [change.target, change.within]) if (target) this.bind(target);
      if (change.when) this.visit(change.when);
      if (change.kind === "forbid") this.visit(change.reason);
      if (!("body" in change)) return;
      if (change.result && result) this.link(`local ${change.result.id}`, result);
      this.visitBlock(change.body, result);
    }
  }

  private bind({ kind, index, bindings }: Target): void {
    const action = kind === "action" ? this.bundle.actions[index] : undefined;
    const declared = action
      ? [...action.context, ...action.parameters.map(({ item }) => item)]
      : this.bundle.rules[index]?.parameters;
    for (const { parameter, local } of bindings) this.alias(local, declared?.[parameter]);
  }

  private visitBlock(block: readonly Statement[], result: string | null): void {
    for (const statement of block) {
      const assigned = statement.kind === "assign" ? holderOf(statement.place) : null;
      if (statement.kind === "let") this.link(`local ${statement.local.id}`, statement.value);
      else if (statement.kind === "assign") this.link(assigned, statement.value);
      else if (statement.kind === "for") this.bindItem(statement.selector);
      else if ((statement.kind === "return" || statement.kind === "cancel") && statement.value)
        this.link(result, statement.value);
      for (const value of statementParts(statement)) this.visit(value, result, assigned);
      this.visitBlock(innerStatements(statement), result);
    }
  }

  private bindItem({ item, list }: Selector): void {
    this.link(`local ${item.id}`, list);
  }

  private visit(value: Expression, result: string | null = null, assigned: string | null = null): void {
    this.expressions.push(value);
    if (value.kind === "usual" && result) this.link(value, result);
    else if (value.kind === "current" && assigned) this.link(value, assigned);
    else if (value.kind === "select") this.bindItem(value.selector);
    else if (value.kind === "chain") this.link(`local ${value.local.id}`, value.subject);
    else if (value.kind === "spawn") for (const field of value.fields) this.link(`field ${field.index}`, field.value);
    else if (value.kind === "call") {
      const parameters = this.bundle.rules[value.rule]?.parameters;
      for (const { index, value: argument } of value.arguments) this.link(`local ${parameters?.[index]?.id}`, argument);
    }
    for (const part of expressionParts(value)) this.visit(part, result, assigned);
  }
}

function holderOf(place: Place): string {
  if (place.kind === "element") return holderOf(place.of);
  return place.kind === "local"
    ? `local ${place.id}`
    : place.kind === "state"
      ? `state ${place.state}`
      : `field ${place.field}`;
}

/** What an expression hands on unchanged. A list and its items are not told apart. */
function passedOn(value: Expression): readonly Node[] {
  switch (value.kind) {
    case "local":
      return [`local ${value.id}`];
    case "state":
      return [`state ${value.state}`];
    case "setting":
      return [`setting ${value.setting}`];
    case "field":
      return [`field ${value.field}`];
    case "column":
      return [`cell ${value.table} ${value.column}${value.of.kind === "row" ? ` ${value.of.row}` : ""}`];
    case "call":
      return [`result ${value.rule}`];
    case "draw":
      return [holderOf(value.from)];
    case "index":
      return [value.of];
    case "list":
    case "map":
    case "orElse":
      return expressionParts(value);
    case "select":
      return [value.value ?? value.selector.list];
    case "if":
      return [value.ifTrue, value.ifFalse];
    case "chain":
      return [value.rest];
    case "match":
      return value.arms.map((arm) => arm.body);
    case "choice":
      return value.options ? [value.options] : [];
    case "operate":
      return HANDS_ON.includes(value.operation) ? value.operands : [];
    default:
      return [];
  }
}
