import { expect, test } from "vitest";
import { COUNTING, must, setup, tableOn } from "../../../worker/table/testing/table";
import { borrowed } from "./friend";

const FRIEND =
  '/// Kim’s rules.\r\nuse "counting.rules"\r\n/// A short game.\r\nhouse Short "Short" { set goal = 3 }\r\n';

test("a friend's house rules join the game's", () => {
  const { api } = tableOn(`${COUNTING}\n${borrowed("kim.rules", FRIEND, []).rules}`);
  expect(must(api.offer(setup())).houses).toMatchObject([{ name: "Short", doc: "A short game." }]);
});

test("a house rule may be named in any script", () => {
  expect(borrowed("a.rules", 'house Überfall "Raid" { }', []).rules).toContain("Überfall");
});

test("a whole game, a file with no house rule and a name that is taken are refused", () => {
  expect(borrowed("a.rules", COUNTING, []).obstacle).toContain("whole game");
  expect(borrowed("a.rules", "hello", []).obstacle).toContain("no house rule");
  expect(borrowed("a.rules", FRIEND, [{ name: "Short" }]).obstacle).toContain("Short");
});
