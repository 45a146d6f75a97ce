/** What users have stored must always open. These files are never written again: a new version gets new ones. */
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { project } from "../../cli/testing/call";
import { load } from "../../runtime/public";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");
const versions = [1, 2];

describe.each(versions)("a bundle of version %i", (version) => {
  const text = fixture(`version-${version}.bundle`);

  test("passes its examples, as compiled and from its sources", async () => {
    const { call } = project({ "old.json": text, "mine.rules": 'use "old.json"' });
    const passed = JSON.parse(text).sources[0].text.match(/^example /gm).length;
    for (const file of ["old.json", "mine.rules"])
      expect((await call(`test ${file} --json`)).json()).toMatchObject({ passed, failed: 0 });
  });

  test("plays to its end with no compiler", () => {
    const game = load(text).start({ seed: 1 });
    for (let moves = 0; moves < 2000 && game.deciding; moves++) game.playBot("random");
    expect(game.view(null).waiting.kind).toBe("over");
  });
});

test("a playtest of version 1 replays as recorded, with its correction, change of rules, note and undone move", async () => {
  const text = fixture("version-1.playtest");
  const { standing, notes } = JSON.parse(text).record;
  const { json } = await project({ "old.playtest": text }).call("replay old.playtest --json");
  expect(json()).toMatchObject({ moves: standing, notes, stopped: null, changed: null });
});

test("a playtest with a record of version 2 replays every step, with its piles, blind picks and choices made together", async () => {
  const text = fixture("record-version-2.playtest");
  const { steps } = JSON.parse(text).record;
  const answers = steps.flatMap(({ events }) => events).filter((event) => "answer" in event && !event.lone);
  const { json } = await project({ "old.playtest": text }).call("replay old.playtest --json");
  const moves = steps.filter(({ action }) => action).length + answers.length;
  expect(json()).toMatchObject({ moves, over: true, stopped: null, changed: null });
});
