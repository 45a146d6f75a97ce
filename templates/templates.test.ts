import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { check } from "../compiler";
import { describeGame, runExamples, simulate } from "../runtime";

const files = readdirSync(import.meta.dirname).filter((file) => file.endsWith(".rules"));

describe.each(files)("%s", (file) => {
  const text = readFileSync(join(import.meta.dirname, file), "utf8");
  const { bundle, diagnostics } = check(file, (path) => (path === file ? text : undefined));

  test("stands alone, and opens with the sentence that the home screen shows", () => {
    expect(diagnostics).toEqual([]);
    expect(text).toMatch(/^(\/\/\/ .*\n)+game "/);
  });

  test("passes its examples", () => {
    const results = [...runExamples(bundle)];
    expect(results.length).toBeGreaterThan(0);
    expect(results.filter(({ ok }) => !ok)).toEqual([]);
  });

  test("ends its random games, with every action taken", () => {
    const totals = simulate(bundle, {}, { games: 30, seed: 1 });
    expect(totals).toMatchObject({ games: 30, errors: 0, unfinished: 0 });
    expect(describeGame(bundle).actions.filter((action) => !totals.actions[action])).toEqual([]);
  });
});
