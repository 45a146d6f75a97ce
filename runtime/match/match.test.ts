import { expect, test } from "vitest";
import { build } from "../../tests/testing/programs";
import { freshSeed, Match, Playtest, SharedScreen, withNews } from "../index";
import { Random } from "../machine/random";

const SPIES = build(`players Ann, Bob
  extend kind Player { secret code = 0; steps = 0 }
  setup { Ann.code = 1000 + roll(d1000); Bob.code = 5000 + roll(d1000) }
  flow { repeat { for side in Player { go(side) } } }
  turn go(side: Player) by side once
  action walk during go { me.steps += roll(d6) }
  action recode(code in [7, 8]) during go { me.code = code; if confirm(me, "Rest?") { me.steps = 0 } }`);
const WALK = { kind: "action", action: "walk", keys: [] } as const;

const matchOn = (seed = 1, bots = {}) => new Match(Playtest.start(SPIES, {}, seed), new Map(Object.entries(bots)));
const codeOf = (view, seat) => view.players[seat].fields[0].value.text;

test("a seat's news add up to its whole view, through moves, undos and a change of rules", () => {
  const match = matchOn();
  const { playtest } = match;
  const seats = ["Ann", "Bob", null, { referee: true }].map((viewer) => ({ seat: match.seat(viewer), view: null }));
  const random = new Random().seed(1, 0, 0);
  for (let step = 0; step < 200; step++) {
    const what = random.below(10);
    if (what === 0) playtest.seek(random.below(playtest.length + 1));
    else if (what === 1) playtest.changeRules(SPIES);
    else playtest.playBot();
    for (const each of seats.filter(() => random.below(2) === 0)) {
      each.view = withNews(each.view, JSON.parse(JSON.stringify(each.seat.news())));
      expect(each.view).toEqual(playtest.view(each.seat.viewer));
    }
  }
});

test("the news of a late move are no longer than those of an early one, and hold no seed or secret of another", () => {
  const seed = freshSeed();
  const match = matchOn(seed);
  const [ann, bob] = [match.seat("Ann"), match.seat("Bob")];
  const sent = Array.from({ length: 300 }, (_, move) => {
    (move % 2 === 0 ? ann : bob).answer(match.question, WALK);
    return JSON.stringify(ann.news());
  });
  // Only the numbers in it have grown.
  expect(sent[298].length).toBeLessThan(sent[10].length + 40);
  expect(sent.join()).not.toContain(seed);
  expect(sent.join()).not.toContain(codeOf(bob.position(), 1));
});

test("a seat answers only its own question, and only once", () => {
  const match = matchOn();
  const [ann, bob, referee] = [match.seat("Ann"), match.seat("Bob"), match.seat({ referee: true })];
  const { question } = ann.news();
  for (const other of [bob, referee, match.seat(null)]) {
    expect(() => other.answer(question, WALK)).toThrow("isn't your move");
    expect(() => other.options("recode", [])).toThrow("isn't your move");
  }
  ann.answer(question, WALK);
  bob.answer(bob.question, WALK);
  expect(() => ann.answer(question, WALK)).toThrow("moved on");
  expect([match.playtest.moves, Object.keys(ann)]).toEqual([2, []]);
});

test("handing a seat to a bot shows nobody else's secrets without asking", () => {
  const alone = matchOn(1, { Bob: "random" });
  const screen = new SharedScreen(alone);
  alone.bots = new Map([...alone.bots, ["Ann", "random"]]);
  expect(codeOf(screen.showing().seat.position(), 1)).toBe("hidden");

  const shared = matchOn();
  const hotSeat = new SharedScreen(shared);
  hotSeat.liftCurtain();
  shared.bots = new Map([["Ann", "random"]]);
  expect(codeOf(hotSeat.showing().seat.position(), 1)).toBe("hidden");
  while (shared.playtest.deciding === "Ann") shared.playBot();
  expect(hotSeat.showing().curtain).toBe("Bob");
  expect(codeOf(hotSeat.showing().seat.position(), 1)).toBe("hidden");
});

test("a game of bots alone shows everything", () => {
  const { seat } = new SharedScreen(matchOn(1, { Ann: "random", Bob: "random" })).showing();
  expect(seat.viewer).toEqual({ referee: true });
});

test("each of a long seed's 128 bits changes the dice", () => {
  const seeds = Array.from({ length: 129 }, (_, bit) => BigInt.asUintN(128, 1n << BigInt(bit)));
  const rolls = seeds.map((seed) => {
    const random = new Random().seed(seed.toString(16).padStart(32, "0"), 0, 0);
    return Array.from({ length: 20 }, () => random.below(6)).join("");
  });
  expect(new Set(rolls).size).toBe(129);
});

test("people roll the real dice that are nobody's, also where a bot has the first seat", () => {
  const rules =
    "players Ann, Bob\nextend kind Player { n = 0 }\nstate wind = 0\nflow { wind = roll(d8); for p in Player { p.n = roll(d6) } }";
  const match = new Match(Playtest.start(build(rules), {}, 1, 0, true), new Map([["Ann", "random"]]));
  expect([match.deciding, match.playBot()]).toEqual(["Bob", false]);
  match.seat("Bob").answer(match.question, { kind: "dice", faces: [8] });
  expect([match.deciding, match.playBot(), match.deciding]).toEqual(["Ann", true, "Bob"]);
});

test("choices made together are each behind the curtain, and reach the other seats only once all are in", () => {
  const rules = `players Ann, Bob
    extend kind Player { bid = 0 }
    flow { together for side in Player { side.bid = choose(side, "Bid?", [70, 80]) }; go() }
    turn go by Ann
    action wait during go { }`;
  const match = new Match(Playtest.start(build(rules), {}, 1));
  const screen = new SharedScreen(match);
  const onlooker = match.seat(null);
  const heard = ["Ann", "Bob"].map((player) => {
    expect(screen.showing().curtain).toBe(player);
    screen.liftCurtain();
    screen.showing().asked.answer(match.question, { kind: "pick", keys: [player === "Ann" ? "70" : "80"] });
    return onlooker.news();
  });
  const [first, last] = [withNews(null, heard[0]), heard.reduce(withNews, null)];
  const bids = ({ players }) => players.map(({ fields }) => fields[0].value.value);
  expect([bids(first), bids(last)]).toEqual([
    [0, 0],
    [70, 80],
  ]);
  expect(first.log.map(({ text }) => text).join()).not.toContain("70");
  expect(last).toEqual(match.playtest.view(null));
});
