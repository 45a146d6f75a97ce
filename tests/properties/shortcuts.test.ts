/**
 * Odds take shortcuts with pools, hands and lists of results. Here generated rules are also played by a program that
 * has none, once for every way that chance can fall, and the two must agree.
 */
import fc from "fast-check";
import { expect } from "vitest";
import { exactOdds, RulesError } from "../../runtime/index";
import { Machine } from "../../runtime/machine/machine";
import { linkQuestion } from "../../runtime/odds/outcomes";
import { enumerate, tableOf, upTo } from "../testing/chances";
import { build } from "../testing/programs";
import { always } from "./testing/runs";

function playedEveryWay(bundle: Parameters<typeof exactOdds>[0]): Record<string, string> {
  const machine = new Machine(linkQuestion(bundle, 0, {}, false));
  return enumerate((pick) => {
    machine.load(machine.blank);
    machine.answerers = {
      chooser: null,
      chance: { face: (die) => pick(die.allFaces()), lot: (options) => pick(upTo(options.length)) - 1 },
    };
    try {
      machine.start("setup");
      return machine.start("question0");
    } catch (error) {
      if (error instanceof RulesError) return "fails";
      throw error;
    }
  });
}

function agree(source: string, readings: readonly string[], between: string): void {
  const steps = readings.map((reading, index) => `{ ${index === 1 ? between : ""}\n${reading}\nall = all * 40 + n }`);
  const text = `players Ann
    die Red = [0, 2, 2]
    kind Card { rank: Int; red: Bool; mark = 0 }
    pile stock: Card seen by nobody
    pile dealt: Card
    state kept: [Int] = []
    setup { for i in 1..6 { spawn Card(rank: 1 + i % 3, red: i < 3) } }
    rule many(xs: [Int], face: Int): Int => count(x in xs where x == face)
    amend many(xs) when xs has 3 => result + 1
    rule shown(r: Roll, face: Int): Int => r.count(face)
    rule swing(n: Int): Int => if roll(d2) == 1 then n else roll(d2).total
    rule q: Int {
      var all = 0
      var n = 0
      ${source}
      ${steps.map((step) => `if true ${step}`).join("\n")}
      return all
    }
    odds "q" => q`;
  const bundle = build(text);
  const expected = playedEveryWay(bundle);
  if ("fails" in expected) expect(() => exactOdds(bundle, 0), text).toThrow("This happens with chance");
  else expect(tableOf(exactOdds(bundle, 0)), text).toEqual(expected);
}

const some = (readings: readonly string[]) => fc.array(fc.constantFrom(...readings), { minLength: 1, maxLength: 3 });
const BETWEEN = fc.constantFrom("", "", "all += swing(3)", "if all > 1 { all += roll(d2) }");

const OF_NUMBERS = [
  "n = max(count(x in xs where x == f) for f in 1..3)",
  "n = min(many(xs, f) for f in 1..3)",
  "n = count(f in 1..3 where xs has f)",
  "n = count(f in 1..2 where xs has f and xs has f + 1)",
  "n = count(f in 0..3 where count(x in xs where x >= f) > 1)",
  "n = sum(x * x for x in xs where x > 1)",
  "n = sum(xs) + count(xs)",
  "n = largest_set(xs)",
  "n = longest_run(x in xs where x != 1) + 5 * longest_run(xs)",
  "n = nth_highest(xs, 2) + 5 * nth_highest([x in xs where x < 3], 3)",
  "n = pairs_won(xs, [2, 1, 2]) + 5 * pairs_won(roll(4d2), xs)",
  "n = max(xs) - min(xs)",
  "n = max(x in xs where x < 3)",
  "n = first(x in xs where x > 1 sorted by x) ?? 9",
  "n = [x in xs sorted by x descending][2]",
  "let up = [x in xs sorted by x]; n = up[1] + 3 * up[2] + up[1] * up[3]",
  "let up = [x in xs sorted by -x]; n = up[3] + 3 * up[1]",
  "n = [x in xs sorted by x % 2][1]",
  "n = [x in xs where x > 1 sorted by x][2]",
  "n = xs[1] + 2 * count(x in xs where x == 2)",
  "n = xs[count(xs)]",
  "n = if all(x == xs[1] for x in xs) then 1 else 0",
  "n = if any(6 / (x - 2) > 3 for x in xs) then 1 else 0",
  "n = 0; for x in xs { if x > 1 { n += x } }",
  "n = 0; for x in xs { n = n * 2 + x }",
  "n = 0; for x in xs sorted by x { if x == 3 { break }; if n == 1 { n = 5; continue }; n = n * 2 + x }",
  "var ys: [Int] = []; for x in xs where x < 3 { ys += x }; n = first(ys) ?? 0",
  "let sets = [count(x in xs where x == f) for f in 0..3]; let big = [s in sets sorted by s descending]; n = big[1] * 5 + big[2]",
  "let sets = [count(x in xs where x == f) for f in 1..3]; n = sets[2] + max(sets)",
  "n = max(count(y in xs where y == x) for x in xs)",
  "kept = xs; n = count(x in kept where x > 2)",
  "n = count(x in xs - 2 where x < 3)",
];

const LISTS = [
  "let xs = roll(4d3).faces",
  "let xs = roll(2d3 + 2 of Red).faces",
  "let xs = [d.value for d in roll(4d3).dice]",
  "let xs = [roll(d3).total for i in 1..4]",
  "let xs = [swing(3) for i in 2..4]",
  "var xs: [Int] = []; repeat 3 { xs += roll(2d2kh1) + random([0, 1]) }",
  "var xs = [2]; for i in 1..3 { let x = roll(d3).total; xs += x }",
  "var xs: [Int] = []; repeat 2 { repeat 2 { xs += roll(d3).total } }",
  "var deck = [1, 2, 3, 1, 2, 2]; let xs = [draw(deck) for i in 1..3]",
  "var deck = [1, 2, 3, 1, 2, 2]; var xs: [Int] = []; repeat 2 { repeat 2 { xs += draw(deck) } }",
  "var xs = [1, 2, 3, 1, 2, 2]; var gone: [Int] = []; repeat 2 { gone += draw(xs) }",
  "var deck = Card; var hand: [Card] = []; repeat 3 { hand += draw(deck) }; let xs = [c.rank for c in hand]",
];

always("lists of results", 120, fc.tuple(fc.constantFrom(...LISTS), some(OF_NUMBERS), BETWEEN), (parts) =>
  agree(...parts),
);

const OF_ROLLS = [
  "n = max(r.count(f) for f in 0..3)",
  "n = count(f in 1..3 where shown(r, f) >= 2)",
  "n = 0; for f in 1..3 { if r.count(f) > n { n = r.count(f) } }",
  "n = 0; for f in 1..3 { n = if r.count(f..3) > 1 then n + 1 else 0 }",
  "n = count(d in r.dice where d.value > 1 and d.die != Red)",
  "n = sum(d.value for d in r.dice where d.value > 1)",
  "n = 0; for d in r.dice { if d.die == Red { n += d.value } }",
  "n = r.dice[2].value",
  "n = best(d in r.dice sorted by d.value).die.sides + (if best(d in r.dice sorted by d.value).die == Red then 5 else 0)",
  "n = r.total",
  "n = r.largest_set + 5 * r.longest_run",
  "n = r.reroll(3).nth_highest(2)",
  "n = r.highest * 4 + r.lowest",
  "n = r.keep_highest(2).total",
  "let a = r.faces; let b = roll(4d2).faces; n = count(i in 1..4 where a[i] > b[i])",
  "n = reroll(r, d in r.dice where d.value == 3).count(2)",
  "let again = [d in r.dice where d.value == 3]; n = if exists(again) then reroll(r, again).total + count(again) else 0",
  "n = reroll(r, best(d in r.dice sorted by d.value)).total",
];
const ROLLS = ["4d3", "2d3 + 2 of Red", "2d2 + 2d3min2", "3d2ro1 + d3", "4d3kh3"].map(
  (dice) => `let r = roll(${dice})`,
);

always(
  "rolls",
  80,
  fc.tuple(
    fc.constantFrom(...ROLLS),
    some(OF_ROLLS).map((all) => all.slice(0, 2)),
    BETWEEN,
  ),
  (parts) => agree(...parts),
);

const OF_HANDS = [
  "n = count(c in hand where c.red)",
  "n = max(count(c in hand where c.rank == rank) for rank in 1..3)",
  "n = sum(c.rank for c in hand where not c.red)",
  "n = best(c in hand sorted by c.rank descending).rank",
  "n = if best(c in hand sorted by c.rank).red then 1 else 0",
  "n = hand[1].rank + count(c in hand where c.red)",
  "n = if all(c.red == hand[2].red for c in hand) then 1 else 0",
  "n = count(c in hand where exists(o in hand where o != c and o.rank == c.rank))",
  "n = if hand has Card[1] then 1 else 0",
  "n = count(c in deck where c.red)",
  "n = deck[1].rank",
  "n = draw(deck).rank",
  "hand += draw(deck); n = count(c in hand where c.red)",
  "Card[1].mark = 1; n = sum(c.mark for c in hand)",
  "n = 0; for c in hand { c.mark += 1; n += c.mark }",
  "n = 0; for c in hand { n = max(n, c.rank) }",
  "remove(Card[2]); n = count(c in hand where c.removed)",
];
const HANDS = [
  "repeat 3 { hand += draw(deck) }",
  "hand = [draw(deck) for i in 1..3]",
  "hand += draw(deck); hand += draw(deck)",
  "var other: [Card] = []; repeat 2 { other += draw(deck); hand += draw(deck) }",
].map((deal) => `var deck = Card; var hand: [Card] = []; ${deal}`);

always("hands of pieces", 80, fc.tuple(fc.constantFrom(...HANDS), some(OF_HANDS), BETWEEN), (parts) => agree(...parts));

const DEALS = ["deal(stock, dealt, 3)", "deal(stock, dealt, 2); put(top(stock, 1)[1], from: stock, on: dealt)"].map(
  (deal) => `stock = Card; shuffle(stock); ${deal}; var hand = [c for c in dealt]; var deck = top(stock, 1)`,
);

always("shuffled piles of pieces", 40, fc.tuple(fc.constantFrom(...DEALS), some(OF_HANDS), BETWEEN), (parts) =>
  agree(...parts),
);
