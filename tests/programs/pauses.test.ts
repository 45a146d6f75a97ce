/** A rule may stop anywhere. Each case is held against a model, along every path and through every driver. */
import { describe, expect, test } from "vitest";
import { exactOdds, Playtest } from "../../runtime/index";
import { enumerate, everyRun, tableOf, total, upTo } from "../testing/chances";
import { build, failuresOf } from "../testing/programs";
import { answer, expectDriversAgree, stateOf } from "../testing/table";

type Model = (ask: () => number) => number;

/** `ASK` gives 1, 2 or 3. */
const CASES: [string, string, Model][] = [
  ["operands", "rule probe: Int => ASK * 100 - ASK * 10 + ASK", (ask) => ask() * 100 - ask() * 10 + ask()],
  [
    "an argument list",
    "rule join(a: Int, b: Int, c: Int): Int => a * 100 + b * 10 + c\nrule probe: Int => join(ASK, 7, join(0, 0, ASK))",
    (ask) => ask() * 100 + 70 + ask(),
  ],
  [
    "labelled arguments, in written order",
    "rule join(a: Int, b: Int): Int => a * 10 + b\nrule probe: Int => join(b: ASK, a: ASK)",
    (ask) => ask() + ask() * 10,
  ],
  [
    "a parameter's default",
    "rule join(a: Int, b: Int = ASK): Int => a * 10 + b\nrule probe: Int => join(ASK)",
    (ask) => ask() * 10 + ask(),
  ],
  [
    "a selector's value",
    "rule probe: Int => sum(n * ASK for n in [1, 5, 10, 100] where n != 5 sorted by n descending)",
    (ask) => 100 * ask() + 10 * ask() + ask(),
  ],
  [
    "a selector's list",
    "rule probe: Int => sum(n * ASK for n in 1..ASK)",
    (ask) => total(upTo(ask()).map((n) => n * ask())),
  ],
  [
    "nested selectors",
    "rule probe: Int => sum(max(a * b * ASK for b in 1..a) for a in 1..2)",
    (ask) => ask() + Math.max(2 * ask(), 4 * ask()),
  ],
  [
    "a list and its index",
    "rule probe: Int => [ASK, 20, ASK * 100][ASK]",
    (ask) => [ask(), 20, ask() * 100][ask() - 1],
  ],
  [
    "a map",
    "enum K { A, B, C }\nrule probe: Int { let m: [K: Int] = [B: ASK, A: ASK, _: 9]; return m[A] * 100 + m[B] * 10 + m[C] }",
    (ask) => ask() * 10 + ask() * 100 + 9,
  ],
  [
    "a match's subject and arms",
    "rule probe: Int => match ASK { 1 => 10 * ASK; 2 => 5; _ => match ASK { 1, 2 => 7; _ => -ASK } }",
    (ask) => [() => 10 * ask(), () => 5, () => (ask() < 3 ? 7 : -ask())][ask() - 1](),
  ],
  [
    "and, or",
    "rule probe: Int => if ASK > 1 and ASK > 2 or ASK == 1 then 10 + ASK else 0",
    (ask) => ((ask() > 1 && ask() > 2) || ask() === 1 ? 10 + ask() : 0),
  ],
  [
    "?? and ?.",
    `kind Box { items = [4, 5, 6] }
     state box = spawn Box()
     rule maybe(n: Int): Box? => if n == 1 then none else box
     rule probe: Int => maybe(ASK)?.items[ASK] ?? (10 * ASK)`,
    (ask) => (ask() === 1 ? 10 * ask() : 3 + ask()),
  ],
  [
    "x += f(), which calls f first",
    "state x = 5\nrule f: Int { x = x * 10; return ASK }\nrule probe: Int { x += f(); x -= f(); return x }",
    (ask) => (50 + ask()) * 10 - ask(),
  ],
  [
    "a variable read before a call that changes it",
    "state x = 5\nrule f: Int { x += ASK; return 0 }\nrule probe: Int => x * 100 + f() + x * 10 + f() + x",
    (ask) => {
      const second = 5 + ask();
      return 500 + second * 10 + second + ask();
    },
  ],
  [
    "the place that is assigned",
    `kind Box { items = [0, 0, 0] }
     state boxes = [spawn Box() for n in 1..3]
     rule probe: Int { boxes[ASK].items[ASK] += ASK; return boxes[1].items[2] * 10 + sum(boxes[2].items) }`,
    (ask) => {
      const [box, item, amount] = [ask(), ask(), ask()];
      return box === 2 ? amount : box === 1 && item === 2 ? amount * 10 : 0;
    },
  ],
  [
    "loops, with break and continue",
    `rule probe: Int {
       var sum = 0
       for n in 1..3 {
         let face = ASK
         if face == 1 { continue }
         if face == 2 { break }
         sum += n
       }
       while sum < 3 and ASK == 3 { sum += 2 }
       return sum
     }`,
    (ask) => {
      let sum = 0;
      for (const n of [1, 2, 3]) {
        const face = ask();
        if (face === 2) break;
        if (face === 3) sum += n;
      }
      while (sum < 3 && ask() === 3) sum += 2;
      return sum;
    },
  ],
  [
    "repeat, whose count is taken once",
    "rule probe: Int { var n = 0; repeat ASK { n = n * 10 + ASK }; return n }",
    (ask) => upTo(ask()).reduce((n) => n * 10 + ask(), 0),
  ],
  [
    "recursion",
    "rule tree(n: Int): Int => if n == 0 then ASK else tree(n - 1) * (n + 2) + tree(n - 1)\nrule probe: Int => tree(2)",
    (ask) => (ask() * 3 + ask()) * 4 + ask() * 3 + ask(),
  ],
  [
    "rules that call each other",
    `rule up(n: Int): Int => if n == 0 then 0 else down(n - 1) + n
     rule down(n: Int): Int => ASK * 10 + up(n) * 2
     rule probe: Int => up(2)`,
    (ask) => ask() * 10 + (ask() * 10 + 1) * 2 + 2,
  ],
  [
    "a field's default, after the fields that are given",
    "kind Box { a = ASK; b = a * 10 + ASK; c = 0 }\nrule probe: Int { let box = spawn Box(c: ASK); return box.c * 100 + box.b }",
    (ask) => ask() * 100 + ask() * 10 + ask(),
  ],
  [
    "a text",
    'rule probe: Int => if "{ASK}-{ASK}" == "1-2" then 1 else 0',
    (ask) => (`${ask()}-${ask()}` === "1-2" ? 1 : 0),
  ],
  [
    "each kind of change",
    `rule base(n: Int): Int => n
     before base(n) { n += ASK }
     instead of base => usual() * 10 + ASK
     amend base => result * 10 + ASK
     state seen = 0
     after base { seen = ASK * 10000 + result }
     rule probe: Int => base(1) + seen`,
    (ask) => 2 * (((1 + ask()) * 10 + ask()) * 10 + ask()) + ask() * 10000,
  ],
  [
    "cancel with a value",
    "rule base: Int => 50\nbefore base { if ASK == 1 { cancel with ASK } }\namend base => result + ASK\nrule probe: Int => base()",
    (ask) => (ask() === 1 ? ask() : 50 + ask()),
  ],
  [
    "within, across a pause",
    `rule inner: Int => ASK
     rule outer(n: Int): Int => inner() + (if n == 1 then outer(2) else 0) + inner()
     amend inner within outer(n) => result * (if n == 1 then 1 else 10)
     rule probe: Int => outer(1)`,
    (ask) => ask() + ask() * 10 + ask() * 10 + ask(),
  ],
  [
    "a list that changes while it is gone through",
    "state xs = [1, 2]\nrule probe: Int { var n = 0; for x in xs { xs += ASK; n += x }; return n * 100 + xs[3] * 10 + xs[4] }",
    (ask) => 300 + ask() * 10 + ask(),
  ],
  [
    "a removed piece that only a paused rule still holds",
    `kind Box { n: Int }
     rule probe: Int {
       let old = spawn Box(n: ASK)
       remove(old)
       let new = spawn Box(n: ASK)
       return ASK * 100 + old.n * 10 + new.n + count(Box) * 1000
     }`,
    (ask) => ask() * 10 + ask() + ask() * 100 + 1000,
  ],
  [
    "first values and setup",
    "state a = ASK\nstate b = a * 10 + ASK\nsetup { b = b * 10 + ASK }\nrule probe: Int => b",
    (ask) => ask() * 100 + ask() * 10 + ask(),
  ],
  [
    "an ending",
    "state n = 0\nphase step { n = ASK }\nending bonus when n == 1 { n = 10 * ASK }\nrule probe: Int { step(); return n + ASK }",
    (ask) => [() => 10 * ask(), () => 2, () => 3][ask() - 1]() + ask(),
  ],
];

const CHOICE = 'choose(Ann, "Which?", 1..3)';

function programOf(rules: string, ask: string): string {
  return `players Ann
    ${rules.replaceAll("ASK", ask)}
    state found = 0
    flow { found = probe() }
    measure found_at_last => found
    odds "Directly" => probe()
    odds "By the flow" => found
  `;
}

describe.each(CASES)("a pause in %s", (_, rules, model) => {
  const throughPicks = (pick: (items: number[]) => number) => model(() => pick([1, 2, 3]));
  const runs = everyRun(throughPicks);

  test.each([
    [CHOICE, "picks"],
    ["roll(d3).total", "rolls"],
  ])("%s", (ask, verb) => {
    const examples = runs
      .filter((_, index) => index % Math.ceil(runs.length / 4) === 0)
      .map(({ picked, value }) => `example "${picked}" { ${verb} ${picked}; expect probe() == ${value} }`);
    const bundle = build(programOf(rules, ask) + examples.join("\n"));
    expect(failuresOf(bundle)).toEqual([]);
    expect(tableOf(exactOdds(bundle, 0))).toEqual(enumerate(throughPicks));
    expect(tableOf(exactOdds(bundle, 1, { played: true }))).toEqual(enumerate(throughPicks));
    expectDriversAgree(bundle, {}, 1);
  });

  test("every answer from the same paused position", () => {
    const game = Playtest.start(build(programOf(rules, CHOICE)), {}, 1);
    let before: unknown[] = [];
    for (const { picked, value } of runs) {
      const shared = picked.findIndex((each, index) => each !== before[index]);
      while (game.moves > shared) game.undo();
      for (const each of picked.slice(shared)) answer(game, String(each));
      expect([picked, game.deciding, stateOf(game).found]).toEqual([picked, null, String(value)]);
      before = picked;
    }
  });
});
