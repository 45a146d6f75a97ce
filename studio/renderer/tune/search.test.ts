import { expect, test } from "vitest";
import { compile, tunablesOf } from "../../../compiler/index";
import { search } from "./search";

const GAME = `/// How far a torpedo flies.
setting speed = 2
/// Each bay holds one. Torpedoes run out.
table Module {
  |             | range: Int | damage: Int |
  | Cannon      | 3          | 1           |
  | TorpedoTube | 4          | 2           |
}`;
const groups = tunablesOf(compile("a.rules", () => GAME).bundle, {}, "Tuning");

test.each([
  ["torpedo damage", [["Module", [1], [1]]]],
  ["Damage, torpedoes", [["Module", [1], [1]]]],
  ["flies", [["Settings", [0], []]]],
  ["bay range", [["Module", [0, 1], [0]]]],
  ["weapon damage", [["Module", [0, 1], [1]]]],
  ["laser", []],
])("%j finds its rows and columns", (query, expected) => {
  expect(search(groups, query).map(({ group, rows, columns }) => [group.title, rows, columns])).toEqual(expected);
});
