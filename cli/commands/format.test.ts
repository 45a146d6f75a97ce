import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "../testing/call";

test("format tidies in place, keeps line ends and the byte-order mark, and leaves a broken file alone", async () => {
  const { folder, call } = project({ "a.rules": "\uFEFFrule  a=>1\r\n", "broken.rules": "rule  b => (" });
  const read = (name: string) => readFileSync(join(folder, name), "utf8");
  expect(await call("format a.rules --check")).toMatchObject({ code: 1, out: "a.rules isn't tidy.\n" });
  expect(read("a.rules")).toBe("\uFEFFrule  a=>1\r\n");

  const mixed = await call("format broken.rules gone.rules a.rules --json");
  expect([mixed.code, mixed.json().changed]).toEqual([1, ["a.rules"]]);
  expect(mixed.json().diagnostics.map(({ file }) => file)).toEqual(expect.arrayContaining(["broken.rules", null]));
  expect([read("a.rules"), read("broken.rules")]).toEqual(["\uFEFFrule a => 1\r\n", "rule  b => ("]);
  expect((await call("format a.rules --check")).code).toBe(0);
});

test("format doesn't change a file's encoding", async () => {
  const bytes = Buffer.from('game  "Café"', "latin1");
  const { folder, call } = project({ "old.rules": bytes });
  expect(await call("format old.rules")).toMatchObject({ code: 1, err: expect.stringContaining("isn't UTF-8") });
  expect(readFileSync(join(folder, "old.rules"))).toEqual(bytes);
});
