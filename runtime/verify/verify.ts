/** Finds the faults that show only once changes are woven in. */
import type { Bundle } from "../bundle/bundle";
import { generate } from "../emit/link";
import { Effects } from "../link/effects";
import { impurities } from "../link/purity";
import { groupsOfKind, type Layers, layersOf } from "../link/selection";
import type { Code } from "../link/summary";
import { weave } from "../link/weave";
import { Machine } from "../machine/machine";
import { type Problem, RulesError } from "../problem";
import { findFlaw, judgesInSetup } from "./flaws";

/** Tries each scenario, each house rule alone, the compatible ones together, and what each example and question names. */
export function verify(bundle: Bundle): Problem[] {
  const found = new Map<string, Problem>();
  function report(problem: Problem): void {
    const key = `${problem.at?.file} ${problem.at?.start} ${problem.message}`;
    if (found.get(key)?.severity !== "error") found.set(key, problem);
  }
  function attempt<T>(work: () => T, onFault: (problem: Problem) => void = report): T | null {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      error.problems.forEach(onFault);
      return null;
    }
  }
  const ignore = (): void => {};

  const trials = new Map<string, { layers: Layers; forced: boolean; extra: Code[] }>();
  /** A combination is `forced` unless someone chose to put its house rules together. */
  function plan(layers: Layers | null, forced: boolean, extra: readonly Code[] = []): void {
    if (!layers) return;
    const trial = trials.get(layers.groups.join()) ?? { layers, forced, extra: [] };
    trials.set(layers.groups.join(), { layers, forced: forced || trial.forced, extra: [...trial.extra, ...extra] });
  }

  const houses = groupsOfKind(bundle, "house");
  const scenarios = groupsOfKind(bundle, "scenario");
  for (const scenario of scenarios.length > 0 ? scenarios : [null]) {
    plan(
      attempt(() => layersOf(bundle, { scenario, houses: [] })),
      true,
    );
    for (const together of compatibleSets(
      houses,
      (set) => attempt(() => layersOf(bundle, { scenario, houses: set }), ignore) !== null,
    )) {
      plan(layersOf(bundle, { scenario, houses: together }), false);
    }
  }
  for (const house of houses) {
    const tries = [null, ...scenarios].map((scenario) =>
      attempt(() => layersOf(bundle, { scenario, houses: [house] }), ignore),
    );
    plan(tries.find((layers) => layers !== null) ?? null, false);
  }
  for (const part of groupsOfKind(bundle, "part")) {
    const needs = bundle.groups[part]?.needs ?? [];
    const scenario = needs.findLast((index) => scenarios.includes(index)) ?? null;
    plan(
      attempt(() => layersOf(bundle, { scenario, houses: needs.filter((index) => houses.includes(index)) }), ignore),
      false,
    );
  }
  for (const pair of rivalPairs(bundle, houses))
    plan(
      attempt(() => layersOf(bundle, { scenario: null, houses: pair }), ignore),
      false,
    );
  for (const example of bundle.examples)
    plan(
      attempt(() => layersOf(bundle, example), ignore),
      false,
      [example.body],
    );
  for (const question of bundle.questions)
    plan(
      attempt(() => layersOf(bundle, question), ignore),
      false,
      [question.value],
    );

  // The caller's own settings may belong to any one combination, so they are checked when that one is linked.
  const overrides = groupsOfKind(bundle, "override");
  const plain = {
    ...bundle,
    changes: bundle.changes.filter(({ group }) => group === null || !overrides.includes(group)),
  };
  for (const { layers, forced, extra } of trials.values()) {
    attempt(() => {
      const woven = weave(plain, layers);
      for (const { problem, amongHouses } of woven.clashes)
        report(amongHouses && !forced ? { ...problem, severity: "warning" } : problem);
      const effects = new Effects(woven);
      const impure = impurities(woven, effects, extra);
      impure.forEach(report);
      if (impure.length + woven.clashes.length > 0) return;
      const setup = forced && judgesInSetup(woven, effects);
      const program = generate(woven, { pauses: false, traced: false }, { setup });
      // Loading a program works out its settings and reads its maps, which may fail.
      if (setup) findFlaw(program);
      else new Machine(program);
    });
  }
  return [...found.values()];
}

/** Pairs of house rules that replace the same thing. In a larger set, a third may hide their clash by beating one. */
function rivalPairs(bundle: Bundle, houses: readonly number[]): number[][] {
  const rivals = new Map<string, Set<number>>();
  for (const change of bundle.changes) {
    const subject =
      change.kind === "instead"
        ? [change.target.kind, change.target.index]
        : change.kind === "setCell"
          ? [change.table, change.row, change.column]
          : change.kind === "setSetting" && [change.setting];
    if (subject && change.group !== null && houses.includes(change.group))
      rivals.set(`${subject}`, (rivals.get(`${subject}`) ?? new Set<number>()).add(change.group));
  }
  return [...rivals.values()].flatMap((set) =>
    set.size < 3 ? [] : [...set].flatMap((a) => [...set].filter((b) => b > a).map((b) => [a, b])),
  );
}

/** Large sets of house rules that can be on together, such that each compatible pair is in one of them. */
function compatibleSets(houses: readonly number[], fits: (set: readonly number[]) => boolean): number[][] {
  const sets: number[][] = [];
  for (const [index, first] of houses.entries()) {
    for (const second of houses.slice(index + 1)) {
      if (sets.some((set) => set.includes(first) && set.includes(second)) || !fits([first, second])) continue;
      const set = [first, second];
      for (const other of houses) if (!set.includes(other) && fits([...set, other])) set.push(other);
      sets.push(set);
    }
  }
  return sets;
}
