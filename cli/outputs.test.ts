import { linkSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { kindOfExport } from "../compiler/export/recognise";
import { project } from "./testing/call";

const RULES = "players Ann\nstate n = 0\nflow { go() }\nturn go by Ann\naction step during go { n += 1 }\n";

function game(files: Record<string, string> = {}) {
  const { folder, call } = project({ "package.rules": RULES, ...files });
  const at = (name: string) => join(folder, name);
  return { call, at, read: (name: string) => readFileSync(at(name), "utf8") };
}

test.each([
  ["build package.rules", "package.json", '{ "name": "mine", "format": "rulewright-bundle" }'],
  ["rulebook package.rules -o index.html", "index.html", "<!doctype html>\n<title>My site</title>"],
  ["play package.rules --save notes.txt", "notes.txt", "my notes"],
])("`%s` replaces someone's file only with --force", async (line, name, text) => {
  const { call, read } = game({ [name]: text });
  expect(await call(line)).toMatchObject({ code: 1, err: expect.stringContaining("--force") });
  expect(read(name)).toBe(text);
  expect((await call(`${line} --force`)).code).toBe(0);
  expect(read(name)).not.toBe(text);
});

test.each(["build package.rules -o out", "rulebook package.rules -o out", "rulebook package.rules --handout -o out"])(
  "`%s` replaces an empty file, and then its own export",
  async (line) => {
    const { call, at, read } = game({ out: "" });
    expect((await call(line)).code).toBe(0);
    writeFileSync(at("package.rules"), `game "Second Title"\n${RULES}`);
    expect((await call(line)).code).toBe(0);
    expect(read("out")).toContain("Second Title");
  },
);

test("an export of another kind is not replaced", async () => {
  const { call, read } = game();
  await call("build package.rules -o out");
  expect((await call("rulebook package.rules -o out")).code).toBe(1);
  expect(kindOfExport(read("out"))).toBe("bundle");
});

test("play --save keeps an earlier game", async () => {
  const { call, read } = game();
  await call("play package.rules --save a.playtest", "step\nstep\n");
  const earlier = read("a.playtest");
  expect((await call("play package.rules --save a.playtest")).code).toBe(1);
  expect(read("a.playtest")).toBe(earlier);
  expect((await call("replay a.playtest --json")).json().moves).toBe(2);
});

test.skipIf(process.platform === "win32")("no link leads an output to rules, even with --force", async () => {
  const { call, at, read } = game({ "other.rules": RULES });
  await call("build package.rules -o built.json");
  symlinkSync(at("package.rules"), at("soft"));
  symlinkSync(at("other.rules"), at("unrelated"));
  linkSync(at("package.rules"), at("hard"));
  symlinkSync(at("."), at("here"));
  const built = read("built.json");
  for (const output of ["soft", "unrelated", "hard"])
    expect((await call(`build package.rules --force -o ${output}`)).code).toBe(2);
  expect((await call("build built.json --force -o here/built.json")).code).toBe(2);
  expect([read("package.rules"), read("other.rules"), read("built.json")]).toEqual([RULES, RULES, built]);
});
