import { expect, test } from "vitest";
import { entriesOf, rowsOf } from "./entries";

/** Each word is a line's kind, with its depth at the end. */
function log(words) {
  return words.split(" ").map((word) => ({ kind: word.slice(0, -1), depth: Number(word.at(-1)), text: word }));
}
const details = (words) => Object.fromEntries(entriesOf(log(words)).map(({ line, details }) => [line, details]));

test("details go to the sentence that tells of them", () => {
  expect(details("action0 value1 update1 say1")).toEqual({ 0: [], 3: [1, 2] });
});

test("a roll takes the values that led to it, but no earlier update", () => {
  expect(details("action0 update1 value1 roll1")).toEqual({ 0: [1], 3: [2] });
});

test("what nothing tells of stays in its own action", () => {
  expect(details("action0 roll1 update1 say0")).toEqual({ 0: [], 1: [2], 3: [] });
  expect(details("action0 update1 action0 change1")).toEqual({ 0: [1], 2: [3] });
});

test("with everything open, every line is shown once", () => {
  const lines = log("update0 update0 turn0 action1 value2 say2 update2 update1 outcome0");
  const rows = rowsOf(entriesOf(lines), () => true);
  expect(rows.map(({ line }) => line).sort()).toEqual([...lines.keys()]);
});
