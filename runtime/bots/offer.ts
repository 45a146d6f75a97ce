/** What a player may do, which is part of their view, and seeded samples of it. */

import type { Type } from "../bundle/code";
import { required } from "../bundle/types";
import { allAnswers, type ChoiceQuestion, evenAnswer } from "../machine/choices";
import type { Machine } from "../machine/machine";
import { type Answer, Menu, type Picked } from "../machine/menu";
import type { Random } from "../machine/random";
import { itemAt } from "../problem";
import { contentKey, type List, type Value } from "../values/value";
import { Sight } from "../views/sight";

export interface Actions {
  readonly legal: readonly number[];
  stages(action: number): number;
  /** The options of the action's next stage with which it can still be completed. */
  options(action: number, values: List): List;
}

export type Offer = Actions | ChoiceQuestion;

/**
 * What the loaded position offers, or null when the game is over. The offer is valid only while the machine holds that
 * position.
 */
export function offerIn(machine: Machine): Offer | null {
  const { question } = machine;
  if (question?.kind !== "action") return question && "prompt" in question ? question : null;
  const menu = new Menu(machine, question);
  return {
    legal: menu.actions.filter((action) => menu.allows(action)),
    stages: (action) => menu.declaration(action).parameters.length,
    options: (action, values) => menu.openOptions(action, values),
  };
}

/**
 * The loaded position's offer, with face-down pieces in the order of their numbers, since no player observes the order
 * in which they were made.
 */
export function offerAsShown(machine: Machine): Offer | null {
  const offer = offerIn(machine);
  if (!offer || !machine.program.secrecy) return offer;
  const sight = new Sight(machine, null);
  const inOrder = (options: List, type: Type): List =>
    required(type).kind === "piece" ? sight.order(options, type).map((place) => options[place]) : options;
  if ("prompt" in offer)
    return offer.kind === "one" ? { ...offer, options: inOrder(offer.options, offer.optionType) } : offer;
  const { actions } = machine.program.weave.bundle;
  return {
    ...offer,
    options: (action, values) =>
      inOrder(offer.options(action, values), itemAt(itemAt(actions, action).parameters, values.length).item.type),
  };
}

/** Notes that these actions were legal at one more decision. For `random`, the generated code does that. */
export function countOffers({ driver }: Machine, legal: readonly number[]): void {
  const offered = driver.marks?.offered;
  if (offered) for (const action of legal) offered[action] = (offered[action] ?? 0) + 1;
}

const LEAST_PER_ACTION = 2;

/** Varies an action's last pick: a better square for the same piece, or another target for the same gun. */
export function variationsOf(offer: Actions, { action, values }: Picked, cap: number, random: Random): Picked[] {
  if (values.length === 0) return [];
  const earlier = values.slice(0, -1);
  return shuffled(offer.options(action, earlier), random)
    .slice(0, cap)
    .map((option) => ({ action, values: [...earlier, option] }));
}

/** Gives all answers if there are at most `cap`, and otherwise about that many, with each action among them. */
export function someAnswers(offer: Offer, cap: number, random: Random): Answer[] {
  if ("prompt" in offer) return shuffled(answersTo(offer, cap, random), random).map((value) => ({ value }));
  const { legal, stages, options: optionsOf } = offer;
  const found: Picked[] = [];
  function complete(action: number, values: List, share: number): void {
    if (values.length === stages(action)) return void found.push({ action, values });
    const options = shuffled(optionsOf(action, values), random).slice(0, share);
    shareOut(options, share, found, (option, own) => complete(action, [...values, option], own));
  }
  const fewestStagesFirst = legal.toSorted((a, b) => stages(a) - stages(b));
  shareOut(fewestStagesFirst, Math.max(cap, LEAST_PER_ACTION * legal.length), found, (action, share) =>
    complete(action, [], share),
  );
  return shuffled(found, random);
}

/** Gives each an equal share of the room that the earlier ones left. */
function shareOut<Item>(
  items: readonly Item[],
  room: number,
  found: readonly unknown[],
  fill: (item: Item, share: number) => void,
): void {
  const end = found.length + room;
  for (const [index, item] of items.entries())
    fill(item, Math.max(1, Math.ceil((end - found.length) / (items.length - index))));
}

function answersTo(choice: ChoiceQuestion, cap: number, random: Random): List {
  const all: Value[] = [];
  for (const answer of allAnswers(choice)) if (all.push(answer) > cap) break;
  if (all.length <= cap) return all;
  const drawn = Array.from({ length: cap }, () => evenAnswer(choice, random));
  return [...new Map(drawn.map((answer) => [contentKey(answer), answer])).values()];
}

function shuffled<Item>(items: readonly Item[], random: Random): Item[] {
  const order: Item[] = [];
  for (const item of items) order.splice(random.below(order.length + 1), 0, item);
  return order;
}
