import { closest, distance } from "fastest-levenshtein";
import type { Bundle, Group } from "../bundle/bundle";
import type { Selection } from "../bundle/selection";
import { fault, itemAt, problem, RulesError } from "../problem";
import { listed } from "../values/words";
import { Layers } from "./layers";
import { placesOf, settle } from "./revisions";

export type { Layers, Selection };

/** A `Selection` with indexes in place of names, and with an example's own group. */
export interface Switches {
  readonly scenario: number | null;
  readonly houses: readonly number[];
  readonly without?: readonly number[];
  readonly own?: number | null;
}

export function switchesOf(bundle: Bundle, selection: Selection): Switches {
  const houses = (names: readonly string[] = []): number[] => names.map((name) => findGroup(bundle, "house", name));
  return {
    scenario: selection.scenario === undefined ? null : findGroup(bundle, "scenario", selection.scenario),
    houses: houses(selection.houses),
    without: houses(selection.without),
  };
}

export function groupsOfKind(bundle: Bundle, kind: Group["kind"]): number[] {
  return [...bundle.groups.keys()].filter((index) => itemAt(bundle.groups, index).kind === kind);
}

/** A scenario and those that it extends, itself first. */
export function lineage(bundle: Bundle, scenario: number | null): number[] {
  const line: number[] = [];
  for (let at = scenario; at !== null && !line.includes(at); at = itemAt(bundle.groups, at).extends) line.push(at);
  return line;
}

export function layersOf(bundle: Bundle, switches: Switches): Layers {
  const group = (index: number): Group => itemAt(bundle.groups, index);
  const scenario = switches.scenario ?? impliedScenario(bundle, switches.houses);
  const line = lineage(bundle, scenario);
  const off = switches.without ?? [];
  const startOn = line.flatMap((index) => group(index).with).filter((index) => !off.includes(index));
  const on = withNeeds(bundle, [...line, ...startOn, ...switches.houses]);

  for (const index of [...on].sort((a, b) => a - b)) {
    const { name, at, needs, excludes } = group(index);
    if (switches.houses.includes(index) && off.includes(index))
      throw fault(`\`${name}\` is switched both on and off.`, at);
    for (const needed of needs) {
      const other = group(needed);
      if (off.includes(needed))
        throw fault(`\`${other.name}\` can't be switched off, because \`${name}\` needs it.`, at);
      if (other.kind === "scenario" && !line.includes(needed)) {
        throw fault(`\`${name}\` works only in the scenario \`${other.name}\`.`, at, "Choose that scenario.");
      }
    }
    const rival = excludes.find((excluded) => on.has(excluded));
    if (rival !== undefined) {
      throw new RulesError({
        ...problem(`\`${name}\` and \`${group(rival).name}\` can't both be on.`, at, "Switch one of them off."),
        related: [{ at: group(rival).at, label: `\`${name}\` excludes this` }],
      });
    }
  }

  const layers = new Map([...on].map((index) => [index, line.length + 1]));
  for (const [depth, index] of line.entries()) layers.set(index, line.length - depth);
  for (const index of groupsOfKind(bundle, "part"))
    if (group(index).needs.every((needed) => on.has(needed))) layers.set(index, line.length + 1);
  if (typeof switches.own === "number") layers.set(switches.own, line.length + 2);
  for (const index of groupsOfKind(bundle, "override")) layers.set(index, line.length + 3);
  const settled = settle(bundle, new Layers(scenario, layers));
  return new Layers(scenario, layers, settled, placesOf(bundle, settled.revisions));
}

function withNeeds(bundle: Bundle, groups: readonly number[]): Set<number> {
  const on = new Set(groups);
  for (const index of on) for (const needed of itemAt(bundle.groups, index).needs) on.add(needed);
  return on;
}

/** The default scenario, unless the house rules need another. */
function impliedScenario(bundle: Bundle, houses: readonly number[]): number | null {
  const needed = [...withNeeds(bundle, houses)].filter((index) => itemAt(bundle.groups, index).kind === "scenario");
  const fits = (scenario: number | null): boolean => needed.every((index) => lineage(bundle, scenario).includes(index));
  return fits(bundle.defaultScenario) ? bundle.defaultScenario : (needed.find(fits) ?? bundle.defaultScenario);
}

function findGroup(bundle: Bundle, kind: "scenario" | "house", typed: string): number {
  const name = typed.normalize("NFC");
  const found = bundle.groups.findIndex((group) => group.kind === kind && group.name === name);
  if (found >= 0) return found;
  const noun = kind === "house" ? "house rule" : kind;
  const names = bundle.groups.filter((group) => group.kind === kind).map((group) => group.name);
  throw fault(`There is no ${noun} called \`${name}\`.`, undefined, suggestion(name, names, noun));
}

function suggestion(name: string, names: string[], noun: string): string {
  if (names.length === 0) return `This game has no ${noun}s.`;
  const near = names.find((other) => other.toLowerCase() === name.toLowerCase()) ?? closest(name, names);
  if (distance(name.toLowerCase(), near.toLowerCase()) <= 2) return `Did you mean \`${near}\`?`;
  return `Choose from ${listed(
    names.map((other) => `\`${other}\``),
    "or",
  )}.`;
}
