/** Which cards answer the question. A row is offered by its name, so where it lies decides whether this copy is meant. */
import type { Shown } from "../../../runtime/index";
import { idOf, optionId } from "../state/draft";
import { type Light, lightOf } from "../state/lights";
import type { TableState } from "../state/state";

export interface Lying {
  /** The name of the field or the state that holds it. Null in a market, which stands for a whole table. */
  readonly source: string | null;
  readonly holder: string | null;
  /** How many cards of the same name lie before it there. */
  readonly copy: number;
}

export interface CardOffer {
  readonly light?: Light;
  readonly refusal?: string;
  /** The one action that picks this card from where it lies. */
  readonly action?: string;
  /** Its place among the options of a choice of several. */
  readonly tick?: number;
}

export function idOfCard(card: Shown): string {
  return "id" in card ? card.id : optionId(card.kind === "row" ? card.name : card.text);
}

export function offerOf(
  { frame, lights, drafts, ticked }: TableState,
  card: Shown,
  { source, holder, copy }: Lying,
): CardOffer {
  const id = idOfCard(card);
  const isUnique = "id" in card;
  const target = lights.targets.get(id);
  if (!frame || (!target && !lights.picked.has(id)) || !(isUnique || holder === null || holder === frame.deciding))
    return {};
  const { waiting } = frame.view;
  if (waiting.kind === "some") {
    const tick = waiting.options.flatMap((option, place) => (idOf(option) === id ? [place] : []))[copy];
    return tick === undefined || source === null ? {} : { tick, light: ticked.includes(tick) ? "picked" : "target" };
  }
  if (waiting.kind !== "action") return { light: lightOf(lights, id), refusal: target?.option.refusal ?? undefined };

  const picksHere = (action: string, stage: number): boolean => {
    const from = waiting.actions.find(({ name }) => name === action)?.sources[stage];
    return isUnique || !from || (from.of === "table" ? source === null : from.name === source);
  };
  const draft = drafts.at(-1);
  const { branches } = draft ?? frame;
  const pickedAt = draft?.picks.findIndex((pick) => idOf(pick) === id) ?? -1;
  const offered = branches.flatMap(({ action, picks, options, refusal }) => {
    const option = picksHere(action, picks.length) && options?.find((each) => idOf(each) === id);
    return option ? [{ action, refusal: option.refusal ?? refusal }] : [];
  });
  const [only, ...others] = offered.filter(({ refusal }) => refusal === null);
  if (only) return { light: lights.idle ? "start" : "target", ...(others.length === 0 && { action: only.action }) };
  if (pickedAt >= 0 && copy === 0 && branches.some(({ action }) => picksHere(action, pickedAt)))
    return { light: "picked" };
  return { refusal: offered[0]?.refusal ?? undefined };
}
