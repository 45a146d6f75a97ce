/**
 * Finds the statements that show everyone that they have run: a sentence that no other line logs, or a fixed step of a
 * public number. A condition that leads to one is known from it, so its dice tell nothing more about a secret written there.
 */
import type { Expression, Statement } from "../../bundle/code";
import { isSecret } from "../../bundle/variables";
import { visitStatements } from "../../bundle/walk";
import { itemAt } from "../../problem";
import { bodyChanges } from "../effects";
import { summaryOf } from "../summary";
import type { Weave } from "../weave";
import { type Block, bare, jumpsOut, placesWritten } from "./bodies";

export class Evidence {
  /** How many lines log each wording, and how many places call each rule. */
  private readonly counts = new Map<string | number, number>();

  constructor(private readonly weave: Weave) {
    const { bundle, layers } = weave;
    const owners = [
      ...layers.active(bundle.rules).filter((rule) => rule.kind !== "turn"),
      ...layers.active(bundle.actions),
      ...[...weave.rules, ...weave.actions].flatMap(bodyChanges),
      ...[bundle.flows, bundle.setups, bundle.endings].flatMap((list) => layers.active(list)),
    ];
    const count = (key: string | number): void => void this.counts.set(key, (this.counts.get(key) ?? 0) + 1);
    for (const { body } of owners) {
      visitStatements(body, (statement) => statement.kind === "log" && count(wordingOf(statement.text)));
      for (const call of summaryOf(body).calls) if (call.kind === "call") count(call.rule);
    }
  }

  isCalledOnce(rule: number): boolean {
    return this.counts.get(rule) === 1;
  }

  /** `around` is the whole body that the statement stands in. */
  showsItself(statement: Statement, around: Block): boolean {
    if (statement.kind === "log") return this.counts.get(wordingOf(statement.text)) === 1;
    if (statement.kind === "assign") return this.isFixedStep(statement, around);
    const call = statement.kind === "do" ? statement.value : null;
    if (call?.kind !== "call" || !this.isCalledOnce(call.rule)) return false;
    const rule = itemAt(this.weave.bundle.rules, call.rule);
    const { before, instead } = itemAt(this.weave.rules, call.rule);
    if (rule.kind === "turn" || before.length + instead.length > 0) return false;
    const firstJump = rule.body.findIndex((each) => jumpsOut([each]).length > 0);
    const sure = firstJump < 0 ? rule.body : rule.body.slice(0, firstJump);
    return sure.some((each) => each.kind === "log" && this.showsItself(each, rule.body));
  }

  /** The piece whose number a statement steps, which everyone thereby sees named. */
  steppedBy(statement: Statement, around: Block): Expression[] {
    const isStep = statement.kind === "assign" && this.isFixedStep(statement, around);
    return isStep && statement.place.kind === "field" ? [bare(statement.place.of)] : [];
  }

  private isFixedStep({ place, value }: Extract<Statement, { kind: "assign" }>, around: Block): boolean {
    const { bundle } = this.weave;
    if (place.kind !== "field" && place.kind !== "state") return false;
    const { bounds } = place.kind === "field" ? itemAt(bundle.fields, place.field) : itemAt(bundle.states, place.state);
    const steps = value.kind === "operate" && (value.operation === "add" || value.operation === "subtract");
    const [old, amount] = steps ? value.operands : [];
    if (old?.kind !== "current" || amount?.kind !== "constant" || amount.value === 0) return false;
    const rivals = placesWritten(around).filter((other) =>
      place.kind === "field"
        ? other.kind === "field" && other.field === place.field
        : other.kind === "state" && other.state === place.state,
    );
    return !bounds && !isSecret(bundle, place) && rivals.length === 1;
  }
}

/** A sentence without its values. */
function wordingOf(text: Expression): string {
  if (text.kind === "constant") return `${text.value}`;
  return text.kind === "text" ? text.parts.filter((part) => typeof part === "string").join("{}") : "";
}
