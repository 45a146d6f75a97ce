import { expect, test } from "vitest";
import { entriesOf, figureAt, lineOf } from "./entries";
import { finishedPhases, rowsOf } from "./rows";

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
  const rows = rowsOf(lines, entriesOf(lines), () => true, new Set());
  expect(rows.map(({ line }) => line).sort()).toEqual([...lines.keys()]);
});

test("a folded phase hides all inside it but remarks, and says how much", () => {
  const lines = log("phase0 phase1 say2 remark0 say2 phase1 say2 phase0 phase1 say2");
  const shown = (...folded) => rowsOf(lines, entriesOf(lines), () => false, new Set(folded));
  expect(shown(1).map(({ line }) => line)).toEqual([0, 1, 3, 5, 6, 7, 8, 9]);
  expect(shown(0, 4).map(({ line, phase }) => [line, phase?.hides])).toEqual([
    [0, 5],
    [3, undefined],
    [7, null],
    [8, 1],
  ]);
  expect([...finishedPhases(lines)].sort()).toEqual([0, 1, 2]);
});

test("a number is found again among like lines, after another has come in before it", () => {
  const lines = log("say0 say0 say0").map((line) => ({ ...line, move: 1 }));
  expect(lineOf([...log("remark0"), ...lines], figureAt(lines, 1, 0))).toBe(2);
  expect(lineOf(lines.slice(0, 1), figureAt(lines, 1, 0))).toBeUndefined();
});
