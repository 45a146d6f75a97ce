/**
 * Small games in which secrets are written in every way that we can think of. By construction, the die `Shut`, the
 * parameter `n` and each answer to "Shut?" can reach a secret or are decided by one. `Open` and `m` never are.
 * Nobody but Cy writes Cy's secrets.
 */
import fc from "fast-check";

const { constantFrom, oneof, tuple } = fc;
const filled = (templates: readonly string[], ...parts: fc.Arbitrary<string>[]): fc.Arbitrary<string> =>
  tuple(constantFrom(...templates), ...parts).map(([template, ...given]) =>
    template.replace(/\$(\d)/g, (_, place) => given[Number(place) - 1] ?? ""),
  );

const DECLARATIONS = `players Ann, Bob, Cy
die Open = [1, 2]
die Shut = [1, 2]
board Row = track(1, 2)
enum Rank { Low, High }
kind Spy { owner: Player; secret rank: Rank; at: Cell; tired = 0 }
extend kind Cell { secret mine = false }
extend kind Player { secret gold = 1; secret marks = [0, 0]; points = 0 }
secret state vault = roll(Shut).total
state shown = 0
setting worth = [5, 7]

rule same(x: Int): Int => x
rule flipped(x: Int): Int { if x == 1 { return 2 }; return 1 }
rule swapped(x: Int): Int => x
rule borrowed: Int => 1
rule fresh: Int => roll(Shut)
rule store(p: Player, x: Int) { p.gold = x }
rule store_unless(x: Int) { if x == 1 { return }; vault = 3 - vault }
rule store_borrowed(p: Player, x: Int) { p.gold = borrowed }
rule guarded(x: Int) { vault = 3 - vault }
rule stop_if(x: Int) { if x == 1 { end turn } }
rule idle(x: Int) { shown += 0 }
rule announce(p: Player, x: Int) { log "{p} counts."; p.gold = x }
phase filing(p: Player, x: Int) { p.gold = x }
phase musing { same(1) }

section "Changes" {
  amend same(x) when x > 1 => result + 0 * worth[x]
  amend flipped when vault > 1 => 3 - result
  instead of swapped(x) when x == 2 => 3 - usual()
  amend borrowed within store_borrowed(x) => x
  before store(x) when x == 2 { x = 1 }
  before guarded(x) when x == 1 { cancel }
  after idle(x) { if x > 1 { vault = 3 - vault } }
}`;

/** Each gives 1 or 2. */
const through = (value: fc.Arbitrary<string>): fc.Arbitrary<string> =>
  filled(
    [
      "$1",
      "$1",
      "same($1)",
      "flipped($1)",
      "swapped($1)",
      "(3 - $1)",
      "[2, 1][$1]",
      "(if $1 == 1 then 2 else 1)",
      "count(k in 1..$1)",
      "sum(1 for k in 1..$1)",
    ],
    value,
  );

const secret = through(through(constantFrom("me.gold", "vault", "Ann.gold", "n")));
const fresh = through(constantFrom("roll(Shut).total", "fresh", 'choose(me, "Shut?", 1..2)', "random([1, 2])"));

/** Each lets its value reach a secret. */
const hiding = (value: fc.Arbitrary<string>): fc.Arbitrary<string> =>
  filled(
    [
      "me.gold = $1",
      "vault = $1",
      "store(me, $1)",
      "store_unless($1)",
      "store_borrowed(me, $1)",
      "guarded($1)",
      "idle($1)",
      "filing(me, $1)",
      "if $1 > 1 { me.gold = 3 - me.gold }",
      "repeat $1 { vault = 3 - vault }",
      "for k in 1..$1 { me.marks[k] = 1 }",
      "me.marks[$1] = 1",
      "[c in Row][$1].mine = true",
      "if true { let h = $1; same(h); vault = h }",
      "if true { var h = 1; if $1 == 2 { h = 2 }; flipped(h); me.gold = h }",
      "if true { var h = $1; while h > 1 { h -= 1; vault = 3 - vault } }",
      "if true { let h = $1; for k in 1..2 { if k == h { break }; me.gold = 2 } }",
      "if true { let h = $1; for k in 1..2 { if k == h { continue }; me.marks[k] = 2 } }",
      'if $1 == 1 { me.gold = 2; log "Done." } else { log "Done." }',
      "if $1 == 1 { me.gold = 2; me.points += 1 } else { me.points += 1 }",
      "if $1 == 1 { announce(me, 1) } else { announce(me, 2) }",
      'for p in [Ann, Bob] { if $1 == 1 { log "Someone is robbed."; p.gold = 1 } }',
      "match $1 { 1 => { vault = 1 }; _ => { } }",
      "if $1 == 2 and me.gold > 0 { [Ann, Bob][1].gold = 2 }",
    ],
    value,
  );

const telling = filled(
  [
    "shown = $1 / 3",
    "shown = $1",
    'log "It is {$1 * 0 + 4}."',
    'log "It is {$1}."',
    "me.points += $1 * 0 + 1",
    "same($1)",
  ],
  secret,
);
const plain = constantFrom(
  "shown = roll(Open)",
  "shown = same(roll(Open))",
  "me.points += same(m)",
  "musing",
  "for s in Spy { s.tired += 1 }",
);
const quiet = constantFrom(
  "",
  "same(2)",
  "musing",
  "store(me, 2)",
  "roll(Shut)",
  "shown += roll(Shut) * 0",
  "me.points += 1",
  "me.points += 2 - 1",
  'log "Hm: 1."',
  'log "Hm: {same(1)}."',
  'choose(me, "Shut?", 1..2)',
);
const decided = filled(
  [
    "if $1 == 1 { $2 } else { $3 }",
    "if $1 == 1 { $2 } else { $2 }",
    "repeat $1 { $2 }",
    "for k in 1..2 where k <= $1 { $2 }",
    "if true { var h = 1; if $1 == 2 { h = 2 }; shown = h / 3; if h == 1 { $2 } }",
    "if $1 == 1 and fresh > 0 { $2 }",
  ],
  secret,
  quiet,
  quiet,
);
const ending = filled(
  ["", "", "stop_if($1); same(1); musing", "if $1 == 1 { end turn }; roll(Shut); me.gold = 2"],
  secret,
);

const SETUPS = [
  "",
  "random([Ann, Bob]).gold = 2",
  "for p in [Ann, Bob] { p.gold = roll(Shut) }",
  "var free = [c in Row]; for r in Rank { spawn Spy(owner: Ann, rank: r, at: draw(free)) }",
  "for c in Row { spawn Spy(owner: Bob, rank: random(Rank), at: c) }",
];

export const secretProgram: fc.Arbitrary<string> = tuple(
  constantFrom(...SETUPS),
  hiding(through(constantFrom("n"))),
  fc.array(oneof(hiding(fresh), hiding(fresh), telling, plain, decided, decided), { minLength: 1, maxLength: 3 }),
  ending,
).map(
  ([setup, first, rest, last]) => `${DECLARATIONS}
setup { ${setup} }
turn go(p: Player) by p once
action act(n in 1..2, m in 1..1) during go {
  ${[...rest, first, last].join("\n  ")}
}
action probe(k in 1..2) during go {
  require me == Cy else "only Cy looks"
  if vault == k { me.points += 1 }
}
flow { repeat { for p in [Ann, Cy, Bob] { go(p) } } }`,
);
