import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { check, renderDiagnostic } from "../compiler";
import { format } from "../language";
import { type Bundle, describeGame, describeSelection, type Problem, runExamples, simulate } from "../runtime";

const GAMES_PER_SCENARIO = 20;
const IDS_PER_TITLE = 4;

/** For each game, how many ids it has under each prefix: `"SP-P": 12` is SP-P01 to SP-P12. */
const RULE_IDS: Record<string, Record<string, number>> = {
  battlestations: { "BS-": 172, "BS-G": 37, "BS-P": 12 },
  "space-crusade": { "SC-": 74, "SC-H": 40, "SC-P": 12 },
  coriolis: { "CO-": 67, "CO-G": 30, "CO-P": 12 },
  sapience: { "SA-": 94, "SA-G": 25, "SA-P": 12 },
  spacers: { "SP-": 93, "SP-G": 35, "SP-P": 12 },
};

const root = dirname(fileURLToPath(import.meta.url));
const games = readdirSync(root, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => entry.name);

function idsOf(game: string): string[] {
  return Object.entries(RULE_IDS[game] ?? {}).flatMap(([prefix, last]) =>
    Array.from({ length: last }, (_, index) => prefix + String(index + 1).padStart(2, "0")),
  );
}

function idsIn(title: string): string[] {
  return title.match(/\b[A-Z]{2}-[A-Z]?\d+\b/g) ?? [];
}

/** The actions that `play` statements name, however deep in loops they stand. */
function actionsPlayed(code: unknown, bundle: Bundle): string[] {
  if (typeof code !== "object" || code === null) return [];
  if ("kind" in code && code.kind === "play" && "play" in code) {
    const { play } = code;
    const action = typeof play === "object" && play !== null && "action" in play ? play.action : null;
    return [typeof action === "number" ? (bundle.actions[action]?.name ?? "") : "pass"];
  }
  return Object.values(code).flatMap((part) => actionsPlayed(part, bundle));
}

describe.each(games)("%s", (game) => {
  const { bundle, diagnostics, sources } = check(`${game}.rules`, (path) => {
    const file = join(root, game, path);
    return existsSync(file) ? readFileSync(file, "utf8") : undefined;
  });
  const explain = (problem: Problem) => renderDiagnostic(problem, sources);

  test("has no errors and no warnings", () => {
    expect(diagnostics.map(explain)).toEqual([]);
  });

  test("is formatted", () => {
    expect(sources.filter(({ text }) => format(text).text !== text).map(({ path }) => path)).toEqual([]);
  });

  test("has a README that says it is unofficial", () => {
    expect(readFileSync(join(root, game, "README.md"), "utf8")).toMatch(/unofficial/i);
  });

  if (bundle === null) return;
  const { scenarios, actions } = describeGame(bundle);

  test("passes its examples", () => {
    const results = [...runExamples(bundle)];
    const failures = results.filter((result) => !result.ok);
    expect(results.length).toBeGreaterThan(0);
    expect(failures.map(({ title, problem }) => `${title}\n${problem ? explain(problem) : ""}`)).toEqual([]);
  });

  test("names every rule in an example's title, and no rule that it lacks", () => {
    const titles = bundle.examples.map((example) => example.title);
    expect(idsOf(game).length).toBeGreaterThan(0);
    expect([...new Set(titles.flatMap(idsIn))].sort()).toEqual(idsOf(game).sort());
    expect(titles.filter((title) => idsIn(title).length > IDS_PER_TITLE)).toEqual([]);
  });

  test("ends a game of its first scenario between greedy bots", () => {
    const bots = describeSelection(bundle, {}).players.map(() => "greedy");
    const totals = simulate(bundle, {}, { games: 1, seed: 1, bots });
    expect(totals.failures.map(({ problem }) => explain(problem))).toEqual([]);
    expect(totals.unfinished).toBe(0);
  });

  test("ends its random games, and takes every action in them or in an example", () => {
    const taken = new Set(actionsPlayed(bundle.examples, bundle));
    expect(scenarios.length).toBeGreaterThan(0);
    for (const { name: scenario } of scenarios) {
      const totals = simulate(bundle, { scenario }, { games: GAMES_PER_SCENARIO, seed: 1 });
      expect(totals.failures.map(({ problem }) => explain(problem))).toEqual([]);
      expect(totals, scenario).toMatchObject({ games: GAMES_PER_SCENARIO, errors: 0, unfinished: 0 });
      for (const [action, times] of Object.entries(totals.actions)) if (times > 0) taken.add(action);
    }
    expect(actions.filter((action) => !taken.has(action))).toEqual([]);
  });
});
