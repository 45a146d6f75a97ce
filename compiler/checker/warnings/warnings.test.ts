import { describe, expect, test } from "vitest";
import { accepts, compileFiles, refuses, warns } from "../../testing/snippets";

describe("a lost modifier", () => {
  accepts(
    "rule f { let r = roll(2d6 + 1); if r.count(6) == 2 or r > 7 { tie() } }",
    "rule test(pool: Dice) => roll(pool); rule f => test(d6 + 1) + test(3d6).count(6)",
    "table Gun {\n| | dice: Dice |\n| Bow | d6 + 1 |\n| Rifle | 2d6 |\n}\nrule f => roll(Rifle.dice).count(6)",
    "rule f => roll(3d6 + 1).keep_highest(2).total",
    'state luck = roll(2d6 + 1); rule f => luck.count(6); look Ann { badge: "{luck}" }',
    "state luck = roll(2d6 + 1); rule f => luck.count(6); state n = 0 within 0..luck",
  );
  refuses(
    ["rule f(pool: Dice) => roll(«pool - 2»).count(6)", "counts for nothing"],
    ["rule pool: Dice => 3d6; rule f => roll(pool).count(6); amend pool => «result - 2»"],
    ["rule hits(pool: Dice) => roll(pool).highest; rule f { let p = «2d6 + 1»; hits(p) }", "`.highest`"],
    ["rule f => roll(starting_with([d6, «d8 + 1»], d6)[2]).highest"],
    ['setting pool = 2d6; rule f => roll(pool).faces; house H "" { set pool = «2d6 + 1» }'],
    ["table Gun {\n| | dice: Dice |\n| Bow | «d6 + 1» |\n}\nrule f(g: Gun) => roll(g.dice).drop_lowest(1).count(6)"],
  );
  warns(["rule f => roll(«d6 + d8 + 1»).only(d6).total", "`.only`"]);
});

describe("secrets", () => {
  const base = `kind Spy { owner: Player; secret rank = 1 }; extend kind Player { secret hand = [1] }; secret state code = 1
rule spies(p: Player) => [s in Spy where s.owner == p]; rule rank_of(s: Spy) => s.rank; rule tell(n: Int) {}\n`;
  accepts(
    ...[
      'action a(s in Spy) during go { reveal(s); log "{s.rank}" }',
      'action a(s in Spy) during go { let r = rank_of(s); if s.revealed { log "{r}" } }',
      'action a(s in Spy where s.revealed) during go { log "{s.rank}" }',
      'rule show(s: Spy) { log "{s.rank}" }; action a(s in Spy) during go { reveal(s); show(s) }',
      'rule expose(s: Spy) { reveal(s) }; action a(s in Spy) during go { expose(s); log "{s.rank}" }',
      'action a(s in spies(me)) during go { confirm(me, "{s.rank}"); confirm(s.owner, "{s.rank}"); confirm(side, "{s.rank}") }',
      'action a(s in Spy) during go { reveal(s, to: me); confirm(me, "{s.rank}") }',
      'action a(card in me.hand) during go { let c = choose(me, "?", side.hand); log "{card} {c}" }',
      "action a(n in 1..2) during go { code = n }; action b during go { code = 1 }; action c during go { code = 1 }",
      "turn t by Ann; action a during go { code = 1 }; action b during t { code = 2 }",
      'rule f { choose(Ann, "?", Bob.hand) }; action a(c in Bob.hand) during go { }',
      'action a(n in 1..3) during go { require me.hand has n else "you hold {me.hand}" }',
      'rule f { let s = best(x in Spy sorted by x.rank); reveal(s); log "{s} is caught" }',
      'state alarm = 0; rule f { if code > 1 { alarm += 1; log "Aha" } }',
      'action a(n in 1..3) during go { if n == code { log "Right!"; win(me) } }',
      'action a(s in Spy) during go { if s.rank > 1 { reveal(s); log "Caught" } }',
      'rule f { log "{[s.rank for s in Spy where s.revealed]}" }',
    ].map((text) => base + text),
  );
  warns(
    ...[
      ['rule f(s: Spy) { log «"{s.rank}"» }', "`reveal(s)`"],
      ['rule f { let n = code + 1; log «"{n}"» }', "secret `code`"],
      ['rule f(s: Spy) { log «"{rank_of(s)}"» }'],
      ['rule say(n: Int) { log «"{n}"» }; action a(s in Spy) during go { say(s.rank) }'],
      ['after tell(n) { log «"{n}"» }; action a(s in Spy) during go { tell(s.rank) }'],
      ['rule f(s: Spy, t: Spy) { reveal(t); log «"{s.rank}"» }'],
      ['rule f(s: Spy, b: Bool) { if b { reveal(s) }; log «"{s.rank}"» }'],
      ['rule f(s: Spy) { reveal(s); hide(s); log «"{s.rank}"» }'],
      ['action a(s in Spy where s.owner != me) during go { confirm(me, «"{s.rank}"») }', "This prompt"],
      ['rule f { choose(Ann, "?", «[n in 1..3 where Bob.hand has n]») }', "These options", "offer them all"],
      ["action a(n in 1..3 where «n != code») during go { }", "These options"],
      ['action a(n in 1..3) during go { require «n != code» else "no" }', "is allowed", "inside it with `if`"],
      ['action a(n in 1..3) during go { require n > 1 else «"try {code}"» }', "This reason"],
      ['action a during go { }; forbid a when «code > 1» because "no"', "is allowed"],
      ['rule f { if code > 1 { log «"Aha"» } }', "is logged"],
      ['rule shout { log "Aha" }; rule f { if code > 1 { «shout()» } }', "is logged"],
      ['rule f { for p in Player where p.hand has 1 { «confirm(p, "?")» } }', "who is asked", "ask either way"],
      ['rule f { if Ann.hand has 1 and «confirm(Ann, "?")» { tell(1) } }', "who is asked"],
      ['rule f { if code == 1 { return }; log «"Aha"» }', "is logged"],
      [
        "kind Die { face: Int }; secret state cup: [Die] = []; rule f { cup += spawn Die(face: «roll(d6)») }",
        "`secret` before",
      ],
      ["turn night by Ann; rule f { if code > 1 { «night()» } }", "who is asked"],
      ["action stay during go { code = 1 }; action leave during go { «code = 2» }", "which action is taken"],
      ['rule wrap(n: Int): Int => n; rule peek: Int => wrap(1); amend wrap => code; rule f { log «"{peek}"» }'],
    ].map(([text, ...phrases]) => [base + text, ...phrases]),
  );
});

test("rules, fields and settings that nothing uses", () => {
  const text = `setting idle = 1; setting read = 1; rule lone(n: Int): Int => lone(n); rule called => read
kind Unit { name = ""; owner: Player?; dusty = 0; written = 0 }
flow { spawn Unit(written: called) }`;
  expect(
    compileFiles({ "a.rules": text }).diagnostics.map(({ severity, message }) => `${severity}: ${message}`),
  ).toEqual([
    "warning: Nothing uses the setting `idle`.",
    "warning: Nothing uses the rule `lone`.",
    "warning: Nothing uses the field `dusty`.",
  ]);
});
