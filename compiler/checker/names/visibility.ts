/** Which groups see which, which can be on together, and in what order they apply. */
import { belongsTo } from "./games";
import type { GroupSymbol, Home, Visibility } from "./symbols";

const NO_GROUPS: Visibility["groups"] = new Set();
const HOUSE_LAYER = 1_000_000;

export function viewFrom(home: Pick<Home, "group" | "game">): Visibility {
  return { groups: home.group?.sees ?? NO_GROUPS, game: home.game };
}

/** A shipped game sees nothing of its users. A designer's own game may count on the file that uses it. */
export function isVisible(home: Pick<Home, "group" | "game">, { groups, game }: Visibility): boolean {
  return (home.group === null || groups.has(home.group)) && (!game?.isShipped || belongsTo(home, game));
}

/** A scenario and those that it extends, nearest first. */
export function lineage(scenario: GroupSymbol | null): GroupSymbol[] {
  const line: GroupSymbol[] = [];
  for (let next = scenario; next && !line.includes(next); next = next.extends) line.push(next);
  return line;
}

export function layerOf({ group }: Pick<Home, "group">): number {
  if (group === null) return 0;
  if (group.kind === "scenario") return lineage(group).length;
  return group.kind === "house" || group.kind === "part" ? HOUSE_LAYER : HOUSE_LAYER + 1;
}

export function canBeOnTogether(a: GroupSymbol | null, b: GroupSymbol | null): boolean {
  if (a === null || b === null || a.sees.has(b) || b.sees.has(a)) return true;
  if (a.kind === "example" || b.kind === "example") return false;
  return [...a.sees].every((first) => [...b.sees].every((second) => !ruleEachOtherOut(first, second)));
}

function ruleEachOtherOut(a: GroupSymbol, b: GroupSymbol): boolean {
  if (a.kind === "scenario" && b.kind === "scenario") return !lineage(a).includes(b) && !lineage(b).includes(a);
  return a.excludes.includes(b) || b.excludes.includes(a);
}

export function describeGroup(group: GroupSymbol | null): string {
  if (group === null) return "the base game";
  if (group.kind === "example") return `the example "${group.title}"`;
  if (group.kind === "part") return `the house rule \`${group.name}\`, inside \`${group.needs.at(-1)?.name}\``;
  return `the ${group.kind === "house" ? "house rule" : group.kind} \`${group.name}\``;
}
