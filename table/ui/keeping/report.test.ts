import { expect, test } from "vitest";
import { COUNTING, must, setup, tableOn } from "../../engine/testing/table";
import { reportOf } from "./report";

test("a report has the result, and each note as text at its move", () => {
  const { api } = tableOn(COUNTING.replace('"Counting"', '"<i>Counting"'));
  must(api.start(setup({ settings: { goal: "3" } })));
  for (const action of ["one", "two"]) must(api.play({ kind: "action", action, keys: [] }));
  const report = reportOf(must(api.setNotes([{ move: 1, text: "<script>slow</script>" }])));
  expect(report).toMatch(/A tie \(Reached\), after 2 moves.*Sum reached<dd>3.*Ann: one.*slow.*Bob: two/s);
  expect(report).not.toMatch(/<script|<i>/);
});
