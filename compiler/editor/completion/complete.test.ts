import { expect, test } from "vitest";
import { complete, plainText, references } from "../index";
import { at } from "../testing/cursor";

function itemsAt(fixture: string) {
  const { analysis, text, offset } = at(fixture);
  return complete(analysis, text, offset).items;
}
const labelsAt = (fixture: string) => itemsAt(fixture).map(({ label }) => label);
const UNIT = ["owner", "life", "weapon", "friend", "removed", "revealed", "is", "as"];

test.each([
  "rule a(u: Unit) => u.$0",
  "rule a(u: Unit) => u.li$0fe + 1",
  "rule a(u: Unit) => u.friend?.$0",
  "rule a(u: Unit) {\n  if u.$0\n}",
  "rule a(u: Unit) {\n  let x = if u.$0\n}",
  "rule a(u: Unit) {\n  let x = max(1, if u.$0)\n}",
  "rule a(u: Unit) {\n  while armor(u.$0\n",
  'rule a(u: Unit) { log "{u.$0} falls" }',
  'rule a(u: Unit) {\n  log "look: {u.$0\n}',
  "rule a => count(u in Unit where u.$0)",
  "rule a => sum(u.$0 for u in Unit)",
  "rule a {\n  var last = none\n  for u in Unit { last = u }\n  log last?.$0\n}",
  'house H "H" {\n  amend armor(target as t) when t.$0\n}',
  'house H "H" { amend armor(target) when target.$0 }',
  "forbid fire(shooter) when shooter.$0",
  "action heal(u in Unit where u.$0",
  "action heal(u in Unit where u.$0)",
  "action heal(u in Unit) during orders {\n  require u.$0\n}",
  'example "e" {\n  let u = spawn Unit(owner: Ann)\n  expect u.$0\n}',
  "look Unit(u) when u.$0",
  "rule broken( => \nrule a(u: Unit) => u.$0\nrule worse {",
])("a piece's members: %s", (fixture) => {
  expect(labelsAt(fixture)).toEqual(UNIT);
});

test.each([
  ["rule a => Rifle.$0", ["dice", "reach"]],
  ["rule a => hand[1].$0", ["dice", "reach"]],
  ["rule a => Weapon.$0", ["Knife", "Rifle"]],
  ["amend $0", ["armor"]],
  ["forbid $0", ["fire"]],
  ["amend armor(target, $0)", ["bonus"]],
  ["before fire($0", ["shooter", "victim", "side"]],
  ["waive $0", ["fit in fire"]],
  ["action rest during $0", ["orders"]],
  ["set $0", ["goal", "Knife", "Rifle"]],
  ["set Rifle.$0", ["dice", "reach"]],
  ['example "e" {\n  play $0\n}', ["fire", "pass"]],
  ['house H "H" {}\nscenario S "S" {}\nexample "e" with $0', ["H"]],
  ['house H "H" {}\nscenario S "S" {}\nodds "e" in $0', ["S"]],
  ["// a comment $0", []],
  ['rule a { log "some wo$0rds" }', []],
  ["rule a { let $0", []],
  ["rule $0", []],
  ["rule a => 2$0", []],
])("offers just what can stand there: %s", (fixture, labels) => {
  expect(labelsAt(fixture)).toEqual(labels);
});

test.each([
  ["rule a(u: Unit) => u.weapon == $0", ["Knife", "Rifle"]],
  ["rule a(u: Unit, n: Int) => armor($0)", ["u"]],
  ["rule a(u: Unit, n: Int) => armor(u, $0)", ["n", "goal", "armor"]],
  ["rule a(r: Range): Int => match r {\n  $0\n}", ["Near", "Far"]],
  ["set Rifle.reach = $0", ["Near", "Far"]],
  ["extend table Weapon {\n  | | dice | reach |\n  | Bow | d6 | $0 |\n}", ["Near", "Far"]],
  ["rule a => spawn Unit(life: 1, $0)", ["owner:", "friend:", "weapon:"]],
  ["amend armor =>\n  $0", ["result"]],
])("puts what fits first: %s", (fixture, first) => {
  expect(labelsAt(fixture).slice(0, first.length)).toEqual(first);
});

test.each([
  "rule a(u: $0",
  "rule a(n: Int = 1, u: [$0",
  "rule a(n: Int): $0",
  "kind K { u: $0 }",
  "rule a { let u: $0",
])("offers types: %s", (fixture) => {
  expect(labelsAt(fixture)).toEqual(expect.arrayContaining(["Int", "Unit", "Weapon", "Player"]));
  expect(labelsAt(fixture)).not.toContain("goal");
});

test("offers only the names that are in sight", () => {
  const labels = labelsAt(
    'house H "H" { state luck = 1 }\nrule a {\n  if over { let gone = 1 }\n  let here = 2\n  $0\n  let later = 3\n}',
  );
  expect(labels).toEqual(expect.arrayContaining(["here", "goal", "let", "roll"]));
  for (const hidden of ["gone", "later", "luck", "fire", "expect", "usual"]) expect(labels).not.toContain(hidden);
  expect(labelsAt('house H "H" {\n  state luck = 1\n  rule a => $0\n}')).toContain("luck");
});

test("offers declarations, and writes out a change's parameters", () => {
  const form = itemsAt('house H "H" {\n  fo$0\n}').find(({ label }) => label === "forbid");
  expect(plainText(form.snippet)).toBe('forbid  when true because "reason"');
  expect(itemsAt("amend ar$0")[0]).toMatchObject({ snippet: "armor(target, bonus)", doc: "What a hit must beat." });
});

test("works from an earlier analysis, and leaves it as it was", () => {
  const { analysis, text, offset } = at("rule a => go$0al");
  const typed = `${text}\nrule b(u: Unit) => goal + u.`;
  expect(complete(analysis, typed, typed.length).items.map(({ label }) => label)).toEqual(UNIT);
  expect(references(analysis, 0, offset)).toHaveLength(3);
});
