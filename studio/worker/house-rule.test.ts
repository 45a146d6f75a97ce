import { expect, test } from "vitest";
import { compile } from "../../compiler/index";
import { draftChanges } from "./house-rule";

const GAME = `game "Duel"
players Ann, Bob
setting goal = 10
setting reach = 2
state hits = 0
table Weapon {
  |     | damage: Int | range: Int |
  | Bow | 1           | 5          |
}
flow { go(Ann) }
turn go(p: Player) by p
section "Fighting" {
  /// What a weapon does.
  rule harm(weapon: Weapon, bonus: Int): Int => weapon.damage + bonus

  action strike(weapon in Weapon) during go {
    let far = weapon.range
    require far >= reach else "too short"
    hits += harm(weapon, far)
    if hits >= goal { win(me) }
  }
}
`;

const draft = (...edits) =>
  draftChanges(
    GAME,
    edits.reduce((text, [from, to]) => text.replace(from, to), GAME),
  ).changes;

test.each([
  [
    "settings side by side",
    [
      ["goal = 10", "goal = 5"],
      ["reach = 2", "reach = 3"],
    ],
    ["set goal = 5", "set reach = 3"],
  ],
  ["a table's cell", [["| 5 ", "| 6 "]], ["set Weapon.Bow.range = 6"]],
  ["a rule", [["damage + bonus", "damage * 2"]], ["instead of harm(weapon) => weapon.damage * 2"]],
  [
    "an action's effect",
    [["far)\n", "far)\n    hits += 1\n"]],
    [
      "instead of strike(weapon) {\n  let far = weapon.range\n  hits += harm(weapon, far)\n  hits += 1\n  if hits >= goal { win(me) }\n}",
    ],
  ],
  ["a new declaration", [["flow {", "amend harm => result + 1\nflow {"]], ["amend harm => result + 1"]],
])("an edit to %s becomes a change that compiles", (_, edits, expected) => {
  const changes = draft(...edits);
  expect(changes).toEqual(expected);
  const files = { "game.rules": GAME, "mine.rules": `use "game.rules"\nhouse Mine "Mine" {\n${changes.join("\n")}\n}` };
  expect(compile("mine.rules", (path) => files[path]).diagnostics).toEqual([]);
});

test("a half-typed edit is carried over as it is", () => {
  expect(draft(["+ bonus\n", "+ (bon\n"])).toEqual(["instead of harm(weapon) => weapon.damage + (bon"]);
});

test.each([
  ["far >= reach", "far > reach"],
  ["hits = 0", "hits = 4"],
  ["What a weapon does.", "What it does."],
  ["rule harm(", "rule hxarm("],
])("%s, which no change can say, is kept in a comment", (from, to) => {
  const lines = draft([from, to]).join("\n").split("\n");
  expect(lines.filter((line) => !line.startsWith("//"))).toEqual([]);
  expect(lines.at(-1)).toContain(to);
});
