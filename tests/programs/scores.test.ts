import { describe, expect, test } from "vitest";
import { describeSelection, Playtest, simulate } from "../../runtime/index";
import { build, fails, faultOf, passes, refuses } from "../testing/programs";
import { act, logOf, REFEREE, start } from "../testing/table";

const COINS = `
  players 2..4 of Ann, Bob, Cy, Dee
  extend kind Player { coins = 0; score = 0; secret gems = 0 }
  score money(side) => side.coins + side.score
  house Gems "Gems" { score jewels(side) => 3 * side.gems }
  play for score
  flow { for player in Player { taking(player) }; win_by_score() }
  turn taking(player: Player) by player once
  action take(n in 0..3) during taking { me.coins += n; me.gems += 1 }
  action despair during taking { lose() }
`;

describe("scores", () => {
  passes(
    "add up, can be changed, and decide the game",
    `${COINS}
    example "highest" { play take(1); play take(2); expect winner == Bob }
    example "added" with Gems { Ann.gems = 1; play take(0); play take(2); expect winner == Ann }
    example "amended" { amend money(side) when side == Ann => result + 5; play take(0); play take(3); expect winner == Ann }
    example "odds" { rule luck: Int { Ann.coins = roll(d6); return money(Ann) }; expect luck > 4 with chance 1/3 }`,
  );

  test("all who share the highest win", () => {
    const game = start(COINS);
    for (const _ of game.players) act(game, "take", "2");
    expect(game.view(null).waiting).toMatchObject({ winners: ["Ann", "Bob"] });
  });

  test("are shown to those who could work them out", () => {
    const game = start(COINS, { houses: ["Gems"] });
    act(game, "take", "2");
    const scores = (viewer) => game.view(viewer).players.map(({ score }) => score);
    expect([scores("Ann"), scores("Bob"), scores(REFEREE)]).toEqual([
      [5, null],
      [null, 0],
      [5, 0],
    ]);
  });

  test("a loss is no tie", () => {
    const game = start(COINS);
    act(game, "despair");
    expect(game.view(null).waiting).toMatchObject({ kind: "over", winners: [], lost: true });
    expect(logOf(game, "outcome")).toEqual(["The game is lost."]);
  });

  refuses("may only look", "players Ann\nscore luck(side) => roll(d6) // here", "A score can't roll");
  refuses("are needed to win by", "players Ann\nflow { win_by_score() } // here", "needs a `score`");
  refuses("are needed to play for", "players Ann\nplay for score // here", "needs a `score`");
});

describe("a range of players", () => {
  passes(
    "seats the first so many",
    `${COINS}
    table Realm {
      |       | ruler: Player |
      | North | Ann           |
      | South | Dee           |
    }
    rule corner(p: Player): Int => match p { Dee => 4; Cy => 3; Bob => 2; _ => 1 }
    scenario Plain "Plain" {}
    scenario Visited "Visited" { players Guest; set player_count = 3 }
    example "least" in Plain { expect Player == [Ann, Bob] and all(p != Dee for p in Player) and North.ruler == Ann }
    example "most" { set player_count = 4; expect count(Player) == 4 and South.ruler == Dee }
    example "added" in Visited { expect Player == [Ann, Bob, Cy, Guest] }
    example "matched" { expect corner(Bob) == 2 }`,
  );

  test("is a setting for the table and for simulations", () => {
    const bundle = build(COINS, { settings: { player_count: "3" } });
    expect(describeSelection(bundle, {}).players).toEqual(["Ann", "Bob", "Cy"]);
    expect(Playtest.start(bundle, {}, 1).players).toEqual(["Ann", "Bob", "Cy"]);
    expect(Object.keys(simulate(bundle, {}, { games: 3, seed: 1 }).wins)).toEqual(["Ann", "Bob", "Cy"]);
    const tooMany = build(COINS, { settings: { player_count: "5" } });
    expect(faultOf(() => Playtest.start(tooMany, {}, 1)).message).toBe("This game is for 2 to 4 players, not 5.");
  });

  fails(
    "has no use for one who is away",
    `${COINS}example "away" {\nexpect Cy.coins == 0 // here\n}`,
    "Cy takes no part",
  );
  refuses("names the most", "players 2..4 of Ann, Bob // here", "up to 4");
  refuses("is a range", "players 3 // here", "2..4 of");
});
