import { expect, test } from "vitest";
import { matchesIn, replaceIn } from "./matches";

test("what is typed is found and put in as it stands", () => {
  const query = { text: "a.(b", matchCase: false, wholeWords: false };
  expect(matchesIn("f", "ax(b\n  A.(b!", query)).toEqual([
    { at: { path: "f", start: 7, end: 11, line: 2 }, parts: ["", "A.(b", "!"] },
  ]);
  expect(replaceIn("ork Ork orké my_ork", { text: "ork", matchCase: true, wholeWords: true }, "$&")).toBe(
    "$& Ork orké my_ork",
  );
});
