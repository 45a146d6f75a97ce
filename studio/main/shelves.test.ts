import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../tests/e2e/testing/folder";
import { Shelves } from "./shelves";

const holding = (text) => ({ text, folder: null });

test("the last of many writes wins, and a later run reads it, whatever the key", async () => {
  const root = folderWith();
  const shelves = new Shelves(root);
  for (const text of ["x".repeat(1_000_000), "second", ""]) void shelves.put("table", "../a/b", holding(text));
  await shelves.settled();
  expect(await new Shelves(root).get("table", "../a/b")).toMatchObject({ text: "" });
  expect(await shelves.get("desk", "../a/b")).toBeNull();
  expect(readdirSync(root)).toEqual(["table"]);
});

test("damaged files and a later release's are given as they stand, and left alone until they are removed", async () => {
  const root = folderWith({ "desk/a.json": "{ broken", "desk/b.json": '{"version":2,"key":"b"}' });
  const shelves = new Shelves(root);
  await shelves.put("desk", "mine", holding("text"));
  expect(await shelves.keys("desk")).toEqual(expect.arrayContaining(["mine", "damaged:a.json", "damaged:b.json"]));
  expect(await shelves.get("desk", "damaged:a.json")).toMatchObject({ text: "{ broken" });
  await shelves.put("desk", "mine", null);
  expect(readdirSync(join(root, "desk"))).toEqual(["a.json", "b.json"]);
  await shelves.put("desk", "damaged:a.json", null);
  expect(readdirSync(join(root, "desk"))).toEqual(["b.json"]);
});
