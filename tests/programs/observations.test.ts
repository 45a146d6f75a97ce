/** Ordinary ways to hide something, and ordinary things that must stay open. */
import { describe, expect, test } from "vitest";
import { Playtest, simulate } from "../../runtime/index";
import { build, passes } from "../testing/programs";
import { act, answer, logOf, REFEREE, start, stateOf } from "../testing/table";

const TURNS = "players Ann, Bob, Cy\nturn go(p: Player) by p once\nflow { repeat { for p in Player { go(p) } } }\n";
const BIDS = "extend kind Player { secret bid = 0; fame = 0 }\n";
const textsOf = (game, viewer) => game.view(viewer).log.flatMap(({ kind, text }) => (kind === "turn" ? [] : text));

describe("a pick that goes into a secret", () => {
  test.each([
    ["through a helper", "rule cost(n: Int): Int => n * 2", "me.bid = cost(n)"],
    [
      "through a change",
      'rule place(p: Player, n: Int) { p.bid = n }; section "Tax" { before place(n) { n += 1 } }',
      "place(me, n)",
    ],
    ["through a phase", "phase record(p: Player, n: Int) { p.bid = n }", "record(me, n)"],
    ["by a condition", "", "if n > 0 { me.bid = n }"],
    [
      "by which cell is written",
      "board Sea = track(0, 3); extend kind Cell { secret mine = false }",
      "[c in Sea][n + 1].mine = true",
    ],
    ["though both branches log the same", "", 'if n > 0 { me.bid = 1; log "Done" } else { log "Done" }'],
  ])("%s looks the same to the others, whatever it is", (_, rules, body) => {
    const [low, high] = ["0", "3"].map((n) => {
      const game = start(`${TURNS}${BIDS}${rules}\naction offer(n in 0..3) during go { ${body} }`);
      expect(game.view("Ann").asksInPrivate).toBe(true);
      act(game, "offer", n);
      expect(logOf(game, "action", "Ann")).toEqual([`Ann: offer ${n}`]);
      return game;
    });
    expect(logOf(low, "action", "Bob")).toEqual(["Ann: offer"]);
    for (const viewer of ["Bob", null]) expect(high.view(viewer)).toEqual(low.view(viewer));
  });
});

describe("a roll", () => {
  const after = (body, rules = "", seed = 1) => {
    const game = start(`${TURNS}${BIDS}${rules}\naction try during go { ${body} }`, {}, seed);
    act(game, "try");
    return game;
  };
  const seers = (game) => ["Ann", "Bob", "Cy"].filter((viewer) => logOf(game, "roll", viewer).length > 0).join(" ");
  const SHARED = "rule luck: Int => roll(d6)";

  test.each([
    ["if roll(d6) >= 4 { me.bid += 1 }", "", "Ann"],
    ["Bob.bid = roll(d6)", "", "Bob"],
    ["random(Player).bid = 1", "", ""],
    ["me.fame = roll((me.bid + 1) of d6)", "", "Ann"],
    ["if Cy.bid == 0 { me.fame = roll(d6) }", "", "Cy"],
    ["me.bid = luck", SHARED, "Ann"],
    ['for p in Player { if roll(d6) > 3 { log "Someone is cursed"; p.bid = 1 } }; me.bid = 0', "", "Ann Bob Cy", 1],
    ["me.fame = luck", `${SHARED}; action other during go { me.bid = luck }`, "Ann Bob Cy"],
    ["me.fame = me.bid + roll(d6)", "", "Ann Bob Cy"],
    ["me.fame = roll(d6); me.bid = me.fame", "", "Ann Bob Cy"],
    ['let n = roll(d6); log "{n}"; me.bid = n', "", "Ann Bob Cy"],
    ['if roll(d6) >= 4 { log "{me} finds gold"; me.bid += 1 }', "", "Ann Bob Cy"],
    ["if roll(d6) >= 4 { Bob.fame -= 1; me.bid += 1 }", "", "Ann Bob Cy"],
    ["reveal(Cy); if Cy.bid == 0 { me.fame = roll(d6) }", "", "Ann Bob Cy"],
    ["me.bid = roll(d6, seen_by: Player)", "", "Ann Bob Cy"],
    ["me.fame = roll(d6, seen_by: [me, Cy]) * 0", "", "Ann Cy"],
  ])("in `%s` is seen as the manual says, however it falls", (body, rules, who, each?) => {
    for (let seed = 1; seed <= 6; seed++) {
      const game = after(body, rules, seed);
      expect(seers(game)).toBe(who);
      if (each) expect(logOf(game, "roll", "Bob")).toHaveLength(each);
    }
  });

  test("is open though the same move runs on into a secret phase", () => {
    const game = start(`players Ann, Bob\n${BIDS}turn go by Ann once; action try during go { me.fame = roll(d6) }
      phase plotting { for p in Player { p.bid = choose(p, "Bid?", 1..2) } }; flow { repeat { go; plotting } }`);
    act(game, "try");
    expect(logOf(game, "roll", "Bob")).toHaveLength(1);
  });

  test("is open in a loop of turns that a secret ends", () => {
    const game = start(`players Ann, Bob; secret state deck = [1, 2]; state wind = 0; turn go by Ann once
      action wait during go { }; flow { while exists(deck) { wind = roll(d6); go; draw(deck) } }`);
    act(game, "wait");
    expect(logOf(game, "roll", "Bob")).toHaveLength(2);
  });

  test("is anyone's to see once the game is over", () => {
    const game = after("me.bid = roll(d6); win(me)");
    expect(game.view("Bob").log).toEqual(game.view(REFEREE).log);
  });
});

test("a card that is laid face up is named", () => {
  const game = start(`${TURNS}enum Card { A, B }; state laid: [Card] = []; extend kind Player { secret hand = [A, B] }
    action lay(card in me.hand) during go { me.hand -= card; laid += card }`);
  act(game, "lay", "B");
  expect(textsOf(game, "Bob")).toEqual(["Ann: lay B", "Laid: nothing → B"]);
});

test("a name that is made from a secret is as secret", () => {
  const game = start(`${TURNS}kind Card { owner: Player; secret rank: Int; name = "Rank {rank}" }
    setup { spawn Card(owner: Bob, rank: 741) }; action wait during go { }`);
  expect(JSON.stringify(game.view("Ann"))).not.toContain("741");
  expect(JSON.stringify(game.view("Bob"))).toContain("Rank 741");
});

test.each([
  "for r in Rank { spawn Man(owner: Ann, rank: r, at: draw(free)) }",
  "for r in Rank { spawn Man(owner: Ann, rank: r, at: free[1]) }; for man in Man { man.at = draw(free) }",
])("nothing tells which hidden piece was placed first, in `%s`", (placing) => {
  const rules = `${TURNS}enum Rank { Flag, Bomb, Scout }; board Row = track(1, 3)
    kind Man { owner: Player; secret rank: Rank; at: Cell; steps = 0 }
    setup { var free = [c in Row]; ${placing} }; rule stride(man: Man): Int => 1
    action march during go { for man in Man { man.steps += stride(man) } }`;
  const games = [1, 2, 3, 4, 5, 6].map((seed) => start(rules, {}, seed));
  for (const game of games) act(game, "march");
  expect(new Set(games.map((game) => JSON.stringify(game.view("Ann").pieces))).size).toBeGreaterThan(2);
  expect(new Set(games.map((game) => JSON.stringify(game.view("Bob")))).size).toBe(1);
});

describe("an answer", () => {
  const asked = (body, rules = "") => {
    const game = start(`${TURNS}${BIDS}${rules}\naction try during go { ${body} }`);
    act(game, "try");
    const { asksInPrivate } = game.view("Ann");
    answer(game, "2");
    return { game, isOpen: logOf(game, "choice", "Bob").length > 0, asksInPrivate };
  };
  const ANN = 'choose(Ann, "Which?", 1..2)';

  test.each([
    `let a = ${ANN}; let b = choose(Bob, "Which?", 1..2); log "{a} against {b}"`,
    `if ${ANN} == choose(Bob, "Which?", 1..2) { me.fame += 1 }`,
    'let all = [choose(p, "Which?", 1..2) for p in Player]; me.fame = sum(all)',
    'var total = 0; for p in Player { total += choose(p, "Which?", 1..2) }; me.fame = total',
    `guess(${ANN})`,
    `me.bid = ${ANN}`,
  ])("is kept from the others in `%s`", (body) => {
    const rules = 'rule guess(n: Int) { if choose(Bob, "Guess?", 1..2) == n { Bob.fame += 1 } }';
    expect(asked(body, rules)).toMatchObject({ isOpen: false, asksInPrivate: true });
  });

  test.each([
    `me.fame = ${ANN}`,
    `let a = ${ANN}; let b = choose(Ann, "And?", 1..2); me.fame = a + b`,
    `let a = ${ANN}; me.fame += roll(a of d6); confirm(Bob, "Well?"); me.fame += a`,
  ])("is open in `%s`", (body) => {
    expect(asked(body)).toMatchObject({ isOpen: true, asksInPrivate: false });
  });

  test("that was held closes no dice once it is shown", () => {
    const { game } = asked(
      `let a = ${ANN}; let b = choose(Bob, "Which?", 1..2); log "{a}, {b}"; me.fame = roll((a + b) of d6)`,
    );
    answer(game, "1");
    expect(logOf(game, "roll", "Cy")).toHaveLength(1);
  });
});

test("a worded number opens down to the dice that picked its words", () => {
  const game = start(`${TURNS}rule verdict(n: Int): Text => match n { 2 => "2 sixes"; _ => "none" }
    die Six = [6, 6]; action try during go { log "It is {verdict(roll(2 of Six).count(6))}." }`);
  act(game, "try");
  const why = game.why("Bob", { move: 1, text: "It is 2 sixes.", copy: 0, index: 0 });
  expect(why.value).toBe("2");
  expect(JSON.stringify(why)).toContain('"die":"Six"');
});

describe("options that the player may not see", () => {
  const HANDS = (hand) => `players Ann, Bob; enum Card { Ace, King, Queen }; state taken: Card? = none
    extend kind Player { secret hand: [Card] = [] }; setup { Bob.hand = ${hand} }
    turn go by Ann once; flow { repeat { go } }
    action steal(card in Bob.hand) during go { Bob.hand -= card; taken = card }
    action ask during go { taken = choose(me, "Which?", Bob.hand) }
    action look during go { show(Bob.hand, to: me); taken = choose(me, "Which?", Bob.hand) }`;

  test("are offered face down, alike whatever they are", () => {
    const [one, other] = ["[Ace, Ace, King]", "[Queen, King, Ace]"].map((hand) => start(HANDS(hand)));
    expect(one.options("steal", []).map(({ value }) => value.kind)).toEqual(["hidden", "hidden", "hidden"]);
    expect(other.options("steal", [])).toEqual(one.options("steal", []));
    for (const key of ["Ace", "Queen", "?4"])
      expect(() => one.play({ kind: "action", action: "steal", keys: [key] })).toThrow("not on offer");
    for (const game of [one, other]) act(game, "ask");
    expect(JSON.stringify(one.view("Ann").waiting)).not.toMatch(/Ace|King/);
    expect(other.view("Ann").waiting).toEqual(one.view("Ann").waiting);
  });

  test.each(["steal", "ask"])("are each as likely as the next in `%s`, whichever back is picked", (action) => {
    const bundle = build(HANDS("[King, Ace, Ace]"));
    const kings = Array.from({ length: 150 }, (_, seed) => {
      const game = Playtest.start(bundle, {}, seed);
      if (action === "ask") act(game, "ask");
      game.play(action === "ask" ? { kind: "pick", keys: ["?1"] } : { kind: "action", action, keys: ["?1"] });
      if (seed < 3) expect(stateOf(Playtest.replay(bundle, game.record()).playtest)).toEqual(stateOf(game));
      return stateOf(game).taken;
    }).filter((card) => card === "King");
    expect(Math.abs(kings.length - 50)).toBeLessThan(3.3 * Math.sqrt((150 * 2) / 9));
  });

  test("come face up after `show`", () => {
    const game = start(HANDS("[Ace, Ace, King]"));
    act(game, "look");
    expect(game.view("Ann").waiting.options.map(({ key }) => key)).toEqual(["Ace", "King"]);
  });

  passes(
    "count by their copies in exact odds",
    `${HANDS("[Ace, Ace, King]")}
    example "x" { expect choose(Ann, "?", Bob.hand) == King with chance 1/3 }`,
  );

  test.each(["greedy", "search"])("give a %s bot no better than its share", (bot) => {
    const bundle = build(`players Ann, Bob; extend kind Player { secret hand = [1, 2, 3, 4] }; turn go by Ann once
      action steal(card in Bob.hand) during go { if card == 3 { win(Ann) }; win(Bob) }; flow { go }`);
    const { wins } = simulate(bundle, {}, { games: 200, seed: 1, bots: [bot, "random"], strength: 0.01 });
    expect(Math.abs(wins.Ann - 50)).toBeLessThan(3.3 * Math.sqrt((200 * 3) / 16));
  });
});

describe("one action, and then Bob's turn", () => {
  const game = (rules) =>
    start(`players Ann, Bob; turn go by Ann once; turn next by Bob once; action wait during next { }
      flow { go; next }\n${rules}`);

  test("`once per` tells nothing of a secret pick", () => {
    const [one, other] = ["Unit 1", "Unit 2"].map((unit) => {
      const table =
        game(`kind Unit { owner: Player; secret boss = false }; setup { repeat 2 { spawn Unit(owner: Ann) } }
        action crown(unit in Unit) during go { once per go for unit; unit.boss = true }`);
      act(table, "crown", unit);
      return table.view("Bob");
    });
    expect(one).toEqual(other);
  });

  test("what is revealed and hidden again is in the log", () => {
    const table = game("extend kind Player { secret cup = 741 }; action call during go { reveal(Ann); hide(Ann) }");
    act(table, "call");
    expect(textsOf(table, "Bob")).toContain("Ann, cup: 741");
  });

  test("a look that a secret allows isn't told to the others", () => {
    const [one, other] = [1, 2].map((gold) => {
      const table =
        game(`extend kind Player { secret gold = 0 }; kind Chest { secret loot = 3 }; state chest = spawn Chest()
        setup { Ann.gold = ${gold} }; action try during go { if me.gold > 1 { reveal(chest, to: me) } }`);
      act(table, "try");
      return table.view("Bob");
    });
    expect(one).toEqual(other);
  });

  test("a shot is seen by the one who owns every ship that it could hit", () => {
    const table = game(`board Sea = square(3, 1); kind Ship { owner: Player; secret at: Cell; secret hull = 2 }
      setup { spawn Ship(owner: Bob, at: random(Sea)) }
      action fire(c in Sea) during go { for s in Ship where s.at == c { s.hull -= 1 } }`);
    act(table, "fire", "(2, 1)");
    expect(logOf(table, "action", "Bob")[0]).toContain("(2, 1)");
  });

  test.each([
    ["reveal(Bob); shown = Bob.cup", "kind Cup { }"],
    [
      "cup.owner = me; shown = cup.pips",
      "kind Cup { owner: Player; secret pips = roll(d3).total }; state cup = spawn Cup(owner: Bob)",
    ],
    [
      "deal(Bob.hand, laid); shown = sum(laid)",
      "pile laid: Int; pile deck: Int seen by nobody = 1..3; setup { shuffle(deck); deal(deck, Bob.hand) }",
    ],
  ])("the odds before `%s` count on nothing that it uncovers", (body, rules) => {
    const table = game(`extend kind Player { secret cup = 0; pile hand: Int seen by owner }; state shown = 0
      setup { Bob.cup = roll(d3) }; ${rules}; action try during go { ${body} }`);
    const { outcomes } = table.forecast("try", []).changes.find(({ field }) => field === "Shown");
    expect(outcomes.map(({ text, p }) => `${text}: ${p}`)).toEqual(["1: 1/3", "2: 1/3", "3: 1/3"]);
  });
});
