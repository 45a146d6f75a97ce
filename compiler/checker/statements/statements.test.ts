import { describe, expect, test } from "vitest";
import { accepts, bundleOf, refuses, warns } from "../../testing/snippets";

describe("variables", () => {
  accepts(
    "rule f: Int { var x = roll(d6); x += 1; var y = roll(d6); y = x; return y }",
    "rule f: Int { var r = roll(2d6); r = reroll(r, r.dice); return r.highest }",
    "rule f: Unit? { var best = none; for u in Unit { if best == none or u.life > best.life { best = u } }; return best }",
    "rule f: [Int] { var xs = []; xs += 1; xs += [2, roll(d6)]; xs -= 2; xs[1] += 1; return xs }",
    "rule f: [[Int]] { var xs: [[Int]] = []; xs += [1]; xs += [[2]]; return xs }",
    "rule f { var m: [Range: Int] = 0; m[Near] += 1; m = 2; var pool = d6; pool += d8; pool -= 1 }",
    'rule f { var rs = [Far]; rs += Near; rs -= Near; var t = "a"; t += "b" }',
  );
  test("a state or field that starts as a roll and later holds a number is a number", () => {
    const { states, fields } = bundleOf(
      "state a = roll(d6); state b = roll(d6); kind Orc { hp = roll(d8) }; rule f(o: Orc) { a = 0; o.hp -= 1 }",
    );
    expect([states[1], states[2], fields.at(-1)].map((each) => each?.type.kind)).toEqual(["int", "roll", "int"]);
  });
  refuses(
    ["rule f { let x = 1; «x» = 2 }", "`var x`"],
    ["rule f(x: Int) { «x» = 2 }", "Only a `before`"],
    ["rule f { for u in Unit { «u» = hero } }", "item of a list"],
    ["setting goal = 1; rule f { «goal» = 2 }", "`state`"],
    ["rule f { «hero.friend?.life» = 2 }", "`?.`"],
    ["rule f { var x = 1; x = «true» }", "must be a number"],
    ["rule f { var xs = [1]; xs += «true» }", "added to this list"],
    ["rule f { var xs = []; xs = «[xs]» }", "must be"],
    ["rule f { «hero.life + 1» }", "does nothing"],
    ['rule f { if true { let x = 1 }; log "{«x»}" }', "nothing called `x`"],
  );
});

describe("leaving", () => {
  accepts(
    "rule f(b: Bool): Int { if b { return 1 } else { return 2 } }",
    "rule f: Int { repeat { if roll(d6) == 6 { return 1 } } }",
    'rule f(c: Cover): Int { match c { Open => return 1; Near => fail("no") } }',
    "rule g: Int => 1; rule f(b: Bool) => if b then g() else remove(hero)",
    'rule stop(why: Text) => fail(why); rule f: Unit => hero.friend ?? stop("alone")',
    'rule g {}; rule stop => fail("no"); instead of g, stop { hero.life = 1 }',
    'example "won" { win(Ann); expect winner == Ann }',
  );
  refuses(
    ["rule «f»(b: Bool): Int { if b { return 1 } }", "without a `return`"],
    ["rule «f»: Int { repeat { if roll(d6) == 6 { break }; return 1 } }", "without a `return`"],
    ["rule f { «return 1» }", "`: Int`"],
    ["rule f: Int { «return» }", "needs a value"],
    ["rule f { «break» }", "only stands inside"],
    ["flow { «end turn» }", "no turn to end"],
    ["rule f { «cancel» }", "`before`"],
    ["rule f { «expect true» }", "example"],
    ['rule f { «require true else "no"» }', "top of an action"],
    ['action a during go { hero.life = 1; «require true else "no"» }', "Only `let`"],
  );
  warns(
    ["rule f { win(Ann); «hero.life = 1»; hero.life = 2 }", "never reached"],
    ["rule f(b: Bool) { if b { return } else { tie() }; «f(b)» }", "never reached"],
  );
});

describe("examples", () => {
  const action = "action hit(u in Unit, r in Range) during go {}; ";
  accepts(
    `${action}example "" { picks Near, [Near], none; play hit(hero.friend, Near); play pass; expect refused hit(r: Far, u: hero) }`,
    'setting n = 1; example "" { set n = 2; rule twice => 2 * n; expect twice == 4 }; example "" { rule twice => 2; expect twice == 2 }',
  );
  refuses(
    ['«example "empty"» { hero.life = 1 }', "no `expect`"],
    [`${action}example "" { expect refused «hti»(hero, Far) }`, "Did you mean `hit`"],
    [`${action}example "" { expect refused hit(«3», Far) }`, "The `u` of `hit`"],
    ['rule f {}; example "" { expect refused «f» }', "not an action"],
    ['example "" { «expect true with chance 3/2» }', "from 0 to 1"],
  );
});
