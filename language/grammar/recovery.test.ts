import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { locate, parse, parseExpression, renderDiagnostic } from "../index";

const linesAtFault = (text: string) => parse(text, 0).diagnostics.map(({ at }) => locate(text, at.start).line);

test.each([
  ["flow { if a = 1 { } }", "flow { if a == 1 { } }"],
  ["rule f => a&&b", "rule f => a and b"],
  ["rule f => a || b", "rule f => a or b"],
  ["rule f => !a", "rule f => not a"],
  ["game “Pig”", 'game "Pig"'],
  ["game 'Pig'", 'game "Pig"'],
  ["rule f => 3 − 1", "rule f => 3 - 1"],
  ["rule f => 1 < x < 6", "rule f => 1 < x and x < 6"],
  ["Rule f => 1", "rule f => 1"],
  ["actoin a during t { }", "action a during t { }"],
  ["flow { retrun 1 }", "flow { return 1 }"],
  ["# note", "// note"],
  ["rule f => if a b else c", "rule f => if a then b else c"],
  ['flow { require a "no" }', 'flow { require a else "no" }'],
  ['forbid f when a "no"', 'forbid f when a because "no"'],
  ["rule f => spawn U(a = 1)", "rule f => spawn U(a: 1)"],
  ["flow { for n in 1 to 3 { } }", "flow { for n in 1 .. 3 { } }"],
  ["flow { for each n in xs { } }", "flow { for n in xs { } }"],
  ["flow { repeat 3 times { } }", "flow { repeat 3 { } }"],
  ["rule f => 5 x 3", "rule f => 5 * 3"],
  ["rule f => 5 mod 3", "rule f => 5 % 3"],
  ["rule f => max(1; 2)", "rule f => max(1, 2)"],
  ["rule f => Ann's score", "rule f => Ann.score"],
  ["rule f => [u in Unit order by u.a]", "rule f => [u in Unit sorted by u.a]"],
  ["rule f => [u in Unit sorted by u.a desc]", "rule f => [u in Unit sorted by u.a descending]"],
  ["rule f => [u in Unit sorted by u.a ascending]", "rule f => [u in Unit sorted by u.a ]"],
  ["kind K { secret var a = 1 }", "kind K { secret a = 1 }"],
  ["flow\n  a()\n}", "flow {\n  a()\n}"],
])("mends %j", (text, mended) => {
  const { diagnostics, tree } = parse(text, 0);
  expect(diagnostics).toHaveLength(1);
  const { at, text: insert } = diagnostics[0].fix;
  expect(text.slice(0, at.start) + insert + text.slice(at.end)).toBe(mended);
  expect(JSON.stringify(tree)).not.toContain("broken");
});

test.each([
  ["rule f => if(a, 1, 2)", "`if test then a else b`"],
  ["flow { if(a, b(), c()) }", "`if test then a else b`"],
  ["rule f => and(a, b)", "between its tests"],
  ["rule f => =sum(xs)", "no `=`"],
  ["rule f => 2 ^ 3", "`n * n`"],
  ['flow { log me & " goes to " & space }', "inside the text"],
  ["setting odds = 25%", "`n * 25 / 100`"],
  ["setting gold = 1,000", "thousands"],
  ["setting hand size = 5", "`hand_size`"],
  ["rule f => g(Town hall)", "one word"],
  ["rule f => roll(depth d6)", "`n of d6`"],
  ["rule f => r.count(>4)", "`.count(5..6)`"],
  ["rule f => n between 1 and 3", "two tests"],
  ["rule f => max(Player by score)", "`best("],
  ["rule f => [g(a, b) for a in xs for b in ys]", "inside another"],
  ["flow { repeat until done { } }", "`while not"],
  ["flow { simultaneously for p in Player { } }", "`choose`"],
  ['example "" { expect a with chance 7.4% }', "`with chance 2/27`"],
])("%j is one error, with a way to write it", (text, hint) => {
  expect(parse(text, 0).diagnostics).toMatchObject([{ hint: expect.stringContaining(hint) }]);
});

test.each([
  "rule f(to: Int, x: Int, mod: Int) => to + x * mod",
  "flow { for each in all { }; repeat times { }; repeat until { }; repeat until(a) { }; repeat until - 1 { } }",
  "rule f => [desc in order sorted by desc] + [if (g(a, b)) then 1 else 2]",
  `flow { log "Ann's score is {Ann.score}" }`,
])("words that are often slips are still names: %s", (text) => expect(parse(text, 0).diagnostics).toEqual([]));

test.each([
  "a = f(1, 2",
  "a = [1, f(2]",
  "a = f(1))",
  'log "open',
  'log "open {a"',
  'f("open)',
  "a = * 2",
  "a = 1 +",
  "a = 1 $ 2 $ 3",
  "if a {",
  "if f(a { b() }",
  "let match = 1; a = match + 1",
  "if a then return 1",
  "match a { 1 => , 2 => b() }",
  "a *= 2",
  "a++",
])("%j hides no later error, and causes none", (line) => {
  expect(linesAtFault(`rule f {\n  ${line}\n  b = 2.5\n}\nrule g => a && b`)).toEqual([2, 3, 5]);
});

test("a broken declaration keeps its name, and its block is still read", () => {
  const text = "rule f(a: ) {\n  b = 2.5\n}\nstate s =\nhouse H 7 {\n  rule g => 1\n}";
  expect(linesAtFault(text)).toEqual([1, 2, 4, 5]);
  expect(parse(text, 0).tree.declarations).toMatchObject([
    { kind: "broken", name: { text: "f" } },
    { kind: "broken", name: { text: "s" } },
    { kind: "house", declarations: [{ kind: "rule" }] },
  ]);
});

test("a table's row needs a cell for each column", () => {
  expect(linesAtFault("table T {\n| | a: Int |\n| A |\n| B | 1 | 2 |\n| C | 1 |\n}")).toEqual([3, 4]);
});

test.each([
  ["brackets", `rule f => ${"(".repeat(5000)}1${")".repeat(5000)}`],
  ["calls", `rule f => ${"f([".repeat(5000)}1${"])".repeat(5000)}`],
  ["blocks", `flow {${"if a {\n".repeat(5000)}${"}\n".repeat(5000)}}`],
  ["else if", `flow { ${"if a { } else ".repeat(5000)}{ } }`],
  ["operators", `rule f => 1${" + 1".repeat(50_000)}`],
  ["fields", `rule f => a${".b".repeat(50_000)}`],
  ["types", `state a: ${"[".repeat(5000)}Int${"]".repeat(5000)}`],
  ["texts", `rule f => ${'"{'.repeat(500)}1${'}"'.repeat(500)}`],
])("too many %s are one clear error", (_, text) => {
  expect(parse(text, 0).diagnostics.map(({ message }) => message)).toEqual([expect.stringMatching(/more than \d+/)]);
});

test("any text gives diagnostics with places inside it", () => {
  const words = readFileSync("docs/examples/corridor.rules", "utf8").split(/\b/);
  let seed = 1;
  const below = (limit: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  for (let round = 0; round < 600; round++) {
    const mangled = words.slice(below(words.length)).slice(0, 1 + below(400));
    for (let edit = 0; edit < 6; edit++)
      mangled.splice(below(mangled.length + 1), below(3), words[below(words.length)]);
    const text = mangled.join("");
    const diagnostics = [...parse(text, 0).diagnostics, ...parseExpression(text, 0).diagnostics];
    expect(diagnostics.filter(({ at }) => !(at.start >= 0 && at.start <= at.end && at.end <= text.length))).toEqual([]);
  }
});

test("a diagnostic shows its line", () => {
  const text = "game 'x'\r\nrule f => a && b";
  expect(renderDiagnostic(parse(text, 0).diagnostics[1], [{ path: "a.rules", text }]).split("\n")).toEqual([
    "a.rules:2:13: error: `&&` is written `and` here.",
    "   2 | rule f => a && b",
    "     |             ^^",
    "  hint: Write `and`.",
  ]);
});
