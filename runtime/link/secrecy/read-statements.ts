/** Reads statements into the flows: what each decides, assigns and shows. */

import type { Expression, Place, Statement } from "../../bundle/code";
import { placeParts, placeRoot, statementParts } from "../../bundle/walk";
import { type Block, blocksIn, isLoop, localsWritten } from "./bodies";
import { type Context, type Exit, type Flows, seeing } from "./flows";
import type { Node } from "./graph";
import { readSelector, readValue } from "./read-expressions";

/** Reads a whole body, and gives the ways in which it may be left early. */
export function readBody(flows: Flows, block: Block, context: Context): Exit[] {
  context.unit.code.push(block);
  return readBlock(flows, block, context);
}

function readBlock(flows: Flows, block: Block, start: Context, loopIsOpen: boolean = false): Exit[] {
  flows.told.survey(block);
  flows.held.survey(block);
  const exits: Exit[] = [];
  let context = start;
  const around = start.unit.code.at(-1) ?? block;
  let runEnd = 0;
  for (const [place, statement] of block.entries()) {
    if (place >= runEnd) {
      runEnd = block.findIndex((each, later) => later >= place && flows.told.interrupts([each])) + 1 || block.length;
      context = showing(flows, context, block.slice(place, runEnd), around);
    }
    let own = readStatement(flows, statement, context);
    if (loopIsOpen && own.length > 0 && own.every(({ jump }) => jump === "break" || jump === "return")) {
      flows.openExits.add(statement);
      own = own.map(({ jump }) => ({ jump, region: context.region, unshown: context.unshown }));
    }
    exits.push(...own);
    context = flows.after(context, own);
    if (statement.kind === "let") context = seeing(context, statement.local);
  }
  return exits;
}

/** The start of some statements of which all run if one does, with what they show to everyone. */
function showing(flows: Flows, context: Context, run: Block, around: Block): Context {
  const shown = run.flatMap((each) => [...flows.told.shownBy(each), ...flows.evidence.steppedBy(each, around)]);
  const changing = shown.length > 0 ? localsWritten(around) : [];
  const named = shown.flatMap((part) => (part.kind === "local" && !changing.includes(part.id) ? [part.id] : []));
  return {
    ...context,
    unshown: run.some((each) => flows.evidence.showsItself(each, around)) ? { stands: "region" } : context.unshown,
    named: named.length > 0 ? new Set([...context.named, ...named]) : context.named,
  };
}

function readStatement(flows: Flows, statement: Statement, context: Context): Exit[] {
  const exits = ownFlows(flows, statement, context);
  const { routine } = context.unit;
  const parts = statementParts(statement).filter((part) => flows.turnEnds.within(part, routine));
  if (parts.length === 0) return exits;
  const deciders = parts.flatMap((part) => flows.sources.get(part) ?? []);
  return [...exits, endTurn(flows, flows.decided(context, deciders))];
}

function endTurn(flows: Flows, { region, unshown, unit }: Context): Exit {
  flows.turnEnders.push(region);
  flows.influence.add([region], unit.result);
  return { jump: "endTurn", region, unshown };
}

function ownFlows(flows: Flows, statement: Statement, context: Context): Exit[] {
  const { region, unshown, result } = context;
  if (statement.kind === "assign") return readAssignment(flows, statement.place, statement.value, context);
  if (statement.kind === "endTurn") return [endTurn(flows, context)];
  const [inner, sources] =
    statement.kind === "for"
      ? readSelector(flows, statement.selector, context)
      : [context, statementParts(statement).flatMap((part) => readValue(flows, part, context))];

  if (isLoop(statement)) {
    const isOpen = flows.told.isCountedByAll(statement);
    const items = statement.kind === "for" ? [...inner.items, statement.selector.item.id] : inner.items;
    const round = flows.after(flows.decided({ ...inner, items }, isOpen ? [] : sources), [context]);
    const exits = readBlock(flows, statement.body, round, isOpen);
    for (const exit of exits.filter(({ jump }) => jump !== "continue")) {
      flows.influence.add([exit.region], round.region);
      flows.influence.add([exit.unshown], round.unshown);
    }
    return exits.filter(({ jump }) => jump !== "break" && jump !== "continue");
  }
  switch (statement.kind) {
    case "let":
      flows.meanings.set(statement.local.id, statement.value);
      flows.influence.add(sources, statement.local.id);
      flows.handed.add(flows.carriers(statement.value), statement.local.id);
      return [];
    case "return":
    case "cancel": {
      const target = statement.kind === "cancel" ? context.unit.result : result;
      if (statement.value && target) {
        flows.influence.add([region, ...sources], target);
        flows.handed.add(flows.carriers(statement.value), target);
      }
      return [{ jump: statement.kind, region, unshown }];
    }
    case "break":
    case "continue":
      return [{ jump: statement.kind, region, unshown }];
    default: {
      const branch = flows.decided(context, blocksIn(statement).length > 0 ? sources : []);
      return blocksIn(statement).flatMap((block) => readBlock(flows, block, branch));
    }
  }
}

function readAssignment(flows: Flows, place: Place, value: Expression, context: Context): Exit[] {
  const located = placeParts(place).flatMap((part) => readValue(flows, part, context));
  const current = [...located, ...flows.heldBy(place, value)];
  // Changing an item reads the list around it.
  const around = place.kind === "element" ? current : located;
  const sources = [...around, ...readValue(flows, value, { ...context, current }), ...boundsOf(flows, place, context)];
  flows.sources.set(value, sources);
  flows.write(place, sources, context);
  const root = placeRoot(place);
  if (root.kind === "local") flows.handed.add(flows.carriers(value), root.id);
  return [];
}

function boundsOf(flows: Flows, place: Place, context: Context): readonly Node[] {
  const { fields, states } = flows.weave.bundle;
  const variable = place.kind === "field" ? fields[place.field] : place.kind === "state" ? states[place.state] : null;
  const bounds = variable?.bounds;
  return bounds
    ? [bounds.low, bounds.high].flatMap((end) => flows.sources.get(end) ?? readValue(flows, end, context))
    : [];
}
