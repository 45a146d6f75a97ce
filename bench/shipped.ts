import { openProject } from "../cli/files";
import { PACKAGE } from "../cli/paths/package";
import { compile, type ReadSource } from "../compiler/index";
import { type Bundle, describeGame, describeSelection, RulesError, type Selection } from "../runtime/index";

export interface Shipped {
  readonly entry: string;
  /** From memory, as in the editor. */
  readonly read: ReadSource;
  readonly bundle: Bundle;
}

export function openShipped(game: string): Shipped {
  const { entry, read } = openProject(game, PACKAGE);
  const { bundle, sources, diagnostics } = compile(entry, read);
  if (!bundle) throw new Error(`${game} doesn't compile: ${diagnostics[0]?.message}`);
  const texts = new Map(sources.map(({ path, text }) => [path, text]));
  return { entry, bundle, read: (path) => texts.get(path) ?? read(path) };
}

/** A scenario with the house rules that it starts on, with none that it can do without, and with all that fit together. */
export function houseChoices(bundle: Bundle, scenario: string): Record<"own" | "none" | "all", Selection> {
  function fits(selection: Selection): boolean {
    try {
      describeSelection(bundle, selection);
      return true;
    } catch (error) {
      if (error instanceof RulesError) return false;
      throw error;
    }
  }
  const houses: string[] = [];
  for (const { name } of describeGame(bundle).houses)
    if (fits({ scenario, houses: [...houses, name] })) houses.push(name);

  const without: string[] = [];
  // One that another needs can go only after that other.
  for (let before = -1; before < without.length; ) {
    before = without.length;
    for (const name of describeSelection(bundle, { scenario, without }).houses)
      if (fits({ scenario, without: [...without, name] })) without.push(name);
  }
  return { own: { scenario }, none: { scenario, without }, all: { scenario, houses } };
}

export function flagsOf({ scenario, houses = [], without = [] }: Selection): string[] {
  return [...(scenario ? ["--scenario", scenario] : []), "--house", houses.join(), "--without", without.join()];
}
