import { expect, test } from "vitest";
import { PositionStore } from "./position-store";

test("gives back every position as it was, long after, whether it grew, shrank or changed all over", () => {
  const positionAt = (move) => ({
    words: Int32Array.from({ length: 400 + (move % 7) }, (_, at) => (at === move || move % 40 === 39 ? move : -at)),
    values: Array.from({ length: 60 - (move % 3) }, (_, at) => (at === move % 50 ? [move] : at % 2 ? "a" : undefined)),
    frames: [{ point: move, slots: [] }],
    question: null,
    fuel: move,
  });
  const store = new PositionStore();
  const moves = [...Array(100).keys()];
  const kept = moves.map((move) => store.keep(positionAt(move)));
  expect(kept.map((position) => ({ ...position }))).toEqual(moves.map(positionAt));
});

test("keeps a change on either side of the words that are fixed", () => {
  const store = new PositionStore({ start: 100, end: 300 });
  const position = (words) => ({ words, values: [], frames: [], question: null, fuel: 0 });
  const all = [0, 99, 300, 399, ...Array(20).fill(1)].map((at) => new Int32Array(400).with(at, 7));
  const kept = all.map((words) => store.keep(position(words)));
  expect(kept.map(({ words }) => words)).toEqual(all);
});
