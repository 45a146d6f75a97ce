/** The questions that rules put to players, and which answers are valid. Equal options count as one, unless they are picked blind. */
import type { Type } from "../bundle/code";
import { BOOL, itemType } from "../bundle/types";
import type { Site } from "../emit/program";
import { LIMITS } from "../limits";
import { fault, itemAt, LimitError, problem } from "../problem";
import { asList, asNumber, distinct, equal, isList, type List, tally, type Value } from "../values/value";
import { counted, listed } from "../values/words";
import type { Random } from "./random";

/** Who is asked what, and who gets to know. */
export interface Asking {
  readonly site: Site;
  readonly player: number;
  readonly prompt: string;
  /** Who observes the answer. */
  readonly audience: number;
  /** The player may not see the options, and so picks blind. */
  readonly isFaceDown: boolean;
  /** Some other player may not see the question, or the answer. */
  readonly isPrivate: boolean;
}

export type ChoiceQuestion = Asking & {
  readonly options: List;
  readonly optionType: Type;
  /** This is undefined where the rule gives no `usually`. */
  readonly usually: Value;
} /** An open one takes any text. Its only option is what a bot says. */ & (
    | { readonly kind: "one"; readonly isOpen?: true }
    /** An `ordered` one takes all of its options, in the order that the player gives. */
    | { readonly kind: "some"; readonly sizes: readonly number[]; readonly ordered?: true }
    | { readonly kind: "share"; readonly points: number }
  );

export function makeChoice(asking: Asking, given: Value, amount: Value, usually: Value): ChoiceQuestion {
  const { site, player, prompt, audience, isFaceDown, isPrivate } = asking;
  const { form, at, type } = site;
  if (form === "askText")
    return {
      kind: "one",
      isOpen: true,
      site,
      player,
      prompt,
      audience,
      isFaceDown,
      isPrivate,
      options: [usually ?? ""],
      optionType: type,
      usually,
    };
  const options = form === "confirm" ? [true, false] : asList(given);
  const optionType = form === "confirm" ? BOOL : form === "chooseOrNone" ? type : itemType(itemAt(site.types, 0));
  const named = (): string => (prompt === "" ? "This choice" : `The choice "${prompt}"`);
  // `asking` may be a whole earlier question, whose kind and order must not come along.
  const shared: Asking = { site, player, prompt, audience, isFaceDown, isPrivate };

  if (form === "arrange" && options.length > LIMITS.arranged)
    throw new LimitError(problem(`${named()} has more than ${counted(LIMITS.arranged, "item")} to arrange.`, at));
  if (form === "arrange")
    return { kind: "some", ordered: true, ...shared, options, optionType, usually, sizes: [options.length] };
  if (form === "chooseSome") {
    const asked = distinct(asList(amount))
      .map(asNumber)
      .sort((a, b) => a - b);
    const sizes = asked.filter((size) => size >= 0 && size <= options.length);
    if (options.length * (sizes.at(-1) ?? 0) > LIMITS.picksAmongOptions) {
      const message = `${named()} lets a player pick up to ${sizes.at(-1)} of ${counted(options.length, "option")}, which is too many.`;
      throw new LimitError(problem(message, at, "Offer fewer, or ask in several steps."));
    }
    if (sizes.length > 0) return { kind: "some", ...shared, options, optionType, usually, sizes };
    const wanted = asked.length > 0 ? `at least ${asked[0]}` : "no number of them";
    throw fault(
      `${named()} asks for ${wanted}, and has ${counted(options.length, "option")}.`,
      at,
      "Test how many there are first.",
    );
  }
  if (form === "share") {
    const points = asNumber(amount);
    if (points < 0) throw fault(`There can't be ${points} points to share out.`, at);
    if (options.length > 0 || points === 0) return { kind: "share", ...shared, options, optionType, usually, points };
    throw fault(`${named()} has nothing to share its points among.`, at, "Test the list with `exists` first.");
  }
  const all = form === "chooseOrNone" ? [...options, null] : options;
  const offered = form === "confirm" || site.keepsCopies || isFaceDown ? all : distinct(all);
  if (offered.length > 0)
    return {
      kind: "one",
      site,
      player,
      prompt,
      audience,
      isFaceDown,
      isPrivate,
      options: offered,
      optionType,
      usually,
    };
  throw fault(
    `${named()} has nothing to choose from.`,
    at,
    "Test the list with `exists` first, or use `choose_or_none`.",
  );
}

export function isOpen(choice: ChoiceQuestion): boolean {
  return choice.kind === "one" && choice.isOpen === true;
}

export function isOrdered(choice: ChoiceQuestion): boolean {
  return choice.kind === "some" && choice.ordered === true;
}

/** The answer as the rule gets it (several options stand in the list's order), or undefined if it isn't valid. */
export function validAnswer(choice: ChoiceQuestion, answer: Value): Value {
  if (isOpen(choice))
    return typeof answer === "string" && answer.length <= LIMITS.typedText && !/[\r\n]/.test(answer)
      ? answer
      : undefined;
  if (choice.kind === "one") return choice.options.find((option) => equal(option, answer));
  if (!isList(answer)) return undefined;
  if (choice.kind === "share") {
    const amounts = answer
      .filter((amount) => typeof amount === "number" && Number.isInteger(amount) && amount >= 0)
      .map(asNumber);
    const fits = amounts.length === answer.length && amounts.length === choice.options.length;
    return fits && amounts.reduce((sum, amount) => sum + amount, 0) === choice.points ? amounts : undefined;
  }
  const wanted = [...answer];
  const picked = choice.options.filter((option) => {
    const found = wanted.findIndex((item) => equal(item, option));
    return found >= 0 && wanted.splice(found, 1).length > 0;
  });
  return wanted.length === 0 && choice.sizes.includes(picked.length) ? (choice.ordered ? answer : picked) : undefined;
}

/** What a valid answer looks like, to finish "It takes …". */
export function describeAnswers(choice: ChoiceQuestion, show: (option: Value) => string): string {
  const options =
    choice.options.length > 12 ? [...choice.options.slice(0, 12).map(show), "others"] : choice.options.map(show);
  if (isOpen(choice)) return `one line of at most ${LIMITS.typedText} letters`;
  if (choice.kind === "one") return listed(options, "or");
  if (isOrdered(choice)) return `a list of ${listed(options)}, in any order`;
  if (choice.kind === "some") return `a list of ${listed(choice.sizes.map(String), "or")} among ${listed(options)}`;
  return `a list of ${counted(choice.options.length, "number")}, none below 0, that add up to ${choice.points}`;
}

/** Every valid answer, one by one. */
export function* allAnswers(choice: ChoiceQuestion): Generator<Value> {
  if (choice.kind === "one") yield* choice.options;
  else if (isOrdered(choice)) yield* ordersOf(choice.options);
  else if (choice.kind === "share")
    yield* amountsWithin(
      choice.options.map(() => choice.points),
      choice.points,
    );
  else {
    const kinds = tally(choice.options);
    for (const size of choice.sizes) {
      for (const amounts of amountsWithin(
        kinds.map((kind) => kind.copies),
        size,
      ))
        yield pickCopies(choice, kinds, amounts);
    }
  }
}

/** The only valid answer, or undefined if there are several. */
export function loneAnswer(choice: ChoiceQuestion): Value {
  // Not being asked would tell the player that the items are alike.
  if (choice.isFaceDown && choice.options.length > 1) return undefined;
  if (choice.kind === "one") {
    const options = choice.site.keepsCopies ? distinct(choice.options) : choice.options;
    return options.length === 1 && !choice.isOpen ? options[0] : undefined;
  }
  // Not being asked would tell the others that the items are alike.
  if (isOrdered(choice)) return choice.options.length < 2 ? choice.options : undefined;
  const [first, second] = allAnswers(choice);
  return second === undefined ? first : undefined;
}

/** One of the valid answers, each as likely as another. */
export function evenAnswer(choice: ChoiceQuestion, random: Random): Value {
  if (choice.kind === "one") return choice.options[random.below(choice.options.length)];
  if (choice.kind === "share") return evenShare(choice.points, choice.options.length, random);
  if (choice.ordered) {
    const left = [...choice.options];
    return choice.options.flatMap(() => left.splice(random.below(left.length), 1));
  }

  const kinds = tally(choice.options);
  const most = itemAt(choice.sizes, choice.sizes.length - 1);
  // ways[k][n]: in how many ways n can be picked from the kinds from k on.
  const ways = [Array.from({ length: most + 1 }, (_, size) => BigInt(size === 0))];
  for (const { copies } of kinds.toReversed()) {
    const later = itemAt(ways, 0);
    ways.unshift(later.map((_, size) => later.slice(Math.max(0, size - copies), size + 1).reduce((a, b) => a + b)));
  }
  let left = itemAt(
    choice.sizes,
    weighted(
      choice.sizes.map((size) => itemAt(itemAt(ways, 0), size)),
      random,
    ),
  );
  const amounts = kinds.map(({ copies }, index) => {
    const weights = Array.from({ length: Math.min(copies, left) + 1 }, (_, taken) =>
      itemAt(itemAt(ways, index + 1), left - taken),
    );
    const taken = weighted(weights, random);
    left -= taken;
    return taken;
  });
  return pickCopies(choice, kinds, amounts);
}

/** Every order that can be told from the others, starting with the one given. */
function* ordersOf(items: List): Generator<List> {
  if (items.length === 0) yield [];
  for (const { value, index } of tally(items))
    for (const rest of ordersOf(items.toSpliced(index, 1))) yield [value, ...rest];
}

function pickCopies(
  choice: ChoiceQuestion,
  kinds: readonly { readonly value: Value }[],
  amounts: readonly number[],
): Value {
  return validAnswer(
    choice,
    kinds.flatMap(({ value }, index) => Array.from({ length: itemAt(amounts, index) }, () => value)),
  );
}

function weighted(weights: readonly bigint[], random: Random): number {
  let mark = (weights.reduce((a, b) => a + b) * BigInt(random.below(2 ** 32))) >> 32n;
  return weights.findIndex((weight) => {
    mark -= weight;
    return mark < 0n;
  });
}

/** Stars and bars: a random set of dividers among the points, by Floyd's method. */
function evenShare(points: number, shares: number, random: Random): number[] {
  const places = points + shares - 1;
  const bars = new Set<number>();
  for (let last = points; last < places; last++) {
    const place = random.below(last + 1);
    bars.add(bars.has(place) ? last : place);
  }
  const ends = [...[...bars].sort((a, b) => a - b), places];
  return ends.map((end, index) => end - (ends[index - 1] ?? -1) - 1);
}

/** Every list of amounts, each within its cap, that adds up to `total`: the fullest at the front first. */
function* amountsWithin(caps: readonly number[], total: number): Generator<number[]> {
  const amounts = caps.map(() => 0);
  function fill(from: number, points: number): number {
    let left = points;
    for (let index = from; index < caps.length; index++) left -= amounts[index] = Math.min(itemAt(caps, index), left);
    return left;
  }
  if (fill(0, total) > 0) return;
  for (;;) {
    yield [...amounts];
    let [index, after, room] = [caps.length - 1, 0, 0];
    for (; index >= 0 && !(itemAt(amounts, index) > 0 && room > after); index--) {
      after += itemAt(amounts, index);
      room += itemAt(caps, index);
    }
    if (index < 0) return;
    amounts[index] = itemAt(amounts, index) - 1;
    fill(index + 1, after + 1);
  }
}
