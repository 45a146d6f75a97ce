/** Reads expressions into the flows. Each function gives the nodes that the value rests on. */
import type { Expression, Selector } from "../../bundle/code";
import { ancestry } from "../../bundle/kinds";
import { expressionParts, present } from "../../bundle/walk";
import { itemAt } from "../../problem";
import { type Routine, usualOf } from "../effects";
import { parametersOf } from "../parameters";
import { isEvent } from "./bodies";
import { type Context, type Flows, reading, secretReadBy, seeing, type Unit } from "./flows";
import type { Node } from "./graph";
import { itemsMovedBy, movesOpenly, pileReadBy, sinksOfPile } from "./piles";
import { pathOf, type Sink } from "./sinks";

export function readValue(flows: Flows, expression: Expression, context: Context): readonly Node[] {
  const found = sourcesOf(flows, expression, context);
  const sources = found.length > 1 ? [...new Set(found)] : found;
  flows.sources.set(expression, sources);
  // A rule that only looks tells of every secret that it reads, whatever becomes of the value.
  if (!context.unit.acts && sources.includes(expression)) flows.influence.add([expression], context.unit.result);
  return sources;
}

export function readSelector(
  flows: Flows,
  { item, list, where, sortedBy }: Selector,
  context: Context,
): [Context, Node[]] {
  const inner = seeing(context, item);
  const listed = readValue(flows, list, context);
  flows.influence.add(listed, item.id);
  flows.handed.add(flows.carriers(list), item.id);
  const tests = present([where, sortedBy]).flatMap((test) => readValue(flows, test, inner));
  flows.influence.add(tests, item.id);
  return [inner, [...listed, ...tests]];
}

function sourcesOf(flows: Flows, expression: Expression, context: Context): readonly Node[] {
  const all = (parts: readonly Expression[], where: Context = context): Node[] =>
    parts.flatMap((part) => readValue(flows, part, where));
  const guarded = (deciders: readonly Node[], where: Context = context): Context => ({
    ...flows.decided(where, deciders),
    guards: [...where.guards, ...deciders],
  });
  if (isEvent(expression)) return readEvent(flows, expression, context);

  switch (expression.kind) {
    case "local":
      return flows.variable(expression.id);
    case "current":
      return context.current;
    case "call":
    case "usual":
      return readCall(flows, expression, context);
    case "spawn":
      return readSpawn(flows, expression, context);
    case "layOut":
      flows.contexts.set(expression, context);
      return all(expressionParts(expression));
    case "select": {
      const [inner, sources] = readSelector(flows, expression.selector, context);
      return [...sources, ...all(present([expression.value]), guarded(sources, inner))];
    }
    case "chain": {
      const subject = all([expression.subject]);
      flows.influence.add(subject, expression.local.id);
      flows.handed.add(flows.carriers(expression.subject), expression.local.id);
      return [...subject, ...all([expression.rest], guarded(subject, seeing(context, expression.local)))];
    }
    case "and":
    case "or":
    case "orElse":
    case "if":
    case "match": {
      const parts = expressionParts(expression);
      const tests = expression.kind === "match" ? parts.length - expression.arms.length : 1;
      const deciders = all(parts.slice(0, tests));
      return [...deciders, ...all(parts.slice(tests), guarded(deciders))];
    }
    default: {
      // To name a pile is not to read it.
      const isPile = expression.kind === "operate" && expression.operation === "pile";
      const sources = all(isPile ? expression.operands.flatMap(expressionParts) : expressionParts(expression));
      const moved = itemsMovedBy(expression);
      if (moved && expression.kind === "operate" && !movesOpenly(flows.weave, expression))
        for (const sink of sinksOfPile(flows.weave, itemAt(expression.operands, 0)))
          flows.sink(flows.telling(context, flows.sources.get(moved) ?? [], []), sink);
      if (secretReadBy(flows.weave, expression) === null) return sources;
      flows.secretReads.push(expression);
      return [...sources, expression];
    }
  }
}

function readEvent(flows: Flows, expression: Expression, context: Context): Node[] {
  flows.contexts.set(expression, context);
  // Who is asked is there for all to see, and the usual answer is only a hint to bots.
  const aside = expression.kind === "choice" ? [expression.player, expression.usually] : [];
  const sources = expressionParts(expression).flatMap((part) => {
    const own = readValue(flows, part, context);
    return aside.includes(part) ? [] : own;
  });
  const isPublished = flows.told.published.has(expression);
  if (expression.kind === "draw") {
    sources.push(...flows.heldBy(expression.from, expression));
    flows.write(expression.from, isPublished ? [] : [expression], context);
  }
  if (expression.kind === "operate" && pileReadBy(flows.weave, expression)) {
    const read: Expression = { ...expression, operation: "pileContents" };
    flows.secretReads.push(read);
    sources.push(read);
    for (const sink of isPublished ? [] : sinksOfPile(flows.weave, itemAt(expression.operands, 0)))
      flows.sink([expression], sink);
  }
  flows.influence.add(sources, expression);
  return [expression];
}

function readCall(flows: Flows, expression: Extract<Expression, { kind: "call" | "usual" }>, context: Context): Node[] {
  flows.contexts.set(expression, context);
  const { routine } = context.unit;
  if (expression.kind === "usual") return routine ? readUsual(flows, routine, expression, context) : [];

  const callee = flows.unit({ kind: "rule", index: expression.rule });
  const { parameters } = itemAt(flows.weave.bundle.rules, expression.rule);
  const given = expression.arguments.map(
    ({ index, value }) => [itemAt(parameters, index).id, readValue(flows, value, context), value] as const,
  );
  flows.calls.push({ node: expression, caller: context.unit, callee });
  flows.acrossCalls.add([callee.result], expression);
  for (const [id, , value] of given) flows.handed.add(flows.carriers(value), id);
  if (!callee.acts) return [...given.flatMap(([, sources]) => sources), expression];
  // Which of several calls is made decides what the rule is given.
  const isOnlyCall = flows.evidence.isCalledOnce(expression.rule);
  const telling = (sources: readonly Node[]): Node[] =>
    flows.telling(context, [], sources).filter((node) => !isOnlyCall || node !== context.unshown);
  flows.pass(
    callee,
    [...given.map(([id, sources]) => [id, sources, telling(sources)] as const), [callee.entry, [context.unshown]]],
    expression,
    (id) => given.find(([parameter]) => parameter === id)?.[2],
  );
  return [expression];
}

/** The usual body of a rule has the same parameters as the rule. */
export function readUsual(flows: Flows, routine: Routine, call: Node, context: Context): Node[] {
  const callee = flows.unit(usualOf(routine));
  const kind = routine.kind === "action" ? "action" : "rule";
  const parameters = parametersOf(flows.weave, { kind, index: routine.index });
  flows.calls.push({ node: call, caller: context.unit, callee });
  flows.acrossCalls.add([callee.result], call);
  flows.handed.add([callee.result], call);
  flows.pass(callee, [[callee.entry, [context.unshown]]], null, (id) => {
    const parameter = parameters.find((each) => each.id === id);
    return parameter && reading(parameter);
  });
  return [call, ...parameters.flatMap(({ id }) => flows.variable(id))];
}

function readSpawn(flows: Flows, expression: Extract<Expression, { kind: "spawn" }>, context: Context): Node[] {
  const { bundle, layers } = flows.weave;
  flows.contexts.set(expression, context);
  const given = expression.fields.map(({ index, value }) => ({
    index,
    value,
    field: itemAt(bundle.fields, index),
    sources: readValue(flows, value, context),
  }));
  const owner = given.find(({ field }) => field.name === "owner" && !field.secret);
  const piece = owner ? pathOf(owner.value) : null;
  const kinds = ancestry(bundle, expression.of);
  for (const index of layers.order(bundle.fields)) {
    const { of, name, secret, initial } = itemAt(bundle.fields, index);
    const own = given.find((each) => each.index === index);
    const varies = own || (initial && initial.value.kind !== "constant");
    if (!secret || !kinds.includes(of) || !varies) continue;
    if (own) flows.telltaleKinds.set(of, index);
    const sink: Sink = { kind: "secret", name, field: index, piece, isNew: true };
    flows.sink(flows.telling(context, own?.sources ?? [], []), sink);
    // The dice that place the first piece made would tell which piece that is. A player's picks tell no order.
    const picks = parametersOfAction(flows, context.unit);
    flows.sink(
      given.flatMap(({ sources }) => sources.filter((source) => !picks.includes(source))),
      sink,
    );
  }
  return [];
}

function parametersOfAction(flows: Flows, { routine }: Unit): Node[] {
  if (routine?.kind !== "action" && routine?.kind !== "usualAction") return [];
  return parametersOf(flows.weave, { kind: "action", index: routine.index }).map(({ id }) => id);
}
