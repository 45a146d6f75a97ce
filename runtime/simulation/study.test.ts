import { expect, test } from "vitest";
import { build } from "../../tests/testing/programs";
import { differenceOf, mergeResults, playStudy, StudyRunner, shardOf, simulate, verdictOf } from "../index";

const bundle = build(`players Ann, Bob
state steps = 0
measure score => steps * 100000000
rule target: Int => 4
turn walk by Ann optional
action step during walk { steps += 1; if steps > 7 { fail("too far") } }
flow { walk(); if roll(d6) >= target() { win(Ann) } else if roll(d2) == 1 { win(Bob) } }
house Easy "Easy" { amend target => result - 1 }
house Same "Same" { amend target => result }`);

function runner(house: string, seed = 1) {
  const setups = [[], [house]].map((houses) => ({ bundle, selection: { houses } }));
  return new StudyRunner({ setups, paired: true, seed, maxActions: 100 });
}

test("results are the same however the games are split, and in whatever order they merge", () => {
  const all = { first: 0, games: 3000 };
  const whole = runner("Easy").play(all);
  expect(whole.totals[0].errors).toBeGreaterThan(5);
  for (const parts of [2, 7, 50]) {
    const shards = Array.from({ length: parts }, (_, index) => runner("Easy").play(shardOf(all, index + 1, parts)));
    expect(shards.toReversed().reduce(mergeResults)).toEqual(whole);
  }
  expect(JSON.parse(JSON.stringify(whole))).toEqual(whole);
});

test("a failed game, the shortest and the longest come again by their indexes", () => {
  const { failures, shortest, longest } = simulate(bundle, {}, { games: 2000, seed: 5 });
  const alone = (first = -1) => simulate(bundle, {}, { games: 1, seed: 5, first });
  expect(alone(failures[0].game).failures).toEqual([failures[0]]);
  // A pass at once; and seven steps and a pass.
  expect([alone(shortest?.game).length.sum, alone(longest?.game).length.sum]).toEqual(["1", "8"]);
});

test("it lists what is in play and never ran, and nothing else", () => {
  const rules = build(`players Ann
    setting size = double(2)
    state n = 0
    rule double(x: Int): Int => x * 2
    rule reward: Int => size
    rule rare { n = 0 }
    turn go by Ann once
    action act during go { n += reward(); if n > 99 { rare() } }
    action wish during go { require open: n > 99 else "no"; n = 0 }
    flow { repeat { go() } }
    ending done when n > 9 { win(Ann) }
    ending lost when n < 0 { tie() }
    amend reward when n == 0 => result + 1
    amend last reward when n > 99 => 0
    before act when n > 99 { cancel }
    after act { log "done" }
    instead of reward when n > 99 => 1
    forbid act when n > 99 because "no"
    waive open in wish when n < 0
    house Off "Off" { rule spare: Int => 1; amend reward => spare() }`);
  expect(simulate(rules, {}, { games: 3, seed: 1 }).neverRan.map(({ name }) => name)).toEqual([
    ...["action wish", "amend last reward", "before act", "instead of reward", "forbid act", "waive wish"],
    ...["ending lost", "rule rare"],
  ]);
});

test("a comparison's interval covers the true change about 95% of the time", () => {
  // One more face wins, in the 255 games of 256 that don't fail.
  const truth = (1 / 6) * (255 / 256);
  const games = runner("Easy");
  let covered = 0;
  for (let trial = 0; trial < 1000; trial++) {
    const change = differenceOf(games.play({ first: trial * 100, games: 100 })).wins.Ann;
    if (change && change.low <= truth && truth <= change.high) covered++;
  }
  expect(Math.abs(covered - 950)).toBeLessThan(25);
});

test("games are paired, so a change that does nothing shows nothing", () => {
  const verdict = (house: string) => {
    const results = runner(house).play({ first: 0, games: 500 });
    return { pairs: results.pairs, words: verdictOf(results, differenceOf(results)).join(" ") };
  };
  expect(verdict("Same")).toMatchObject({
    pairs: { gained: { Ann: 0, Bob: 0 }, lost: { Ann: 0, Bob: 0 }, measures: { score: { sum: "0", squares: "0" } } },
    words: expect.stringContaining("No difference"),
  });
  expect(verdict("Easy").words).toMatch(/Ann go up .* Bob go down/);
});

function playOn(games, workers, quota, onProgress = () => {}, stop = { aborted: false }) {
  const workforce = { workers, play: async (batch) => games.play(batch), clock: () => 0 };
  return playStudy(quota, games.play({ first: 0, games: 0 }), workforce, onProgress, stop);
}

test("a run for a precision ends at the same game on any number of workers, and its interval still covers the truth", async () => {
  const games = runner("Easy");
  const quota = { first: 0, games: 10_000, precision: 0.05 };
  expect(await playOn(games, 5, quota)).toEqual(await playOn(games, 1, quota));
  let covered = 0;
  for (let trial = 0; trial < 400; trial++) {
    const { low, high } = differenceOf((await playOn(games, 1, { ...quota, first: trial * 10_000 })).results).wins.Ann;
    if (low <= (1 / 6) * (255 / 256) && (1 / 6) * (255 / 256) <= high) covered++;
  }
  expect(Math.abs(covered - 380)).toBeLessThan(15);
});

test("batches cover each game once, and a stop keeps the games so far", async () => {
  const games = runner("Easy");
  async function play(stopAfter: number) {
    const stop = { aborted: false };
    let seen = 0;
    const onProgress = () => {
      stop.aborted = ++seen >= stopAfter;
    };
    return (await playOn(games, 3, { first: 10, games: 900 }, onProgress, stop)).results;
  }
  expect(await play(Number.POSITIVE_INFINITY)).toEqual(games.play({ first: 10, games: 900 }));
  const some = await play(4);
  expect(some.totals[0].games).toBeLessThan(900);
  expect(some).toEqual(games.play({ first: 10, games: some.totals[0].games }));
});

test.each(["random", "greedy"])("%s bots count each decision at which an action is legal, and each length", (bot) => {
  const ladder = build(`players Ann, Bob
state rung = 0
turn climb by Ann once
action step during climb { rung += 1 }
action leap during climb { require rung == 2 else "not here"; rung += 1 }
turn point by Bob once
action aim(n in 1..3) during point { }
flow { repeat 4 { climb() }; point() }`);
  const totals = simulate(ladder, {}, { games: 50, seed: 1, bots: [bot, "random"] });
  expect(totals.offered).toEqual({ step: 200, leap: 50, aim: 50 });
  expect(totals.lengths).toEqual({ 5: 50 });
});

test("a rule that only an example, a look or a bot uses is not among those that never ran", () => {
  const game = build(`players Ann
rule staged: Int => 1
rule paint: Text => "red"
rule rare: Int => 2
state n = 0
look Ann { colour: paint() }
secret state code = 0
guess any_code(side) { code = roll(d6) }
flow { if n > 0 { n = rare() } }
example "One" { expect staged() == 1 }`);
  expect(simulate(game, {}, { games: 1, seed: 1 }).neverRan.map(({ name }) => name)).toEqual(["rule rare"]);
});
