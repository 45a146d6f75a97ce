import { expect, test } from "vitest";
import { summaryOf, withUsesMoved } from "./summary";

const TEXT = `// use "old.rules"
/// A duel.
game   "Duel"
use   "gear.rules"; section "More" { use "old.rules"; house Fast "Fast" { } }
rule motto => """
use "old.rules"
house Not "Not"
example "Not"
"""
`;

test("a file is summed up by its declarations, wherever they stand, and not by its texts or comments", () => {
  expect(summaryOf(TEXT)).toMatchObject({
    game: { title: "Duel", doc: "A duel." },
    uses: [{ path: "gear.rules" }, { path: "old.rules" }],
    houses: ["Fast"],
    counts: { scenario: 0, house: 1, example: 0 },
  });
});

test("only a real `use` is moved", () => {
  const moved = withUsesMoved(TEXT, (path) => path.replace("old", "new"));
  expect(moved).toBe(TEXT.replace('{ use "old.rules"', '{ use "new.rules"'));
});
