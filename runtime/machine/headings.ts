/** Words an action as an order, from nothing but the names that the rules give it and its parameters. */
import { spaced } from "../values/words";
import type { Phrase, Quote } from "./wording";

export interface NamedPick {
  readonly name: string;
  readonly quote: Quote;
  /** `own` is a piece of the acting player's, `place` a cell or an edge, and `flag` a truth that holds. */
  readonly sort: "own" | "piece" | "place" | "number" | "flag" | "other";
}

const PREPOSITIONS: ReadonlySet<string> = new Set(
  "against as at by for from in into on onto over through to toward towards using via with".split(" "),
);
const MOTIONS: ReadonlySet<string> = new Set(
  "advance climb drive fly go jump move retreat ride run sail step swim teleport travel walk".split(" "),
);

/**
 * `actor` is the piece whose turn it is. Without one, a piece of the player's own that is picked first is addressed:
 * "Scout, move to (4, 4)".
 */
export function orderOf(action: string, actor: string | null, picks: readonly NamedPick[]): Phrase {
  const verb = spaced(action);
  const words = verb.split(" ");
  const [first, ...later] = picks;
  const isNamed = ({ name }: NamedPick): boolean => words.length > 1 && words.at(-1) === spaced(name);
  const wantsObject = words.length > 1 && ["as", "for", "at", "to", "with"].includes(words.at(-1) ?? "");
  const addressed =
    actor === null && first?.sort === "own" && !isNamed(first) && !isLed(first) && (!wantsObject || later.length > 0);
  const rest = addressed ? later : picks;

  const isAlone = rest.length === 1 && words.length === 1;
  const things = rest.filter(mayBeObject);
  const object =
    rest.find(isNamed) ??
    (wantsObject || isAlone ? (things.find(({ sort }) => sort === "place") ?? things.at(-1)) : undefined);
  const isGoal = object?.sort === "place" || (object?.sort === "piece" && (addressed || actor !== null));
  const others = rest.filter((pick) => pick !== object);
  const besides = others.filter((pick) => !isLed(pick) && pick.name !== "target");
  return [
    ...(addressed ? [first.quote, ", "] : actor === null ? [] : [actor, ", "]),
    ...(!object
      ? [verb]
      : isNamed(object)
        ? withNamed(words, object)
        : [verb, isGoal && MOTIONS.has(verb) ? " to " : " ", object.quote]),
    ...others.filter(isLed).flatMap(({ name, quote }) => [` ${spaced(name)} `, quote]),
    ...besides.flatMap((pick, index) => [
      index === 0 ? " with " : index < besides.length - 1 ? ", " : " and ",
      ...labelled(pick),
    ]),
    ...others.filter(({ name }) => name === "target").flatMap(({ quote }) => [", targeting ", quote]),
  ];
}

/** Whether the pick's name can stand before it, as `to` and `in_zone` can. */
function isLed({ name, sort }: NamedPick): boolean {
  return sort !== "flag" && PREPOSITIONS.has(spaced(name).split(" ")[0] ?? "");
}

function mayBeObject(pick: NamedPick): boolean {
  return pick.sort !== "flag" && !isLed(pick);
}

/** The action ends in the pick's name, which needn't be said twice: "reveal Blip 3", but "play card Frenzy". */
function withNamed(words: readonly string[], { quote, sort }: NamedPick): Phrase {
  const repeats = quote.text
    .toLowerCase()
    .replace(/^the /, "")
    .startsWith(`${words.at(-1)} `);
  return [(repeats ? words.slice(0, -1) : words).join(" "), sort === "place" && !repeats ? " at " : " ", quote];
}

function labelled({ name, quote, sort }: NamedPick): Phrase {
  if (sort === "flag") return [spaced(name)];
  return sort === "number" ? [`${spaced(name)} `, quote] : [quote, ` as the ${spaced(name)}`];
}
