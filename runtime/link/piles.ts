/**
 * Which pile an expression may mean, and how long each pile's order may stay unsettled after a shuffle.
 *
 * Invariant: no place that may only look ever reads an unsettled item, since settling one draws a lot. So a pile keeps
 * settled as much as such places read of it. Guarded by tests/programs/piles.test.ts.
 */

import { type Field, PLAYER_KIND, type State } from "../bundle/bundle";
import type { Expression, Local } from "../bundle/code";
import { objectsIn } from "../bundle/walk";
import { itemAt } from "../problem";
import { callsForBots } from "./advice";
import { wholeNumber } from "./constants";
import type { Effects } from "./effects";
import { parametersOf } from "./parameters";
import { lookingPlaces } from "./purity";
import { type Code, type PileRead, ROLLS, summaryOf } from "./summary";
import type { Weave } from "./weave";

export type Pile = Field | State;

/** How much of a pile is always settled. */
export interface SettledPart {
  /** This many items from the top are settled. */
  readonly top: number;
  /** Which items it holds. Otherwise it may share a shuffled stretch with other piles. */
  readonly contents: boolean;
}

export const ALL_SETTLED: SettledPart = { top: Number.POSITIVE_INFINITY, contents: true };

const argumentsOfWeave = new WeakMap<Weave, ReadonlyMap<number, readonly (Expression | number)[]>>();

/** The declarations that an expression of the type `pile` may stand for. */
export function pilesOf(weave: Weave, reference: Expression): Pile[] {
  const { states, fields } = weave.bundle;
  const sources = new Set<Expression | number>([reference]);
  const piles = new Set<Pile>();
  for (const source of sources) {
    if (typeof source === "number") for (const given of argumentsOf(weave).get(source) ?? []) sources.add(given);
    else if (source.kind === "local") sources.add(source.id);
    else if (source.kind === "operate") sources.add(itemAt(source.operands, 0));
    else if (source.kind === "state") piles.add(itemAt(states, source.state));
    else if (source.kind === "field") piles.add(itemAt(fields, source.field));
  }
  return [...piles];
}

/** What is passed to each parameter that takes a pile: an expression, or the id of another parameter. */
function argumentsOf(weave: Weave): ReadonlyMap<number, readonly (Expression | number)[]> {
  const known = argumentsOfWeave.get(weave);
  if (known) return known;
  const { bundle, layers } = weave;
  const given = new Map<number, (Expression | number)[]>();
  const pass = (source: Expression | number | undefined, { id, type }: Local): void => {
    if (type.kind === "pile" && source !== undefined) given.set(id, [...(given.get(id) ?? []), source]);
  };
  for (const call of objectsIn(bundle).filter(isCall))
    for (const { index, value } of call.arguments)
      pass(value, itemAt(itemAt(bundle.rules, call.rule).parameters, index));
  for (const { turns, context } of bundle.actions)
    for (const local of context)
      for (const turn of turns)
        pass(itemAt(bundle.rules, turn).parameters.find(({ name }) => name === local.name)?.id, local);
  for (const change of layers.active(bundle.changes))
    for (const target of "target" in change ? [change.target, ...(change.within ? [change.within] : [])] : [])
      for (const { parameter, local } of target.bindings) pass(parametersOf(weave, target)[parameter]?.id, local);
  argumentsOfWeave.set(weave, given);
  return given;
}

function isCall(node: object): node is Extract<Expression, { kind: "call" }> {
  return "kind" in node && node.kind === "call";
}

function takesByPlace(node: object): node is Extract<Expression, { kind: "operate" }> {
  return "operation" in node && ["pileItems", "pileTop", "deal", "arrange"].includes(`${node.operation}`);
}

export class Settling {
  /** The piles that are not here are always wholly settled. */
  private readonly lazy = new Map<Pile, SettledPart>();
  private readonly unordered = new Set<Pile>();

  /** `extra` is the code of the examples and odds that are linked too. */
  constructor(
    private readonly weave: Weave,
    effects: Effects,
    extra: readonly Code[],
  ) {
    const { bundle, layers } = weave;
    for (const pile of [...layers.active(bundle.states), ...layers.active(bundle.fields)]) {
      // A piece can leave the game, and would take its share of a stretch with it.
      const contents = "of" in pile && pile.of !== PLAYER_KIND;
      if (pile.pile && pile.seenBy === "nobody") this.lazy.set(pile, { top: 0, contents });
    }
    if (this.lazy.size === 0) return;
    const looking = lookingPlaces(weave, extra).flatMap(({ code, forbidden }) => (forbidden & ROLLS ? [code] : []));
    for (const read of effects.codeUnder(looking).flatMap((code) => summaryOf(code).pileReads)) {
      const needed = this.neededBy(read);
      for (const pile of pilesOf(weave, itemAt(read.operands, 0))) {
        const { top, contents } = this.of(pile);
        this.lazy.set(pile, { top: Math.max(top, needed.top), contents: contents || needed.contents });
      }
    }
  }

  /**
   * Finds the open piles whose order this code never reads. Odds keep those sorted, so that hands which were dealt in
   * different orders are one position.
   */
  ignoreOrder(effects: Effects, roots: readonly Code[]): void {
    const { weave } = this;
    const { bundle, layers } = weave;
    const [states, fields] = [layers.active(bundle.states), layers.active(bundle.fields)];
    for (const pile of [...states, ...fields]) if (pile.pile && !this.lazy.has(pile)) this.unordered.add(pile);
    if (this.unordered.size === 0) return;
    const always = [
      ...[...layers.active(bundle.setups), ...layers.active(bundle.legends)].map(({ body }) => body),
      ...states.map(({ value }) => value),
      ...fields.flatMap(({ initial }) => initial?.value ?? []),
      ...[...states, ...fields].flatMap(({ bounds }) => (bounds ? [bounds.low, bounds.high] : [])),
      ...callsForBots(weave, "scores"),
    ];
    for (const node of objectsIn(effects.codeUnder([...roots, ...always])).filter(takesByPlace))
      for (const pile of pilesOf(weave, itemAt(node.operands, 0))) this.unordered.delete(pile);
  }

  isUnordered(pile: Pile): boolean {
    return this.unordered.has(pile);
  }

  get isNeeded(): boolean {
    return this.lazy.size > 0;
  }

  of(pile: Pile): SettledPart {
    return this.lazy.get(pile) ?? ALL_SETTLED;
  }

  /** Whether this read may have to draw lots first. */
  draws(read: PileRead): boolean {
    const needed = this.neededBy(read);
    return pilesOf(this.weave, itemAt(read.operands, 0)).some((pile) => {
      const { top, contents } = this.of(pile);
      return top < needed.top || (needed.contents && !contents);
    });
  }

  private neededBy({ operation, operands: [, count] }: PileRead): SettledPart {
    if (operation === "pileContents") return { top: 0, contents: true };
    const top = wholeNumber(count, this.weave.settings);
    return top === undefined ? ALL_SETTLED : { top, contents: false };
  }
}
