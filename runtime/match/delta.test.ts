import fc from "fast-check";
import { expect, test } from "vitest";
import { deltaOf, patched } from "./delta";

const { data } = fc.letrec((tie) => ({
  data: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, 0, 1, "a", true),
    fc.array(tie("data"), { maxLength: 4 }),
    fc.dictionary(fc.constantFrom("to", "from", "within", "0", "constructor"), tie("data"), { noNullPrototype: true }),
  ),
}));

test("a delta that has been through JSON gives the later value", () => {
  const givesAfter = (before, after) => {
    expect(patched(before, JSON.parse(JSON.stringify(deltaOf(before, after))))).toEqual(after);
  };
  fc.assert(fc.property(data, data, givesAfter), { seed: 1, numRuns: 2000 });
});

test("what hasn't changed is neither sent nor copied", () => {
  const before = { board: [{ x: 1 }], pieces: [{ id: "gone" }, { id: "stays" }] };
  const delta = deltaOf(before, { board: [{ x: 1 }], pieces: [{ id: "stays" }] });
  expect(JSON.stringify(delta)).not.toMatch(/board|stays/);
  expect(patched(before, delta).board).toBe(before.board);
  expect(patched(before, delta).pieces[0]).toBe(before.pieces[1]);
});
