import { describe, expect, test } from "vitest";
import { fails, faultOf, passes, truths, warns } from "./testing/programs";
import { act, start } from "./testing/table";

passes(
  "`best` gives the first item as it is",
  'example "a" { expect best(n in [3, 9, 4] sorted by n descending) + 1 == 10 }',
);
fails("and needs one", 'example "a" { expect best(n in [3] where n > 3) == 3 } // here', "empty");

passes(
  "one change may name several targets",
  `players Ann
  state tired = true
  turn go by Ann
  action run(n in 1..2) during go { log "runs {n}" }
  action jump(height in 1..2) during go { log "jumps {height}" }
  action rest during go { tired = false }
  flow { go }
  forbid run(n), jump(height as n) when tired and n > 1 because "too tired"
  example "a" { expect refused run(2); expect refused jump(2); play jump(1); play rest; play run(2); play jump(2) }`,
);

passes("a used game's examples keep its own default scenario", {
  "mine.rules": 'use "game.rules"\nscenario Mine "Mine" { set goal = 3 }\nexample "mine" { expect goal == 3 }',
  "game.rules": 'game "G"\nsetting goal = 1\nuse "more.rules"',
  "more.rules": 'scenario Usual "Usual" { set goal = 2 }\nexample "theirs" { expect goal == 2 }',
});

passes(
  "a table's dice with a modifier may be counted, where they are totalled too",
  `table Gun {
    |         | damage: Dice |
    | Blaster | 2d6 - 1      |
  }
  example "a" {
    rolls 6, 6, 6, 1
    let missing: Int? = none
    let total = missing
      ?? roll(Blaster.damage).total
    expect total == 11 and roll(Blaster.damage).count(6) == 1
  }`,
);

truths(
  "a test of a cell's column or row finds just those cells",
  "board Grid = square(3, 2)",
  `[[c.y for c in Grid where c.x == x] for x in 0..4] == [[], [1, 2], [1, 2], [1, 2], []]
  [[c.x for c in Grid where c.y == y and c.x > 1] for y in 0..3] == [[], [2, 3], [2, 3], []]`,
);

warns(
  "a clash that a third house rule would hide",
  `rule armor: Int => 0
  house A "" overrides B { instead of armor => 1 } // here
  house B "" overrides C { instead of armor => 2 }
  house C "" { instead of armor => 3 } // here`,
  "armor",
);

test("an endless run of choices with one option is a runaway rule", () => {
  expect(faultOf(() => start('players Ann\nflow { repeat { choose(Ann, "?", [1]) } }')).message).toContain("on and on");
});

describe("the log", () => {
  function after(body, seed = 1) {
    const game = start(
      `players Ann, Bob; secret state vault = 0; flow { go() }; turn go by Ann
      rule fresh: Int => roll(d1000); rule twice(n: Int): Int => n * 2
      rule store(n: Int) { vault = n }; before store(n) { n += 1 }
      action try during go { ${body} }`,
      {},
      seed,
    );
    act(game, "try");
    return game;
  }
  const rolls = (game) => game.view("Bob").log.filter(({ kind }) => kind === "roll");

  test.each([
    "vault = fresh()",
    "store(roll(d1000))",
    "vault = twice(roll(d1000))",
    "let n = fresh(); vault = n; twice(n)",
    'let n = roll(d1000); if confirm(Bob, "?") { vault = n }',
  ])("doesn't tell what a secret roll gave in `%s`", (body) => {
    expect(after(body, 1).view("Bob")).toEqual(after(body, 2).view("Bob"));
  });

  test.each([
    ["false", 1],
    ["true", 0],
  ])("shows a roll once it is clear that it went into no secret (kept: %s)", (key, shown) => {
    const game = after('let n = roll(d1000); if confirm(Ann, "Keep?") { vault = n }');
    expect(rolls(game)).toHaveLength(0);
    game.play({ kind: "pick", keys: [key] });
    expect(rolls(game)).toHaveLength(shown);
  });

  test("gives a roll's total only where the rules can read it", () => {
    expect(rolls(after("let r = roll(3d6); twice(r.count(6))"))[0].text).not.toContain("making");
    expect(rolls(after("let r = roll(3d6); twice(r)"))[0].text).toContain("making");
  });
});
