import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { compileDice } from "./compile";
import { compileFiles } from "./testing/snippets";

const folder = new URL("../docs/examples/", import.meta.url);
const samples = readdirSync(folder)
  .filter((name) => name.endsWith(".rules"))
  .map((name) => [name, readFileSync(new URL(name, folder), "utf8")]);

describe.each(samples)("%s", (name, text) => {
  test("compiles to plain JSON, with no diagnostic", () => {
    const { bundle, diagnostics } = compileFiles({ [name]: text });
    expect(diagnostics).toEqual([]);
    expect(JSON.parse(JSON.stringify(bundle))).toStrictEqual(bundle);
  });

  test("never breaks the compiler when a word is missing", () => {
    const words = [...text.matchAll(/\w+|\S/g)].filter((_, index) => index % 7 === 0);
    const said = words.flatMap((word) => {
      const damaged = text.slice(0, word.index) + text.slice(word.index + word[0].length);
      return compileFiles({ [name]: damaged }).diagnostics.map(({ message, hint }) => `${message} ${hint ?? ""}`);
    });
    expect(said.length).toBeGreaterThan(0);
    expect(said.filter((line) => /Rulewright failed|undefined|\[object/.test(line))).toEqual([]);
  });
});

test("errors of all kinds come in file and line order", () => {
  const { diagnostics, sources, bundle } = compileFiles({
    "a.rules": 'use "b.rules"\nstate a = nowhere\nstate b = )\nstate c: Int = true\nstate d = a + b',
    "b.rules": "state e = 1 + true",
  });
  const places = diagnostics.map(
    ({ at }) => `${at?.file}:${sources[at?.file ?? 0]?.text.slice(0, at?.start).split("\n").length}`,
  );
  expect(places).toEqual(["0:2", "0:3", "0:4", "1:1"]);
  expect(bundle).toBeNull();
});

test("a syntax error hides no unknown name that it could not have declared", () => {
  const { diagnostics } = compileFiles({ "a.rules": "state a = true && nowhere\nstate b = nowhere" });
  expect(diagnostics.map(({ message }) => message.includes("`nowhere`"))).toEqual([false, true, true]);
});

test("a chain too long to follow is an error at its place, not an exception", () => {
  const text = Array.from({ length: 20_000 }, (_, n) => `setting s${n} = s${n + 1}`).join("\n");
  expect(compileFiles({ "a.rules": text }).diagnostics[0]).toMatchObject({
    message: expect.stringContaining("more than 200 names wait on one another"),
    hint: expect.stringContaining("`s200`"),
  });
});

describe("what a caller passes in", () => {
  const game = {
    "a.rules": `setting goal = 1; setting motto = ""; table Gun {\n| | dice: Dice |\n| Rifle | d6 |\n}
flow { log "{goal} {motto}" }; house Fast "" { state speed = 2 }`,
  };

  test("settings become a last group of changes", () => {
    const { bundle } = compileFiles(game, { settings: { goal: "-5", motto: "Go on!", "Rifle.dice": "2d6" } });
    expect(bundle?.groups[1]?.kind).toBe("override");
    expect(bundle?.changes).toMatchObject([
      { kind: "setSetting", group: 1, value: { value: -5 } },
      { kind: "setSetting", value: { value: "Go on!" } },
      { kind: "setCell", value: { dice: { count: 2 } } },
    ]);
  });

  test.each([
    [{ settings: { gaol: "5" } }, "Did you mean `goal`"],
    [{ settings: { goal: "true" } }, "`goal` must be a number"],
    [{ settings: { goal: "" } }, ""],
    [{ question: { text: "speed" } }, "--house Fast"],
    [{ question: { text: "speed", houses: ["Fats"] } }, "Did you mean `Fast`"],
  ])("%j is refused", (options, phrase) => {
    const said = compileFiles(game, options).diagnostics.map(({ message, hint }) => `${message} ${hint}`);
    expect(said).toEqual([expect.stringContaining(phrase)]);
  });

  test("a question that gives dice is rolled and totalled", () => {
    const { bundle } = compileFiles(game, { question: { text: "speed of Rifle.dice", houses: ["Fast"] } });
    expect(bundle?.questions).toMatchObject([
      { houses: [0], value: { operation: "total", operands: [{ operation: "roll" }] } },
    ]);
  });
});

describe("dice as players type them", () => {
  test.each([
    ["2d6-2d6", 2],
    ["2*d6", 1],
    ["max(d6, d6)", 2],
    ["4d6kh3 >= 15", 1],
    ["(1 + 2) of d6 + d4", 2],
    ["roll(5d6).count(6)", 1],
  ])("%s makes %i rolls", (text, rolls) => {
    const { bundle, diagnostics } = compileDice(text);
    expect(diagnostics).toEqual([]);
    expect(JSON.stringify(bundle?.questions).match(/"operation":"roll"/g)).toHaveLength(rolls);
  });

  test("d66 names both readings", () => {
    expect(compileDice("d66").diagnostics).toMatchObject([
      { severity: "warning", hint: expect.stringContaining("10*d6 + d6") },
    ]);
  });
});
