import { describe, expect, test } from "vitest";
import { build, passes, refuses } from "../testing/programs";
import { act, answer, expectDriversAgree, logOf, REFEREE, start, stateOf } from "../testing/table";

const BIDS = `
  players Ann, Bob, Cy
  state pot = 0
  extend kind Player { bid = 0; coins = 3 }
  rule bidding {
    together for player in Player {
      player.bid = choose(player, "Your bid?", 0..player.coins)
      pot += player.bid
      log "{player} bids {player.bid}."
    }
  }
  flow { bidding; resting }
  turn resting by Ann once
  action rest during resting {}`;

const bids = (game, viewer) => game.view(viewer).players.map(({ fields }) => fields[0].value.text);

describe("together", () => {
  passes(
    "plays as a plain `for`",
    `${BIDS}
    rule total: Int { bidding; return pot }
    example "picks" { picks 1, 2, 3; bidding; expect pot == 6 and Bob.bid == 2; expect logged "Bob bids 2" }
    example "odds" { expect total == 1 with chance 3/64 }`,
  );

  test("shows nobody another's answer, or what rests on it, until all are in", () => {
    const [low, high] = ["0", "3"].map((bid) => {
      const game = start(BIDS);
      answer(game, bid);
      answer(game, "2");
      return game;
    });
    for (const viewer of ["Bob", "Cy", null]) expect(low.view(viewer)).toEqual(high.view(viewer));
    expect(high.view("Cy")).toMatchObject({ together: true, asksInPrivate: true });
    expect([bids(high, "Ann"), bids(high, "Bob"), bids(high, REFEREE)].map(String)).toEqual([
      "3,0,0",
      "0,2,0",
      "3,2,0",
    ]);
    expect(logOf(high, "choice", "Bob")).toEqual(["Your bid? Bob: 2"]);

    answer(high, "1");
    expect([stateOf(high, "Bob").pot, bids(high, null).join()]).toEqual(["6", "3,2,1"]);
    for (const viewer of ["Ann", "Cy", null, REFEREE])
      expect(logOf(high, "say", viewer)).toEqual(["Ann bids 3.", "Bob bids 2.", "Cy bids 1."]);
    high.undo();
    expect(high.view("Cy")).toEqual(low.view("Cy"));
  });

  test("keeps its secrets through an edit, and tells them if the edit makes it a plain `for`", () => {
    const game = start(BIDS);
    answer(game, "3");
    game.changeRules(build(`state extra = 1\n${BIDS}`));
    expect([stateOf(game, "Bob"), bids(game, "Ann").join()]).toEqual([{ extra: "1", pot: "0" }, "3,0,0"]);
    game.changeRules(build(BIDS.replace("together ", "")));
    expect([stateOf(game, "Bob").pot, logOf(game, "say", "Bob")]).toEqual(["3", ["Ann bids 3."]]);
  });

  const DRAFT = `
    players Ann, Bob
    extend kind Player { pile pack: Int seen by owner = [1, 2, 3]; pile kept: Int; rested = false }
    kind Unit { owner: Player; moved = false }
    setup { for player in Player { spawn Unit(owner: player) } }
    flow { repeat 2 { together for player in Player { drafting(player) } } }
    turn drafting(player: Player) by player optional
    action keep(card in me.pack) during drafting { put(card, from: me.pack, on: me.kept) }
    action march(unit in Unit where unit.owner == me and not unit.moved) during drafting { unit.moved = true }
    action nap during drafting { require not me.rested else "done"; me.rested = true }`;

  test("hides whole turns, and shows each player their own", () => {
    const [one, other] = [["keep", "2"], ["nap"]].map(([action, ...picks]) => {
      const game = start(DRAFT);
      act(game, action, ...picks);
      act(game, "pass");
      act(game, "keep", "3");
      return game;
    });
    expect(one.view("Bob")).toEqual(other.view("Bob"));
    expect(one.view("Bob").players.map(({ fields }) => fields[1].value.text)).toEqual(["nothing", "3"]);
    expectDriversAgree(build(DRAFT), {}, 4);
  });

  test.each([
    ["return", 'rule ask { together for p in Player { p.bid = choose(p, "?", 1..2); if p == Bob { return } } }'],
    ["end turn", 'rule ask { together for p in Player { p.bid = choose(p, "?", 1..2); if p == Bob { end turn } } }'],
  ])("is over when `%s` leaves it", (_, rule) => {
    const game = start(`players Ann, Bob, Cy; extend kind Player { bid = 0 }; ${rule}
      flow { repeat { going } }; turn going by Ann once; action go during going { ask }`);
    act(game, "go");
    answer(game, "2");
    answer(game, "1");
    expect(bids(game, "Cy")).toEqual(["2", "1", "0"]);
  });

  passes(
    "takes the usual ways of keeping answers",
    `players Ann, Bob
    state done: [Player] = []
    pile deck: Int seen by nobody = 1..6
    pile trick: Int
    extend kind Player { pile hand: Int seen by owner = [7, 8]; coins = 2 }
    phase round {
      together for p in Player {
        if not done has p and confirm(p, "Done?") { done += p }
        put(choose(p, "Card?", p.hand), from: p.hand, on: trick)
        deal(deck, p.hand)
      }
      together for p in Player { shopping(p) }
    }
    turn shopping(p: Player) by p
    action buy during shopping { once per round; costs 1 from me.coins }
    example "x" { picks true, 7, false, 8; round; play buy; play buy; expect trick == [8, 7] and done == [Ann] }`,
  );

  const asking = (body: string) =>
    `players Ann, Bob; state last = 0; pile row: Int = [1, 2, 3]; extend kind Player { bid = 0 }
    rule highest: Int => max(p.bid for p in Player)
    flow { var sum = 0; together for p in Player {\n${body}\n} }`;
  refuses("refuses options that rest on another's answer", asking('last = choose(p, "?", last..5) // here'), "`last`");
  refuses("or a prompt, through a rule", asking('p.bid = choose(p, "Beat {highest}?", 0..5) // here'), "`bid`");
  refuses("or being asked at all", asking('if sum < 3 { sum += choose(p, "?", 0..5) } // here'), "`sum`");
  refuses("or a shared pile", asking('row -= choose(p, "?", row) // here'), "`row`");
  refuses("or going on", asking('if confirm(p, "?") { break } // here'), "another's answer");
});
