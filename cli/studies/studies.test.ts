import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "../testing/call";

/** Ann wins exactly when `need` is 1 or less. */
const RULES = `game "Toss"
players Ann, Bob
setting need = 4
setting motto = "none"
measure needed => need
flow { log motto; if roll(d6) >= need { win(Ann) } else { win(Bob) } }
scenario Plain "Plain" {}
scenario Kind "Kind" with Sure {}
scenario Crowd "Crowd" { players Cy; setup { win(Cy) } }
house Sure "Sure" { setting floor = 1; set need = floor }
house Broken "Broken" { setup { if roll(d20) == 1 { fail("snapped") } } }`;

const files = { "a.rules": RULES, "never.rules": 'use "a.rules"\nscenario Never "Never" { set need = 7 }' };
const timeless = (json: object) => JSON.parse(JSON.stringify(json, (key, value) => (key === "seconds" ? 0 : value)));

test.each([
  ["--house Sure", 4, 1],
  ["--set need=7", 4, 7],
  ["--house Sure --set floor=0", 4, 0],
  ["--scenario Kind --house Sure", 4, 1],
  ["--scenario Kind --without Sure", 1, 4],
  ["--vs-scenario Kind", 4, 1],
  ["--set need=2 --vs-set need=3", 2, 3],
  ["--house Sure --vs-without Sure", 1, 4],
  ["never.rules", 4, 7],
])("compare %s", async (flags, before, after) => {
  const { call } = project(files);
  const { base, variant, difference } = (await call(`compare a.rules ${flags} --games 200 --json`)).json();
  expect([base.measures.needed.mean, variant.measures.needed.mean]).toEqual([before, after]);
  expect(difference.Ann.winRate).toBe((variant.wins.Ann - base.wins.Ann) / 200);
  expect(difference.Ann.shown).toBe(true);
});

test("each side of a comparison is as from simulate, and a player may be on one side only", async () => {
  const { call } = project(files);
  const { base, difference } = (await call("compare a.rules --vs-scenario Crowd --games 50 --json")).json();
  expect(timeless(base)).toEqual(timeless((await call("simulate a.rules --games 50 --json")).json()));
  expect(difference.Cy).toMatchObject({ winRate: 1, high: 1 });
});

test("compare says in words when it has shown no difference", async () => {
  const rules = `${RULES}\nhouse Loud "Loud" { state said = 0; setup { said = roll(d6) } }`;
  expect((await project({ "a.rules": rules }).call("compare a.rules --house Loud")).out).toContain(
    "No difference in wins",
  );
});

test("shards of version 1 still merge", async () => {
  const shard = (part) => readFileSync(join(import.meta.dirname, `fixtures/version-1.${part}.shard`));
  const parts = [1, 2].map((part) => JSON.parse(shard(part).toString()));
  const merged = (await project({ a: shard(1), b: shard(2) }).call("merge a b --json")).json();
  expect(merged.variant.wins.Ann).toBe(parts[0].variant.wins.Ann + parts[1].variant.wins.Ann);
  expect(merged).toMatchObject({
    base: { games: 40 },
    reached: null,
    verdict: expect.stringMatching(/^Wins for Ann go up/),
  });
});

test("--precision plays until the interval is that narrow, and not much longer", async () => {
  const { games, rates, stopped } = (await project(files).call("simulate a.rules --precision 2 --json")).json();
  expect((rates.wins.Ann.high - rates.wins.Ann.low) / 2).toBeLessThanOrEqual(0.02);
  // An even game needs (1.96 * 0.5 / 0.02) ** 2 = 2,401 games.
  expect([stopped, games > 2300, games < 2700]).toEqual([false, true, true]);
});

test("scores and games that all lose are reported apart from wins and ties", async () => {
  const rules = `players Ann, Bob
extend kind Player { points = 0 }
score total(side) => side.points
flow { Ann.points = 3; Bob.points = roll(d2); if Bob.points == 1 { lose() } }`;
  const { losses, ties, scores } = (
    await project({ "a.rules": rules }).call("simulate a.rules --games 50 --json")
  ).json();
  expect([losses + ties, scores.Ann]).toEqual([50, { mean: 3, low: 3, high: 3 }]);
  expect(scores.Bob.mean).toBe((losses + 2 * ties) / 50);
});

test("sweep takes ranges and lists, and crosses them", async () => {
  const { json } = await project(files).call('sweep a.rules --set need=1..8:6 --set motto="a,b","c" --games 9 --json');
  expect(json().results.map(({ set, wins }) => [set.need, set.motto, wins.Ann])).toEqual([
    [1, "a,b", 9],
    [1, "c", 9],
    [7, "a,b", 0],
    [7, "c", 0],
  ]);
});

test("in CSV, text stays text and numbers stay numbers", async () => {
  const { out } = await project(files).call('sweep a.rules --set need=-1,7 --set motto="=1+1","a,b" --games 9 --csv');
  expect(out.split("\n").slice(0, 3)).toEqual([
    expect.stringMatching(/^need,motto,games,Ann wins,Ann win rate,/),
    expect.stringMatching(/^-1,'=1\+1,9,9,1,/),
    expect.stringMatching(/^-1,"a,b",9,9,1,/),
  ]);
});

test("a failed game is named by its seed and number, which play it again", async () => {
  const { call } = project(files);
  const { code, out } = await call("simulate a.rules --house Broken --seed 9");
  const again = await call(`simulate a.rules --house Broken --json ${/alone: (.*)/.exec(out)?.[1]}`);
  expect([code, again.json()]).toMatchObject([1, { games: 1, errors: 1, diagnostics: [{ line: 11, seed: 9 }] }]);
});

test.each(["simulate a.rules --house Broken", "compare a.rules --house Broken", "sweep a.rules --set need=2..4"])(
  "shards of `%s` merge to exactly one run",
  async (line) => {
    const { call, folder } = project(files);
    for (const part of [1, 2, 3])
      writeFileSync(join(folder, `${part}.json`), (await call(`${line} --games 200 --shard ${part}/3`)).out);
    const [merged, whole] = [await call("merge 3.json 1.json 2.json --json"), await call(`${line} --games 200 --json`)];
    expect([merged.code, timeless(merged.json())]).toEqual([whole.code, timeless(whole.json())]);
    const words = async (command: string) => (await call(command)).out.replace(/in [\d.]+ s/, "");
    expect(await words("merge 1.json 2.json 3.json")).toBe(await words(`${line} --games 200`));
  },
);

test.each([
  ["1.json", "missing: 2"],
  ["1.json 1.json 2.json", "both shard 1/2"],
  ["1.json seed.json", "different runs"],
  ["1.json cut.json", "not a shard"],
  ["1.json stopped.json", "Run --shard 2/2 again"],
  ["1.json newer.json", "newer Rulewright"],
  ["1.json absent.json", "no file"],
])("merge refuses %s", async (names, words) => {
  const { call, folder } = project(files);
  const shard = async (flags: string) => (await call(`simulate a.rules --games 10 --shard ${flags}`)).out;
  const second = await shard("2/2");
  const shards = {
    1: await shard("1/2"),
    2: second,
    seed: await shard("2/2 --seed 2"),
    cut: second.slice(0, -20),
    stopped: second.replaceAll('"games": 5', '"games": 4'),
    newer: second.replace('"version": 2', '"version": 3'),
  };
  for (const [name, text] of Object.entries(shards)) writeFileSync(join(folder, `${name}.json`), text);
  expect(await call(`merge ${names}`)).toMatchObject({ code: 1, out: "", err: expect.stringContaining(words) });
});

test.each([
  "compare a.rules",
  "sweep a.rules --set need=3",
  "sweep a.rules --set need=5..1",
  "sweep a.rules --set need=1..5:0",
  "sweep a.rules --set need=1..999999999",
  "sweep a.rules --set need=1..2 --csv --json",
  "simulate a.rules --shard 3/2",
  "simulate a.rules --shard 1/2 --precision 3",
  "simulate a.rules --precision 0",
  "simulate a.rules --shard 1/2 --csv",
])("`%s` is a wrong call", async (line) => {
  expect(await project(files).call(line)).toMatchObject({ code: 2, out: "" });
});

test("a measure that is a map gives a figure for each row in play", async () => {
  const rules = `players Ann
enum Good { Wood, Stone }
state goods: [Good: Int] = [Wood: 3, _: 1]
measure stock => goods
flow { goods[Stone] += 1 }
house Mine "Mine" { extend enum Good { Iron } }`;
  const { base, variant } = (
    await project({ "a.rules": rules }).call("compare a.rules --house Mine --games 3 --json")
  ).json();
  const means = ({ measures }) => Object.entries(measures).map(([name, { mean }]) => `${name} ${mean}`);
  expect(means(base)).toEqual(["stock[Wood] 3", "stock[Stone] 2"]);
  expect(means(variant)).toEqual(["stock[Wood] 3", "stock[Stone] 2", "stock[Iron] 1"]);
});
