import type { Bundle } from "../bundle/bundle";
import { LIMITS } from "../limits";
import { Effects } from "../link/effects";
import { layOut } from "../link/layout";
import { Settling } from "../link/piles";
import { impurities } from "../link/purity";
import { layersOf, type Switches } from "../link/selection";
import { dependentQuestions } from "../link/together";
import { OddsPlan } from "../link/uses/plan";
import { type Weave, weave } from "../link/weave";
import { fault, itemAt, RulesError } from "../problem";
import { type Entries, generateProgram } from "./game";
import { Output } from "./output";
import type { Program, Variant } from "./program";
import { Shortcuts } from "./shortcuts";

/** Weaves in the changes that are on, then infers effects, and generates JavaScript for just that combination. */
export function link(bundle: Bundle, switches: Switches, variant: Variant, entries: Entries): Program {
  const woven = weave(bundle, layersOf(bundle, switches));
  const [first, ...others] = woven.clashes.map((clash) => clash.problem);
  if (first) throw new RulesError(first, ...others);
  return generate(woven, variant, entries);
}

export function generate(woven: Weave, variant: Variant, entries: Entries): Program {
  const { bundle } = woven;
  const extra = [
    ...(entries.examples ?? []).map((index) => itemAt(bundle.examples, index).body),
    ...(entries.questions ?? []).map((index) => itemAt(bundle.questions, index).value),
    ...(entries.chance ? [entries.chance] : []),
  ];
  const plain = new Effects(woven);
  const settling = new Settling(woven, plain, extra);
  const flow = woven.flow && (entries.game || entries.examples) ? [woven.flow.body] : [];
  if (extra.length > 0 && !variant.lasting) settling.ignoreOrder(plain, [...extra, ...flow]);
  const effects = settling.isNeeded ? new Effects(woven, (read) => settling.draws(read)) : plain;
  const [first, ...others] = [...impurities(woven, effects, extra), ...dependentQuestions(woven)];
  if (first) throw new RulesError(first, ...others);
  const layout = layOut(woven);
  const spare = layout.players[LIMITS.players];
  if (spare !== undefined)
    throw fault(`A game can have at most ${LIMITS.players} players.`, itemAt(bundle.players, spare).at);
  const asked = (entries.questions ?? []).map((index) => itemAt(bundle.questions, index).value);
  if (entries.chance) asked.push(entries.chance);
  const roots = entries.game && woven.flow ? [woven.flow.body, ...asked] : asked;
  const shortcuts = variant.shortened ? new Shortcuts(new OddsPlan(woven, effects, roots)) : null;
  return generateProgram(new Output(woven, layout, effects, settling, variant, shortcuts), entries);
}
