import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../tests/e2e/testing/folder";
import { Preferences } from "./preferences";

test("a damaged file starts afresh, and recent files are stored newest first, with a version", async () => {
  const file = join(folderWith({ "p.json": "{ broken" }), "p.json");
  const preferences = new Preferences(file);
  for (const path of ["a", "b", "a"]) preferences.addRecent(path);
  await preferences.settled();
  expect(JSON.parse(readFileSync(file, "utf8"))).toMatchObject({ version: 1, recent: ["a", "b"] });
});

test("a later release's file is read, and left alone", async () => {
  const text = JSON.stringify({ version: 2, recent: ["a"], window: "elsewhere" });
  const file = join(folderWith({ "p.json": text }), "p.json");
  const preferences = new Preferences(file);
  preferences.addRecent("b");
  await preferences.settled();
  expect(preferences.recent).toEqual(["b", "a"]);
  expect(readFileSync(file, "utf8")).toBe(text);
});
