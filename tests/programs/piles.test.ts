import { describe, expect, test } from "vitest";
import { readBundle, writeBundle } from "../../runtime/bundle/file";
import type { Playtest, Viewer } from "../../runtime/index";
import { fraction, oddsOf, tableOf } from "../testing/chances";
import { build, fails, passes, refuses, warns } from "../testing/programs";
import { act, answer, expectDriversAgree, logOf, REFEREE, start } from "../testing/table";

const CARDS = `
  players Ann, Bob, Cy
  enum Card { Red, Green, Blue, Gold }
  pile deck: Card seen by nobody refills from discards = [Red, Red, Green, Blue]
  pile discards: Card
  pile burnt: Card seen by nobody
  extend kind Player { pile hand: Card seen by owner }
`;

/** A pile as a viewer sees it, top first, with `?` for each item that they don't know. */
function seen(game: Playtest, viewer: Viewer, name: string, holder?: string): string {
  const { state, players } = game.view(viewer);
  const { value } = (players.find((each) => each.name === holder)?.fields ?? state).find((each) => each.name === name);
  return value.items.map(({ kind, text }) => (kind === "hidden" ? "?" : text)).join(" ");
}

describe("a pile", () => {
  passes(
    "reads as a list, top first, and is dealt one by one",
    `${CARDS}
    rule pass_on(from: pile of Card, to: pile of Card) { deal(from, to) }
    turn taking(source: pile of Card) by Ann once
    action take(card in source) during taking { put(card, from: source, on: me.hand) }
    example "read" {
      expect deck == [Red, Red, Green, Blue] and count(deck) == 4 and deck[3] == Green and first(deck) == Red
      expect top(deck, 3) == [Red, Red, Green] and top(deck, 9) == deck and top(deck, -1) == [] and not exists(burnt)
    }
    example "deal" { deal(deck, Ann.hand, 3); expect Ann.hand == [Green, Red, Red] and deck == [Blue] }
    example "as many as there are" { deal(deck, Ann.hand, 9); deal(deck, Bob.hand, 0); expect count(Ann.hand) == 4 }
    example "put" {
      put(Green, from: deck, under: deck)
      put(Gold, on: deck)
      put(Red, from: deck, on: discards)
      expect deck == [Gold, Red, Blue, Green] and discards == [Red]
    }
    example "a rule works on that very pile" {
      let copy = deck
      pass_on(deck, Bob.hand)
      taking(deck)
      play take(Blue)
      expect Bob.hand == [Red] and Ann.hand == [Blue] and deck == [Red, Green] and count(copy) == 4
    }
    example "it can be changed as a list is" {
      Ann.hand = [Red, Gold]
      Ann.hand += Blue
      Ann.hand += [Green]
      Ann.hand -= Red
      Ann.hand -= Red
      picks Blue
      expect draw(Ann.hand) == Blue and Ann.hand == [Gold, Green]
    }
    action buy during taking { costs Gold from me.hand }
    example "it pays a cost" { taking(deck); expect refused buy; Ann.hand = [Gold, Red]; play buy; expect Ann.hand == [Red] }
    example "arrange" { picks [Green, Red, Red]; arrange(Ann, "Order?", deck, 3); expect deck == [Green, Red, Red, Blue] }
    example "alike items need no pick" { arrange(Ann, "Order?", deck, 2); expect deck[1] == Red }`,
  );

  passes(
    "is refilled in the middle of a deal",
    `${CARDS}
    example "from the other" {
      discards = [Gold, Blue]
      picks Blue
      deal(deck, Ann.hand, 5)
      expect Ann.hand == [Blue, Blue, Green, Red, Red] and discards == [] and deck has Gold
    }
    example "with what was just dealt" { deck = [Gold]; deal(deck, discards, 3); expect discards == [Gold] }
    kind Shop { owner: Player; pile stock: Int seen by nobody refills from sold; pile sold: Int = [7] }
    example "from a pile of the same piece" {
      let shop = spawn Shop(owner: Ann, stock: [1])
      let other = spawn Shop(owner: Bob, sold: [])
      deal(shop.stock, other.sold, 3)
      expect other.sold == [7, 1]
    }`,
  );

  passes(
    "is settled only as it is seen, with the chances of a real shuffle",
    `${CARDS}
    pile big: Int seen by nobody = 1..52
    pile heap: Int seen by nobody
    pile shown: Int
    setup { shuffle(deck); shuffle(big) }
    rule after_burning: Int { deal(big, heap, 40); deal(big, shown); return shown[1] }
    rule pair: Bool { deal(deck, Ann.hand, 2); return Ann.hand == [Red, Red] }
    rule left_after_burning: Bool { deal(deck, burnt); return deck has Blue }
    rule split: Bool { deal(deck, burnt, 2); return burnt[1] == Red and deck[2] == Red }
    rule again: Card { deal(deck, burnt); put(Gold, on: burnt); shuffle(burnt); return burnt[1] }
    rule searched: Card { put(Red, from: deck, on: discards); return deck[1] }
    rule bottom: Card { put(Gold, under: deck); deal(deck, burnt); deal(burnt, deck); return deck[5] }
    rule drawn: Card { draw(deck); return deck[1] }
    rule replaced: Card { deal(deck, burnt); burnt = []; return deck[1] }
    rule arranged: Card { deck = [Red, Red, Blue]; arrange(Ann, "Order?", deck, 3); return deck[1] }
    example "burnt cards" { expect after_burning <= 13 with chance 1/4 }
    example "a pair" { expect pair with chance 1/6 }
    example "what is left" { expect left_after_burning with chance 3/4 }
    example "two piles of one shuffle" { expect split with chance 1/6 }
    example "shuffled again" { expect again == Red with chance 1/4 }
    example "searched" { expect searched == Red with chance 1/3 }
    example "put under" { expect bottom == Gold with chance 1 }
    example "drawn" { expect drawn == Red with chance 1/2 }
    example "replaced" { expect replaced == Red with chance 1/2 }
    example "every order is as likely" { expect arranged == Blue with chance 1/3 }
    example "no pick for what nobody sees" {
      deal(big, heap, 10)
      picks 5, 9
      deal(big, shown, 2)
      expect shown == [9, 5] and count(big) == 40 and count(c in deck where c == Red) == 2
    }`,
  );

  test("gives the odds of a whole hand, whose order nothing reads", () => {
    const program = `
      pile deck: Int seen by nobody = [i % 2 for i in 1..40]
      pile hand: Int
      rule ones: Int { shuffle(deck); deal(deck, hand, 20); return sum(hand) }`;
    // There are 184,756 ways to take 10 of 20, and 137,846,528,820 to take 20 of 40.
    expect(tableOf(oddsOf(program, "ones"))[10]).toBe(fraction(184756n ** 2n, 137846528820n));
  });

  passes(
    "keeps settled what a place that may only look reads",
    `${CARDS}
    rule lucky(source: pile of Card): Bool => first(source) == Red
    rule cut: Bool { shuffle(deck); deal(deck, burnt); return exists(p in Player where lucky(deck)) }
    rule kept: Bool { shuffle(burnt); deal(burnt, deck); return exists(p in Player where burnt has Red) }
    example "its top" { expect cut with chance 1/2 }
    example "its contents" { burnt = [Red, Blue, Gold]; expect kept with chance 2/3 }`,
  );

  fails(
    "can't give what it lacks",
    `${CARDS}example "x" {\nput(Gold, from: deck, on: discards) // here\nexpect true }`,
    "Gold is not in the deck",
  );
  fails(
    "has a limit",
    `${CARDS}example "x" {\nrepeat { put(Red, on: discards); discards += discards } // here\nexpect true }`,
    "at most 10,000",
  );
  refuses(
    "is not a list",
    `${CARDS}state xs = [Red]\nsetup { shuffle(xs) } // here`,
    "must be a pile",
    "pile deck: Card",
  );
  refuses("is not its copy", `${CARDS}setup { let d = deck\nshuffle(d) } // here`, "pile of Card");
  refuses("holds one type", `${CARDS}pile coins: Int\nsetup { deal(deck, coins) } // here`, "same type");
  refuses("needs a place to put", `${CARDS}setup { put(Red, from: deck) } // here`, "`on:` or `under:`");
  refuses("names one item's type", "enum Card { Red }\npile deck: [Card] // here", "one item: `Card`");
  refuses("needs an owner to be seen by", "enum Card { Red }\npile deck: Card seen by owner // here", "no owner");
  refuses(
    "refills from a pile",
    "enum C { Red }\nstate xs = [Red]\npile deck: C refills from xs // here",
    "another pile",
  );
  refuses("is not `secret`", "enum C { Red }\nsecret pile deck: C // here", "seen by");
  refuses("is a type of parameters alone", `${CARDS}state x: pile of Card = deck // here`, "Only a parameter");
  refuses(
    "can't be moved in a test",
    `${CARDS}rule f: Bool { shuffle(deck); return true }\nending e when f { tie() } // here`,
    "can't",
  );
});

describe("who knows an item", () => {
  const GAME = `${CARDS}
    setup { Ann.hand = [Gold, Red, Blue]; Bob.hand = [Green] }
    flow { acting(Ann) }
    turn acting(player: Player) by player
    action peek during acting { show(top(deck, 2), to: me) }
    action expose during acting { show(me.hand, to: Bob) }
    action lay(card in me.hand) during acting { put(card, from: me.hand, on: discards) }
    action bury(card in me.hand) during acting { put(card, from: me.hand, under: deck) }
    action recall during acting { deal(discards, me.hand) }
    action feed during acting { deal(deck, Bob.hand) }
    action mix during acting { shuffle(deck) }
    action order during acting { show(deck, to: Bob); arrange(me, "Order?", deck, 3) }`;

  test("sizes are public, and items are for those who see the pile", () => {
    const game = start(GAME);
    expect(["Ann", "Bob", null, REFEREE].map((viewer) => seen(game, viewer, "hand", "Ann"))).toEqual([
      "Gold Red Blue",
      "? ? ?",
      "? ? ?",
      "Gold Red Blue",
    ]);
    expect(seen(game, "Ann", "deck")).toBe("? ? ? ?");
  });

  test("an item is followed from pile to pile, until a shuffle", () => {
    const game = start(GAME);
    act(game, "peek");
    act(game, "bury", "Gold");
    act(game, "feed");
    expect([seen(game, "Ann", "deck"), seen(game, "Bob", "deck")]).toEqual(["Red ? ? Gold", "? ? ? ?"]);
    expect([seen(game, "Ann", "hand", "Bob"), seen(game, "Cy", "hand", "Bob")]).toEqual(["Red ?", "? ?"]);
    expect(logOf(game, "cards", "Cy")).toEqual([
      "Put 1 face down from Ann’s hand under the deck",
      "Dealt 1 face down from the deck to Bob’s hand",
    ]);
    expect(logOf(game, "cards", "Ann")[0]).toBe("Ann sees the top of the deck: Red and Red");
    act(game, "mix");
    expect(seen(game, "Ann", "deck")).toBe("? ? ? ?");
    game.undo();
    expect(seen(game, "Ann", "deck")).toBe("Red ? ? Gold");
  });

  test("what is laid face up is named, and stays known when it is taken back", () => {
    const game = start(GAME);
    act(game, "lay", "Blue");
    act(game, "recall");
    expect(logOf(game, "cards", null)[0]).toBe("Put Blue from Ann’s hand on the discards");
    expect(seen(game, null, "hand", "Ann")).toBe("Blue ? ?");
  });

  test("a hand that was shown tells nothing of what leaves it unseen", () => {
    const views = ["Gold", "Red"].map((card) => {
      const game = start(GAME);
      act(game, "expose");
      expect(seen(game, "Bob", "hand", "Ann")).toBe("Red Blue Gold");
      act(game, "lay", "Blue");
      expect(seen(game, "Bob", "hand", "Ann")).toBe("Red Gold");
      act(game, "bury", card);
      return game.view("Bob");
    });
    expect(views[0]).toEqual(views[1]);
  });

  test("playing one of two alike doesn't tell that there were two", () => {
    const game = start(GAME.replace("[Gold, Red, Blue]", "[Red, Blue]; discards = [Red, Gold]"));
    for (const action of ["recall", "recall"]) act(game, action);
    act(game, "lay", "Red");
    expect(seen(game, "Bob", "hand", "Ann")).toBe("Gold ? ?");
  });

  test("only the player who arranges knows the new order", () => {
    const game = start(GAME);
    act(game, "order");
    expect(game.view("Ann").waiting).toMatchObject({ kind: "some", ordered: true, sizes: [3] });
    answer(game, "Red", "Green", "Red");
    expect([seen(game, "Ann", "deck"), seen(game, "Bob", "deck")]).toEqual(["Red Green Red ?", "? ? ? Blue"]);
  });

  test("options are face up to a player who was shown them", () => {
    const game = start(`${CARDS}
      extend kind Player { secret stash = [Gold, Blue] }
      setup { Bob.hand = [Red, Green] }
      flow { acting }
      turn acting by Ann
      action rob during acting {
        show(Bob.hand, to: me); show(Bob.stash, to: me)
        choose(me, "Card?", Bob.hand); choose(me, "Treasure?", Bob.stash)
      }`);
    act(game, "rob");
    answer(game, "Green");
    answer(game, "Blue");
    expect([logOf(game, "choice", "Ann"), logOf(game, "choice", "Cy")]).toEqual([
      ["Card? Ann: Green", "Treasure? Ann: Blue"],
      [],
    ]);
  });

  test("`seen by` and `show` work on secret fields too", () => {
    const game = start(`
      players Ann, Bob
      extend kind Player { secret brow: Int seen by others = 3; secret fate seen by nobody = 5; pile fan: Int seen by others = [7] }
      flow { acting }
      turn acting by Ann
      action ask during acting { show(Bob.fate, to: me) }`);
    const fields = (viewer) => game.view(viewer).players[0].fields.map(({ value }) => value.text);
    expect([fields("Ann"), fields("Bob")]).toEqual([
      ["hidden", "hidden", "1 hidden"],
      ["3", "hidden", "7"],
    ]);
    act(game, "ask");
    expect([logOf(game, "cards", "Ann"), logOf(game, "cards", "Bob")]).toEqual([["Ann sees Bob’s fate: 5"], []]);
  });
});

describe("`check`", () => {
  const acting = (body: string) =>
    `${CARDS}extend kind Player { pile fan: Card seen by others }\nturn acting by Ann\naction go(other in Player) during acting {\n${body}\n}`;
  passes(
    "is content with sizes, with what was shown, and with what was laid face up",
    `${acting(`
      log "{count(deck)} left, and {count(other.hand)} held"
      if exists(other.hand) { log "Still in" }
      let card = deck[1]
      put(card, from: deck, on: discards)
      log "{card} is turned up, and {draw(deck)}"
      show(other.hand, to: me)
      choose(me, "They hold {other.hand} and wear {other.fan}. Which?", [c in other.hand where c != Red])
      show(burnt)
      log "{burnt}"`)}\nexample "x" { expect true }`,
  );
  warns("warns of a hand in the log", acting('log "{other.hand}" // here'), "`show(other.hand)`");
  warns("and of a pile that its owner may not see", acting('confirm(me, "{me.fan}?") // here'), "`fan`");
});

describe("a game with piles", () => {
  const LANTERNS = `${CARDS}
    score reds(side) => count(card in side.hand where card == Red)
    setup { deck += [Gold, Gold, Blue, Green, Red]; shuffle(deck); deal(deck, burnt); for p in Player { deal(deck, p.hand, 2) } }
    flow { repeat 3 { for player in Player { playing(player, player.hand) } }; win_by_score() }
    turn playing(player: Player, cards: pile of Card) by player once
    action swap(card in cards) during playing { put(card, from: cards, on: discards); deal(deck, cards) }
    action spy(other in Player where other != me) during playing { show(other.hand, to: me) }
    action foresee during playing { arrange(me, "In which order?", deck, 2) }`;

  test("is the same game for every driver, also from a file", () => {
    const { bundle } = readBundle(writeBundle({ bundle: build(LANTERNS), selection: {} }));
    expectDriversAgree(bundle, {}, 8);
  });

  test("keeps its cards, and who knows them, through an edit", () => {
    const game = start(LANTERNS);
    act(game, "spy", "Bob");
    const before = [seen(game, "Ann", "hand", "Bob"), seen(game, REFEREE, "deck")];
    game.changeRules(
      build(`pile extra: Int\n${LANTERNS.replace("Red, Green, Blue, Gold }", "Gold, Blue, Green, Red }")}`),
      {},
    );
    expect([seen(game, "Ann", "hand", "Bob").split(" ").sort(), seen(game, REFEREE, "deck")]).toEqual([
      before[0].split(" ").sort(),
      "? ?",
    ]);
    expect(before[0]).not.toContain("?");
    act(game, "swap", seen(game, "Bob", "hand", "Bob").split(" ")[0]);
    expect(seen(game, REFEREE, "deck")).toBe("?");
  });

  test("lets the referee add to a shuffled pile, or stack it", () => {
    const game = start(LANTERNS);
    const correct = (value) => game.correct({ kind: "set", piece: null, field: "deck", value });
    correct(["Red", "Blue", "Gold"]);
    expect(seen(game, REFEREE, "deck")).toBe("? ? ?");
    correct(["Gold", "Red", "Blue"]);
    expect([seen(game, REFEREE, "deck"), seen(game, "Ann", "deck")]).toEqual(["Gold Red Blue", "? ? ?"]);
  });
});
