import { expect, test } from "vitest";
import { clippedApart } from "./words";

test.each([
  [
    ["A long night watch", "Day"],
    ["A long ni…", "Day"],
  ],
  [
    ["The long road by day", "The long road by night"],
    ["The …y day", "The …night"],
  ],
  [
    ["The long north road home", "The long south road home"],
    ["The long north road home", "The long south road home"],
  ],
])("%j never come to read alike", (texts, expected) => {
  expect(texts.map(clippedApart(texts, 10))).toEqual(expected);
});
