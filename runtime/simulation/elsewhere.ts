import { groupsOfKind } from "../link/selection";
import { itemAt, RulesError } from "../problem";
import { Contrast } from "./contrast";
import type { Setup } from "./setup";
import { Simulator } from "./simulator";

/** How many games, of how many actions, `random` bots play in each scenario. */
const PROBE = { games: 12, actions: 1500, scenarios: 20 } as const;

/** The name of another scenario in which the change between two setups comes into play, if a few quick games find one. */
export function scenarioThatReaches(base: Setup, variant: Setup, seed: number): string | null {
  const { bundle, selection } = variant;
  if (base.selection.scenario && selection.scenario && base.selection.scenario !== selection.scenario) return null;
  const own = base.selection.scenario ?? bundle.groups[bundle.defaultScenario ?? -1]?.name;
  const names = groupsOfKind(bundle, "scenario").map((index) => itemAt(bundle.groups, index).name);
  const reaches = (scenario: string): boolean => {
    const simulatorOf = (setup: Setup): Simulator =>
      new Simulator({ bundle: setup.bundle, selection: { ...setup.selection, scenario } }, seed, PROBE.actions);
    try {
      const contrast = new Contrast(simulatorOf(base), simulatorOf(variant));
      return Array.from({ length: PROBE.games }).some((_, game) => contrast.play(game));
    } catch (error) {
      // The house rules may not fit that scenario.
      if (error instanceof RulesError) return false;
      throw error;
    }
  };
  return (
    names
      .filter((name) => name !== own)
      .slice(0, PROBE.scenarios)
      .find(reaches) ?? null
  );
}
