import { expect, test } from "vitest";
import { difference, follower } from "./offsets";

test("offsets after an edit move with it, and those before it stay", () => {
  expect([0, 8].map(follower("one two three", "one seventy three"))).toEqual([0, 12]);
});

test("a difference never splits a character", () => {
  expect(difference("a😀b", "a😁b")).toEqual({ start: 1, end: 3, text: "😁" });
});
