/** Most of a game has nothing to do with its secrets, and the search for leaks need not walk it. */

import type { Bundle, Target } from "../../../../runtime/bundle/bundle";
import type { Expression, Operation, Statement } from "../../../../runtime/bundle/code";
import { isSecret } from "../../../../runtime/bundle/variables";
import { statementParts, visitExpression, visitStatements } from "../../../../runtime/bundle/walk";
import { partsOf, placesWritten } from "../../../../runtime/link/secrecy/bodies";
import { actionAsStatements } from "../../expressions/walk";

const ON_SECRETS: readonly Operation[] = ["reveal", "revealed", "hide", "show", "showPile"];

export function keyOfTarget(kind: Target["kind"], index: number): string {
  return `${kind} ${index}`;
}

/** The keys of the rules and actions that read, reveal or hide a secret: themselves, in a change, or in a rule that they call. */
export function touchingSecrets(bundle: Bundle): ReadonlySet<string> {
  const touching = new Set<string>();
  const callers = new Map<string, Set<string>>();

  function noteValue(owner: string, root: Expression): void {
    visitExpression(root, (value) => {
      if (touchesSecret(bundle, value)) touching.add(owner);
      if (value.kind !== "call") return;
      const called = keyOfTarget("rule", value.rule);
      callers.set(called, (callers.get(called) ?? new Set<string>()).add(owner));
    });
  }
  function noteBody(owner: string, body: readonly Statement[]): void {
    visitStatements(body, (statement) => {
      for (const value of statementParts(statement)) noteValue(owner, value);
    });
  }

  for (const [index, rule] of bundle.rules.entries())
    if (rule.kind !== "turn") noteBody(keyOfTarget("rule", index), rule.body);
  for (const [index, action] of bundle.actions.entries())
    noteBody(keyOfTarget("action", index), actionAsStatements(action));
  for (const change of bundle.changes) {
    if (!("target" in change)) continue;
    const owner = keyOfTarget(change.target.kind, change.target.index);
    if (change.when) noteValue(owner, change.when);
    if ("body" in change) noteBody(owner, change.body);
    if ("reason" in change) noteValue(owner, change.reason);
  }
  for (const called of touching) for (const caller of callers.get(called) ?? []) touching.add(caller);
  return touching;
}

/** What everyone is sure to see of a call, by the rule's own first level of statements. */
export function tellingOf(bundle: Bundle, index: number): "asked" | "logged" | null {
  const rule = bundle.rules[index];
  if (!rule || rule.kind === "turn") return rule ? "asked" : null;
  const parts = partsOf(rule.body.flatMap(statementParts));
  if (parts.some(({ kind }) => kind === "choice")) return "asked";
  return rule.body.some(({ kind }) => kind === "log") && !writesOpenly(bundle, rule.body) ? "logged" : null;
}

/** Whether some statements assign to a state or a field that everyone sees. */
export function writesOpenly(bundle: Bundle, block: readonly Statement[]): boolean {
  return placesWritten(block).some((place) => place.kind !== "local" && !isSecret(bundle, place));
}

function touchesSecret({ fields, states }: Bundle, value: Expression): boolean {
  if (value.kind === "field") return fields[value.field]?.secret ?? false;
  if (value.kind === "state") return states[value.state]?.secret ?? false;
  return value.kind === "operate" && ON_SECRETS.includes(value.operation);
}
