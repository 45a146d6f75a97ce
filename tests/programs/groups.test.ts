import { describe, expect, test } from "vitest";
import { Playtest, simulate } from "../../runtime/index";
import { build, fails, faultOf, passes, refuses, warns } from "../testing/programs";
import { act, expectDriversAgree, start, stateOf } from "../testing/table";

const LAYERS = `house First "First" { amend story => "{result}1"; state one = mark("1"); setup { mark("a") } }
scenario Ambush "Ambush" extends Patrol with Second { amend story => "{result}A"; setup { mark("A") } }
house Second "Second" { amend last story => "{result}!"; amend story => "{result}2"; state two = mark("2") }
scenario Patrol "Patrol" { amend story => "{result}P"; state post = mark("p"); setup { mark("P") } }
house Third "Third" needs First {}
house Fourth "Fourth" needs Third excludes Second {}
players Ann
state trail = ""
rule mark(what: Text): Int { trail = "{trail}{what}"; return 0 }
rule story: Text => ""
amend story => "{result}b"
state told = story
setup { mark("B") }
`;

describe("layers", () => {
  const told = (selection) => stateOf(start(LAYERS, selection)).told;
  test("apply in order, and never in the order of switching on", () => {
    for (const houses of [
      ["First", "Second"],
      ["Second", "First", "Second"],
    ])
      expect(stateOf(start(LAYERS, { houses }))).toMatchObject({ told: "bPA12!", trail: "p12BPAa" });
  });
  test("a scenario's house rules start on, and can be switched off", () => {
    expect([told({}), told({ without: ["Second"] }), told({ scenario: "Patrol" })]).toEqual(["bPA2!", "bPA", "bP"]);
  });
  test("`needs` is transitive", () => {
    expect(told({ scenario: "Patrol", houses: ["Fourth"] })).toBe("bP1");
    expect(faultOf(() => told({ houses: ["Third"], without: ["First"] })).message).toMatch(/First.*Third/);
  });
  test("`excludes` names both", () => {
    expect(faultOf(() => told({ houses: ["Fourth"] })).message).toMatch(/Fourth.*Second/);
    expect(told({ houses: ["Fourth"], without: ["Second"] })).toBe("bPA1");
  });
  test("a near name is suggested", () => {
    expect(faultOf(() => told({ houses: ["frist"] })).hint).toContain("First");
  });
  passes(
    "a group's name is a Bool",
    `${LAYERS}
    example "default" { expect Ambush and Patrol and Second and not First }
    example "named" in Patrol with Third { expect not Ambush and First and Third and not Second }`,
  );
  passes("the default scenario is the first in the opened file", {
    "mine.rules": 'use "base.rules"\nscenario Mine "Mine" {}\nexample "default" { expect Mine and not Old }',
    "base.rules": 'scenario Old "Old" {}',
  });
  passes("or else the first of all", {
    "mine.rules": 'use "base.rules"\nexample "default" { expect Old and not Older }',
    "base.rules": 'scenario Old "Old" {}\nscenario Older "Older" {}',
  });
  passes("a used game's examples keep its own default scenario", {
    "mine.rules": 'use "game.rules"\nscenario Mine "Mine" { set goal = 3 }\nexample "mine" { expect goal == 3 }',
    "game.rules": 'game "G"\nsetting goal = 1\nuse "more.rules"',
    "more.rules": 'scenario Usual "Usual" { set goal = 2 }\nexample "theirs" { expect goal == 2 }',
  });

  const declaring = (n) => `rule bonus: Int => ${n}
    setting goal = ${n}
    extend kind Unit { luck = ${n} }
    extend table Gun {
      |     | range | cost: Int = ${n} |
      | Bow | ${n}  |                  |
    }`;
  const expecting = (n) => `expect [bonus(), goal, unit.luck, Bow.range, Sling.cost] == [${n}, ${n}, ${n}, ${n}, ${n}]`;
  const ARMORY = `game "G"
    kind Unit {}
    state unit = spawn Unit()
    table Gun {
      |       | range: Int |
      | Sling | 9          |
    }
    example "theirs" {
      ${declaring(1)}
      ${expecting(1)}
    }`;
  passes("a used game's examples take no names from its user", {
    "mine.rules": `use "game.rules"\n${declaring(2)}\nexample "mine" { ${expecting(2)} }`,
    "game.rules": ARMORY,
  });
  passes("nor from a user who declares them first", {
    "mine.rules": `rule bonus: Int => 2\nsetting goal = 2\nuse "game.rules"\nexample "mine" { expect bonus() + goal == 4 }`,
    "game.rules": ARMORY,
  });
  passes("an example knows the rows of a file that its game shares with its user", {
    "mine.rules": 'use "guns.rules"\nuse "game.rules"',
    "guns.rules": "table Gun {\n| | range: Int |\n| Sling | 9 |\n}",
    "game.rules": `game "G"
      use "guns.rules"
      example "theirs" {
        extend table Gun {
          |       | cost: Int = 0 |
          | Sling | 4             |
        }
        expect [gun.range + gun.cost for gun in Gun] == [13]
      }`,
  });
  refuses(
    "an example that declares a name of its own game",
    'game "G"\nrule bonus: Int => 1\nexample "e" {\n  rule bonus: Int => 2 // here\n  expect true\n}',
    "declared both",
  );

  passes(
    "a scenario has the needs and the house rules of the one that it extends",
    `house A "A" { state a = 1 }
    house B "B" {}
    scenario Base "Base" needs A with B {}
    scenario More "More" extends Base { rule twice => a * 2 }
    example "both" in More { expect A and B and twice == 2 }`,
  );
  refuses("scenarios that extend each other", 'scenario A "A" extends A {} // here', "A");
});

describe("who wins a clash", () => {
  const BASE = "players Ann\nrule armor(n: Int): Int => 0\nsetting goal = 0\nstate seen = armor(1)\n";
  passes(
    "a later layer",
    `${BASE}
    instead of armor => 1
    set goal = 1
    flow { tie() }
    scenario Patrol "" { instead of armor(n) when n > 1 => 2; set goal = 2 }
    scenario Ambush "" extends Patrol { instead of armor(n) when n > 2 => 3; set goal = 3; flow { win(Ann) } }
    house Plate "" { instead of armor(n) when n > 3 => usual() + 4; set goal = 4 }
    turn go by Ann
    action wait during go {}
    example "scenario" { expect [armor(n) for n in 1..4] == [1, 2, 2, 2] and goal == 2 }
    example "all" in Ambush with Plate { expect [armor(n) for n in 1..4] == [1, 2, 3, 4] and goal == 4 }
    example "the example's own" in Ambush with Plate { set goal = 5; instead of armor => 5; expect goal + armor(4) == 10 }
    example "flows" in Ambush { expect refused wait; expect winner == Ann }`,
  );
  passes(
    "a house rule that `overrides`, wherever it stands",
    `${BASE}
    house A "" overrides B { instead of armor(n) when n > 1 => 1; set goal = 1 }
    house B "" { instead of armor => 2; set goal = 2 }
    example "both" with A, B { expect armor(1) == 2 and armor(2) == 1 and goal == 1 }
    example "overrides switches nothing on" with A { expect not B }`,
  );
  const CHAIN = `${BASE}
    house A "" overrides B { instead of armor => 1 }
    house B "" overrides C { instead of armor => 2 }
    house C "" { instead of armor => 3 }`;
  test("`overrides` isn't transitive, but the beaten drop out", () => {
    expect(faultOf(() => start(CHAIN, { houses: ["A", "C"] })).message).toMatch(/`A`.*`C`/);
    expect(stateOf(start(CHAIN, { houses: ["A", "B", "C"] })).seen).toBe("1");
    expect(stateOf(start(CHAIN, { houses: ["C"] })).seen).toBe("3");
  });
  warns(
    "`check` warns of house rules that clash",
    `${BASE}house A "" { set goal = 1 }\nhouse B "" { set goal = 2 } // here`,
    "excludes",
  );
  warns(
    "a clash that a third house rule would hide",
    `rule armor: Int => 0
  house A "" overrides B { instead of armor => 1 } // here
  house B "" overrides C { instead of armor => 2 }
  house C "" { instead of armor => 3 } // here`,
    "armor",
  );

  passes(
    "those that exclude each other never clash",
    `${BASE}house A "" excludes B { set goal = 1 }\nhouse B "" { set goal = 2 }\nexample "b" with B { expect goal == 2 }`,
  );
  passes(
    "a clash in a beaten layer doesn't count",
    `${BASE}instead of armor(n) when n > 0 => 1
    instead of armor(n) when n > 0 => 2
    house A "" { instead of armor => 3 }
    example "a" with A { expect armor(1) == 3 }`,
  );
  refuses(
    "a house rule that overrides itself by way of another",
    'house A "" overrides B {} // here\nhouse B "" overrides A {}',
    "circle",
  );
});

describe("names in a group", () => {
  const GROUPS = 'house A "" { state luck = 1 }\nscenario S "" {}\nscenario T "" { state fog = 2 }\n';
  passes(
    "are seen by those that need it or name it",
    `${GROUPS}house B "" needs A { rule twice => luck * 2 }
    example "named" in T with B { expect twice + luck + fog == 5 }`,
  );
  refuses("but not in the base game", `${GROUPS}rule f => luck // here`, "A");
  refuses("nor in another house rule", `${GROUPS}house B "" { rule f => luck } // here`, "needs");
  refuses("nor in an example that doesn't name it", `${GROUPS}example "e" { expect fog == 2 } // here`, "T");
  passes(
    "two scenarios may use the same one",
    `kind Unit { life = 1 }
    scenario S "" { state boss = spawn Unit(life: 3); rule prize => 1 }
    scenario T "" { state boss = "none"; rule prize => 2 }
    example "s" in S { expect boss.life + prize == 4 }
    example "t" in T { expect boss == "none" and prize == 2 and not exists(Unit) }`,
  );
  passes(
    "a section hides nothing, and may stand in a group",
    `section "One" { rule f => 1; section "Inner" { state n = 2 } }
    house H "" { section "Two" { amend f => result + n } }
    example "off" { expect f == 1 }
    example "on" with H { expect f == 3 }`,
  );
});

describe("a house rule that adds things", () => {
  const GAME = `players Ann, Bob
    enum Range { Near, Far }
    table Gun {
      |       | hit: [Range: Int]  |
      | Rifle | [Near: 1, _: 2]    |
    }
    kind Unit { owner: Player; gun = Rifle; shots: [Gun: Int] = 0 }
    rule noise(g: Gun): Int => match g { Rifle => 3 }
    state din = 0
    setup { for p in Player { spawn Unit(owner: p) } }
    flow { for p in Player { go(p) } }
    turn go(p: Player) by p once
    action fire(u in Unit where u.owner == me, g in Gun, r in Range) during go { u.shots[g] += 1; din += noise(g) + g.hit[r] }
    measure loudness => din
    house Bows "" {
      extend enum Range { Extreme }
      extend table Gun {
        |     | hit |
        | Bow | 7   |
      }
      instead of noise(g) when g == Bow => 0
    }
    house Ammo "" {
      extend table Gun {
        |       | load: Int = 1 |
        | Rifle | 2             |
      }
      extend kind Unit { ammo = 3 }
      extend kind Player { spare = roll(d2).total }
      after fire(u, g) { u.ammo -= g.load }
      action reload(u in Unit) during go { u.ammo += me.spare }
      ending dry when exists(u in Unit where u.ammo == 1) { win(Bob) }
      measure ammo_left => sum(u.ammo for u in Unit)
    }
    scenario Duel "" {}
    scenario Brawl "" { players Cy; board Yard = square(2, 2) }\n`;
  passes(
    "rows, columns, fields, actions, endings and players",
    `${GAME}
    example "none" { expect count(Gun) + count(Range) + count(Player) + count(Cell) == 5 }
    example "rows" with Bows { play fire(Unit[1], Bow, Extreme); expect din == 7 and Rifle.hit[Extreme] == 2 }
    example "both" in Brawl with Ammo, Bows {
      rolls 2, 1, 1
      play reload(Unit[2])
      play fire(Unit[2], Bow, Near)
      expect Unit[2].ammo == 4 and Unit[2].shots == [Bow: 1, _: 0] and on_turn == Cy and count(Cell) == 4
      play fire(Unit[3], Rifle, Far)
      expect winner == Bob
    }`,
  );
  test("leaves no trace when it is off", () => {
    const game = start(GAME);
    expect(game.options("fire", [game.options("fire", [])[0].key]).map(({ value }) => value.text)).toEqual(["Rifle"]);
    expect(JSON.stringify(game.view("Ann"))).not.toMatch(/ammo|reload|Bow|Extreme|Cy|Yard/);
    expect(Object.keys(simulate(build(GAME), {}, { games: 1, seed: 1 }).measures)).toEqual(["loudness"]);
  });
  test("plays alike in every driver", () => {
    expectDriversAgree(build(GAME), { scenario: "Brawl", houses: ["Ammo", "Bows"] }, 10);
  });
  test("leaves a saved game of the base game playable", () => {
    const game = start(GAME);
    act(game, "fire", "Unit 1", "Rifle", "Far");
    const { playtest, stopped } = Playtest.replay(build(GAME), { ...game.record(), selection: { houses: ["Bows"] } });
    expect([stopped, stateOf(playtest).din]).toEqual([null, "5"]);
  });

  const GAP = "enum Gun { Rifle }\nrule noise(g: Gun): Int => match g { Rifle => 3 }";
  warns("a row with no arm is its warning", `${GAP}\nhouse H "" { extend enum Gun { Bow } } // here`, "noise", "Bow");
  warns(
    "also where it replaces the rule for another row only",
    `${GAP}\nhouse H "" {\nextend enum Gun { Bow,\nSling } // here\ninstead of noise(g) when g == Bow => 0 }`,
    "Sling",
  );
  fails(
    "and reaching the gap is an error",
    `${GAP} // here\nhouse H "" { extend enum Gun { Bow } }\nexample "gap" with H { expect noise(Bow) == 0 }`,
    "Bow",
  );
});
