import type { Bundle } from "../bundle/bundle";
import type { Selection } from "../link/selection";

/** What bears on no game: wording, places in the text, and what is only asked about the rules. */
const ASIDES: ReadonlySet<string> = new Set(["sources", "examples", "questions", "doc", "section"]);
const gists = new WeakMap<Bundle, string>();

interface Rules {
  readonly bundle: Bundle;
  readonly selection: Selection;
}

/** Whether two sets of rules differ at most in comments, examples and odds questions. */
export function playTheSame(a: Rules, b: Rules): boolean {
  const chosen = ({ selection: { scenario, houses = [], without = [] } }: Rules): string =>
    JSON.stringify([scenario, houses, without]);
  return chosen(a) === chosen(b) && (a.bundle === b.bundle || gistOf(a.bundle) === gistOf(b.bundle));
}

function gistOf(bundle: Bundle): string {
  const known = gists.get(bundle);
  if (known !== undefined) return known;
  const ofExamples = new Set<unknown>(bundle.groups.flatMap(({ kind }, index) => (kind === "example" ? [index] : [])));
  const isAside = (item: unknown): boolean =>
    item instanceof Object &&
    (("group" in item && ofExamples.has(item.group)) || ("kind" in item && item.kind === "example"));
  // Locals are numbered through the whole text, examples included.
  const locals = new Map<unknown, number>();
  const gist = JSON.stringify(bundle, (key, value: unknown) => {
    if (ASIDES.has(key) || (value instanceof Object && "file" in value && "start" in value)) return undefined;
    if (key === "id") return locals.get(value) ?? locals.set(value, locals.size).get(value);
    return Array.isArray(value) ? value.filter((item) => !isAside(item)) : value;
  });
  gists.set(bundle, gist);
  return gist;
}
