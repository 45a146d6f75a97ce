/** The sets of rules that one game has been played on. */
import {
  type Bundle,
  describeGame,
  describeSelection,
  type LogLine,
  type Playtest,
  type Source,
} from "../../runtime/index";
import type { Frame, RuleText, Setup } from "./api";
import { isFile } from "./faults";
import { selectionOf } from "./selection";

/** By their texts alone, since the same game has other paths on another machine. */
export function isSameRules(a: readonly Source[], b: readonly Source[]): boolean {
  return a.length === b.length && a.every(({ text }, index) => text === b[index]?.text);
}

/** What bears on no game: wording, places in the text, and what is only asked about the rules. */
const ASIDES: ReadonlySet<string> = new Set(["sources", "examples", "questions", "doc", "section"]);
const gists = new WeakMap<Bundle, string>();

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

/** Whether they differ at most in comments, examples and odds questions. */
export function playsTheSame(a: Bundle, b: Bundle): boolean {
  return gistOf(a) === gistOf(b);
}

/** Leaves out the remark on each change of rules that changed nothing about the game. */
export function withoutIdleEdits(playtest: Playtest, log: readonly LogLine[]): readonly LogLine[] {
  const sets = playtest.rules();
  if (sets.length === 1) return log;
  const { selection, steps } = playtest.record();
  const eras = [{ index: 0, selection }, ...steps.flatMap(({ rules }) => rules ?? [])].map(({ index, selection }) => ({
    bundle: sets[index],
    chosen: JSON.stringify(selection),
  }));
  let era = 0;
  return log.filter(({ kind, text }) => {
    // The other remarks are the referee's, which not every viewer is shown.
    if (kind !== "remark" || text.startsWith("The referee ")) return true;
    const [before, after] = [eras[era], eras[++era]];
    return !(
      before?.bundle &&
      after?.bundle &&
      before.chosen === after.chosen &&
      playsTheSame(before.bundle, after.bundle)
    );
  });
}

export function titlesOf(bundle: Bundle, setup: Setup): Pick<Frame, "scenario" | "houses"> {
  const game = describeGame(bundle);
  // After an undo, these may be earlier rules that lack a house rule of the newest.
  const isKnown = (name: string): boolean => game.houses.some((house) => house.name === name);
  const known = { ...setup, houses: setup.houses.filter(isKnown), without: setup.without.filter(isKnown) };
  const { scenario, houses } = describeSelection(bundle, selectionOf(known));
  return {
    scenario: game.scenarios.find(({ name }) => name === scenario)?.title ?? null,
    houses: game.houses.filter(({ name }) => houses.includes(name)).map(({ title }) => title),
  };
}

/** A line's place is in the rules that wrote it, which may have been edited since. */
export function ruleBehind(playtest: Playtest, { at, rules = 0 }: Pick<LogLine, "at" | "rules">): RuleText | null {
  const source = playtest.rules()[rules]?.sources[at.file];
  return source && isFile(source) ? { ...source, start: at.start, end: at.end } : null;
}
