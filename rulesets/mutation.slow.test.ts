/**
 * Any edit that compiles, kept as a house rule, plays the same games as the edited copy.
 *
 * Both play random games of each scenario from the same seed, and all of the game's examples, which reach the rules
 * that random play doesn't. `MUTATIONS` sets how many edits are tried in each game, and `MUTATION_SEED` which.
 */
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compareVersions, compile, draftHouseRule } from "../compiler/index";
import { type Bundle, RulesError, runExamples } from "../runtime/index";
import { Simulator } from "../runtime/simulation/simulator";
import { mutationsOf } from "../tests/testing/mutations";

const EDITS = Number(process.env.MUTATIONS ?? 2);
const SEED = Number(process.env.MUTATION_SEED ?? 1);
const GAMES_PER_SCENARIO = 3;
const MOST_ACTIONS = 1500;

const root = dirname(fileURLToPath(import.meta.url));
const games = readdirSync(root).filter((name) => !name.includes("."));

function playedOut(bundle: Bundle, houses: string[], scenarios: string[]) {
  return scenarios.map((scenario) => {
    try {
      const simulator = new Simulator({ bundle, selection: { scenario, houses } }, SEED, MOST_ACTIONS);
      return Array.from({ length: GAMES_PER_SCENARIO }, (_, game) => {
        simulator.play(game);
        return simulator.last.finished && JSON.stringify(simulator.last);
      });
    } catch (error) {
      if (error instanceof RulesError) return "refused";
      throw error;
    }
  });
}

/** Those with rules of their own are each a program of their own, which would take most of the time. */
function examplesFailed(bundle: Bundle, house: string | null) {
  const added = bundle.groups.flatMap(({ kind, name }, index) => (kind === "house" && name === house ? index : []));
  const examples = bundle.examples.flatMap((each) =>
    each.own === null ? { ...each, houses: [...each.houses, ...added] } : [],
  );
  return [...runExamples({ ...bundle, examples })].flatMap(({ ok, title }) => (ok ? [] : title));
}

test.each(games)(
  "edits to %s play the same when they are kept as house rules",
  { timeout: 60_000 * (EDITS + 1) },
  (game) => {
    const entry = `@${game}/${game}.rules`;
    const original = (path: string) => readFileSync(join(root, path.slice(1)), "utf8");
    const mine = `use "${game}"\n`;
    const { sources, bundle: shipped } = compile(entry, original);
    const scenarios = shipped.groups.flatMap(({ kind, name }) => (kind === "scenario" ? name : []));
    const all = sources
      .filter(({ path }) => !path.includes("/examples/"))
      .flatMap(({ path, text }) => mutationsOf(text).map((mutation) => ({ path, ...mutation })));
    const sorts = [...new Set(all.map(({ sort }) => sort)), "number", "number", "number"];
    const anyEdit = fc.oneof(...sorts.map((sort) => fc.constantFrom(...all.filter((each) => each.sort === sort))));

    const tally = { kept: 0, changedPlay: 0, refused: [] as string[] };
    const usual = JSON.stringify([playedOut(shipped, [], scenarios), []]);
    for (const { path, sort, start, end, text } of new Set(
      fc.sample(fc.noBias(anyEdit), { seed: SEED, numRuns: 20 * EDITS }),
    )) {
      if (tally.kept + tally.refused.length === EDITS) break;
      const source = original(path);
      const read = (file: string) =>
        file === path ? source.slice(0, start) + text + source.slice(end) : original(file);
      const copy = compile(entry, read).bundle;
      if (!copy) continue;

      const edit = `${sort} in ${path}:${source.slice(0, start).split("\n").length}`;
      const own = (written: string) => (file: string) => (file === "mine.rules" ? written : original(file));
      const { differences } = compareVersions({ entry, read: original }, { entry, read });
      const draft = draftHouseRule(
        differences,
        { name: "Mine", title: "Mine" },
        { entry: "mine.rules", read: own(mine) },
      );
      if (draft.kind === "refused") {
        tally.refused.push(`${edit}: ${draft.reasons[0]}`);
        continue;
      }
      const kept = compile("mine.rules", own(mine + draft.text)).bundle;
      const edited = [playedOut(copy, [], scenarios), examplesFailed(copy, null)];
      expect
        .soft([playedOut(kept, ["Mine"], scenarios), examplesFailed(kept, "Mine")], `${edit}\n${draft.text}`)
        .toEqual(edited);
      tally.kept++;
      if (JSON.stringify(edited) !== usual) tally.changedPlay++;
    }
    if (process.env.MUTATIONS) console.log(game, tally);
    expect(tally.kept).toBeGreaterThanOrEqual(0.9 * EDITS);
  },
);
