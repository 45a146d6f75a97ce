import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "../../cli/testing/call";
import { Learner } from "../../runtime/bots/trained/learner";
import { Playtest } from "../../runtime/index";
import { linkForBots } from "../../runtime/simulation/game-runner";
import { Simulator } from "../../runtime/simulation/simulator";
import { build } from "../testing/programs";

const example = (name) => readFileSync(join(import.meta.dirname, "../../docs/examples", `${name}.rules`), "utf8");
const WAY = { progress: 0, guidedUntil: 1, reach: 0.9, curiosity: 0.08, rate: 0.005 };

function learned(bundle, games, more = {}) {
  const learner = new Learner(linkForBots(bundle, {}, false), {
    way: WAY,
    seed: 1,
    work: 1e9,
    games,
    start: null,
    ...more,
  });
  learner.learn(1);
  return learner.weights;
}

function played(bundle, weights, games, selection = {}) {
  const simulator = new Simulator(
    { bundle, selection, bots: ["trained", "trained"], teams: [[{ weights }, { weights }]] },
    5,
  );
  for (let game = 0; game < games; game++) simulator.play(game);
  return simulator.take();
}

const guessing = (secret, question) => `players Ann, Bob
enum Side { Left, Right }
kind Box { ${secret} side: Side; owner: Player }
state box = spawn Box(side: random(Side), owner: Bob)
turn guessing(truth: Side) by Ann once
action name_it(side in Side) during guessing { if side == truth { win(Ann) } }
flow { ${question}; win(Bob) }`;

const piled = (peek) => `players Ann, Bob
enum Side { Left, Right }
pile deck: Side seen by nobody = [Left, Right]
turn guessing by Ann once
action name_it(side in Side) during guessing { if side == deck[1] { win(Ann) } }
setup { shuffle(deck) }
flow { ${peek}guessing(); win(Bob) }`;

test.each([
  ["an open field", guessing("", "guessing(box.side)"), 1],
  ["a secret that was revealed to it", guessing("secret", "reveal(box, to: Ann); guessing(box.side)"), 1],
  ["another's secret, which is also its turn's parameter", guessing("secret", "guessing(box.side)"), 0.5],
  ["a secret state", `${guessing("secret", "guessing(copy)")}\nsecret state copy = box.side`, 0.5],
  ["the top of a face-down pile", piled(""), 0.5],
  ["the top of a pile that it was shown", piled("show(top(deck, 1), to: Ann); "), 1],
  [
    "a simultaneous choice that is made before its own",
    `players Bob, Ann
enum Side { Left, Right }
extend kind Player { side = Left }
flow {
  together for player in Player { player.side = choose(player, "Which?", Side) }
  if Ann.side == Bob.side { win(Ann) } else { win(Bob) }
}`,
    0.5,
  ],
  [
    "an action's parameter from another's hand",
    `players Ann, Bob
enum Side { Left, Right }
extend kind Player { secret hand: [Side] = [Left, Right] }
turn taking by Ann once
action take(side in Bob.hand, boast in 1..2) during taking { if side == Left { win(Ann) } }
flow { taking(); win(Bob) }`,
    0.5,
  ],
  [
    "another's hand, face down",
    `players Ann, Bob
enum Side { Left, Right }
extend kind Player { secret hand: [Side] = [] }
setup { Bob.hand = if roll(d2) == 1 then [Left, Right] else [Right, Left] }
flow { if choose(Ann, "Which?", Bob.hand) == Left { win(Ann) } else { win(Bob) } }`,
    0.5,
  ],
])("guessing %s", (_, rules, rate) => {
  const bundle = build(rules);
  expect(Math.abs(played(bundle, learned(bundle, 6000), 1000).wins.Ann / 1000 - rate)).toBeLessThan(0.05);
});

test("it learns to pick several things, and to share out points", () => {
  const bundle = build(`players Ann, Bob
play for score
enum Tool { Rope, Lamp, Anvil, Piano }
state points = 0
score total(side) => points
flow {
  for tool in choose_some(Ann, "Pack what?", Tool, 0..3) { points += if tool <= Lamp then 1 else -1 }
  points += share(Ann, "Polish what?", 3, Tool)[2]
}`);
  // The rope and the lamp alone, and all three points on the lamp.
  expect(Number(played(bundle, learned(bundle, 4000), 100).scores.Ann.sum)).toBeGreaterThan(490);
});

test("rivals don't settle for a win that all share", () => {
  // Waiting is safe only if the other waits too: one who grabs alone wins alone.
  const bundle = build(`players Ann, Bob
extend kind Player { grabs = false }
flow {
  together for player in Player { player.grabs = confirm(player, "Grab?") }
  if Ann.grabs and Bob.grabs { win(random(Player)) }
  win(player in Player where player.grabs or not (Ann.grabs or Bob.grabs))
}`);
  const { wins } = played(bundle, learned(bundle, 5000), 200);
  expect(wins.Ann + wins.Bob).toBe(200);
});

test("in three-card poker it never calls with the worst card, and sometimes bluffs", () => {
  const bundle = build(`${example("three-card-poker")}
secret state bad_calls = 0
secret state bluffs = 0
before call when me.card == Jack { bad_calls += 1 }
before bet when me.card == Jack { bluffs += 1 }
measure calls_with_jack => bad_calls
measure bets_with_jack => bluffs`);
  const { measures } = played(bundle, learned(bundle, 30_000), 3000);
  expect(measures.calls_with_jack.sum).toBe("0");
  // Perfect play bluffs in about one game of ten, and bluffing at every chance would make it more than half.
  expect(Number(measures.bets_with_jack.sum) / 3000).toSatisfy((share) => share > 0.02 && share < 0.3);
});

test("with no advice it beats a deck-builder's `buy only money`", () => {
  const bundle = build(example("deck-builder"));
  expect(played(bundle, learned(bundle, 800), 200, { houses: ["OnlyMoney"] }).wins.Ann).toBeGreaterThan(100);
});

const doors = (order, extra = "") => `players Ann, Bob
enum Door { ${order} }
${extra}
turn enter by Ann once
action open(door in Door) during enter { if door == Gold { win(Ann) } }
flow { enter(); win(Bob) }`;

test("what it learned outlasts an edit that moves every declaration", () => {
  const weights = learned(build(doors("Gold, Goat, Mud")), 3000);
  const edited = build(doors("Mud, Goat, Gold", "state new = 3\nturn idle by Bob once\naction rest during idle { }"));
  expect(played(edited, weights, 100).wins.Ann).toBe(100);
});

test("a lesson gives the same weights however it is sliced, and the table plays the simulation's game", () => {
  const bundle = build(example("deck-builder"));
  const sliced = new Learner(linkForBots(bundle, {}, false), { way: WAY, seed: 1, work: 1e9, games: 40, start: null });
  for (const share of [0.1, 0.5, 1]) sliced.learn(share);
  const weights = learned(bundle, 40);
  expect(sliced.weights).toBe(weights);
  const playtest = Playtest.start(bundle, {}, 5, 0);
  while (playtest.deciding !== null) playtest.playBot({ weights });
  const { length, scores } = played(bundle, weights, 1);
  expect(`${playtest.moves}`).toBe(length.sum);
  expect(playtest.view(null).players.map(({ score }) => `${score.total ?? score}`)).toEqual([
    scores.Ann.sum,
    scores.Bob.sum,
  ]);
});

/** A key wins outright, but only two actions later and at a price that the advice dislikes. */
const VAULT = `players Ann
state coins = 1
state has_key = false
turn shop by Ann once
action save during shop { }
action stroll during shop { }
turn raid by Ann once
action break_in during raid { if has_key or roll(d2) == 1 { win(Ann) } }
flow { shop(); raid() }
advice thrift(side) => coins
house Key "Key" { action buy_key during shop { coins -= 1; has_key = true } }`;
const timeless = (json) => JSON.parse(JSON.stringify(json, (key, value) => (key === "seconds" ? 0 : value)));

test("each side of a comparison learns its own rules, the bots are kept, and shards agree", async () => {
  const { call, folder } = project({ "vault.rules": VAULT });
  const line = "compare vault.rules --house Key --bots trained --effort 0.2 --games 400";
  for (const part of [1, 2]) writeFileSync(join(folder, `${part}.json`), (await call(`${line} --shard ${part}/2`)).out);
  expect(existsSync(join(folder, "vault.bots"))).toBe(false);
  const whole = (await call(`${line} --json`)).json();
  expect(whole).toMatchObject({ reached: 1, variant: { wins: { Ann: 400 }, tournament: { Ann: { bot: "trained" } } } });
  expect(whole.difference.Ann).toSatisfy(({ low, high }) => low < 0.5 && 0.5 < high && low > 0.3);
  expect(timeless((await call("merge 1.json 2.json --json")).json())).toEqual(timeless(whole));
  const kept = readFileSync(join(folder, "vault.bots"), "utf8");
  expect(timeless((await call(`${line} --json`)).json())).toEqual(timeless(whole));
  expect(readFileSync(join(folder, "vault.bots"), "utf8")).toBe(kept);
});

test("`train` goes on from what is kept, and never writes over a file that it can't read", async () => {
  const { call, folder } = project({ "vault.rules": VAULT });
  const train = () => call("train vault.rules --effort 0.01 --json");
  expect([(await train()).json().continued, (await train()).json().continued]).toEqual([false, true]);
  for (const [text, words] of [
    ["my notes", "damaged"],
    ['{"version": 2}', "newer Rulewright"],
  ]) {
    writeFileSync(join(folder, "vault.bots"), text);
    expect(await train()).toMatchObject({ code: 1, out: expect.stringContaining(words) });
    expect(readFileSync(join(folder, "vault.bots"), "utf8")).toBe(text);
  }
});

test("where `greedy` is stronger it plays, and the report says so", async () => {
  const rules = `players Ann
state code = 0
turn dial by Ann once
action enter(number in 1..20) during dial { if number == code { win(Ann) } }
flow { code = roll(d20); dial() }`;
  const { out } = await project({ "a.rules": rules }).call("simulate a.rules --bots trained --effort 0.01 --games 50");
  expect(out).toMatch(/didn't beat `greedy` in their tournament, so it plays Ann\..*Ann wins +50 /s);
});
