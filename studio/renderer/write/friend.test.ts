import { expect, test } from "vitest";
import { COUNTING, must, setup, tableOn } from "../../../table/engine/testing/table";
import { borrowed } from "./friend";

const FRIEND =
  '/// Kim’s rules.\r\nuse "counting.rules"\r\n/// A short game.\r\nhouse Short "Short" { set goal = 3 }\r\n';

test("a friend's house rules join the game's", () => {
  const { api } = tableOn(`${COUNTING}\n${borrowed("kim.rules", Buffer.from(FRIEND), []).rules}`);
  expect(must(api.offer(setup())).houses).toMatchObject([{ name: "Short", doc: "A short game." }]);
});

test("a house rule may be named in any script", () => {
  expect(borrowed("a.rules", Buffer.from('house Überfall "Raid" { }'), []).rules).toContain("Überfall");
});

test("a whole game, a file with no house rule and a name that is taken are refused", () => {
  expect(borrowed("a.rules", Buffer.from(COUNTING), []).obstacle).toContain("whole game");
  expect(borrowed("a.rules", Buffer.from("hello"), []).obstacle).toContain("no house rule");
  expect(borrowed("a.rules", Buffer.from(FRIEND), ["Short"]).obstacle).toContain("Short");
});

test.each([
  ["Windows-1252", Buffer.from('house Überfall "Raid" { }', "latin1")],
  ["UTF-16", Buffer.from('\uFEFFhouse Überfall "Raid" { }', "utf16le")],
  ["UTF-8 with a mark", Buffer.from('\uFEFFuse "counting.rules"\rhouse Überfall "Raid" { }')],
])("a file in %s gives the same rules", (_, bytes) => {
  expect(borrowed("a.rules", bytes, []).rules).toBe('// From a.rules\nhouse Überfall "Raid" { }');
});
