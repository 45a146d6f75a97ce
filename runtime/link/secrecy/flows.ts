/**
 * Reads the linked rules into a graph of what bears on what: by a value, by a condition, by which place is written, or by
 * the order in which pieces are made. A public state or field ends a flow, since everyone sees it anyway.
 */

import type { Expression, Local, Place, Selector, Statement } from "../../bundle/code";
import { ancestry } from "../../bundle/kinds";
import { isSecret } from "../../bundle/variables";
import { expressionParts, placeParts, placeRoot, present, statementParts } from "../../bundle/walk";
import { itemAt } from "../../problem";
import { type Effects, type Routine, routineName, usualOf } from "../effects";
import { parametersOf } from "../parameters";
import { ACTS } from "../summary";
import type { Weave } from "../weave";
import { type Block, blocksIn, isEvent, isLoop, type Jump, localsWritten, partsHandedOn } from "./bodies";
import { Evidence } from "./evidence";
import { append, Edges, type Node, type Use } from "./graph";
import { Held } from "./held";
import { itemsMovedBy, movesOpenly, pileReadBy, sinksOfPile } from "./piles";
import { pathOf, RESULT, rerooted, rootIdOf, type SecretSink, type Sink } from "./sinks";
import { Told } from "./told";
import { TurnEnds } from "./turn-ends";

/** A rule, an action, a first value, or some other code that runs by itself. */
export interface Unit {
  readonly routine: Routine | null;
  readonly acts: boolean;
  readonly result: Node;
  /** Stands for its being called at all. */
  readonly entry: Node;
  readonly code: Block[];
}

/** The variables in sight at one place, innermost first. */
export interface Scope {
  readonly id: number;
  readonly outer: Scope | null;
}

export interface Context {
  readonly unit: Unit;
  /** Stands for all that decides whether this code runs. */
  readonly region: Node;
  /** Stands for those of the deciders whose outcome nothing has shown to everyone, and for the unit's being called. */
  readonly unshown: Node;
  /** The variables whose values the statements around it show to everyone. */
  readonly named: ReadonlySet<Node>;
  /** The items of the loops around it. */
  readonly items: readonly number[];
  /** Those of the deciders that stand in the same statement. */
  readonly guards: readonly Node[];
  readonly scope: Scope | null;
  /** Where a `return` hands its value. */
  readonly result: Node | null;
  /** Stands for what the place that is being assigned holds. */
  readonly current: readonly Node[];
}

export interface Exit {
  readonly jump: Jump;
  readonly region: Node;
  readonly unshown: Node;
}

export class Flows {
  readonly turnEnds: TurnEnds;
  readonly told: Told;
  readonly held: Held;
  readonly evidence: Evidence;
  readonly influence = new Edges();
  /** From arguments to the parameters of rules that act, and from results to calls. */
  readonly acrossCalls = new Edges();
  /** Along these, values are handed on as they are, or as items of lists. */
  readonly handed = new Edges();
  readonly uses = new Map<Node, Use[]>();
  readonly sinks: [Node, Sink][] = [];
  readonly secretReads: Node[] = [];
  /** What the value of each expression rests on. */
  readonly sources = new Map<Expression, readonly Node[]>();
  /** Where each roll, draw, choice, spawn and call stands. */
  readonly contexts = new Map<Expression, Context>();
  /** What each `let`, and each of a change's names for a parameter, stands for. */
  readonly meanings = new Map<number, Expression>();
  /** The statements whose way out of a loop everyone sees, because they see whether it goes round again. */
  readonly openExits = new Set<Statement>();
  readonly calls: { readonly node: Node; readonly caller: Unit; readonly callee: Unit }[] = [];
  /** For each kind whose pieces are given a secret as they are made, that field. Their order may tell it. */
  readonly telltaleKinds = new Map<number, number>();
  readonly turnEnders: Node[] = [];
  /** The variables that can be given another value. */
  readonly mutable = new Set<number>();
  readonly units = new Map<string, Unit>();

  constructor(
    readonly weave: Weave,
    readonly effects: Effects,
  ) {
    this.turnEnds = new TurnEnds(weave, effects);
    this.told = new Told(weave, effects, this.turnEnds);
    this.held = new Held(weave, effects);
    this.evidence = new Evidence(weave);
  }

  unit(routine: Routine | null): Unit {
    const known = routine && this.units.get(routineName(routine));
    if (known) return known;
    const acts = !routine || !this.onlyLooks(routine);
    const unit: Unit = { routine, acts, result: { stands: "result" }, entry: { stands: "region" }, code: [] };
    if (routine) this.units.set(routineName(routine), unit);
    this.sinks.push([unit.result, RESULT]);
    return unit;
  }

  /** An action, a turn or a phase has a heading in the log, even if it does nothing. */
  private onlyLooks(routine: Routine): boolean {
    const { kind, index } = routine;
    if (kind === "action" || kind === "usualAction") return false;
    if (kind === "rule" && itemAt(this.weave.bundle.rules, index).kind !== "rule") return false;
    return (this.effects.of(routine) & ACTS) === 0;
  }

  /** The nodes whose values an expression hands on as they are. */
  carriers(expression: Expression): Node[] {
    const { kind } = expression;
    if (kind === "local") return [expression.id];
    if (kind === "call") return [this.unit({ kind: "rule", index: expression.rule }).result];
    const own = kind === "usual" || isEvent(expression) || secretReadBy(this.weave, expression) ? [expression] : [];
    return [...own, ...partsHandedOn(expression).flatMap((part) => this.carriers(part))];
  }

  begin(routine: Routine | null, parameters: readonly Local[] = []): Context {
    const unit = this.unit(routine);
    const start: Context = {
      unit,
      region: { stands: "region" },
      unshown: unit.entry,
      named: new Set(),
      items: [],
      guards: [],
      scope: null,
      result: unit.result,
      current: [],
    };
    return parameters.reduce(seeing, start);
  }

  /** The same place, where these nodes also decide whether code runs. */
  decided(context: Context, deciders: readonly Node[]): Context {
    return this.after(
      context,
      deciders.map((decider) => ({ region: decider, unshown: decider })),
    );
  }

  /** The place after statements that may have taken these ways out. */
  after(context: Context, exits: readonly Omit<Exit, "jump">[]): Context {
    if (exits.length === 0) return context;
    const [region, unshown]: [Node, Node] = [{ stands: "region" }, { stands: "region" }];
    for (const exit of [context, ...exits]) {
      this.influence.add([exit.region], region);
      this.influence.add([exit.unshown], unshown);
    }
    return { ...context, region, unshown };
  }

  /** All that may tell something of a secret which is written here, from these sources and for this piece. */
  private telling(
    { region, unshown, named, items }: Context,
    sources: readonly Node[],
    piece: readonly Node[],
  ): Node[] {
    const unnamed = (nodes: readonly Node[]): Node[] => nodes.filter((node) => !named.has(node));
    // "Someone is cursed" shows that a round of the loop came this way, but not which.
    const isAnonymous = items.length > 0 && unnamed(piece).length > 0;
    return [unshown, ...(isAnonymous ? [region] : []), ...unnamed(sources), ...unnamed(piece)];
  }

  /** Reads a whole body, and gives the ways in which it may be left early. */
  body(block: Block, context: Context): Exit[] {
    context.unit.code.push(block);
    return this.block(block, context);
  }

  /** What a variable's value rests on, to those who read it. */
  variable(id: number): Node[] {
    return this.told.published.has(id) ? [] : [id];
  }

  /** Hands values, and the fact of the call, to another unit. `meaning` tells what each of its parameters is to the caller. */
  pass(
    callee: Unit,
    given: readonly (readonly [parameter: Node, sources: readonly Node[], telling?: readonly Node[]])[],
    call: Node | null,
    meaning: (id: number) => Expression | null | undefined,
  ): void {
    const translate = (sink: Sink): Sink => {
      const inner = sink.kind === "secret" ? this.outside(sink, (id) => meaning(id) !== undefined) : sink;
      const id = inner.kind === "secret" ? rootIdOf(inner) : null;
      return inner.kind === "secret" && id !== null ? rerooted(inner, meaning(id)) : inner;
    };
    for (const [parameter, sources, telling = sources] of given) {
      const argument: Node = { stands: "argument" };
      this.influence.add(telling, argument);
      append(this.uses, parameter, { argument, call: parameter === callee.entry ? null : call, translate });
      if (parameter !== callee.entry) this.acrossCalls.add(sources, parameter);
    }
  }

  /** The same sink, by a path that starts from a variable which is `known` where it is wanted. */
  outside(start: SecretSink, known: (id: number) => boolean): SecretSink {
    let sink = start;
    for (let id = rootIdOf(sink); id !== null && (this.mutable.has(id) || !known(id)); id = rootIdOf(sink))
      sink = rerooted(sink, this.mutable.has(id) ? null : this.meanings.get(id));
    return sink;
  }

  selector({ item, list, where, sortedBy }: Selector, context: Context): [Context, Node[]] {
    const inner = seeing(context, item);
    const listed = this.value(list, context);
    this.influence.add(listed, item.id);
    this.handed.add(this.carriers(list), item.id);
    const tests = present([where, sortedBy]).flatMap((test) => this.value(test, inner));
    this.influence.add(tests, item.id);
    return [inner, [...listed, ...tests]];
  }

  value(expression: Expression, context: Context): readonly Node[] {
    const found = this.sourcesOf(expression, context);
    const sources = found.length > 1 ? [...new Set(found)] : found;
    this.sources.set(expression, sources);
    // A rule that only looks tells of every secret that it reads, whatever becomes of the value.
    if (!context.unit.acts && sources.includes(expression)) this.influence.add([expression], context.unit.result);
    return sources;
  }

  private block(block: Block, start: Context, loopIsOpen: boolean = false): Exit[] {
    this.told.survey(block);
    this.held.survey(block);
    const exits: Exit[] = [];
    let context = start;
    const around = start.unit.code.at(-1) ?? block;
    let runEnd = 0;
    for (const [place, statement] of block.entries()) {
      if (place >= runEnd) {
        runEnd = block.findIndex((each, later) => later >= place && this.told.interrupts([each])) + 1 || block.length;
        context = this.showing(context, block.slice(place, runEnd), around);
      }
      let own = this.statement(statement, context);
      if (loopIsOpen && own.length > 0 && own.every(({ jump }) => jump === "break" || jump === "return")) {
        this.openExits.add(statement);
        own = own.map(({ jump }) => ({ jump, region: context.region, unshown: context.unshown }));
      }
      exits.push(...own);
      context = this.after(context, own);
      if (statement.kind === "let") context = seeing(context, statement.local);
    }
    return exits;
  }

  /** The start of some statements of which all run if one does, with what they show to everyone. */
  private showing(context: Context, run: Block, around: Block): Context {
    const shown = run.flatMap((each) => [...this.told.shownBy(each), ...this.evidence.steppedBy(each, around)]);
    const changing = shown.length > 0 ? localsWritten(around) : [];
    const named = shown.flatMap((part) => (part.kind === "local" && !changing.includes(part.id) ? [part.id] : []));
    return {
      ...context,
      unshown: run.some((each) => this.evidence.showsItself(each, around)) ? { stands: "region" } : context.unshown,
      named: named.length > 0 ? new Set([...context.named, ...named]) : context.named,
    };
  }

  private statement(statement: Statement, context: Context): Exit[] {
    const exits = this.ownFlows(statement, context);
    const { routine } = context.unit;
    const parts = statementParts(statement).filter((part) => this.turnEnds.within(part, routine));
    if (parts.length === 0) return exits;
    const deciders = parts.flatMap((part) => this.sources.get(part) ?? []);
    return [...exits, this.endTurn(this.decided(context, deciders))];
  }

  private endTurn({ region, unshown, unit }: Context): Exit {
    this.turnEnders.push(region);
    this.influence.add([region], unit.result);
    return { jump: "endTurn", region, unshown };
  }

  private ownFlows(statement: Statement, context: Context): Exit[] {
    const { region, unshown, result } = context;
    if (statement.kind === "assign") return this.assign(statement.place, statement.value, context);
    if (statement.kind === "endTurn") return [this.endTurn(context)];
    const [inner, sources] =
      statement.kind === "for"
        ? this.selector(statement.selector, context)
        : [context, statementParts(statement).flatMap((part) => this.value(part, context))];

    if (isLoop(statement)) {
      const isOpen = this.told.isCountedByAll(statement);
      const items = statement.kind === "for" ? [...inner.items, statement.selector.item.id] : inner.items;
      const round = this.after(this.decided({ ...inner, items }, isOpen ? [] : sources), [context]);
      const exits = this.block(statement.body, round, isOpen);
      for (const exit of exits.filter(({ jump }) => jump !== "continue")) {
        this.influence.add([exit.region], round.region);
        this.influence.add([exit.unshown], round.unshown);
      }
      return exits.filter(({ jump }) => jump !== "break" && jump !== "continue");
    }
    switch (statement.kind) {
      case "let":
        this.meanings.set(statement.local.id, statement.value);
        this.influence.add(sources, statement.local.id);
        this.handed.add(this.carriers(statement.value), statement.local.id);
        return [];
      case "return":
      case "cancel": {
        const target = statement.kind === "cancel" ? context.unit.result : result;
        if (statement.value && target) {
          this.influence.add([region, ...sources], target);
          this.handed.add(this.carriers(statement.value), target);
        }
        return [{ jump: statement.kind, region, unshown }];
      }
      case "break":
      case "continue":
        return [{ jump: statement.kind, region, unshown }];
      default: {
        const branch = this.decided(context, blocksIn(statement).length > 0 ? sources : []);
        return blocksIn(statement).flatMap((block) => this.block(block, branch));
      }
    }
  }

  private assign(place: Place, value: Expression, context: Context): Exit[] {
    const located = placeParts(place).flatMap((part) => this.value(part, context));
    const current = [...located, ...this.heldBy(place, value)];
    // Changing an item reads the list around it.
    const around = place.kind === "element" ? current : located;
    const sources = [...around, ...this.value(value, { ...context, current }), ...this.boundsOf(place, context)];
    this.sources.set(value, sources);
    this.write(place, sources, context);
    const root = placeRoot(place);
    if (root.kind === "local") this.handed.add(this.carriers(value), root.id);
    return [];
  }

  private boundsOf(place: Place, context: Context): readonly Node[] {
    const { fields, states } = this.weave.bundle;
    const variable = place.kind === "field" ? fields[place.field] : place.kind === "state" ? states[place.state] : null;
    const bounds = variable?.bounds;
    return bounds ? [bounds.low, bounds.high].flatMap((end) => this.sources.get(end) ?? this.value(end, context)) : [];
  }

  /** What a place holds. `reader` stands for it if it is a secret. */
  private heldBy(place: Place, reader: Expression): Node[] {
    const root = placeRoot(place);
    if (root.kind === "local") return this.variable(root.id);
    if (!isSecret(this.weave.bundle, root)) return [];
    const read: Expression = { ...root, at: reader.at };
    this.secretReads.push(read);
    return [read];
  }

  private write(place: Place, sources: readonly Node[], context: Context): void {
    const { bundle } = this.weave;
    const root = placeRoot(place);
    if (root.kind === "local") {
      this.mutable.add(root.id);
      return this.influence.add([context.region, ...sources], root.id);
    }
    if (!isSecret(bundle, root)) return;
    const { name } = root.kind === "field" ? itemAt(bundle.fields, root.field) : itemAt(bundle.states, root.state);
    const [field, piece] = root.kind === "field" ? [root.field, pathOf(root.of)] : [null, null];
    const bearer = root.kind === "field" ? (this.sources.get(root.of) ?? []) : [];
    this.sink(this.telling(context, sources, bearer), { kind: "secret", name, field, piece, isNew: false });
  }

  sink(sources: readonly Node[], sink: Sink): void {
    for (const source of sources) this.sinks.push([source, sink]);
  }

  private sourcesOf(expression: Expression, context: Context): readonly Node[] {
    const all = (parts: readonly Expression[], where: Context = context): Node[] =>
      parts.flatMap((part) => this.value(part, where));
    const guarded = (deciders: readonly Node[], where: Context = context): Context => ({
      ...this.decided(where, deciders),
      guards: [...where.guards, ...deciders],
    });
    if (isEvent(expression)) return this.event(expression, context);

    switch (expression.kind) {
      case "local":
        return this.variable(expression.id);
      case "current":
        return context.current;
      case "call":
      case "usual":
        return this.call(expression, context);
      case "spawn":
        return this.spawn(expression, context);
      case "layOut":
        this.contexts.set(expression, context);
        return all(expressionParts(expression));
      case "select": {
        const [inner, sources] = this.selector(expression.selector, context);
        return [...sources, ...all(present([expression.value]), guarded(sources, inner))];
      }
      case "chain": {
        const subject = all([expression.subject]);
        this.influence.add(subject, expression.local.id);
        this.handed.add(this.carriers(expression.subject), expression.local.id);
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
        if (moved && expression.kind === "operate" && !movesOpenly(this.weave, expression))
          for (const sink of sinksOfPile(this.weave, itemAt(expression.operands, 0)))
            this.sink(this.telling(context, this.sources.get(moved) ?? [], []), sink);
        if (secretReadBy(this.weave, expression) === null) return sources;
        this.secretReads.push(expression);
        return [...sources, expression];
      }
    }
  }

  private event(expression: Expression, context: Context): Node[] {
    this.contexts.set(expression, context);
    // Who is asked is there for all to see, and the usual answer is only a hint to bots.
    const aside = expression.kind === "choice" ? [expression.player, expression.usually] : [];
    const sources = expressionParts(expression).flatMap((part) => {
      const own = this.value(part, context);
      return aside.includes(part) ? [] : own;
    });
    const isPublished = this.told.published.has(expression);
    if (expression.kind === "draw") {
      sources.push(...this.heldBy(expression.from, expression));
      this.write(expression.from, isPublished ? [] : [expression], context);
    }
    if (expression.kind === "operate" && pileReadBy(this.weave, expression)) {
      const read: Expression = { ...expression, operation: "pileContents" };
      this.secretReads.push(read);
      sources.push(read);
      for (const sink of isPublished ? [] : sinksOfPile(this.weave, itemAt(expression.operands, 0)))
        this.sink([expression], sink);
    }
    this.influence.add(sources, expression);
    return [expression];
  }

  private call(expression: Extract<Expression, { kind: "call" | "usual" }>, context: Context): Node[] {
    this.contexts.set(expression, context);
    const { routine } = context.unit;
    if (expression.kind === "usual") return routine ? this.usual(routine, expression, context) : [];

    const callee = this.unit({ kind: "rule", index: expression.rule });
    const { parameters } = itemAt(this.weave.bundle.rules, expression.rule);
    const given = expression.arguments.map(
      ({ index, value }) => [itemAt(parameters, index).id, this.value(value, context), value] as const,
    );
    this.calls.push({ node: expression, caller: context.unit, callee });
    this.acrossCalls.add([callee.result], expression);
    for (const [id, , value] of given) this.handed.add(this.carriers(value), id);
    if (!callee.acts) return [...given.flatMap(([, sources]) => sources), expression];
    // Which of several calls is made decides what the rule is given.
    const isOnlyCall = this.evidence.isCalledOnce(expression.rule);
    const telling = (sources: readonly Node[]): Node[] =>
      this.telling(context, [], sources).filter((node) => !isOnlyCall || node !== context.unshown);
    this.pass(
      callee,
      [...given.map(([id, sources]) => [id, sources, telling(sources)] as const), [callee.entry, [context.unshown]]],
      expression,
      (id) => given.find(([parameter]) => parameter === id)?.[2],
    );
    return [expression];
  }

  /** The usual body of a rule has the same parameters as the rule. */
  usual(routine: Routine, call: Node, context: Context): Node[] {
    const callee = this.unit(usualOf(routine));
    const kind = routine.kind === "action" ? "action" : "rule";
    const parameters = parametersOf(this.weave, { kind, index: routine.index });
    this.calls.push({ node: call, caller: context.unit, callee });
    this.acrossCalls.add([callee.result], call);
    this.handed.add([callee.result], call);
    this.pass(callee, [[callee.entry, [context.unshown]]], null, (id) => {
      const parameter = parameters.find((each) => each.id === id);
      return parameter && reading(parameter);
    });
    return [call, ...parameters.flatMap(({ id }) => this.variable(id))];
  }

  private spawn(expression: Extract<Expression, { kind: "spawn" }>, context: Context): Node[] {
    const { bundle, layers } = this.weave;
    this.contexts.set(expression, context);
    const given = expression.fields.map(({ index, value }) => ({
      index,
      value,
      field: itemAt(bundle.fields, index),
      sources: this.value(value, context),
    }));
    const owner = given.find(({ field }) => field.name === "owner" && !field.secret);
    const piece = owner ? pathOf(owner.value) : null;
    const kinds = ancestry(bundle, expression.of);
    for (const index of layers.order(bundle.fields)) {
      const { of, name, secret, initial } = itemAt(bundle.fields, index);
      const own = given.find((each) => each.index === index);
      const varies = own || (initial && initial.value.kind !== "constant");
      if (!secret || !kinds.includes(of) || !varies) continue;
      if (own) this.telltaleKinds.set(of, index);
      const sink: Sink = { kind: "secret", name, field: index, piece, isNew: true };
      this.sink(this.telling(context, own?.sources ?? [], []), sink);
      // The dice that place the first piece made would tell which piece that is. A player's picks tell no order.
      const picks = this.parametersOfAction(context.unit);
      this.sink(
        given.flatMap(({ sources }) => sources.filter((source) => !picks.includes(source))),
        sink,
      );
    }
    return [];
  }

  private parametersOfAction({ routine }: Unit): Node[] {
    if (routine?.kind !== "action" && routine?.kind !== "usualAction") return [];
    return parametersOf(this.weave, { kind: "action", index: routine.index }).map(({ id }) => id);
  }
}

export function reading({ id, type }: Local): Expression {
  return { kind: "local", id, type, at: { file: 0, start: 0, end: 0 } };
}

export function seeing(context: Context, { id }: Pick<Local, "id">): Context {
  return { ...context, scope: { id, outer: context.scope } };
}

export function isInScope(start: Scope | null, id: number): boolean {
  for (let scope = start; scope; scope = scope.outer) if (scope.id === id) return true;
  return false;
}

/** The secret that an expression reads by itself. To find what stands on a cell is to read where each piece is. */
export function secretReadBy(weave: Weave, expression: Expression): { name: string; index: number } | null {
  const { bundle, layers } = weave;
  const pile = pileReadBy(weave, expression);
  if (pile) return { name: pile.name, index: "of" in pile ? bundle.fields.indexOf(pile) : bundle.states.indexOf(pile) };
  if (expression.kind === "state" || expression.kind === "field") {
    const [list, index] =
      expression.kind === "state" ? [bundle.states, expression.state] : [bundle.fields, expression.field];
    return isSecret(bundle, expression) ? { name: itemAt<{ name: string }>(list, index).name, index } : null;
  }
  if (expression.kind !== "operate" || !["pieceAt", "piecesAt", "covered"].includes(expression.operation)) return null;
  const [subject] = expression.operands;
  const kind = subject?.kind === "pieces" ? subject.of : subject?.type.kind === "piece" ? subject.type.of : null;
  const index = layers.order(bundle.fields).find((each) => {
    const { name, secret, of } = itemAt(bundle.fields, each);
    return secret && name === "at" && kind !== null && ancestry(bundle, kind).includes(of);
  });
  return index === undefined ? null : { name: "at", index };
}
