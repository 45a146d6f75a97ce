/** Writes `resets` and `counts` into the rules that they name, as the assignments that a designer would have written. */
import type { Bundle, Change, Rule, Upkeep } from "../bundle/bundle";
import type { Expression, Place, Statement } from "../bundle/code";
import { INT } from "../bundle/types";
import { visitStatements } from "../bundle/walk";
import { damaged, itemAt } from "../problem";
import type { Layers } from "./layers";

export function withUpkeep(bundle: Bundle, layers: Layers): Bundle {
  const upkeeps = layers.active(bundle.upkeeps);
  if (upkeeps.length === 0) return bundle;
  const changes: Change[] = [];
  const rules = bundle.rules.map((rule, index): Rule => {
    const own = upkeeps.filter((upkeep) => upkeep.rule === index);
    const steps = (atEnd: boolean): Statement[] =>
      own.flatMap((upkeep) => {
        if ((upkeep.step === "resetAfter") !== atEnd) return [];
        const body = [statementOf(bundle, upkeep)];
        if (rule.kind !== "turn" && !(atEnd && mayReturn(rule.body))) return body;
        // A turn has no steps of its own, and a rule that returns may never reach its last one.
        const { group, section, doc, at } = upkeep;
        const target = { kind: "rule", index, bindings: [] } as const;
        const kind = atEnd ? "after" : "before";
        changes.push({ group, section, doc, at, kind, target, within: null, when: null, result: null, body });
        return [];
      });
    if (own.length === 0) return rule;
    const [first, last] = [steps(false), steps(true)];
    return rule.kind === "turn"
      ? rule
      : layers.places.follow({ ...rule, body: [...first, ...rule.body, ...last] }, rule, index);
  });
  for (const change of changes) layers.places.put(change, null, -1);
  return { ...bundle, rules, changes: [...bundle.changes, ...changes] };
}

function mayReturn(body: readonly Statement[]): boolean {
  let returns = false;
  visitStatements(body, ({ kind }) => {
    returns ||= kind === "return";
  });
  return returns;
}

function statementOf(bundle: Bundle, { of, index, step, at }: Upkeep): Statement {
  const next = (place: Place, first: Expression): Statement => {
    const operands: Expression[] = [
      { kind: "current", type: INT, at },
      { kind: "constant", value: 1, type: INT, at },
    ];
    const value: Expression = step === "count" ? { kind: "operate", operation: "add", operands, type: INT, at } : first;
    return { kind: "assign", place, value, at };
  };
  if (of === "state") {
    const { type, value } = itemAt(bundle.states, index);
    return next({ kind: "state", state: index, type, at }, value);
  }
  const field = itemAt(bundle.fields, index);
  if (!field.initial) throw damaged();
  const { self, value } = field.initial;
  const list: Expression = { kind: "pieces", of: field.of, type: { kind: "list", item: self.type }, at };
  const piece: Expression = { kind: "local", id: self.id, type: self.type, at };
  return {
    kind: "for",
    selector: {
      item: { ...self, name: itemAt(bundle.kinds, field.of).name.toLowerCase() },
      list,
      where: null,
      sortedBy: null,
      descending: false,
    },
    body: [next({ kind: "field", of: piece, field: index, type: field.type, at }, value)],
    at,
  };
}
