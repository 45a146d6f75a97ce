import { describe, expect, test } from "vitest";
import { Playtest, simulate } from "../../runtime/index";
import { build } from "../testing/programs";

const act = (game, action, ...keys) => game.play({ kind: "action", action, keys: keys.map(String) });
const outcomesOf = ({ changes }, field) => changes.find((change) => change.field === field)?.outcomes ?? [];
const exactly = (forecast, field) => Object.fromEntries(outcomesOf(forecast, field).map(({ text, p }) => [text, p]));
const refereed = (game, name) => game.view({ referee: true }).state.find((state) => state.name === name).value.text;

function winsOf(rules, bots, games) {
  const totals = simulate(build(rules), {}, { games, seed: 1, bots, strength: 0.01 });
  expect(totals).toMatchObject({ errors: 0, unfinished: 0 });
  return totals.wins;
}

/** Within 3.3 standard deviations. */
function expectAbout(wins, games, chance) {
  expect(Math.abs(wins - games * chance)).toBeLessThan(3.3 * Math.sqrt(games * chance * (1 - chance)));
}

const NUMBERS = `players Ann
  secret state code = roll(d20).total
  turn t by Ann once
  action guess(n in 1..20) during t { if n == code { win(me) } }
  flow { repeat { t } }`;

const DOORS = `players Ann, Bob
  secret state prize = 0
  state picked = 0
  state opened = 0
  turn picking by Ann once
  action pick during picking { picked = 1 }
  turn hosting by Bob once
  action open_door(door in 1..3 where door != picked and door != Bob.prize_seen) during hosting { opened = door }
  turn deciding by Ann once
  action take(door in 1..3) during deciding { if door == prize { win(Ann) } else { win(Bob) } }
  extend kind Player { secret prize_seen = 0 }
  flow { prize = random(1..3); Bob.prize_seen = prize; picking; hosting; deciding }`;

const FACE_DOWN = `players Ann, Bob
  kind Card { secret face: Int }
  state shown = 0
  turn t by Ann once
  action flip(card in Card) during t { reveal(card); shown = card.face; if shown == 1 { win(Ann) } }
  setup { for face in 1..4 { spawn Card(face: face) } }`;

describe.each(["greedy", "search"])("%s", (bot) => {
  test("remembers a card that it was shown", () => {
    const rules = `players Ann, Bob
      extend kind Player { secret card = 0; secret seen = 0 }
      turn t by Ann once
      action name_it(c in 1..13) during t { if c == Bob.card { win(Ann) } else { win(Bob) } }
      flow { Bob.card = random(1..13); Ann.seen = Bob.card; t }`;
    expect(winsOf(rules, [bot, "random"], 100).Ann).toBe(100);
  });

  test("takes a hint", () => {
    const rules = `players Ann, Bob
      secret state cards: [Int] = []
      state told: [Bool] = []
      turn telling by Ann once
      action tell during telling { told = [c == 1 for c in cards] }
      turn playing by Bob once
      action light(i in 1..5) during playing { if cards[i] == 1 { win(Bob) } else { win(Ann) } }
      flow { repeat 5 { cards += random(1..4) }; telling; if not any(told) { tie() }; playing }`;
    const wins = winsOf(rules, ["random", bot], 200);
    expect(wins.Ann).toBe(0);
    expectAbout(wins.Bob, 200, 1 - 0.75 ** 5);
  });

  test("can't see a secret in the middle of an expression, though the same move shows another", () => {
    const rules = `players Ann, Bob
      secret state code = roll(d6).total
      secret state other = roll(d100).total
      state shown = 0
      turn t by Ann once
      action flip during t {
        shown = other
        if code == choose(Bob, "Guess", 1..6) { win(Bob) }
        win(Ann)
      }
      flow { t }`;
    expectAbout(winsOf(rules, ["random", bot], 300).Bob, 300, 1 / 6);
  });

  test("changes doors", () => {
    expectAbout(winsOf(DOORS, [bot, "random"], 400).Ann, 400, 2 / 3);
  });

  test("can't tell face-down pieces by the order in which they were made", () => {
    expectAbout(winsOf(`${FACE_DOWN}\nflow { t; win(Bob) }`, [bot, "random"], 300).Ann, 300, 1 / 4);
  });

  test("never names a number twice", () => {
    const { longest } = simulate(build(NUMBERS), {}, { games: 30, seed: 1, bots: [bot], strength: 0.01 });
    expect(longest.actions).toBeLessThanOrEqual(20);
  });
});

test("greedy finds a roll of many dice that is shown long after", () => {
  const rules = `players Ann, Bob
    extend kind Player { secret power = 0; secret twin = 0 }
    state clock = 0
    turn waiting by Ann once
    action wait(n in 1..2) during waiting { clock += n }
    turn naming by Ann once
    action name_it(n in 10..29) during naming { if n == Bob.power / 2 + 5 { win(Ann) } else { win(Bob) } }
    flow { Bob.power = roll(8d6); repeat 30 { waiting }; reveal(Bob); waiting; hide(Bob); naming }`;
  expect(winsOf(rules, ["greedy", "random"], 40).Ann).toBeGreaterThan(38);
});

describe("the odds before acting", () => {
  test("are certain of the last number", () => {
    const game = Playtest.start(build(NUMBERS), {}, 1);
    const code = Number(refereed(game, "code"));
    const wrong = Array.from({ length: 20 }, (_, index) => index + 1).filter((n) => n !== code);
    for (const [done, n] of wrong.entries()) {
      expect(exactly(game.forecast("guess", [`${n}`]), null)).toEqual({ "is won by Ann": `1/${20 - done}` });
      act(game, "guess", n);
    }
    expect(exactly(game.forecast("guess", [`${code}`]), null)).toEqual({ "is won by Ann": "1/1" });
    expect(game.forecast("guess", [`${wrong[0]}`])).toEqual({ tries: null, changes: [] });
    game.seek(10);
    expect(exactly(game.forecast("guess", [`${code}`]), null)).toEqual({ "is won by Ann": "1/10" });
  });

  test.each(["d1000", "d1000 + d1000"])("are the same for every seed of a secret %s", (dice) => {
    const bundle = build(`players Ann
      secret state code = 0
      state shown = 0
      setup { code = roll(${dice}) }
      turn t by Ann once
      action open during t { shown = code }
      flow { t }`);
    const [first, ...others] = [0, 1, 2].map((seed) => Playtest.start(bundle, {}, seed).forecast("open", []));
    expect(outcomesOf(first, "Shown").length).toBeGreaterThan(100);
    for (const other of others) expect(other).toEqual(first);
  });

  test("weigh what another player was free to do", () => {
    const game = Playtest.start(build(DOORS), {}, 1);
    act(game, "pick");
    game.playBot();
    const other = 5 - Number(refereed(game, "opened"));
    expect(exactly(game.forecast("take", [`${other}`]), null)).toEqual({
      "is won by Ann": "2/3",
      "is won by Bob": "1/3",
    });
  });

  test("remember which face-down pieces have been seen", () => {
    const game = Playtest.start(build(`${FACE_DOWN.replace("== 1", "== 9")}\nflow { repeat { t } }`), {}, 1);
    expect(exactly(game.forecast("flip", ["Card#1"]), "Shown")).toEqual({ 1: "1/4", 2: "1/4", 3: "1/4", 4: "1/4" });
    act(game, "flip", "Card#2");
    const left = ["1", "2", "3", "4"].filter((face) => face !== refereed(game, "shown"));
    expect(exactly(game.forecast("flip", ["Card#1"]), "Shown")).toEqual(
      Object.fromEntries(left.map((face) => [face, "1/3"])),
    );
  });

  test("of a face-down pick don't tell the card", () => {
    const game = Playtest.start(
      build(`players Ann, Bob
        extend kind Player { secret hand: [Int] = [] }
        setup { Bob.hand = [1, 2, roll(d2) + 2] }
        turn t by Ann once
        action steal(card in Bob.hand) during t { Bob.hand -= card; me.hand += card }
        flow { t }`),
      {},
      1,
    );
    for (const { key } of game.options("steal", []))
      expect(Object.values(exactly(game.forecast("steal", [key]), "Hand"))).toEqual(["1/3", "1/3", "1/6", "1/6"]);
  });

  test("estimate fairly where the worlds are too many to list", () => {
    // A high sum makes the first die likelier to be high. `pad` only makes the worlds many.
    const bundle = build(`players Ann
      secret state pad = roll(20d6).total
      secret state first = roll(d6).total
      secret state second = roll(d6).total
      state sum_is_high = false
      state shown = 0
      turn t by Ann once
      action ask during t { sum_is_high = first + second >= 9 }
      action open during t { shown = first }
      flow { repeat { t } }`);
    const games = Array.from({ length: 20 }, (_, seed) => Playtest.start(bundle, {}, seed));
    const game = games.find((each) => Number(refereed(each, "first")) + Number(refereed(each, "second")) >= 9);
    act(game, "ask");
    const forecast = game.forecast("open", []);
    expect(forecast.tries).toBe(240);
    expect(outcomesOf(forecast, "Shown").map(({ text }) => text)).toEqual(["3", "4", "5", "6"]);
    for (const { text, chance } of outcomesOf(forecast, "Shown"))
      expectAbout(chance * 240, 240, (Number(text) - 2) / 10);
  });

  test("follow real dice", () => {
    const rules = NUMBERS.replace("if n == code", "if n + roll(d2) - 1 == code");
    const game = Playtest.start(build(rules), {}, 1, 0, true);
    const wrong = refereed(game, "code") === "6" ? 9 : 5;
    act(game, "guess", wrong);
    game.play({ kind: "dice", faces: [2] });
    expect(exactly(game.forecast("guess", [`${wrong}`]), null)).toEqual({ "is won by Ann": "1/38" });
  });
});

describe("in a `together`", () => {
  const BIDS = `players Ann, Bob
    extend kind Player { coins = 0; secret plan = 0 }
    state gap = 0
    turn bidding(p: Player) by p once
    action bid(n in 1..2) during bidding { me.coins = n + choose(me, "More?", 0..1) }
    action hold during bidding { me.coins = 0; me.plan = choose(me, "Plan?", 1..2); log "{me} plans {me.plan}." }
    turn guessing by Bob once
    action name_it(n in 0..2) during guessing { if n == Ann.plan { win(Bob) } else { win(Ann) } }`;

  test("a bot doesn't know what an earlier round has done", () => {
    const rules = `players Ann, Bob
      extend kind Player { sign = 0 }
      turn showing(p: Player) by p once
      action rock during showing { me.sign = 1 }
      action paper during showing { me.sign = 2 }
      action scissors during showing { me.sign = 3 }
      flow { together for p in Player { showing(p) }; if Bob.sign == Ann.sign { win(Bob) } else { win(Ann) } }`;
    expectAbout(winsOf(rules, ["random", "greedy"], 300).Bob, 300, 1 / 3);
  });

  test("nor how many questions that took", () => {
    const rules = `players Ann, Bob
      extend kind Player { attacks = false; force = 0 }
      flow {
        together for p in Player { p.attacks = confirm(p, "Attack?"); if p.attacks { p.force = choose(p, "Force?", 1..2) } }
        if Bob.attacks == Ann.attacks { win(Bob) } else { win(Ann) }
      }`;
    expectAbout(winsOf(rules, ["random", "greedy"], 300).Bob, 300, 1 / 2);
  });

  test("it learns all that was held back once the loop is over", () => {
    const rules = `${BIDS}\nflow { repeat 3 { together for p in Player { bidding(p) } }; guessing }`;
    expect(winsOf(rules, ["random", "greedy"], 50).Bob).toBe(50);
  });
});

describe("with a full deck of cards", () => {
  const HEARTS = `players Ann, Bob, Cy, Dee
    enum Suit { Clubs, Diamonds, Spades, Hearts }
    kind Card { suit: Suit; rank: Int }
    extend kind Player { pile hand: Card seen by owner }
    pile deck: Card seen by nobody
    pile trick: Card
    pile gone: Card
    state shown = 0
    setup {
      for suit in Suit { for rank in 1..13 { spawn Card(suit: suit, rank: rank) } }
      deck = Card
      shuffle(deck)
      for p in Player { deal(deck, p.hand, 13) }
    }
    flow { repeat 12 { for p in Player { playing(p) }; deal(trick, gone, 4) }; counting }
    turn playing(p: Player) by p once
    action lay(card in me.hand) during playing {
      require count(trick) == 0 or card.suit == trick[1].suit or not any(h.suit == trick[1].suit for h in me.hand) else "follow suit"
      put(card, from: me.hand, under: trick)
    }
    turn counting by Dee once
    action name_it(n in 4..52) during counting { if n == sum(p.hand[1].rank for p in Player) { win(Dee) } }`;

  test("the last to be dealt to counts the cards", () => {
    // `greedy` tries only some of its options, and `search` all of these.
    const game = Playtest.start(build(HEARTS), {}, 1);
    for (let move = 0; move < 48; move++) game.playBot();
    game.playBot("search", 1);
    expect(game.view(null).waiting.winners).toEqual(["Dee"]);
  });
});

describe("from outside the rules", () => {
  function afterWrongGuesses(count, rules = NUMBERS) {
    const game = Playtest.start(build(rules), {}, 1);
    const code = Number(refereed(game, "code"));
    const wrong = Array.from({ length: 20 }, (_, index) => index + 1).filter((n) => n !== code);
    for (const n of wrong.slice(0, count)) act(game, "guess", n);
    return { game, code, wrong };
  }

  test("an edit keeps what was learned, and rolls a new secret unseen", () => {
    const { game, code, wrong } = afterWrongGuesses(10);
    game.changeRules(
      build(`${NUMBERS.replace("n == code", "n == code and luck == 1")}\nsecret state luck = roll(d4).total`),
    );
    expect(exactly(game.forecast("guess", [`${code}`]), null)).toEqual({ "is won by Ann": "1/40" });
    expect(game.forecast("guess", [`${wrong[0]}`]).changes).toEqual([]);
  });

  test("an edit that makes a secret open, or an open state secret, tells it", () => {
    const { game, code } = afterWrongGuesses(3);
    game.changeRules(build(`${NUMBERS.replace("secret state code", "state code")}\nsecret state other = 0`));
    act(game, "guess", (code % 20) + 1);
    game.changeRules(build(NUMBERS));
    expect(exactly(game.forecast("guess", [`${code}`]), null)).toEqual({ "is won by Ann": "1/1" });
  });

  test("an open correction is taken in", () => {
    const { game, code } = afterWrongGuesses(
      10,
      `${NUMBERS.replace("n == code", "n + shift == code")}\nstate shift = 0`,
    );
    game.correct({ kind: "set", piece: null, field: "shift", value: code - 1 });
    expect(exactly(game.forecast("guess", ["1"]), null)).toEqual({ "is won by Ann": "1/10" });
  });

  test("a corrected secret isn't given away, and the odds no longer claim to be exact", () => {
    const [one, other] = [19, 20].map((value) => {
      const { game } = afterWrongGuesses(2);
      game.correct({ kind: "set", piece: null, field: "code", value });
      return game.forecast("guess", ["20"]);
    });
    expect(one).toEqual(other);
    expect(one.tries).toBe(240);
  });

  test("a secret that only the referee could have made is believed once it shows", () => {
    const rules = `${NUMBERS}\nstate shown = 0\naction peek during t { shown = code }\naction copy during t { shown = code + 1 }`;
    const { game } = afterWrongGuesses(2, rules);
    game.correct({ kind: "set", piece: null, field: "code", value: 77 });
    act(game, "peek");
    expect(outcomesOf(game.forecast("copy", []), "Shown")).toMatchObject([{ text: "78", chance: 1 }]);
  });

  test("the secrets of a piece that the referee adds aren't given away", () => {
    const [one, other] = [7, 8].map((value) => {
      const game = Playtest.start(build(`${FACE_DOWN}\nflow { repeat { t } }`), {}, 1);
      game.correct({ kind: "spawn", of: "Card", fields: [{ name: "face", value }] });
      return game.forecast("flip", ["Card#5"]);
    });
    expect(one).toEqual(other);
    expect(one.isUnknown).toBeUndefined();
  });
});

test("where no world is found there are no odds, and a bot still plays", () => {
  const game = Playtest.start(
    build(`players Ann
      secret state code = roll(d1000).total * 1000 + roll(d1000).total
      state scrambled = ""
      state shown = 0
      turn t by Ann once
      action open(n in 1..2) during t { shown = code + n }
      flow { scrambled = "{(code % 9973) * 7919 % 9973} {code % 1009}"; t }`),
    {},
    1,
  );
  expect(game.forecast("open", ["1"])).toEqual({ tries: 0, changes: [], isUnknown: true });
  game.playBot("greedy");
  expect(game.deciding).toBeNull();
});
