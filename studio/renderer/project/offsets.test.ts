import { expect, test } from "vitest";
import { difference, differences, follower } from "./offsets";

test("offsets after an edit move with it, and those before it stay", () => {
  expect([0, 8].map(follower("one two three", "one seventy three"))).toEqual([0, 12]);
});

test("edits that keep the lines are found line by line", () => {
  expect(differences("ab\nsame\ncb", "ax\nsame\ncxy")).toEqual([
    { start: 1, end: 2, text: "x" },
    { start: 9, end: 10, text: "xy" },
  ]);
  expect(differences("a\nb", "a\n\nb")).toEqual([{ start: 2, end: 2, text: "\n" }]);
});

test("a difference never splits a character", () => {
  expect(difference("a😀b", "a😁b")).toEqual({ start: 1, end: 3, text: "😁" });
});
