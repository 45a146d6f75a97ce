/** A runaway rule is an error at its line, alike in every driver. */
import { describe, expect, test } from "vitest";
import { exactOdds, Playtest, runExamples, simulate } from "../../runtime/index";
import { build, expectMarked, faultOf, passes } from "./testing/programs";
import { playOut } from "./testing/table";

const RUNAWAYS = {
  "a loop": "rule run { while n == 0 { } }",
  "a rule that calls itself": "rule run { run() }",
  "a change that calls its rule": "rule run { }; after run { run() }",
  "a turn in which nothing is ever legal": "rule run { repeat { idle() } }; turn idle by Ann",
  "an ending that starts a phase": "phase run { }; ending again when true { run() }",
  "a list that doubles": "rule run { var xs = [1]; repeat { xs += xs } }",
  "a text that doubles": 'rule run { var t = "x"; repeat { t = "{t}{t}" } }',
  "a long range": "rule run { let xs = n..2000000000; n = xs[1] }",
  "lists in lists": "rule run { n = sum(count([b for b in 1..a]) for a in 1..100000) }",
  "pieces without end": "rule run { repeat { spawn Box() } }; kind Box {}",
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
