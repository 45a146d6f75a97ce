/**
 * Follows values through variables, parameters and results, to find which log lines could give a secret away.
 * It errs towards "could": the tracer then decides, from what really happens, who may read each of them.
 */

import type { Expression, Place, Selector, Statement } from "../bundle/code";
import { isSecret } from "../bundle/variables";
import {
  expressionParts,
  innerStatements,
  localsIn,
  placeParts,
  placeRoot,
  present,
  statementParts,
} from "../bundle/walk";
import { itemAt } from "../problem";
import { bodyChanges } from "./effects";
import { parametersOf } from "./parameters";
import type { Weave } from "./weave";

/** A local's id; a roll, draw, choice or call; a rule's result; a secret field or any secret state; or one of the ends. */
export type Carrier =
  number | Expression | `result${number}` | `field${number}` | "state" | "private" | "secret" | "bearer" | "total";

export interface Privacy {
  /** What may end up in a secret. */
  readonly feedsSecret: ReadonlySet<Carrier>;
  /** What may come from a roll or draw that ends up in a secret. */
  readonly echoesSecret: ReadonlySet<Carrier>;
  /** The rolls whose total may be read. The log leaves it out of the others. */
  readonly totalled: ReadonlySet<Carrier>;
  /** What may hold a secret or the answer to a choice. */
  readonly holdsPrivate: ReadonlySet<Carrier>;
  /** What may decide a secret, or which piece gets one, without first being returned from its rule. */
  decidesSecret(): ReadonlySet<Carrier>;
  /** All that may go into these. */
  sourcesOf(expressions: readonly Expression[]): ReadonlySet<Carrier>;
}

export function privacyOf(weave: Weave): Privacy {
  const { bundle, layers } = weave;
  const forward = new Map<Carrier, Carrier[]>();
  const backward = new Map<Carrier, Carrier[]>();

  function flow(sources: readonly Carrier[], sink: Carrier | null): void {
    if (sink === null) return;
    for (const source of sources) {
      forward.get(source)?.push(sink) ?? forward.set(source, [sink]);
      backward.get(sink)?.push(source) ?? backward.set(sink, [source]);
    }
  }

  function secretsIn(place: Expression | Place): Carrier[] {
    return isSecret(bundle, place) ? ["private", place.kind === "field" ? `field${place.field}` : "state"] : [];
  }

  function selector({ item, list }: Selector): void {
    flow(carriers(list), item.id);
  }

  const seen = new Map<Expression, Carrier[]>();
  function carriers(expression: Expression): Carrier[] {
    const known = seen.get(expression);
    if (known) return known;
    const found = [...new Set([...expressionParts(expression).flatMap(carriers), ...ownCarriers(expression)])];
    seen.set(expression, found);
    return found;
  }

  /** A roll that is totalled on the spot needs no following. */
  function rollsIn(roll: Expression): Carrier[] {
    return roll.kind === "operate" && roll.operation === "roll" ? [] : carriers(roll);
  }

  function ownCarriers(expression: Expression): Carrier[] {
    switch (expression.kind) {
      case "local":
        return [expression.id];
      case "choice":
        return ["private", expression];
      case "draw":
        flow(
          isSecret(bundle, placeRoot(expression.from))
            ? secretsIn(placeRoot(expression.from))
            : [...localsIn(expression)],
          expression,
        );
        return [expression];
      case "operate":
        if (expression.operation === "total") flow(expression.operands.flatMap(rollsIn), "total");
        if (expression.operation === "random") flow(expression.operands.flatMap(carriers), expression);
        return ["roll", "reroll", "random"].includes(expression.operation) ? [expression] : [];
      case "call": {
        const { parameters } = itemAt(bundle.rules, expression.rule);
        for (const { index, value } of expression.arguments) flow(carriers(value), itemAt(parameters, index).id);
        return [`result${expression.rule}`, expression];
      }
      case "spawn":
        for (const { index, value } of expression.fields)
          if (itemAt(bundle.fields, index).secret) flow(carriers(value), "secret");
        return [];
      case "select":
        selector(expression.selector);
        return [];
      case "chain":
        flow(carriers(expression.subject), expression.local.id);
        return [];
      default:
        return secretsIn(expression);
    }
  }

  /** `deciders` are the values that decide whether these statements run. */
  function follow(statements: readonly Statement[], result: Carrier | null, deciders: readonly Carrier[] = []): void {
    for (const statement of statements) {
      const sources = [...new Set([...deciders, ...statementParts(statement).flatMap(carriers)])];
      if (statement.kind === "let") flow(carriers(statement.value), statement.local.id);
      if (statement.kind === "for") selector(statement.selector);
      if (statement.kind === "return" || statement.kind === "cancel") flow(sources, result);
      if (statement.kind === "assign") {
        const root = placeRoot(statement.place);
        const stored = [
          ...deciders,
          ...[statement.value, ...placeParts(statement.place).slice(root.kind === "field" ? 1 : 0)].flatMap(carriers),
        ];
        flow(stored, root.kind === "local" ? root.id : isSecret(bundle, root) ? "secret" : null);
        if (root.kind === "field" && isSecret(bundle, root)) flow(carriers(root.of), "bearer");
      }
      follow(innerStatements(statement), result, sources);
    }
  }

  for (const index of layers.order(bundle.rules)) {
    const rule = itemAt(bundle.rules, index);
    if (rule.kind !== "turn") follow(rule.body, `result${index}`);
  }
  for (const action of layers.active(bundle.actions)) {
    action.parameters.forEach(selector);
    follow([...action.checks.filter((check) => check.kind === "let"), ...action.body], null);
    for (const turn of action.turns) {
      for (const { id, name } of itemAt(bundle.rules, turn).parameters)
        flow([id], action.context.find((seen) => seen.name === name)?.id ?? null);
    }
  }
  for (const change of [...weave.rules, ...weave.actions].flatMap(bodyChanges)) {
    const result: Carrier | null = change.target.kind === "rule" ? `result${change.target.index}` : null;
    for (const target of change.within ? [change.target, change.within] : [change.target]) {
      for (const { parameter, local } of target.bindings) {
        const { id } = itemAt(parametersOf(weave, target), parameter);
        flow([id], local.id);
        if (change.kind === "before") flow([local.id], id);
      }
    }
    if (result && change.result) flow([result], change.result.id);
    follow(change.body, result, present([change.when]).flatMap(carriers));
  }
  for (const { body } of [
    ...layers.active(bundle.flows),
    ...layers.active(bundle.setups),
    ...layers.active(bundle.endings),
    ...layers.active(bundle.legends),
  ])
    follow(body, null);
  for (const { value, secret } of layers.active(bundle.states)) flow(carriers(value), secret ? "secret" : null);
  for (const { initial, secret } of layers.active(bundle.fields))
    if (initial) flow(carriers(initial.value), secret ? "secret" : null);

  const feedsSecret = closure(["secret"], backward);
  return {
    feedsSecret,
    echoesSecret: closure(
      [...feedsSecret].filter((carrier) => typeof carrier === "object" && ["operate", "draw"].includes(carrier.kind)),
      forward,
    ),
    totalled: closure(["total"], backward),
    holdsPrivate: closure(["private"], forward),
    decidesSecret: () =>
      closure(
        ["secret", "bearer"],
        new Map([...backward].filter(([sink]) => typeof sink !== "string" || !sink.startsWith("result"))),
      ),
    sourcesOf: (expressions) => closure(expressions.flatMap(carriers), backward),
  };
}

function closure(starts: readonly Carrier[], edges: ReadonlyMap<Carrier, readonly Carrier[]>): Set<Carrier> {
  const reached = new Set(starts);
  for (const carrier of reached) for (const next of edges.get(carrier) ?? []) reached.add(next);
  return reached;
}
