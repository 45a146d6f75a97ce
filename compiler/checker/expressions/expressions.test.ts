import { describe, expect, test } from "vitest";
import { accepts, bundleOf, operationsOf, refuses, warns } from "../../testing/snippets";

describe("the type at hand", () => {
  accepts(
    "rule f(r: Range) => r == Near and Near != r and Near < r and [r] has Near and [Near, Far] has r",
    "rule f(c: Cover) => [Near] has c",
    "rule f(r: Range?): Range => r ?? Near",
    "rule f => if true then Near else Far",
    "rule f: [Cover?] => [Near, none]",
    "rule f(c: Cover): Cover => match c { Near => Open; Open => Near }",
    "state m: [Cover: Range] = [Near: Near, _: Far]; state n: [Range: Int] = 0; state k = [Near: 1, Open: 2]",
    'rule f: Cover => choose(Ann, "?", [Near], usually: Near)',
    "die Red = [0, 1]; enum Colour { Red, Ann }; rule f(c: Colour) => c == Red and c != Ann and roll(2 of Red) > Red.sides and hero.owner == Ann",
    'house Far "Far" {}; rule f(r: Range) => Far and r == Far',
  );
  test("picks the row of the table that is wanted", () => {
    expect(bundleOf("state c: Cover = Near").states[1]?.value).toMatchObject({ kind: "row", table: 1, row: 1 });
  });
  refuses(
    ["rule f => «Near»", "`Range.Near` or `Cover.Near`"],
    ["rule f => Range.«Naer»", "Did you mean `Near`"],
    ["rule f => «Far == Open»", "can't be compared"],
    ["rule f => [1, «true»]", "one type"],
    ["state m = «[Close: 1, Far: 2]»", "no value for `Near`"],
    ["state m = [Far: 1, «Far»: 2, _: 0]", "twice"],
    ["state m = «[_: 1]»", "whose rows"],
  );
});

describe("dice and rolls", () => {
  accepts(
    "rule f => max(roll(d6), 2) + sum([roll(d6), 1]) + sum(roll(d6) for i in 1..roll(d4)) - -roll(d6)",
    "rule f => first(u in Unit sorted by roll(d6) descending)",
    "rule f: Dice => roll(d4) of d6 + 2d8 - 1",
    "rule f(r: Roll?): Int => r ?? 0",
    "rule f(r: Roll) => reroll(reroll(r, r.dice[1]), [d in r.dice where d.die == d6]).keep_highest(1).count(5..6)",
    "die Odd = 1..3; die Fate = [-1, 0, 1]; rule f => roll(Odd + Fate).only(Odd).count(3)",
  );
  test("two rolls are compared by their totals", () => {
    expect(operationsOf("rule f(a: Roll, b: Roll) => a == b")).toEqual(["equal", "total", "total"]);
  });
  refuses(
    ["rule f(skill: Int, bonus: Int) => «skill + bonus of d6»", "`(skill + bonus) of d6`"],
    ["rule f => «2d6 - d6»", "`roll(2d6) - roll(d6)`"],
    ["rule f => «2 * d6»", "`2 * roll(d6)`"],
    ["rule f => «d6» > 3", "`roll(d6)`"],
    ["rule f => «d6 == 3»", "`roll(d6)`"],
    ["rule f => d6.«highest»", "`roll(d6).highest`"],
    ["rule f => «d0»", "one side"],
    ["rule f => «d1!»", "for ever"],
    ["rule f => «d1r1»", "for ever"],
    ["rule f => «d2r1!»", "for ever"],
    ["rule f => «10001d6»", "more than 10,000"],
    ["rule f => «200 of 100d6»", "more than 10,000"],
    ["die Blank = «[]»", "one face"],
    ["setting n = 1; die Odd = «[n]»", "plain numbers"],
  );
  warns(["rule f => «d6r7»", "no 7"]);
});

describe("none", () => {
  accepts(
    "rule f(u: Unit?) => u != none and u.ready or not (u == none or u.ready)",
    "rule f(u: Unit?) => if none == u then 0 else u.life",
    "rule f(u: Unit?): Int { if u == none { return 0 }; return (u?.life ?? 0) + u.life }",
    "rule f(u: Unit?): Int { if u == none { tie() }; return u.life }",
    "rule f(us: [Unit?]) { for u in us { if u == none { continue }; remove(u) } }",
    "rule f(us: [Unit?]): [Unit] => [u in us where u != none sorted by u.life]",
    "rule f(u: Unit?): Int? => u?.friend?.life",
    "rule f(u: Unit?): Bool? => u?.owner.removed",
    "rule f { var u = hero.friend; while u != none { u.life = 0; u = u.friend } }",
    'action a during go { let u = hero.friend; require u != none else "alone"; remove(u) }',
    "rule f(u: Unit?) {}; after f(u) when u != none { remove(u) }",
    "rule f(u: Unit?) => match u { none => 0; _ => u.life }",
  );
  test("a narrowed name is unwrapped", () => {
    expect(operationsOf("rule f(n: Int?) => n != none and n > 0")).toEqual(["unequal", "greater", "unwrap"]);
  });
  refuses(
    ["rule f(u: Unit?) => «u».life", "may be `none`", "`u?.life`"],
    ["rule f(u: Unit?) => u != none or «u».ready", "may be `none`"],
    ["rule f => hero.friend != none and «hero.friend».ready", "Name it with `let`"],
    ["rule f(n: Int?) => «n» + 1", "`(n ?? 0)`"],
    ["rule f(u: Unit?) {}; before f(u) when u != none { u = u.friend; remove(«u») }", "may be `none`"],
    ["rule f(u: Unit?) {}; before f(u) when u != none { repeat 2 { «u».life = 0; u = none } }", "may be `none`"],
    ["rule f(unit: Unit?) => if «unti» == none then 0 else unit.life", "Did you mean `unit`"],
    ["state n: Int = «none»", "`Int?`"],
  );
  warns(["rule f(a: Int?, skill: Int) => «a ?? 0 + skill»", "`(a ?? 0) + skill` or `a ?? (0 + skill)`"]);
});

describe("match", () => {
  accepts(
    "rule f => match roll(2d6 + 1) { 3..7 => 0; 8, 9..13 => 1 }",
    "rule f => match roll(4d6kh1) { 1..6 => 0 }",
    "die Odd = [1, 3]; rule f => match roll(2 of Odd) { 2 => 0; 4 => 1; 6 => 2 }",
    "rule f(p: Player, b: Bool) => match p { Ann => 0; Bob => match b { true => 1; false => 2 } }",
    'rule f(c: Cover) => match c { Open, Near => 1 }; house H "" { extend enum Cover { Wall }; instead of f(c) when c == Wall => 3 }',
  );
  refuses(
    ["rule f(r: Range) => «match r» { Near => 1 }", "`Close` or `Far`"],
    ["rule f(r: Cover?) => «match r» { Open, Near => 1 }", "`none`"],
    ["rule f => «match roll(2d6)» { 2..9 => 1 }", "`10..12`"],
    ["rule f => «match roll(d12)» { 5..7 => 1; 2 => 2; 6..9 => 3; 11..10 => 4 }", "`1`, `3..4` or `10..12`"],
    ["rule f(n: Int) { «match n» { 1 => tie() } }", "`_ => …`"],
    ["rule f => «match roll(d6!)» { 1..6 => 1 }", "`_ => …`"],
    ["rule f => match roll(«Heavy») { 0..3 => 1 }", "nothing called"],
    ["rule f => match «d6» { 1..6 => 1 }", "`roll(d6)`"],
  );
  warns(
    ['rule f(c: Cover) => match c { Open, Near => 1 }; house H "" { extend enum Cover { «Wall» } }', "`instead of f"],
    ["rule f(n: Int) => match n { 1..3 => 1; «2 => 2»; _ => 3 }", "never reached"],
    [
      "rule f(n: Int) => match n { 1, 2 => 1; 5..6 => 2; 3..4 => 3; «2..5 => 4»; 0..1, 7 => 5; _ => 6 }",
      "never reached",
    ],
  );
});

describe("names and calls", () => {
  accepts(
    "state count = 0; measure count => count(Unit) + count; rule f { let roll = roll(d6); let hero = roll + roll(d6) }",
    "state winner = 3; state over = 1; extend kind Cell { x = true }; rule f(c: Cell) => c.x and winner > over",
    "rule five => 5; rule f => five + five()",
    "rule g(a: Int, b: Int = 2, c: Bool = true) => a; rule f => g(c: false, a: 1) + g(1)",
    "action roll during go { hero.life = roll(d6) }",
    'rule f => "a" + "{hero} {1..2}"',
    "rule f => -2147483648",
  );
  test("arguments keep their written order, and defaults follow", () => {
    const [, , f] = bundleOf("rule g(a: Int, b: Int = 2, c: Int = 3) => a; rule f => g(c: 9, a: 1)").rules;
    const given = [
      [2, 9],
      [0, 1],
      [1, 2],
    ].map(([index, value]) => ({ index, value: { value } }));
    expect(f).toMatchObject({ body: [{ value: { arguments: given } }] });
  });
  refuses(
    ["rule f => «Hero».life + 1", "Did you mean `hero`", "Capital"],
    ["rule f => hero.«lfie»", "Did you mean `life`"],
    ["rule f => «life»", "field of `Unit`"],
    ["rule f => «me»", "Only actions"],
    ["rule f => «rol»(d6)", "Did you mean `roll`"],
    ["rule f => «hero»(1)", "not a rule"],
    ["rule f => «Unit»(owner: Ann)", "`spawn Unit"],
    ["action a during go {}; rule f => «a»()", "is an action"],
    ["rule g(a: Int) => a; rule f => «g()»", "needs its `a`"],
    ["rule g(a: Int) => a; rule f => g(1, «2»)", "takes 1 argument"],
    ["rule g(bonus: Int) => 1; rule f => g(«bonsu»: 1)", "Did you mean `bonus`"],
    ["rule g(a: Int) => a; rule f => g(«hero»)", "The `a` of `g` must be a number"],
    ["rule g {}; rule f => «g()» + 1", "gives none"],
    ["rule f(a: Int = «f()») => 1", "depends on itself"],
    ["rule f => «spawn Unit(life: 2)»", "needs its `owner`"],
    ["rule f => spawn «Player»()", "can't be spawned"],
    ["rule f(a: «Number») => 1", "`Int`"],
    ["rule f(a: [«Unit»: Int]) => 1", "keys of a map"],
    ["rule f => «2147483648»", "too large"],
    ['rule f => "a" + «1»', '`"{1}"`'],
    ["rule f => [1] + «2»", "`[2]`"],
  );
  warns(["rule f => Unit[«0»]", "`Unit[1]`"]);
});
