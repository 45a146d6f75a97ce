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

/** Rules are compared by their texts alone, since the same game has other paths on another machine. */
export function isSameRules(a: readonly Source[], b: readonly Source[]): boolean {
  return a.length === b.length && a.every(({ text }, index) => text === b[index]?.text);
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
