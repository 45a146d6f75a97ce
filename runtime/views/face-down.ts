/** Options that their player may not see. A key tells only which back was pointed at, and the item is drawn afterwards. */
import { type ChoiceQuestion, validAnswer } from "../machine/choices";
import type { Random } from "../machine/random";
import { asNumber, type List, type Value } from "../values/value";
import type { OptionView } from "./view";

export function backs(count: number, refusal: string | null): OptionView[] {
  return Array.from({ length: count }, (_, place) => ({
    key: keyAt(place),
    value: { kind: "hidden", text: `Face down ${place + 1}` },
    refusal,
  }));
}

export function isBack(key: string, count: number): boolean {
  return backs(count, null).some((back) => back.key === key);
}

/** `given` are keys, or a number for each back. Undefined if that is no answer. */
export function blindAnswer(choice: ChoiceQuestion, given: List, random: Random): Value {
  const left = choice.options.flatMap((option, place) => (option === null ? [] : [place]));
  const places = [...left].flatMap(() => left.splice(random.below(left.length), 1));
  if (choice.kind === "share") {
    const amounts = choice.options.map((_, place) => asNumber(given[places.indexOf(place)] ?? -1));
    return given.length === amounts.length ? validAnswer(choice, amounts) : undefined;
  }
  const behind = new Map<Value, Value>(places.map((place, back) => [keyAt(back), choice.options[place]]));
  if (choice.options.includes(null)) behind.set(NONE, null);
  if (new Set(given).size < given.length || !given.every((key) => behind.has(key))) return undefined;
  const items = given.map((key) => behind.get(key));
  return validAnswer(choice, choice.kind === "one" ? items[0] : items);
}

/** The key of the answer that takes nothing. */
const NONE = "null";

function keyAt(place: number): string {
  return `?${place + 1}`;
}
