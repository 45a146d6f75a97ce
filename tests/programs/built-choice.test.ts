/** The scenario, house rules and settings that a bundle was built with hold wherever it goes. */
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { project } from "../../cli/testing/call";
import { compile } from "../../compiler/public";
import { load } from "../../runtime/public";

const CLIMB = `game "Climb"
players Ann
/// The height to reach.
setting goal = 100
setting slope = 1
table Boot {
  |       | grip: Int |
  | Plain | 1         |
}
state height = 0
rule stride: Int => slope * Plain.grip
flow { go() }
turn go by Ann
action climb during go { height += stride(); if height >= goal { win(Ann) } }
scenario Hill "The hill" { }
scenario Cliff "The cliff" with Fog { set slope = 2; set goal = 80 }
/// You can't see the way.
house Fog "Thick fog" { amend stride => 1 }
house Rope "A rope" { amend stride => result + 4 }
house Sprint "A short climb" { set goal = 20 }
`;
// A stride is 2 * 3 + 4 = 10, so a game takes 5 actions. Leaving out any one flag changes that.
const FLAGS = "--scenario Cliff --without Fog --house Rope --set goal=50 --set Plain.grip=3";

async function built(files: Record<string, string> = {}) {
  const { folder, call } = project({ "climb.rules": CLIMB, "uses.rules": 'use "climb.json"\n', ...files });
  expect(await call(`build climb.rules ${FLAGS}`)).toMatchObject({ code: 0, err: "" });
  const actions = async (line: string) => (await call(`simulate ${line} --games 1 --json`)).json().actions.climb;
  return { folder, call, actions, read: (path: string) => readFileSync(join(folder, path), "utf8") };
}

describe.each(["climb.json", "uses.rules"])("%s is as built", (file) => {
  test("in simulate, compare, sweep, odds and describe", async () => {
    const { call, actions } = await built();
    expect(await actions(file)).toBe(5);
    const { base, variant } = (await call(`compare ${file} --without Rope --games 1 --json`)).json();
    expect([base.actions.climb, variant.actions.climb]).toEqual([5, 9]);
    const { results } = (await call(`sweep ${file} --set goal=10,30 --games 1 --json`)).json();
    expect(results.map(({ actions }) => actions.climb)).toEqual([1, 3]);
    expect((await call(`odds ${file} goal+stride() --json`)).json().mean).toBe("60/1");
    expect((await call(`describe ${file} --json`)).json().settings).toEqual({ goal: 50, slope: 2 });
    expect((await call(`describe ${file}`)).out).toMatch(
      /Cliff.*the default[\s\S]*Fog.*switched off[\s\S]*Rope.*switched on/,
    );
    expect((await call(`check ${file}`)).out).toBe("No errors or warnings.\n");
  });

  test("in its rulebook, a bundle made of it, and a playtest, with the first bundle gone", async () => {
    const { folder, call, actions } = await built();
    const { out } = await call(`rulebook ${file} --brief`);
    expect(out.replace(/<[^>]*>/g, "")).toMatch(/The cliff[\s\S]*Goal: 50/);
    await call(`build ${file} -o again.json`);
    await call(`play ${file} --bots random --save game.playtest`);
    rmSync(join(folder, "climb.json"));
    expect(await actions("again.json")).toBe(5);
    expect(await actions("again.json --set slope=2")).toBe(5);
    expect((await call("replay game.playtest --json")).json()).toMatchObject({ moves: 5, over: true, changed: null });
  });

  test("in the library", async () => {
    const { read } = await built();
    const game = load(compile(file, read).bundle).start();
    game.act("climb");
    expect(game.view(null).state.height).toBe(10);
  });

  test("under a game that was played on the plain rules", async () => {
    const { call } = await built();
    await call("play climb.rules --save short.playtest", "climb\n".repeat(5));
    expect((await call(`replay short.playtest --rules ${file} --json`)).json()).toMatchObject({ moves: 5, over: true });
  });
});

test("rules that use a bundle can change what it was built with, also through a second bundle", async () => {
  const { call, actions } = await built({
    "mine.rules": 'use "climb.json"\nhouse Long "Long" { set goal = 70 }',
    "own.rules": 'use "climb.json"\nscenario Flat "Flat" { }',
    "outer.rules": 'use "inner.json"',
  });
  expect(await actions("mine.rules --house Long")).toBe(7);
  expect(await actions("mine.rules --set goal=30")).toBe(3);
  // With a slope of 1, a stride is 7.
  expect(await actions("own.rules")).toBe(8);
  await call("build own.rules --without Rope --set goal=12 -o inner.json");
  expect(await actions("outer.rules")).toBe(4);
});

test("the handout says which of the scenario's house rules are off", async () => {
  const { call } = await built();
  const words = async (line: string) => (await call(`rulebook ${line} --handout`)).out.replace(/<[^>]*>/g, " ");
  expect(await words("climb.json")).toMatch(/Switched off\s+Thick fog[\s\S]*can.{1,6}t see the way/);
  expect(await words("climb.json --house Fog")).not.toContain("Switched off");
});

describe("a setting that overrides a house rule", () => {
  const SAID = "The setting `goal=50` overrides the house rule “A short climb”, which would make it 20.";

  test.each(["check", "simulate --games 1", "compare --games 1", "odds goal", "play", "build", "rulebook"])(
    "is told once by `%s`",
    async (line) => {
      const [command, ...rest] = line.split(" ");
      const { call } = project({ "climb.rules": CLIMB });
      const { code, out, err } = await call([command, "climb.rules", ...rest, "--house", "Sprint", "--set", "goal=50"]);
      expect([code, (out + err).split(SAID).length - 1]).toEqual([0, 1]);
    },
  );

  test("is told by the library, and under that house rule in the handout", async () => {
    const { diagnostics } = compile("climb.rules", () => CLIMB, { houses: ["Sprint"], settings: { goal: "50" } });
    expect(diagnostics).toMatchObject([{ severity: "warning", message: SAID, line: 20 }]);
    const { out } = await project({ "a.rules": CLIMB }).call("rulebook a.rules --handout --house Sprint --set goal=50");
    expect(out).toContain("goal is 50 in this game, not 20");
  });
});
