/** Which shortcuts exact odds may take in some code, without changing any answer. */
import type { Expression, Local, Span, Statement, Type } from "../../bundle/code";
import { isSimple, itemType, required } from "../../bundle/types";
import { localsIn, visitExpression } from "../../bundle/walk";
import { itemAt } from "../../problem";
import { bodyChanges, Effects } from "../effects";
import { ACTS, type Code, READS, ROLLS, USES_BOARD } from "../summary";
import type { Weave } from "../weave";
import { UseGraph } from "./graph";
import type { Holder, Owner } from "./holders";
import { endReadOf, fieldsReadIn, isOnlyCountedOrRerolled, type ListRead, needsOf } from "./needs";
import { type Gathering, isSteady } from "./shapes";

export interface DeckPlan {
  readonly isOrdered: boolean;
  /** Where its items are pieces that only these fields tell apart. */
  readonly fields: readonly number[] | null;
  /** Nothing but this one `draw` ever reads the deck. */
  readonly isSpent: boolean;
}

export interface GatheringPlan extends Gathering {
  /** How many of the first items must be in order. */
  readonly places: number;
  readonly mayStayUnopened: boolean;
  /** Its item depends on the state of the game. */
  readonly readsState: boolean;
}

/** With fewer counts of a roll than this, it is cheapest to settle them all when it is thrown. */
const MANY_COUNTS = 5;

export class OddsPlan {
  /** Decks and rolls are keyed by the place of their `draw` or `roll`. */
  readonly decks = new Map<Span, DeckPlan>();
  readonly unorderedRolls = new Set<Span>();
  readonly unopenedRolls = new Set<Expression>();
  readonly gatherings = new Map<Statement | Expression, GatheringPlan>();
  /** Lists that grow and whose order is never read, by the `endReadOf` each, or 0 where all its items count. */
  readonly unorderedJoins = new Map<Expression, number>();
  /** The selectors whose order is never read. They are keyed by their item, which outlasts a copy of the code. */
  readonly unorderedSelectors = new Map<Local, number>();
  /** Calls of rules that only roll, so that their arguments alone decide their odds. */
  readonly solvableCalls = new Set<Expression>();
  /** The code that may be handed an unopened list or roll, and whether it asks a question of it. */
  readonly readers = new Map<Expression, boolean>();
  /** The items of the selectors that can pick among the faces of a roll, in place of its dice. */
  readonly facePicks = new Set<Local>();
  private readonly pileFields: readonly number[] | null;
  private pausing = new Set<Owner>();
  private readonly graph: UseGraph;

  constructor(
    private readonly weave: Weave,
    private readonly effects: Effects,
    roots: readonly Code[],
  ) {
    const graph = new UseGraph(weave, effects, roots);
    this.graph = graph;
    const unopened = new Map<Statement | Expression, readonly ListRead[]>();
    for (const [draw, deck] of graph.decks) this.decks.set(draw.at, this.deckPlan(deck, draw.type));
    for (const [roll, holder] of graph.rolls) {
      const { places, readers } = needsOf(holder);
      if (places === 0) this.unorderedRolls.add(roll.at);
      if (readers && isReadBitByBit(readers)) unopened.set(roll, readers);
    }
    for (const [join, [holder, item]] of graph.joins) {
      if (!isSimple(required(itemType(join.type))) || needsOf(holder).places > 0) continue;
      const end = endReadOf(holder, item) ?? 0;
      if (join.kind === "select") this.unorderedSelectors.set(join.selector.item, end);
      else this.unorderedJoins.set(join, end);
    }
    for (const [code, { list, target, ...gathering }] of graph.gatherings) {
      const { places, readers } = needsOf(list, gathering.item);
      const { item } = gathering;
      const isOwnDeck = item.kind === "draw" && graph.decks.get(item) === target;
      if (!Number.isFinite(places) || isOwnDeck || !this.isRepeatable(gathering)) continue;
      this.gatherings.set(code, { ...gathering, places, mayStayUnopened: false, readsState: this.readsState(item) });
      if (readers && (item.kind !== "draw" || this.decks.get(item.at)?.isSpent)) unopened.set(code, readers);
    }
    for (const code of graph.calls) if (!roots.includes(code) && this.isSolvable(code)) this.solvableCalls.add(code);
    for (const [item, list] of graph.facePicks) if (isOnlyCountedOrRerolled(list)) this.facePicks.add(item);
    this.pileFields = this.fieldsThatTell(graph.piles);
    this.allowUnopened(unopened);
  }

  static ofAll(weave: Weave, withExamples: boolean): OddsPlan {
    const { bundle, layers, flow } = weave;
    const calls = layers.order(bundle.rules).map((rule): Expression => {
      const { at } = itemAt(bundle.rules, rule);
      return { kind: "call", rule, arguments: [], type: { kind: "nothing" }, at };
    });
    const examples = withExamples ? bundle.examples.map(({ body }) => body) : [];
    return new OddsPlan(weave, new Effects(weave), [flow?.body ?? [], ...calls, ...examples]);
  }

  /** The list of a `for` that may be unopened. */
  unopenedListOf(loop: Statement): Expression | null {
    const code = this.graph.loops.get(loop);
    return code?.kind === "operate" && this.readers.has(code) ? itemAt(code.operands, 0) : null;
  }

  /** The least count that the code around it can't tell from all higher ones, if there is one. */
  capOf(count: Expression): number | null {
    return this.graph.caps.get(count) ?? null;
  }

  /** Whether a rule can stop to have a question about an unopened list answered. */
  pauses(rule: number): boolean {
    return this.pausing.has(rule);
  }

  pausesIn(code: Expression): boolean {
    let found = false;
    if (this.pausing.size > 0)
      visitExpression(code, (part) => {
        found ||= this.readers.get(part) || part.kind === "usual" || (part.kind === "call" && this.pauses(part.rule));
      });
    return found;
  }

  private fieldsThatTell(pieces: Holder): number[] | null {
    const read = fieldsReadIn(pieces);
    return read && [...read].every((field) => !this.graph.assignedFields.has(field)) ? [...read] : null;
  }

  /** Where a lot settles a piece of a shuffled pile, the only fields that tell those pieces apart. Otherwise null. */
  fieldsOfPileAt(lot: Span): readonly number[] | null {
    return this.graph.pileOperations.has(lot) ? this.pileFields : null;
  }

  private deckPlan(deck: Holder, item: Type): DeckPlan {
    const isOrdered = needsOf(deck).places > 0;
    const fields = item.kind === "piece" && !isOrdered ? this.fieldsThatTell(deck) : null;
    return { isOrdered, fields, isSpent: deck.uses.length === 1 && deck.edges.every(({ kind }) => kind === "item") };
  }

  private isRepeatable({ item, into }: Gathering): boolean {
    if (item.kind === "draw") return isSteady(item.from) && this.decks.get(item.at)?.isOrdered === false;
    let isEntangled = false;
    visitExpression(item, (part) => {
      isEntangled ||= part.kind === "draw" || part.kind === "usual" || part.kind === "current";
      isEntangled ||= ["local", "state", "field"].includes(part.kind) && holdsDice(part.type);
    });
    const isPlain = ["int", "bool", "row", "roll"].includes(required(item.type).kind);
    const readsList = into !== null && into.kind !== "local" && this.readsState(item);
    return isPlain && !isEntangled && !readsList && !this.effects.find(item, ACTS & ~ROLLS, null);
  }

  private readsState(code: Expression): boolean {
    if (this.effects.find(code, READS | USES_BOARD, null)) return true;
    const reached = this.effects.reachable([code]);
    return this.weave.rules.some(
      (changes, rule) => reached.has(`rule${rule}`) && bodyChanges(changes).some(({ within }) => within),
    );
  }

  private readonly solvableRules = new Map<number, boolean>();

  private isSolvable(call: Extract<Expression, { kind: "call" }>): boolean {
    const { rule: index } = call;
    const known = this.solvableRules.get(index);
    if (known !== undefined) return known;
    const rule = itemAt(this.weave.bundle.rules, index);
    const isPlain = (type: Type): boolean =>
      "item" in type ? isPlain(type.item) : ["int", "bool", "row", "text", "dice"].includes(required(type).kind);
    const bare = { ...call, arguments: [] };
    const isSolvable =
      rule.kind === "rule" &&
      this.effects.of({ kind: "rule", index }) === ROLLS &&
      isSimple(required(rule.result)) &&
      [rule.result, ...rule.parameters.map(({ type }) => type)].every(isPlain) &&
      !this.readsState(bare) &&
      !this.callers([index], false).has(index);
    this.solvableRules.set(index, isSolvable);
    return isSolvable;
  }

  /** All the owners that lead to some of these by calls. */
  private callers(owners: readonly Owner[], withThemselves: boolean): Set<Owner> {
    const direct = (owner: Owner): readonly Owner[] => [...(this.graph.callers.get(owner) ?? [])];
    const found = new Set(withThemselves ? owners : owners.flatMap(direct));
    for (const owner of found) for (const caller of direct(owner)) found.add(caller);
    return found;
  }

  /** A question about an unopened list pauses the rules, which some code can't, such as the test of a selector over it. */
  private allowUnopened(wanted: Map<Statement | Expression, readonly ListRead[]>): void {
    const settle = (): void => {
      const all = [...wanted.values()].flat();
      this.readers.clear();
      for (const { code, asks } of all) this.readers.set(code, asks);
      this.pausing = this.callers(
        all.flatMap(({ owner, asks }) => (asks ? [owner] : [])),
        true,
      );
    };
    settle();
    const isStuck = ({ code, owner, asks }: ListRead): boolean => {
      if (asks) return this.callers([owner], true).has("fixed");
      const parts = code.kind === "select" ? [code.selector.where, code.selector.sortedBy, code.value] : [];
      return parts.some((part) => part && this.pausesIn(part));
    };
    for (const [source, readers] of wanted) if (readers.some(isStuck)) wanted.delete(source);
    settle();
    for (const source of wanted.keys()) {
      const gathering = this.gatherings.get(source);
      if (gathering) this.gatherings.set(source, { ...gathering, mayStayUnopened: true });
      else if (source.kind === "operate") this.unopenedRolls.add(source);
    }
  }
}

function holdsDice(type: Type): boolean {
  const held = required(type);
  return "item" in held ? holdsDice(held.item) : held.kind === "roll" || held.kind === "rolledDie";
}

function isReadBitByBit(readers: readonly ListRead[]): boolean {
  const counted = readers.flatMap(({ code }) =>
    code.kind === "operate" && code.operation === "countFaces" ? code.operands.slice(1) : [],
  );
  return (
    readers.some(({ asks }) => !asks) ||
    counted.length >= MANY_COUNTS ||
    counted.some((faces) => localsIn(faces).size > 0)
  );
}
