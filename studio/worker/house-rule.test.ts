import { expect, test } from "vitest";
import { check } from "../../compiler/index";
import { describeSelection } from "../../runtime/index";
import { draftFromEdits } from "./house-rule";

const GAME = 'game "Duel"\nplayers Ann\nsetting goal = 10\nsecret state pot = goal\nmeasure pot => pot\n';

function draft(own: string, name: string, from: string, to: string) {
  const original = new Map([
    ["game.rules", GAME],
    ["mine.rules", own],
  ]);
  const edited = new Map([...original, ["game.rules", GAME.replace(from, to)]]);
  return draftFromEdits({ game: "game.rules", file: "mine.rules", heading: { name, title: name }, original, edited });
}

test("a second edit of one setting wins over the first, with no clash", () => {
  let own = 'use "game.rules"\n';
  own += draft(own, "First", "10", "5").text;
  own += draft(own, "Second", "10", "7").text;
  const { bundle, diagnostics } = check("mine.rules", (path) => (path === "mine.rules" ? own : GAME));
  expect(diagnostics).toEqual([]);
  expect(describeSelection(bundle, { houses: ["First", "Second"] }).settings[0].value).toBe(7);
});

test.each([
  ["10", "(10", "Mend the error in line 3 of game.rules"],
  ["secret ", "", "`pot` is no longer secret"],
])("changing %s to %s is refused, with the reason", (from, to, reason) => {
  expect(draft('use "game.rules"\n', "Mine", from, to)).toEqual({
    kind: "refused",
    reasons: [expect.stringContaining(reason)],
  });
});
