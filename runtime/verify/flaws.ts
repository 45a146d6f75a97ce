/** Runs a setup to see whether what the designer built keeps the game's building rules. */

import type { Program } from "../emit/program";
import type { Effects } from "../link/effects";
import { JUDGES } from "../link/summary";
import type { Weave } from "../link/weave";
import { Autoplay } from "../machine/autoplay";
import { evenAnswer } from "../machine/choices";
import { Machine } from "../machine/machine";
import { Random } from "../machine/random";
import { FlawError, RulesError } from "../problem";

const MOST_ACTIONS = 1_000;

export function judgesInSetup({ bundle, layers }: Weave, effects: Effects): boolean {
  const bodies = [...layers.active(bundle.setups), ...layers.active(bundle.legends)].map(({ body }) => body);
  const values = layers.active(bundle.states).map(({ value }) => value);
  return [...values, ...bodies].some((code) => effects.find(code, JUDGES, null) !== null);
}

/** Throws the first flaw. Any other fault may be the luck of this one try, and is left for play to show. */
export function findFlaw(program: Program): void {
  const random = new Random().seed(1, 0, 0);
  const autoplay = new Autoplay(program, () => random);
  autoplay.actionsLeft = MOST_ACTIONS;
  const machine = new Machine(program, autoplay);
  machine.answerers = { chance: random, chooser: (choice) => choice.usually ?? evenAnswer(choice, random) };
  try {
    machine.start("setup");
  } catch (error) {
    if (error instanceof FlawError || !(error instanceof RulesError)) throw error;
  }
}
