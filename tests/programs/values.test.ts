import { describe } from "vitest";
import { fails, passes, truths } from "../testing/programs";

truths(
  "whole numbers",
  "rule same(n: Int): Int => n",
  `7 / 2 == 3 and -7 / 2 == -4 and 7 / -2 == -4 and -7 / -2 == 3
  -7 % 3 == 2 and 7 % -3 == -2 and -6 % 3 == 0
  same(-7) / same(2) == -4 and same(-7) % same(3) == 2 and same(7) % same(-3) == -2
  "{same(0) * same(-1)} {same(-6) % 3} {-same(0)} {same(0) / -5}" == "0 0 0 0"
  divide_up(7, 2) == 4 and divide_up(-7, 2) == -3 and divide_up(6, 2) == 3 and divide_up(7, -2) == -3
  abs(-4) == 4 and min(3, 1, 2) == 1 and max([3, 9, 2]) == 9
  same(2147483646) + 1 == 2147483647 and same(-2147483647) - 1 < 0
  2 + 3 * 4 == 14 and 10 - 3 - 2 == 5 and 100 / 10 / 5 == 2 and 2 * 7 % 4 == 2
  1..2 + 1 == [1, 2, 3] and 1..3 has 2
  not 1 == 2 and (true or false and false)
  (if true then 1 else 2 + 10) == 1`,
);

truths(
  "lists and selectors",
  "rule nothing: [Int] => []",
  `5..1 == nothing() and 3..3 == [3] and -1..1 == [-1, 0, 1]
  [4, 5, 6][1] == 4 and [1, 2] + [2] == [1, 2, 2] and [1, 2] != [2, 1]
  starting_with(1..4, 3) == [3, 4, 1, 2] and starting_with([5, 6, 5], 5) == [5, 6, 5]
  [[1], [2, 3]] has [2, 3] and not ([[1]] has [2])
  count(nothing()) == 0 and not exists(nothing()) and sum(nothing()) == 0 and first(nothing()) == none
  all(n > 0 for n in nothing()) and not any(n > 0 for n in nothing())
  [n in 1..6 where n % 2 == 0] == [2, 4, 6] and [n * n for n in 1..3] == [1, 4, 9]
  [n in [21, 12, 11, 22] sorted by n / 10] == [12, 11, 21, 22]
  [n in [11, 21, 12, 22] sorted by n / 10 descending] == [21, 22, 11, 12]
  [n in [21, 12, 11, 22] sorted by [n % 10, -n]] == [21, 11, 22, 12]
  [n in [10, 9, 100, -1] sorted by n] == [-1, 9, 10, 100]
  first(n in [11, 21, 22] sorted by n / 10 descending) == 21 and first(n in [21, 12, 11] sorted by n / 10) == 12
  [n in 1..4 sorted by n % 2 == 1] == [2, 4, 1, 3]
  max(n * (5 - n) for n in 1..4) == 6 and first([0]) == 0 and (first([0]) ?? 5) == 0
  (first(b in [false]) ?? true) == false`,
);

passes(
  "`best` gives the first item as it is",
  'example "a" { expect best(n in [3, 9, 4] sorted by n descending) + 1 == 10 }',
);
fails("`best` needs an item", 'example "a" { expect best(n in [3] where n > 3) == 3 } // here', "empty");

passes(
  "a list is a value, never shared",
  `kind Bag { items = [1] }
  state kept = [1, 2, 1]
  rule grow(given: [Int]): [Int] { var mine = given; mine += 9; return mine }
  example "copies" {
    var copy = kept
    copy[1] = 7
    copy -= 5
    expect copy == [7, 2, 1] and grow(kept) == [1, 2, 1, 9] and kept == [1, 2, 1]
    kept -= 1
    expect kept == [2, 1]
    let a = spawn Bag()
    let b = spawn Bag()
    a.items += 2
    expect b.items == [1]
    var grid = [[1, 2], [3]]
    let old = grid
    grid[1][2] = 5
    grid[2] += 4
    expect grid == [[1, 5], [3, 4]] and old == [[1, 2], [3]]
  }`,
);

passes(
  "rows, tables and maps",
  `enum Range { Close, Near, Far }
  enum Cover { Near, Open }
  table Gun {
    |        | hit: [Range: Int] | best: Range | spare: Gun? | cost: Int = 1 |
    | Pistol | [Close: 2, _: 6]  | Close       | none        |               |
    | Rifle  | 4                 | Near        | Pistol      | 3             |
  }
  extend enum Range { Extreme }
  extend table Gun {
    |      | hit | best | spare |
    | Bow  | 5   | Far  | Rifle |
  }
  extend table Gun {
    |       | loud: Bool = true |
    | Bow   | false             |
  }
  state spent: [Range: Int] = 0
  example "rows" {
    expect Range == [Close, Range.Near, Far, Extreme] and Cover == [Cover.Near, Open]
    expect Close < Far and Rifle.best == Near and max(Close, Far) == Far
    expect [r in [Far, Close] sorted by r] == [Close, Far]
    expect [g.hit[Extreme] for g in Gun] == [6, 4, 5] and Pistol.hit[Close] == 2
    expect [g.cost for g in Gun] == [1, 3, 1] and [g.loud for g in Gun] == [true, true, false]
    expect Bow.spare?.spare == Pistol and Pistol.spare?.cost == none
  }
  example "maps" {
    let before = spent
    spent[Far] += 2
    expect spent == [Far: 2, _: 0] and before[Far] == 0 and spent != before
  }`,
);

passes(
  "none",
  `kind Link { next: Link?; n = 1; tags = [7] }
  rule twice(link: Link?): Int { if link == none { return 0 }; return link.n * 2 }
  rule large(n: Int?): Bool => n != none and n > 3
  rule small(n: Int?): Bool => not (n == none) and n < 3 or n == none
  state zero: Int? = 0
  state no: Bool? = false
  example "chains" {
    let a = spawn Link()
    let b = spawn Link(next: a, n: 4)
    expect a.next == none and b.next == a and b.next?.next?.n == none
    expect a.next?.tags[99] == none and b.next?.tags[1] == 7
    expect twice(none) == 0 and twice(b) == 8 and large(4) and not large(none) and small(none)
    expect (a.next ?? b.next ?? b) == a
  }
  example "zero and false are not none" {
    expect zero != none and no != none and (zero ?? 5) == 0 and (no ?? true) == false
    zero = -2147483647 - 1
    expect zero != none
    zero = none
    expect zero != 0
  }`,
);

passes(
  "pieces",
  `players Ann, Bob
  kind Unit { owner: Player; life = 2; most = life * 2 }
  state units = [spawn Unit(owner: Ann, life: n) for n in 1..3]
  example "references" {
    let alias = units[2]
    alias.life = 9
    expect Unit == units and units[2].life == 9 and units[2].most == 4
    remove(alias)
    remove(alias)
    let late = spawn Unit(owner: Bob)
    expect alias.removed and alias.life == 9 and Unit == [units[1], units[3], late] and late != alias
    expect Player == [Ann, Bob]
  }
  example "a loop takes its list once" {
    var seen = 0
    for u in Unit { seen += 1; remove(units[3]); spawn Unit(owner: Bob) }
    expect seen == 3 and count(Unit) == 5
  }
  example "and tests it once" {
    var seen = 0
    for u in Unit where u.life > 0 { seen += 1; units[3].life = 0 }
    expect seen == 3
  }`,
);

truths(
  "boards",
  'board Grid = square(3, 2)\nboard Side = square(1, 1)\nrule at(x: Int, y: Int): Cell => Grid.at(x, y) ?? fail("off")',
  `[c.x * 10 + c.y for c in Grid] == [11, 21, 31, 12, 22, 32]
  Grid.at(0, 1) == none and Grid.at(4, 1) == none and Grid.at(1, 3) == none
  neighbors(at(2, 1)) == [at(1, 1), at(3, 1), at(1, 2), at(2, 2), at(3, 2)]
  distance(at(1, 1), at(2, 2)) == 1 and distance(at(3, 2), at(1, 1)) == 2
  count(Cell) == 7 and Side.at(1, 1) != at(1, 1) and not (Grid has Side[1])`,
);

passes(
  "rolls",
  `die Red = [0, 0, 1, 3]
  die White = [0, 1, 2]
  rule values(r: Roll): [Int] => [d.value for d in r.dice]
  example "readings" {
    rolls 2, 6, 5, 2
    let r = roll(4d6 + 1)
    expect r == 16 and r.total == 16 and r.highest == 6 and r.lowest == 2 and r.faces == [6, 5, 2, 2]
    expect r.count(2) == 2 and r.count(5..6) == 2 and values(r) == [2, 6, 5, 2]
    expect values(r.keep_highest(3)) == [2, 6, 5] and values(r.drop_lowest(1)) == [2, 6, 5]
    expect r.keep_lowest(1) == 3 and r.drop_highest(1).count(6) == 0 and r.only(d6) == 15
    expect r.keep_highest(9) == 16 and r.drop_highest(9) == 1 and r.keep_highest(-1) == 1
    expect r.drop_highest(1).drop_lowest(1).faces == [5, 2]
  }
  example "each die remembers what it is" {
    rolls 3, 1, 1
    let r = roll(2 of Red + White)
    expect r.only(Red) == 4 and r.only(White).faces == [1] and r.only(d6) == 0
    expect [d.die for d in r.keep_highest(2).dice] == [Red, Red] and r.dice[3].die == White
  }
  example "no dice" {
    let r = roll(-1 of d6)
    expect r == 0 and r.highest == 0 and r.lowest == 0 and not exists(r.dice) and d8.sides == 8
  }
  example "reroll" {
    rolls 1, 4, 1, 6, 5, 2
    let r = roll(3d6 + 10)
    let again = reroll(r, [d in r.dice where d.value == 1])
    expect values(again) == [6, 4, 5] and again == 25 and r == 16
    expect values(reroll(r, r.dice[3])) == [1, 4, 2]
  }
  example "dice as players type them" {
    rolls 1, 3, 4, 6
    expect roll(4d6kh3).faces == [6, 4, 3]
    rolls 6, 6, 2
    expect roll(d6!) == 14
    rolls 1, 1, 4
    expect roll(d6r1) == 4
    rolls 1, 1
    expect roll(d6ro1) == 1
    rolls -1, 0, 100
    expect roll(2dF + d%) == 99
  }
  example "a pool is a value" {
    var pool = 2 of d6
    pool += d6
    rolls 1, 2, 3, 4, 4
    expect pool == 3d6 and roll(pool) == 6 and roll(d6) == roll(d4)
  }`,
);

describe("text", () => {
  passes(
    "lines go on, and end",
    `rule total(a: Int,
               b: Int): Int =>
      a +
      b
    rule pick(n: Int): Int => if n > 0
      and n < 5
      or n == 9
      then 1
      else 2
    kind Box { n = 3 }
    example "lines" {
      var x = 1; let y =
        2
      let box = spawn Box()
      x = box
        .n // a comment
      let xs = [
        n in 1..4
        where n > 1
        sorted by -n
      ]
      if x == 0 { x = 7 }
      else { x += 1 }
      expect total(x, y) == 6 and pick(9) == 1 and xs == [4, 3, 2]
    }`,
  );
  passes(
    "names",
    `players Ätna, 玩家
    state größe = 2
    state turn = 1
    state end = 2
    state log = 3
    state last = 4
    state constructor = 5
    state __proto__ = 6
    state d = 7
    state d6_bonus = 1
    rule abs(n: Int): Int => 42
    rule action(rule: Int, by: Int): Int => rule + by
    example "keywords" {
      turn += 1; end = end + 1; log = 9
      expect action(turn, end) == 5 and log == 9 and last + constructor + __proto__ == 15
      expect größe == 2 and "{玩家}" == "玩家" and abs(1) == 42 and d%2 == 1 and d6_bonus == 1
      rolls 4
      let roll = roll(d6)
      expect roll == 4
    }`,
  );
  truths(
    "quotes",
    'enum Size { Big }\nrule raw: Text => """a {b}\n"c" \\n"""',
    String.raw`raw() == "a \{b}\n\"c\" \\n"
    "{1 + 1} {Big} {2d6 + 1}" == "2 Big 2d6 + 1"
    "a{if true then "b{1}" else "c"}" == "ab1"`,
  );
});

describe("a fault is an error at its line", () => {
  const faults = [
    ["n + 2147483647", "too large"],
    ["-2147483647 - n - n", "too"],
    ["65536 * 32768 * n", "too large"],
    ["abs(-2147483647 - n)", "too large"],
    ["(-2147483647 - n) / -n", "too large"],
    ["sum([2147483647, n])", "too large"],
    ["roll(0d6 + 2147483647 + n).total", "too large"],
    ["5 / (n - 1)", "zero"],
    ["5 % (n - 1)", "zero"],
    ["divide_up(5, n - 1)", "zero"],
    ["[1, 2][n + 2]", "3"],
    ["[1, 2][n - 1]", "0"],
    ["max(2..n)", "empty"],
    ["sum(starting_with([2, 3], n))", "isn't in the list"],
    ["random(2..n)", "nothing to draw"],
    ['choose(Ann, "Which?", 2..n)', "nothing to choose"],
    ['sum(choose_some(Ann, "Which?", [n], 2..3))', "at least 2"],
    ['sum(share(Ann, "Where?", 2, 2..n))', "nothing to share"],
    ['first(2..n) ?? fail("no {n} here")', "no 1 here"],
    ["((n + 1) of d6).sides", "single"],
  ];
  for (const [expression, phrase] of faults) {
    fails(
      expression,
      `players Ann
      rule risky(n: Int): Int =>
        ${expression} // here
      example "fault" { expect risky(1) == 0 }`,
      phrase,
    );
  }
  fails(
    "a state that is read before it has its value",
    `state early = peek()
    rule peek: Int => late // here
    state late = 1
    example "order" { expect early == 1 }`,
    "late",
  );
  fails(
    "an empty deck",
    `state deck = [1]
    rule deal: Int => draw(deck) // here
    example "twice" { expect deal() + deal() == 2 }`,
    "nothing to draw",
  );
});

passes(
  "`share` works out its points before its list, as they are written",
  `players Ann
  state trail = ""
  rule note(n: Int): Int { trail = "{trail}{n}"; return n }
  example "" { let shares = share(Ann, "?", note(1), [note(2)]); expect shares == [1] and trail == "12" }`,
);
