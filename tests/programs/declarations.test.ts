import { describe, expect, test } from "vitest";
import { describeGame, exactOdds, simulate } from "../../runtime/index";
import { tableOf } from "../testing/chances";
import { build, fails, passes, refuses, truths } from "../testing/programs";
import { REFEREE, start } from "../testing/table";

describe("files", () => {
  passes("`use` brings a file in at its place, once", {
    "game.rules": `state trail = [1]
      setup { trail += 2 }
      use "parts/a.rules"
      use "parts/b.rules"
      setup { trail += 5 }
      example "order" { expect trail == [1, 2, 3, 4, 5] }`,
    "parts/a.rules": 'use "b.rules"\nuse "../game.rules"\nsetup { trail += 4 }',
    "parts/b.rules": "setup { trail += 3 }",
  });
  passes("a house-rule file uses a shipped game by its name", {
    "mine.rules":
      'use "dice-war"\nhouse Short "Short" { set goal = 5 }\nexample "short" with Short { expect goal == 5 }',
    "@dice-war/dice-war.rules": 'use "goal.rules"',
    "@dice-war/goal.rules": "setting goal = 100",
  });
  passes("a file used inside a group belongs to it", {
    "game.rules": `rule armor => 1
      house Tough "Tough" { use "tough.rules" }
      example "off" { expect armor == 1 }
      example "on" with Tough { expect armor == 2 }`,
    "tough.rules": "amend armor => result + 1",
  });
  passes(
    "Windows line ends and a byte order mark",
    '\uFEFFstate n = 1\r\nexample "a" {\r\n  expect n ==\r\n 1\r\n}\r\n',
  );
  refuses("a file outside the folder", 'use "../other.rules" // here', "outside");
});

describe("lines", () => {
  passes(
    "go on before `when`, `because`, `where`, `sorted` and `?.`",
    `players Ann,
      Bob
    kind Box { next: Box?; n = 1 }
    state shut = false
    flow { go() }
    turn go by Ann
    action open(n in 1..3
      where n > 1) during go { shut = true }
    forbid open(n)
      when shut
        and n == 2
      because "it is shut"
    example "lines" {
      let n = spawn Box().next
        ?.n
      var order: [Int] = []
      for m in 1..3
        where m > 1
        sorted by -m {
        order += m
      }
      play open(2)
      expect refused open(2)
      expect n == none and order == [3, 2]
    }`,
  );
  passes(
    "end before a minus or a bracket",
    `rule sign(n: Int): Int => match n {
      0 => 0
      -1 => -10
      -5..-2 => -20
      _ => 1
    }
    rule pair: [Int] {
      let xs = [1]
      return xs +
        [2]
    }
    example "arms" { expect [sign(n) for n in -2..1] == [-20, -10, 0, 1] and pair == [1, 2] }`,
  );
  passes(
    "end inside braces, even where those stand in brackets",
    `rule both(n: Int): Int => max(1, match n {
      1 => 5
      _ => 0
    })
    example "arms" { expect both(1) == 5 and both(2) == 1 }`,
  );
});

describe("names", () => {
  const KEYWORDS =
    `game players use setting state secret die enum table kind extend board rule turn by once optional action
    during require flow phase ending setup measure example odds with before instead amend last after forbid waive set within
    as section scenario house extends needs excludes overrides cancel end log rolls picks play expect refused chance pass
    descending usually to from result me usual over winner`.split(/\s+/);
  for (const word of KEYWORDS) {
    passes(
      `\`${word}\` is usable as one`,
      `kind Box { ${word} = 1 }
      state ${word} = 2
      rule twice(${word}: Int): Int => ${word} * 2
      example "name" {
        let box = spawn Box(${word}: ${word})
        ${word} += 1
        expect twice(${word}) + box.${word} == 8 and [${word} for ${word} in 1..2 sorted by ${word}] == [1, 2]
      }`,
    );
  }
  const RESERVED =
    "if then else or and not has of in where for while repeat break continue return let var match true false none spawn when sorted because";
  test.each(RESERVED.split(" "))("`%s` is reserved", (word) => {
    expect(() => build(`state ${word} = 1`)).toThrow(`\`${word}\``);
  });
  passes(
    "a ruleset's own hide the library's",
    `kind Cell { wall = true }
    enum Dice { Loaded }
    rule count(n: Int): Int => n + 1
    rule distance(a: Int, b: Int): Int => abs(a - b)
    example "hidden" { expect count(1) == 2 and distance(1, 4) == 3 and spawn Cell().wall and Dice == [Loaded] }`,
  );
  passes(
    "a variable never hides a call",
    `rule armor(n: Int): Int => n
    rule total(armor: Int, max: Int): Int => armor(armor) + max(max, 3)
    example "calls" { let count = count([1, 2]); expect total(count, 1) == 5 }`,
  );
  passes(
    "`last` is a keyword only before a rule's name",
    `rule last: Int => 1
    amend last last => result * 10
    amend last => result + 1
    amend last when true => result + 1
    example "both" { expect last == 30 }`,
  );
  passes(
    "may be used above their declaration",
    `example "above" { expect twice(goal) == 8 and Far.reach == 4 and hero.life == 4 }
    state hero = spawn Unit()
    rule twice(n: Int) => n * 2
    kind Unit { life = goal }
    table Range {
      |     | reach: Int |
      | Far | goal       |
    }
    setting goal = half * 2
    setting half = 2`,
  );
  refuses("one that is a die can't be declared", "state d6 = 1 // here", "d6");
});

truths(
  "operators, loosest first",
  "rule nothing: Int? => none\nrule no_list: [Int]? => none\nrule seven => 7",
  `(if false then true else false or true) and not (false and true or false)
  (not false and false) == false and not [1] has 2
  nothing ?? 3 == 3 and no_list ?? 1..2 == [1, 2] and 1..2 has nothing ?? 2
  2 of d6 + d4 == 2d6 + d4 and 2 of d6 + 1 == 2d6 + 1 and 2 of (d6 + d4) != 2d6 + d4
  -[3][1] == -3 and - -seven == 7 and 1 - -1 == 2 and seven -1 == 6
  nothing ?? nothing ?? 4 == 4`,
);
refuses("comparisons don't chain", "rule f(n: Int) => 1 < n < 3 // here", "and");
passes("`d6!=3` is `d6 != 3`", 'example "lexed" { expect d6!=d8; expect not (d6!=d6) }');

describe("statements", () => {
  passes(
    "loops",
    `example "all" {
      var trail: [Int] = []
      repeat 0 { trail += 9 }
      repeat -1 { trail += 9 }
      repeat { trail += 1; if count(trail) == 2 { break } }
      for a in 1..3 { for b in 1..3 { if b > a { break } else if b == 2 { continue }; trail += a * 10 + b } }
      while count(trail) < 8 { match count(trail) { 6 => { trail += 6; continue }; _ => break } }
      expect trail == [1, 1, 11, 21, 31, 33, 6]
    }`,
  );
  passes(
    "`match`",
    `enum Range { Close, Near, Far }
    die Red = [0, 0, 3]
    rule cost(r: Range?): Int => match r { none => 0; Close => 1; Near, Far => 2 }
    rule table_roll: Int => match roll(2d6 + 1) { 3 => 1; 4..12 => 2; 13 => 3 }
    rule red: Bool => match roll(Red) { 0 => false; 3 => true }
    rule mixed(n: Int): Int => match n { 1, 4..6 => 1; _ => 0 }
    example "arms" {
      rolls 6, 6, 3
      expect [cost(r) for r in Range] == [1, 2, 2] and cost(none) == 0 and table_roll == 3 and red
      expect [mixed(n) for n in 1..7] == [1, 0, 0, 1, 1, 1, 0]
    }`,
  );
  refuses("a row with no arm", "enum R { A, B }\nrule f(r: R) => match r { A => 1 } // here", "B");
  refuses("a face with no arm", "rule f => match roll(d6) { 1..3 => 1; 5, 6 => 2 } // here", "4");
  refuses("other numbers need `_`", "rule f(n: Int) => match n { 1..6 => 1 } // here", "_");
  refuses("a `let` is not assigned", "rule f { let n = 1\nn = 2 } // here", "var");
  refuses("nor is a setting", "setting goal = 1\nrule f { goal = 2 } // here", "setting");
  refuses(
    "a `var` is narrowed only until it is assigned",
    'rule f: Int { var n = first([1]); if n == none { return 0 }\nrepeat 2 { log "{n + 1}"; n = none } // here\nreturn 0 }',
    "none",
  );
  refuses(
    "only `let` stands above `require`",
    'players A\nturn go by A\naction a during go { log "x"\nrequire true else "no" } // here',
  );
  passes(
    "narrowing through `break`, `continue`, `fail`, `win` and `end turn`",
    `players Ann
    rule stop(a: Int?, b: Int?, c: Int?): Int {
      if a == none { fail("a") }
      if none == b { win(Ann) }
      if not (c != none) { end turn }
      return a + b + c
    }
    example "loops" {
      var total = 0
      for n in [1, none, 2] { if n == none { continue }; total += n }
      for n in [10, none, 20] { if n == none or n > 15 { break }; total += n }
      expect total == 13 and stop(1, 2, 3) == 6
    }`,
  );
});

describe("what may not roll, choose or change state", () => {
  const BASE = `players Ann
    state n = 0
    rule rolls_one: Int => roll(d2)
    rule asks: Int => choose(Ann, "?", 1..2)
    rule writes: Int { n += 1; return n }
    rule plain: Int => 1
    turn go by Ann\n`;
  const PLACES = [
    'action a during go { require X > 0 else "no" }',
    "action a(m in 1..X) during go {}",
    "rule f => [m in 1..2 where X > 0]",
    "rule f => [m in 1..2 sorted by X]",
    "amend plain when X > 0 => 2",
    "ending e when X > 0 { tie() }",
    "turn t by Player[X]",
    "setting s = X",
    "table T {\n| | c: Int |\n| A | X | // here\n}",
    "measure m => X",
  ];
  for (const place of PLACES)
    for (const call of ["rolls_one", "asks", "writes"])
      refuses(`${call} in ${place}`, `${BASE}${place.replace("X", call)} // here`);
  refuses(
    "is inferred with a house rule on",
    `${BASE}action a during go { require plain > 0 else "no" } // here
    house Luck "Luck" { amend plain => result + roll(d6) }`,
    "roll",
  );
  passes(
    "a rule's own variables are not state",
    `rule total(n: Int): Int { var sum = 0; for m in 1..n { sum += m }; return sum }
    setting goal = total(4)
    example "pure" { expect [m in 1..5 where total(m) < goal] == [1, 2, 3] }`,
  );
});

describe("a game", () => {
  const GAME = `game "Duel"
    players Ann, Bob
    setting rounds = 3
    state round = 0
    flow { repeat rounds { fight(Ann) } }
    phase fight(p: Player) { round += 1; go(p) }
    turn go(p: Player) by p once
    /// Do nothing
    /// at all.
    action wait during go {}
    measure length => round
    odds "Sixes" => roll(rounds of d6).count(6) > 0
    odds "One six" with Short => roll(rounds of d6).count(6) > 0
    house Short "Short" { set rounds = 1 }`;
  test("shows its title, its phase and its rule text", () => {
    const { title, phases, waiting } = start(GAME).view(REFEREE);
    expect({ title, phases, waiting }).toMatchObject({
      title: "Duel",
      phases: ["Fight"],
      waiting: { actions: [{ name: "wait", doc: "Do nothing\nat all." }] },
    });
    expect(describeGame(build(GAME)).actions).toEqual(["wait"]);
  });
  test("shows the rule text of a row", () => {
    const { state } = start("players Ann\nenum Range {\n/// Within reach.\nNear }\nstate range = Near").view(null);
    expect(state[0].value).toMatchObject({ name: "Near", doc: "Within reach." });
  });
  test("whose flow runs out is a tie, and is measured", () => {
    expect(simulate(build(GAME), {}, { games: 4, seed: 1 })).toMatchObject({
      ties: 4,
      wins: { Ann: 0, Bob: 0 },
      actions: { wait: 12 },
      measures: { length: { sum: "12" } },
    });
  });
  test("keeps its questions", () => {
    expect([0, 1].map((index) => tableOf(exactOdds(build(GAME), index)).true)).toEqual(["91/216", "1/6"]);
  });
  fails("`fail` says why", 'rule f { fail("too {1 + 1}") } // here\nexample "a" { f(); expect true }', "too 2");
});
