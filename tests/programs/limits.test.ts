/** A runaway rule is an error at its line, alike in every driver. */
import { describe, expect, test } from "vitest";
import { exactOdds, Playtest, runExamples, simulate } from "../../runtime/index";
import { build, diagnose, expectMarked, faultOf, passes } from "../testing/programs";
import { playOut } from "../testing/table";

const RUNAWAYS = {
  "a loop": "rule run { while n == 0 { } }",
  "a rule that calls itself": "rule run { run() }",
  "a change that calls its rule": "rule run { }; after run { run() }",
  "a turn in which nothing is ever legal": "rule run { repeat { idle() } }; turn idle by Ann",
  "choices with one option": 'rule run { repeat { choose(Ann, "?", [1]) } }',
  "an ending that starts a phase": "phase run { }; ending again when true { run() }",
  "a list that doubles": "rule run { var xs = [1]; repeat { xs += xs } }",
  "a text that doubles": 'rule run { var t = "x"; repeat { t = "{t}{t}" } }',
  "a long range": "rule run { let xs = n..2000000000; n = xs[1] }",
  "lists in lists": "rule run { n = sum(count([b for b in 1..a]) for a in 1..100000) }",
  "pieces without end": "rule run { repeat { spawn Box() } }; kind Box {}",
  "lists that share their items": "rule run { let xs = n..99999; let all = [xs for x in xs]; n = count(all) }",
  "comparing long lists": "rule run { let a = n..900000; let b = n..900000; while a == b { } }",
  "sorting long lists": "rule run { let xs = n..100000; repeat { n = [x in xs sorted by x][1] } }",
  "wording long lists": 'rule run { let xs = n..9999; while "{xs}" != "" { } }',
  "lists that pile up": "rule run { repeat { spawn Box(xs: n..500000) } }; kind Box { xs: [Int] }",
  "a choice of any number among many": 'rule run { n = count(choose_some(Ann, "?", n..9999, 0..9999)) }',
  "a huge pool": "rule run { n = roll((n + 2000000000) of d6) }",
};

describe.each(Object.entries(RUNAWAYS))("%s", (_, rule) => {
  test("is an error at its line", () => {
    const text = `players Ann
      state n = 0
      ${rule} // here
      flow { run() }
      odds "Played" => n
      example "Run" { run(); expect n == 0 }`;
    const bundle = build(text);
    const problems = [
      faultOf(() => playOut(Playtest.start(bundle, {}, 1))),
      simulate(bundle, {}, { games: 1, seed: 1 }).failures[0]?.problem,
      faultOf(() => exactOdds(bundle, 0, { played: true })),
      [...runExamples(bundle)][0].problem,
    ];
    for (const problem of problems) expectMarked(problem, bundle.sources, []);
  });
});

const lines = (count: number, line: (index: number) => string) => Array.from({ length: count }, (_, n) => line(n));
const chain = (depth: number) =>
  Object.fromEntries(lines(depth + 2, String).map((n) => [`${n}.rules`, n <= depth ? `use "${+n + 1}.rules"` : ""]));
const sheet = (text: string) => ({ "game.rules": 'table T from "t.csv"', "t.csv": text });

test.each([
  ["a long file", { "game.rules": '\nuse "b.rules"', "b.rules": " ".repeat(1_000_001) }, "game.rules:2", "1,000,000"],
  [
    "long files",
    Object.fromEntries([
      ["game.rules", lines(5, (n) => `use "${n}.rules"`).join("\n")],
      ...lines(5, String).map((n) => [`${n}.rules`, " ".repeat(900_000)]),
    ]),
    "game.rules:5",
    "4,000,000",
  ],
  ["a chain of files", chain(100), "100.rules:1", "100 deep"],
  ["a long sheet", sheet(`name\n${"a\n".repeat(20_001)}`), "t.csv:20002", "20,000 rows"],
  ["a wide sheet", sheet(`name${",".repeat(50_000)}`), "t.csv:1", "2,000 columns"],
  ["many house rules", lines(301, (n) => `house H${n} "" {}`).join("\n"), "game.rules:301", "at most 300"],
  [
    "a chain of types",
    `${lines(400, (n) => `rule r${n} => r${n + 1}`).join("\n")}\nrule r400: Int => 1`,
    "game.rules:201",
    "200 names",
  ],
  ["many kinds", lines(1001, (n) => `kind K${n} {}`).join("\n"), "game.rules:1001", "1,000 kinds"],
  [
    "many variables",
    `flow { ${lines(1001, (n) => `let a${n} = 1`).join("\n")} }`,
    "game.rules:1001",
    "1,000 variables",
  ],
  [
    "many examples with rules",
    lines(1001, () => 'example "" { rule f => true; expect f }').join("\n"),
    "game.rules:1001",
    "1,000 examples",
  ],
  ["texts in texts", `\nstate t = ${'"{'.repeat(50_000)}`, "game.rules:2", "nested more than 200"],
  ["comments that never end", "/*\n".repeat(100_000), "game.rules:1", "comment"],
])("%s is refused at its line", (_, program, place, cause) => {
  const { report } = diagnose(program);
  expect(report.split("\n")[0]).toMatch(new RegExp(`^${place}:\\d+: error: .*${cause}`));
});

test("a flood of errors is cut short", () => {
  const { problems } = diagnose(lines(5_000, (n) => `state a${n} = b${n}`).join("\n"));
  expect(problems).toHaveLength(201);
  expect(problems[200].message).toContain("more errors");
});

test("a game that hoards over many actions is stopped", () => {
  const bundle = build(`players Ann
    kind Box { xs: [Int] }
    flow { go() }
    turn go by Ann
    action hoard during go { spawn Box(xs: 1..900000) } // here`);
  expectMarked(simulate(bundle, {}, { games: 1, seed: 1 }).failures[0]?.problem, bundle.sources, ["holds more than"]);
});

test("a long list is cut short on the screen", () => {
  const [{ value }] = Playtest.start(build("players Ann\nstate xs = [1 for n in 1..5000]\nflow { }"), {}, 1).view(
    "Ann",
  ).state;
  // Each takes three letters of the 10,000.
  expect(value.text).toBe(`${Array(3334).fill(1).join(", ")} and 1,666 more`);
});

test("a game that never ends is unfinished", () => {
  const bundle = build("players Ann\nflow { go() }\nturn go by Ann\naction wait during go {}");
  expect(simulate(bundle, {}, { games: 2, seed: 1, maxActions: 50 })).toMatchObject({
    unfinished: 2,
    errors: 0,
    actions: { wait: 100 },
  });
});

passes(
  "the budget is refilled at each action, and deep rules can pause",
  `players Ann
  state n = 0
  flow { go() }
  turn go by Ann
  action toil during go { repeat 8000000 { n += 1 } }
  rule deep(depth: Int): Int => if depth == 0 then roll(d6) else deep(depth - 1) + 1
  example "long" { repeat 4 { play toil }; expect n == 32000000 }
  example "deep" { expect deep(1500) == 1506 with chance 1/6 }`,
);
