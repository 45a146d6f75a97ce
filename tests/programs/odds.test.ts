/** Exact odds of whole rules. Each figure is worked out beside it. */
import { describe, expect, test } from "vitest";
import { Playtest } from "../../runtime/index";
import { enumerate, oddsOf, tableOf, upTo } from "../testing/chances";
import { build, faultOf, passes } from "../testing/programs";

describe("equal positions merge", () => {
  test("so sixty coins in a loop have 61 outcomes", () => {
    const odds = oddsOf("state n = 0\nrule toss: Int { repeat 60 { n += roll(d2) - 1 }; return n }", "toss()");
    expect([odds.outcomes.length, odds.outcomes[0].p, odds.mean]).toEqual([61, `1/${2n ** 60n}`, "30/1"]);
  });
  test("whatever was logged, and whichever pieces came and went", () => {
    const rules = `kind Spark { heat: Int }
      rule burn: Int {
        var total = 0
        repeat 40 { let spark = spawn Spark(heat: roll(d3)); log "{spark.heat}"; total += spark.heat; remove(spark) }
        return total
      }`;
    expect(oddsOf(rules, "burn()").mean).toBe("80/1");
  });
  test("but not those that differ only in a list's order, a text or a field", () => {
    const rules = `kind Box { text = ""; items: [Int] = [] }
      rule fill: Int {
        let box = spawn Box()
        repeat 2 { box.items += roll(d3).total; box.text = "{box.text}{roll(d2)}" }
        return roll(d2) * 1000 + box.items[1] * 100 + box.items[2] * 10 + (if box.text == "12" then 1 else 0)
      }`;
    expect(tableOf(oddsOf(rules, "fill()"))).toEqual(
      enumerate((pick) => {
        const [a, s, b, t, last] = [3, 2, 3, 2, 2].map((sides) => pick(upTo(sides)));
        return last * 1000 + a * 100 + b * 10 + Number(s === 1 && t === 2);
      }),
    );
  });
});

passes(
  "finite cycles are solved exactly",
  `players Ann, Bob
  rule no_ones: Int { repeat { let face = roll(d6); if face > 1 { return face } } }
  rule craps: Bool {
    let point = roll(2d6).total
    if [7, 11] has point { return true }
    if [2, 3, 12] has point { return false }
    repeat { let next = roll(2d6); if next == point { return true }; if next == 7 { return false } }
  }
  rule ruin(start: Int): Int { var n = start; while n > 0 and n < 5 { n += if roll(d3) == 1 then 1 else -1 }; return n }
  example "one of five faces" { expect no_ones == 6 with chance 1/5 }
  example "the pass line" { expect craps with chance 244/495 }
  example "gambler's ruin: (2² - 1) / (2⁵ - 1)" { expect ruin(2) == 5 with chance 3/31 }`,
);

test("a whole game with a cycle: the first to roll a six wins 6 times in 11", () => {
  const rules = `players Ann, Bob
    flow { repeat { for p in Player { go(p) } } }
    turn go(p: Player) by p once
    action throw during go { if roll(d6) == 6 { win(me) } }`;
  expect(oddsOf(rules, "winner", { played: true })).toMatchObject({
    outcomes: [
      { value: "Ann", p: "6/11" },
      { value: "Bob", p: "5/11" },
    ],
    unresolved: "0/1",
  });
});

test("only a loop with no bound leaves a remainder", () => {
  const odds = oddsOf("rule tries: Int { var n = 1; while roll(d2) == 1 { n += 1 }; return n }", "tries()");
  const [top, bottom] = odds.unresolved.split("/").map(Number);
  expect(odds.outcomes.slice(0, 3).map(({ p }) => p)).toEqual(["1/2", "1/4", "1/8"]);
  expect(top / bottom).toBeGreaterThan(0);
  expect(top / bottom).toBeLessThan(1e-9);
});

test("a roll that is read in several ways, here and in a change", () => {
  const rules = `rule score(r: Roll): Int => r.highest
    amend score(r) => result * 100 + r.count(1..2) * 10 + r.drop_highest(1).lowest`;
  expect(tableOf(oddsOf(rules, "score(roll(2d4 + d6))"))).toEqual(
    enumerate((pick) => {
      const faces = [4, 4, 6].map((sides) => pick(upTo(sides)));
      return Math.max(...faces) * 100 + faces.filter((face) => face <= 2).length * 10 + Math.min(...faces);
    }),
  );
});

test("a branch that fails is an error, with its chance", () => {
  const { message, hint } = faultOf(() => oddsOf("rule f: Int => 6 / (roll(d6) - 1)", "f()"));
  expect(`${message} ${hint}`).toMatch(/zero[\s\S]*1\/6/);
});

passes(
  "rolling again, written as recursion, has an exact chance",
  `rule again: Int => match roll(d6) { 1 => again(); 2..3 => 0; 4..6 => 1 }
  example "a" { expect again == 1 with chance 3/5 }`,
);

passes(
  "a reroll by a test",
  `rule pushed(pool: Int): Int { let r = roll(pool of d6); return reroll(r, d in r.dice where d.value < 6).count(6) }
  rule twice: Bool {
    let r = roll(d2)
    return reroll(r, d in r.dice where d.value == 1).total == reroll(r, d in r.dice where d.value == 1).total
  }
  rule guarded: Int { let r = roll(2d3r2); return reroll(r, d in r.dice where 1 / (d.value - 2) < 0).count(1) }
  example "acts on each die alike: (25/36)^12" { expect pushed(12) == 0 with chance 59604644775390625/4738381338321616896 }
  example "starts from the same faces each time: 1/2 + 1/2 * 1/2" { expect twice with chance 3/4 }
  example "doesn't fail on a face that can't show: (1/2 * 1/3)^2" { expect guarded == 2 with chance 1/36 }
  example "explodes again, and the other dice keep their places" {
    rolls 1, 2, 6, 6, 3, 4
    let r = roll(2d6!)
    let again = reroll(r, r.dice[1])
    expect [d.value for d in reroll(again, r.dice[2]).dice] == [6, 6, 3, 4]
  }
  example "steps are taken in written order" {
    rolls 6, 2, 5
    expect roll(2d6kh1!) == 11
    rolls 6, 2, 5
    expect roll(2d6!kh1) == 6
    rolls 6, 2, 5
    expect roll(2d6!!kh1) == 8
  }`,
);

passes(
  "a list that is picked from a fresh roll starts empty on every branch",
  `example "values" { expect [d.value for d in roll(2d2).dice] == [1, 2] with chance 1/4 }
  example "items" { expect count([f in roll(2d2).faces where f > 1] + [0]) == 2 with chance 1/2 }`,
);

passes(
  "equal cards are not one where the order of the rest is read",
  `rule top: Int { var deck = [1, 2, 1]; draw(deck); return deck[1] }
  example "only if the first is drawn" { expect top == 2 with chance 1/3 }`,
);

passes(
  "sets, runs, places and pairs in a word",
  `enum Suit { Hearts, Spades }
  example "of a roll" {
    rolls 2, 5, 2, 3, 4, 2, 6, 1
    let r = roll(6d6)
    expect r.largest_set == 3 and r.longest_run == 4 and r.nth_highest(2) == 4 and r.nth_highest(7) == 0
    expect r.pairs_won(roll(2d6)) == 1
  }
  example "of a list" {
    expect largest_set([Hearts, Spades, Hearts]) == 2 and largest_set(n in [1] where n > 1) == 0
    expect longest_run([9, -1, 0, 0, 7, 1]) == 3 and nth_highest([4, 9, 9], 3) == 4
    expect pairs_won([3, 6, 1], [3, 5]) == 1
  }
  example "a reroll of some faces" {
    rolls 1, 5, 2, 1, 6
    expect [d.value for d in roll(3d6).reroll(1..2).dice] == [1, 5, 6]
  }
  example "five alike: 6 / 6^5" { expect roll(5d6).largest_set == 5 with chance 1/1296 }
  example "a large straight: 2 * 5! / 6^5" { expect roll(5d6).longest_run == 5 with chance 5/162 }
  example "three dice against two take both, as Risk's tables say" { expect roll(3d6).pairs_won(roll(2d6)) == 2 with chance 1445/3888 }`,
);

test("the odds before an action tell two pieces apart that differ in nothing", () => {
  const game = Playtest.start(
    build(`players Ann
      kind Unit { life = 1 }
      setup { repeat 2 { spawn Unit() } }
      flow { go }
      turn go by Ann
      action cull during go { remove(random(Unit)); Unit[1].life += roll(d2) - 1 }`),
    {},
    1,
  );
  const chances = game.forecast("cull", []).changes.map(({ outcomes }) => outcomes.map(({ p }) => p).join());
  expect(chances).toEqual(["1/2", "1/4", "1/2", "1/4"]);
});

passes(
  "an example's chance takes the same shortcuts as a question",
  `kind Card { rank: Int }
  setup { for n in 1..52 { spawn Card(rank: n % 13) } }
  rule most(size: Int): Int {
    var deck = Card
    let hand = [draw(deck) for n in 1..size]
    return largest_set(card.rank for card in hand)
  }
  example "four of a kind in seven: 13 C(48, 3) / C(52, 7)" { let size = 7; expect most(size) == 4 with chance 1/595 }
  example "all of twenty alike" { expect any(n == 20 for n in [roll(20d10).largest_set]) with chance 1/10000000000000000000 }`,
);

test("the odds before an action with no bound say how far off they may be", () => {
  const game = Playtest.start(
    build(`players Ann
      state scars: [Int] = []
      state sunk = false
      rule hit { match roll(d12) { 1 => { hit(); hit() }; 2 => sunk = true; _ => scars += roll(d6).total } }
      flow { go }
      turn go by Ann
      action shoot during go { hit() }`),
    {},
    1,
  );
  const { tries, within = 0, changes } = game.forecast("shoot", []);
  // The chance q of staying afloat is 10/12 + q² / 12.
  const short = 1 - (6 - Math.sqrt(26)) - (changes.find(({ field }) => field === "Sunk")?.outcomes[0].chance ?? 0);
  expect([tries, within < 0.002, short > 0, short <= within]).toEqual([null, true, true, true]);
});

test("pieces in a shuffled pile that differ in nothing that is read are one", () => {
  const rules = `kind Card { land: Bool; number: Int }
    pile deck: Card seen by nobody = [spawn Card(land: n <= 24, number: n) for n in 1..60]
    pile hand: Card
    rule lands: Int { shuffle(deck); deal(deck, hand, 7); return count(card in hand where card.land) }`;
  // C(24, 7) / C(60, 7)
  expect(tableOf(oddsOf(rules, "lands"))[7]).toBe("23/25665");
});
