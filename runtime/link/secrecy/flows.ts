/**
 * The linked rules as a graph of what bears on what: by a value, by a condition, by which place is written, or by
 * the order in which pieces are made. A public state or field ends a flow, since everyone sees it anyway.
 */

import type { Expression, Local, Place, Statement } from "../../bundle/code";
import { ancestry } from "../../bundle/kinds";
import { isSecret } from "../../bundle/variables";
import { placeRoot } from "../../bundle/walk";
import { itemAt } from "../../problem";
import { type Effects, type Routine, routineName } from "../effects";
import { ACTS } from "../summary";
import type { Weave } from "../weave";
import { type Block, isEvent, type Jump, partsHandedOn } from "./bodies";
import { Evidence } from "./evidence";
import { append, Edges, type Node, type Use } from "./graph";
import { Held } from "./held";
import { pileReadBy } from "./piles";
import { pathOf, RESULT, rerooted, rootIdOf, type SecretSink, type Sink } from "./sinks";
import { Told } from "./told";
import { TurnEnds } from "./turn-ends";

/** A rule, an action, a first value, or some other code that runs by itself. */
export interface Unit {
  readonly routine: Routine | null;
  readonly acts: boolean;
  readonly result: Node;
  /** This node stands for the unit's being called at all. */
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
  /** The deciders that stand in the same statement as the code at hand. */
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
  /** These edges lead from arguments to the parameters of rules that act, and from results to calls. */
  readonly acrossCalls = new Edges();
  /** Along these edges, values are handed on as they are, or as items of lists. */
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
  /**
   * Maps each kind whose pieces are given a secret as they are made to that field. The pieces' order may tell the
   * secret.
   */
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

  /** Gives the context in which these nodes also decide whether code runs. */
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
  telling({ region, unshown, named, items }: Context, sources: readonly Node[], piece: readonly Node[]): Node[] {
    const unnamed = (nodes: readonly Node[]): Node[] => nodes.filter((node) => !named.has(node));
    // "Someone is cursed" shows that a round of the loop came this way, but not which.
    const isAnonymous = items.length > 0 && unnamed(piece).length > 0;
    return [unshown, ...(isAnonymous ? [region] : []), ...unnamed(sources), ...unnamed(piece)];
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

  /** Rewrites a sink's path to start from a variable which is `known` where the sink is wanted. */
  outside(start: SecretSink, known: (id: number) => boolean): SecretSink {
    let sink = start;
    for (let id = rootIdOf(sink); id !== null && (this.mutable.has(id) || !known(id)); id = rootIdOf(sink))
      sink = rerooted(sink, this.mutable.has(id) ? null : this.meanings.get(id));
    return sink;
  }

  /** What a place holds. `reader` stands for it if it is a secret. */
  heldBy(place: Place, reader: Expression): Node[] {
    const root = placeRoot(place);
    if (root.kind === "local") return this.variable(root.id);
    if (!isSecret(this.weave.bundle, root)) return [];
    const read: Expression = { ...root, at: reader.at };
    this.secretReads.push(read);
    return [read];
  }

  write(place: Place, sources: readonly Node[], context: Context): void {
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
