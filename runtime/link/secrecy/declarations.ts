/** Reads each declaration in play into the flows, as the emitter will put it together: changes around a body. */

import type { Action, Rule, Target } from "../../bundle/bundle";
import type { Expression, Local } from "../../bundle/code";
import { present } from "../../bundle/walk";
import { itemAt } from "../../problem";
import { type Effects, ENDINGS, usualOf } from "../effects";
import { contextIndexes, parametersOf } from "../parameters";
import { actionsOf, type BodyChange, changesTo, isUnconditional, type Weave } from "../weave";
import { bare, localsWritten } from "./bodies";
import { type Context, type Exit, Flows, reading, seeing } from "./flows";
import { append, type Node } from "./graph";
import { readUsual, readValue } from "./read-expressions";
import { readBody } from "./read-statements";
import { HELD, pathOf } from "./sinks";

type Subject = Pick<Target, "kind" | "index">;

export function flowsOf(weave: Weave, effects: Effects): Flows {
  const { bundle, layers } = weave;
  const flows = new Flows(weave, effects);
  const subjects = [
    ...layers.order(bundle.rules).map((index): Subject => ({ kind: "rule", index })),
    ...layers.order(bundle.actions).map((index): Subject => ({ kind: "action", index })),
  ];
  for (const subject of subjects) flows.told.surveyParameters(subject);
  for (const subject of subjects) readSubject(flows, subject);

  for (const { body } of [...(weave.flow ? [weave.flow] : []), ...layers.active(bundle.setups)])
    readBody(flows, body, flows.begin(null));
  for (const { board, subject, body } of layers.active(bundle.legends))
    readBody(flows, body, flows.begin({ kind: "legend", index: board }, [subject]));
  for (const { when, body } of layers.active(bundle.endings)) {
    const start = flows.begin(ENDINGS);
    readBody(flows, body, flows.decided(start, readValue(flows, when, start)));
  }
  readFirstValues(flows);
  for (const node of flows.held.found) flows.sink([node], HELD);
  return flows;
}

function readFirstValues(flows: Flows): void {
  const { bundle, layers } = flows.weave;
  for (const { name, secret, value } of layers.active(bundle.states)) {
    const sources = readValue(flows, value, flows.begin(null));
    if (secret) flows.sink(sources, { kind: "secret", name, field: null, piece: null, isNew: false });
  }
  for (const index of layers.order(bundle.fields)) {
    const { of, secret, initial } = itemAt(bundle.fields, index);
    if (!initial) continue;
    const sources = readValue(flows, initial.value, flows.begin({ kind: "field", index }, [initial.self]));
    const piece = pathOf(reading(initial.self));
    const field = secret ? index : flows.telltaleKinds.get(of);
    if (field !== undefined)
      flows.sink(sources, { kind: "secret", name: itemAt(bundle.fields, field).name, field, piece, isNew: false });
  }
}

function readSubject(flows: Flows, subject: Subject): void {
  const parameters = parametersOf(flows.weave, subject);
  const { before, instead, amend, after } = changesTo(flows.weave, subject);
  let context = flows.begin(subject, parameters);
  const { result } = context.unit;
  if (subject.kind === "action") readMenu(flows, subject.index, context);

  function goOnAfter(exits: readonly Exit[]): void {
    const leaving = exits.filter(({ jump }) => jump === "cancel" || jump === "endTurn");
    context = flows.after(context, leaving);
  }
  function readChange(change: BodyChange, [where, deciders]: [Context, Node[]], gives: boolean): void {
    goOnAfter(readBody(flows, change.body, { ...flows.decided(where, deciders), result: gives ? result : null }));
  }

  for (const change of before) {
    readChange(change, readCondition(flows, change, context), false);
    const written = localsWritten(change.body);
    for (const { parameter, local } of change.target.bindings.filter((each) => written.includes(each.local.id))) {
      const { id } = itemAt(parameters, parameter);
      flows.influence.add([local.id], id);
      flows.mutable.add(id);
    }
  }
  if (instead.length === 0) goOnAfter(readOwnBody(flows, subject, context));
  else {
    const conditions = instead.map((change) => readCondition(flows, change, context));
    const deciders = conditions.flatMap(([, sources]) => sources);
    for (const [place, change] of instead.entries()) readChange(change, [itemAt(conditions, place)[0], deciders], true);
    readOwnBody(flows, subject, flows.begin(usualOf(subject), parameters));
    flows.influence.add(deciders, result);
    if (!instead.some(isUnconditional)) {
      flows.influence.add(readUsual(flows, subject, result, flows.decided(context, deciders)), result);
    }
  }
  for (const change of amend) readChange(change, readCondition(flows, change, context), true);
  for (const change of after) readChange(change, readCondition(flows, change, context), false);
}

/** Gives a change its names, and gives what it rests on that the change applies. */
function readCondition(flows: Flows, change: BodyChange, outer: Context): [Context, Node[]] {
  const { target, within, when, result } = change;
  const names = [...target.bindings, ...(within?.bindings ?? [])].map(({ local }) => local);
  const context = [...names, ...(result ? [result] : [])].reduce(seeing, outer);
  for (const { parameter, local } of target.bindings) {
    const own = itemAt(parametersOf(flows.weave, target), parameter);
    flows.influence.add(flows.variable(own.id), local.id);
    flows.handed.add([own.id], local.id);
    flows.meanings.set(local.id, reading(own));
  }
  if (result) for (const edges of [flows.influence, flows.handed]) edges.add([outer.unit.result], result.id);
  if (within) readWithin(flows, within, outer);
  return [context, when ? [...readValue(flows, when, context)] : []];
}

/** What a change borrows from a running rule can only reach the secrets that are written while that rule runs. */
function readWithin(flows: Flows, within: Target, { unit }: Context): void {
  const watched = flows.unit({ kind: within.kind, index: within.index });
  const effect: Node = { stands: "result" };
  flows.influence.add([effect], watched.result);
  flows.influence.add([effect], watched.entry);
  for (const { parameter, local } of within.bindings) {
    const { id } = itemAt(parametersOf(flows.weave, within), parameter);
    flows.handed.add([id], local.id);
    flows.acrossCalls.add(flows.variable(id), local.id);
    if (!unit.acts) flows.influence.add([local.id], unit.result);
    if (flows.variable(id).length > 0)
      append(flows.uses, local.id, {
        argument: id,
        call: effect,
        translate: (sink) => (sink.kind === "secret" ? { ...sink, piece: null } : sink),
      });
  }
}

function readOwnBody(flows: Flows, { kind, index }: Subject, context: Context): Exit[] {
  const { bundle } = flows.weave;
  if (kind === "action") {
    const { checks, body } = itemAt(bundle.actions, index);
    return readBody(flows, [...checks.filter((check) => check.kind === "let"), ...body], context);
  }
  const rule = itemAt(bundle.rules, index);
  if (rule.kind === "turn") return readTurn(flows, index, rule, context);
  return readBody(flows, rule.body, context);
}

/** Everyone sees who is asked, so only a turn's parameters go on into its actions. */
function readTurn(flows: Flows, index: number, turn: Extract<Rule, { kind: "turn" }>, context: Context): Exit[] {
  readValue(flows, turn.by, context);
  const player = bare(turn.by);
  if (player.kind === "local") flows.told.published.add(player.id);
  for (const action of actionsOf(flows.weave, index)) {
    const { context: seen, parameters } = itemAt(flows.weave.bundle.actions, action);
    const own = contextIndexes(turn, seen).map((from): Local | undefined => turn.parameters[from - 1]);
    const meanings = new Map<number, Expression | null>(parameters.map(({ item }) => [item.id, null]));
    const given = seen.flatMap(({ id }, place) => {
      const parameter = own[place];
      meanings.set(id, parameter ? reading(parameter) : turn.by);
      if (parameter) flows.handed.add([parameter.id], id);
      return parameter ? [[id, flows.variable(parameter.id)] as const] : [];
    });
    flows.pass(flows.unit({ kind: "action", index: action }), given, null, (id) => meanings.get(id));
  }
  return [];
}

/** A pick is the player's own, so what was on offer reaches nothing by way of it. */
function readMenu(flows: Flows, index: number, context: Context): void {
  const action = itemAt(flows.weave.bundle.actions, index);
  for (const { item, list, where } of action.parameters) {
    const sources = present([list, where]).flatMap((part) => readValue(flows, part, context));
    flows.acrossCalls.add(sources, item.id);
    flows.handed.add(flows.carriers(list), item.id);
  }
  for (const part of requirementsOf(flows.weave, index, action)) readValue(flows, part, context);
}

/** All that is worked out to offer an action, apart from its lists and their tests. */
export function requirementsOf(weave: Weave, index: number, { parameters, checks }: Action): Expression[] {
  const { forbid, waive } = itemAt(weave.actions, index);
  return present([
    ...parameters.map(({ sortedBy }) => sortedBy),
    ...checks.flatMap((check) => (check.kind === "let" ? [check.value] : [check.test, check.reason])),
    ...forbid.flatMap(({ when, reason }) => [when, reason]),
    ...waive.map(({ when }) => when),
  ]);
}
