/**
 * Settles, for each place in the linked rules, whether what happens there is open to all.
 *
 * Invariant: a roll, draw, answer or parameter is open only if it can't reach a secret, and no secret decides it. Nothing
 * here depends on how a game goes. Where a place isn't open, this says whose secrets are concerned, and generated code
 * looks up who can see those. Guarded by tests/properties/secrets.test.ts.
 */

import type { Expression, Statement } from "../../bundle/code";
import { expressionParts, localsIn, present, statementParts } from "../../bundle/walk";
import { itemAt } from "../../problem";
import type { Effects, Routine } from "../effects";
import { CHOOSES, type Code, OPENS_TURN, summaryOf } from "../summary";
import { togetherLoops } from "../together";
import type { Weave } from "../weave";
import { type Block, blocksIn, isEvent, jumpsOut, type Loop, placesWritten } from "./bodies";
import { flowsOf, requirementsOf } from "./declarations";
import { type Flows, isInScope, secretReadBy, type Unit } from "./flows";
import { type Node, reached, sinksByNode } from "./graph";
import { keyOf, type SecretSink, type Sink } from "./sinks";

/** Where a value may end up. */
export interface Destinations {
  readonly secrets: readonly SecretSink[];
  /** The value may go into the result of its rule, which some caller keeps from others. */
  readonly followsCaller: boolean;
  /** If the value is an answer, the rules hold it back. */
  readonly isHeld: boolean;
}

/** What decides who sees one parameter of an action. */
export interface PickPlan {
  readonly secrets: readonly SecretSink[];
  /** Everyone learns the pick from what the action does. */
  readonly isPublished: boolean;
  /** Which options are on offer may rest on a secret. */
  readonly hasSecretOptions: boolean;
  /** The options may be a secret's own items. */
  readonly offersSecrets: boolean;
  /** The ids of the variables that its list reads. */
  readonly variables: readonly number[];
}

export interface RollPrivacy {
  /** The names of the secrets that it may reach. */
  readonly reaches: readonly string[];
  /** Something hidden may decide whether it happens, or with what dice. */
  readonly isDecided: boolean;
  /** Some of the calls that lead to it are closed. */
  readonly dependsOnCaller: boolean;
}

const [FOR_ROLLS, FOR_ANSWERS] = [1, 2];

export class Secrecy {
  /** This is false where all that happens is open to all. */
  readonly hidesAnything: boolean;
  private readonly flows: Flows;
  private readonly sinks: Map<Node, Map<string, Sink>>;
  /** Maps each unit to the bits that say why its callers may close its result. */
  private readonly closable = new Map<Unit, number>();
  /** Each node that may be unknown to someone, with a secret or closed event that it rests on. */
  private readonly tainted: Map<Node, Node>;
  private readonly carrying: Map<Node, Node>;
  private readonly totalled: Map<Node, Node>;
  private readonly endsTurnsInSecret: boolean;
  private readonly writes = new Map<Unit, Set<string>>();

  constructor(
    readonly weave: Weave,
    private readonly effects: Effects,
  ) {
    const flows = flowsOf(weave, effects);
    const { influence, acrossCalls, handed, secretReads } = flows;
    this.flows = flows;
    this.sinks = sinksByNode(flows.sinks, influence.backward, flows.uses);
    this.findClosable();
    const closed: Node[] = [...flows.contexts.keys()].filter((part) => isEvent(part) && this.isClosed(part));
    for (const { parameters } of weave.layers.active(weave.bundle.actions))
      closed.push(...parameters.flatMap(({ item }) => (this.secretsOf(item.id).length > 0 ? [item.id] : [])));
    this.tainted = reached([...secretReads, ...closed], influence.forward, acrossCalls.forward);
    this.carrying = reached(secretReads, handed.forward);
    const totals = [...flows.sources.keys()].flatMap((part) =>
      part.kind === "operate" && part.operation === "total"
        ? part.operands.flatMap((roll) => flows.carriers(roll))
        : [],
    );
    this.totalled = reached(totals, handed.backward);
    this.endsTurnsInSecret = flows.turnEnders.some((region) => this.tainted.has(region));
    const { bundle, layers } = weave;
    const variables = [...layers.active(bundle.fields), ...layers.active(bundle.states)];
    this.hidesAnything =
      this.tainted.size > 0 || variables.some(({ secret }) => secret) || togetherLoops(weave).length > 0;
  }

  /** Whether its value may be unknown to someone who knows that it is being worked out. */
  isTainted(expression: Expression): boolean {
    return this.causeOf(expression) !== null;
  }

  /** A read of a secret, or a closed event or parameter, that an expression may rest on. */
  causeOf(expression: Expression): Node | null {
    for (const source of this.flows.sources.get(expression) ?? []) {
      const cause = this.tainted.get(source);
      if (cause !== undefined) return cause;
    }
    return null;
  }

  isTaintedVariable(id: number): boolean {
    return this.tainted.has(id) && !this.flows.told.published.has(id);
  }

  /** Whether a rule's generated function must follow who knows what. One that only looks just notes what it reads. */
  follows(routine: Routine): boolean {
    return this.flows.unit(routine).acts;
  }

  hasTaintedResult(routine: Routine): boolean {
    return this.tainted.has(this.flows.unit(routine).result);
  }

  /** Whether some caller may put the routine's result into a secret, or hold it back. */
  isClosable(routine: Routine): boolean {
    return this.closable.has(this.flows.unit(routine));
  }

  /** Whether a secret in the same statement may decide that this roll, choice or call happens. */
  isGuarded(expression: Expression): boolean {
    return this.flows.contexts.get(expression)?.guards.some((guard) => this.tainted.has(guard)) ?? false;
  }

  isPublished(expression: Expression): boolean {
    return this.flows.told.published.has(expression);
  }

  /** Whether a list may hold a secret's own items, as a hand of cards does. */
  carriesSecret(expression: Expression): boolean {
    return this.flows.carriers(expression).some((node) => this.carrying.has(node));
  }

  /** Whether the total of a roll may be read. The log leaves it out of the others. */
  isTotalled(roll: Expression): boolean {
    return this.totalled.has(roll);
  }

  readsSecret(expression: Expression): ReturnType<typeof secretReadBy> {
    return secretReadBy(this.weave, expression);
  }

  /** Where the outcome of a roll, draw, choice or call may end up. Its paths can be followed where it stands. */
  reachOf(expression: Expression): Destinations {
    const context = this.flows.contexts.get(expression);
    const sinks = this.sinks.get(expression);
    if (!context || !sinks || this.isPublished(expression)) return { secrets: [], followsCaller: false, isHeld: false };
    const secrets = this.resolved(this.secretsOf(expression), context.unit, (id) => isInScope(context.scope, id));
    return {
      secrets,
      followsCaller: sinks.has("result") && this.closable.has(context.unit),
      isHeld: sinks.has("held"),
    };
  }

  /** What may keep a roll from some of the players. Null if the roll isn't in play. */
  privacyOf(isTheRoll: (roll: Expression) => boolean): RollPrivacy | null {
    const [roll, context] = [...this.flows.contexts].find(([part]) => isEvent(part) && isTheRoll(part)) ?? [];
    if (!roll || !context) return null;
    const deciders = [context.region, ...expressionParts(roll).flatMap((part) => this.flows.sources.get(part) ?? [])];
    const callers = new Set([context.unit]);
    const { calls } = this.flows;
    for (const unit of callers) for (const { caller, callee } of calls) if (callee === unit) callers.add(caller);
    const { secrets, followsCaller } = this.reachOf(roll);
    const isCalledInSecret = calls.some(({ node, callee }) => {
      const region = typeof node === "object" && "kind" in node ? this.flows.contexts.get(node)?.region : undefined;
      return callers.has(callee) && region !== undefined && this.tainted.has(region);
    });
    return {
      reaches: [...new Set(secrets.map(({ name }) => name))],
      isDecided: deciders.some((node) => this.tainted.has(node)),
      dependsOnCaller: followsCaller || isCalledInSecret,
    };
  }

  picksOf(index: number): PickPlan[] {
    const { context, parameters } = itemAt(this.weave.bundle.actions, index);
    const unit = this.flows.unit({ kind: "action", index });
    const ids = [...context, ...parameters.map(({ item }) => item)].map(({ id }) => id);
    return parameters.map(({ item, list, where }, stage) => {
      const isEarlier = (id: number): boolean => ids.slice(0, context.length + stage).includes(id);
      const offersSecrets = this.carriesSecret(list);
      // A search of the board is a requirement in all but name, and those are told.
      const filters = present([list, where]).filter((part) => !this.searchesBoard(part));
      return {
        secrets: this.resolved(this.secretsOf(item.id), unit, isEarlier),
        isPublished: this.flows.told.published.has(item.id),
        hasSecretOptions: offersSecrets || filters.some((part) => this.isTainted(part)),
        offersSecrets,
        variables: [...localsIn(list)],
      };
    });
  }

  /** Whether it may rest on something hidden that an action is on offer, or with what. */
  menuReadsSecret(index: number): boolean {
    const action = itemAt(this.weave.bundle.actions, index);
    const lists = present(action.parameters.flatMap(({ list, where }) => [list, where]));
    return [...lists, ...requirementsOf(this.weave, index, action)].some((part) => this.isTainted(part));
  }

  /** Whether something hidden may decide which of these statements run, or whether the turn ends in them. */
  hasSecretDecider(block: Block, owner: Routine | null): boolean {
    if (this.endsTurnsInSecret && this.endsTurn([block], owner)) return true;
    return block.some((statement) => {
      const inner = blocksIn(statement);
      const decides = inner.length > 0 && statementParts(statement).some((part) => this.isTainted(part));
      return decides || this.telltaleOf(statement) !== null || inner.some((each) => this.hasSecretDecider(each, null));
    });
  }

  /**
   * A loop meets pieces in the order in which they were made, so its dice and its workings could tell what each one is.
   * This gives the secret field whose seers may follow each round. Who is asked about a piece is no secret.
   */
  telltaleOf(statement: Statement): number | null {
    const type = statement.kind === "for" ? statement.selector.item.type : null;
    if (statement.kind !== "for" || type?.kind !== "piece") return null;
    const [field] = [type.of, ...(type.above ?? [])].flatMap((kind) => this.flows.telltaleKinds.get(kind) ?? []);
    return field === undefined || this.effects.find(statement.body, CHOOSES | OPENS_TURN, null) ? null : field;
  }

  /** Whether pieces of this kind are given a secret as they are made. */
  isTelltale(kind: number): boolean {
    return this.flows.telltaleKinds.has(kind);
  }

  /** Whether what decides inside a statement also decides about those after it. */
  escapes(statement: Statement, owner: Routine | null): boolean {
    if (this.flows.openExits.has(statement)) return false;
    return jumpsOut([statement]).length > 0 || this.endsTurn([[statement]], owner);
  }

  endsTurn(codes: readonly Code[], owner: Routine | null): boolean {
    return codes.some((code) => this.flows.turnEnds.within(code, owner));
  }

  ruleEndsTurn(index: number): boolean {
    return this.flows.turnEnds.rules.has(index);
  }

  /** Whether the rules ever turn a piece face down again. */
  get hidesPieces(): boolean {
    return [...this.flows.sources.keys()].some((part) => part.kind === "operate" && part.operation === "hide");
  }

  /** The ids of the variables whose values a statement shows to everyone. */
  variablesShownBy(statement: Statement): number[] {
    return this.flows.told.shownBy(statement).flatMap((part) => (part.kind === "local" ? [part.id] : []));
  }

  isCountedByAll(loop: Loop): boolean {
    return this.flows.told.isCountedByAll(loop);
  }

  private isClosed(event: Expression): boolean {
    const context = this.flows.contexts.get(event);
    const [, seers] = event.kind === "operate" && event.operation === "roll" ? event.operands : [];
    if (seers && seers.kind !== "pieces") return true;
    const wanted = event.kind === "choice" ? FOR_ROLLS | FOR_ANSWERS : FOR_ROLLS;
    return context !== undefined && !this.isPublished(event) && (this.closes(event, context.unit) & wanted) !== 0;
  }

  private closes(node: Node, unit: Unit): number {
    const sinks = this.sinks.get(node);
    if (!sinks) return 0;
    const own = (this.secretsOf(node).length > 0 ? FOR_ROLLS : 0) | (sinks.has("held") ? FOR_ANSWERS : 0);
    return own | (sinks.has("result") ? (this.closable.get(unit) ?? 0) : 0);
  }

  private findClosable(): void {
    const { flows } = this;
    const calls = flows.calls.filter(({ node, callee }) => callee.acts && this.sinks.has(node));
    for (let grew = true; grew; ) {
      grew = false;
      for (const { node, caller, callee } of calls) {
        const [before, more] = [this.closable.get(callee) ?? 0, this.closes(node, caller)];
        if ((more & ~before) === 0) continue;
        this.closable.set(callee, before | more);
        grew = true;
      }
    }
  }

  private secretsOf(node: Node): SecretSink[] {
    return [...(this.sinks.get(node)?.values() ?? [])].filter((sink) => sink.kind === "secret");
  }

  /** A path is followed only if it starts from what is at hand, and nothing on it is secret or may change on the way. */
  private resolved(sinks: readonly SecretSink[], unit: Unit, isAtHand: (id: number) => boolean): SecretSink[] {
    const { fields, states } = this.weave.bundle;
    const found = sinks.map((each): SecretSink => {
      const sink = this.flows.outside(each, isAtHand);
      if (!sink.piece) return sink;
      const { root, fields: links } = sink.piece;
      const isSteady = (key: string, secret: boolean): boolean => !secret && !this.writtenBy(unit).has(key);
      const holds =
        links.every((field) => isSteady(`field ${field}`, itemAt(fields, field).secret)) &&
        (root.kind !== "state" || isSteady(`state ${root.state}`, itemAt(states, root.state).secret));
      return holds ? sink : { ...sink, piece: null };
    });
    return [...new Map(found.map((sink) => [keyOf(sink), sink])).values()];
  }

  /** The fields and states that may be given a value while a unit runs. */
  private writtenBy(unit: Unit): Set<string> {
    const known = this.writes.get(unit);
    if (known) return known;
    const reachable = [...this.effects.reachable(unit.code)].flatMap((name) => this.flows.units.get(name)?.code ?? []);
    const places = [...unit.code, ...reachable].flatMap(placesWritten);
    const written = new Set(
      places.map((place) =>
        place.kind === "field" ? `field ${place.field}` : place.kind === "state" ? `state ${place.state}` : "",
      ),
    );
    this.writes.set(unit, written);
    return written;
  }

  private searchesBoard(expression: Expression): boolean {
    const reachable = [...this.effects.reachable([expression])].flatMap(
      (name) => this.flows.units.get(name)?.code ?? [],
    );
    return [expression, ...reachable].some((code) => summaryOf(code).probes.some(({ form }) => form !== "inSight"));
  }
}
