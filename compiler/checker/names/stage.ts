/** The scenario and house rules under which an example or a question is asked. */
import type { Span } from "../../../language/index";
import { findGroup, type GroupName } from "./groups";
import type { Program } from "./program";
import type { GroupSymbol, Visibility } from "./symbols";
import { canBeOnTogether, lineage } from "./visibility";

export interface Stage {
  /** Null stands for the default scenario. */
  readonly scenario: number | null;
  readonly houses: readonly number[];
  readonly view: Visibility;
}

interface Heading {
  readonly scenario: GroupName | null;
  readonly houses: readonly GroupName[];
  readonly at?: Span;
}

/** A game that another file uses keeps its own default scenario for its own examples. */
function defaultScenarioAt(program: Program, at: Span | undefined): GroupSymbol | null {
  if (!at || program.defaultScenario?.at.file !== 0) return program.defaultScenario;
  const scenario = program.defaultScenarios.get(at.file) ?? defaultScenarioOf(program, at.file);
  program.defaultScenarios.set(at.file, scenario);
  return scenario;
}

/** The file with the `game` line of the game that a file is part of. */
function homeOf(program: Program, from: number): number {
  const games = program.placedOf("game").map(({ syntax }) => syntax.at.file);
  return program.usersOf(from).find((file) => games.includes(file)) ?? 0;
}

function defaultScenarioOf(program: Program, from: number): GroupSymbol | null {
  const home = homeOf(program, from);
  const own = program.groups.filter(
    (group) => group.kind === "scenario" && program.usersOf(group.at.file).includes(home),
  );
  return own.find((group) => group.at.file === home) ?? own[0] ?? program.defaultScenario;
}

export function stageOf(program: Program, heading: Heading, around: GroupSymbol | null): Stage {
  const given = around?.kind === "part" ? around.needs : around ? [around] : [];
  const houses = new Set(given.filter(({ kind }) => kind === "house"));
  const named = heading.scenario && findGroup(program, heading.scenario, "scenario", "Name it after `with`.");
  let scenario = named ?? given.findLast(({ kind }) => kind === "scenario") ?? null;
  let misnamed = heading.scenario !== null && named === null;

  for (const name of heading.houses) {
    const house = findGroup(program, name, "house", "Name it after `in`.");
    if (house) houses.add(house);
    else misnamed = true;
  }
  const needed = [...houses].flatMap((house) => [...house.sees].filter(({ kind }) => kind === "scenario"));
  const fits = (chosen: GroupSymbol | null): boolean => needed.every((other) => lineage(chosen).includes(other));
  const usual = defaultScenarioAt(program, heading.at);
  if (!scenario && !fits(usual)) scenario = needed.find(fits) ?? null;
  else if (!scenario && usual !== program.defaultScenario) scenario = usual;

  const line = lineage(scenario ?? program.defaultScenario);
  const startOn = line.flatMap((group) => group.with);
  const view = new Set([...line, ...startOn, ...houses].flatMap((group) => [...group.sees]));
  if (around && canBeOnTogether(around, scenario)) view.add(around);
  for (const part of program.groups)
    if (part.kind === "part" && part.needs.every((needed) => view.has(needed))) view.add(part);
  // The misnamed group might be any of them, so none of their names is called out of sight.
  if (misnamed) for (const group of program.groupNames.entries) view.add(group);
  return {
    scenario: scenario?.index ?? null,
    houses: [...houses].map(({ index }) => index),
    view: { groups: view, game: program.usedGames.get(heading.at?.file ?? -1) },
  };
}

/** An example's own declarations see what the example sees. */
export function stageExampleGroups(program: Program): void {
  for (const { syntax, group } of program.placedOf("example")) {
    const own = program.exampleGroups.get(syntax);
    if (!own) continue;
    for (const seen of stageOf(program, syntax, group).view.groups) own.sees.add(seen);
  }
}
