/** Runs a setup to see whether what the designer built keeps the game's building rules. */
import { evenAnswer } from "../machine/choices";
import type { Machine } from "../machine/machine";
import { Random } from "../machine/random";
import { FlawError, RulesError } from "../problem";
import type { Effects } from "./effects";
import { JUDGES } from "./summary";
import type { Weave } from "./weave";

const MOST_ACTIONS = 1_000;

export function judgesInSetup({ bundle, layers }: Weave, effects: Effects): boolean {
  const bodies = [...layers.active(bundle.setups), ...layers.active(bundle.legends)].map(({ body }) => body);
  const values = layers.active(bundle.states).map(({ value }) => value);
  return [...values, ...bodies].some((code) => effects.find(code, JUDGES, null) !== null);
}

/** Throws the first flaw. Any other fault may be the luck of this one try, and is left for play to show. */
export function findFlaw(machine: Machine): void {
  const random = new Random().seed(1, 0, 0);
  machine.bots = machine.layout.players.map(() => random);
  machine.actionsLeft = MOST_ACTIONS;
  machine.answerers = { chance: random, chooser: (choice) => choice.usually ?? evenAnswer(choice, random) };
  try {
    machine.start("setup");
  } catch (error) {
    if (error instanceof FlawError || !(error instanceof RulesError)) throw error;
  }
}
