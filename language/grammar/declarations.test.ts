import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { declarations } from "../testing/sketch";

const named = (text: string) => ({ text });

test.each(readdirSync("docs/examples").filter((name) => name.endsWith(".rules")))(
  "%s reads alike with any line ends and spaces",
  (name) => {
    const text = readFileSync(`docs/examples/${name}`, "utf8");
    const shape = (source: string) => JSON.stringify(declarations(source), (key, v) => (/^at$|At$/.test(key) ? 0 : v));
    for (const end of ["\r\n", "\r"]) {
      expect(shape(`\uFEFF${text.trim().replace(/^ {2}/gm, "\t\u00A0").replaceAll("\n", end)}`)).toBe(shape(text));
    }
  },
);

test.each([
  ["/// One.\n/// Two.\nsecret state a: [K: Int?]", { doc: "One.\nTwo.", secret: true, type: { kind: "map" } }],
  ["enum E {\n /// Doc.\n A,\n B\n C, }", { rows: [{ doc: "Doc." }, { doc: null }, { name: named("C") }] }],
  [
    "extend table T {\n | | a: Int = 0 | b |\n |---|---|---|\n /// Doc.\n | R || 2 |\n}",
    {
      extend: true,
      columns: [{ fallback: { value: 0 } }, { type: null }],
      rows: [{ doc: "Doc.", cells: [null, { value: 2 }] }],
    },
  ],
  ["rule f(a: Int = 1,): Int\n => a", { parameters: [{ fallback: { value: 1 } }], result: { kind: "named" } }],
  ["turn t(p: Player)\n by p\n optional once", { once: true, optional: true }],
  ["action a(x in X, y in Y where y)\n during t, u\n{ }", { during: [named("t"), named("u")] }],
  ["amend last f\n within g(a as b)\n when b => 1", { timing: "amendLast", within: { name: named("g") } }],
  ["amend last within g => 1", { timing: "amend", target: { name: named("last") } }],
  ["before pass during t { }", { during: named("t") }],
  ['forbid pass during t when a\n because "no"', { kind: "forbid", because: { parts: ["no"] } }],
  ["waive a in b(c) when c", { requirement: named("a") }],
  ["set Rifle.dice = 2 of Red", { path: [named("Rifle"), named("dice")] }],
  ['scenario S "T" extends P needs A, B with C { players X }', { extends: named("P"), with: [named("C")] }],
  ['house H "T" excludes A\n overrides B { section "a" { section "b" { } } }', { overrides: [named("B")] }],
  ['odds "T" in S with A, B =>\n 1', { scenario: named("S"), houses: [named("A"), named("B")] }],
  [
    'example "T" {\n expect a\n after f(a) { }\n set a = 1\n instead of f => 1\n a = 2\n}',
    { declarations: [{ kind: "change" }, { kind: "set" }, { timing: "instead" }], body: { statements: [{}, {}] } },
  ],
])("reads %j", (text, expected) => expect(declarations(text)).toMatchObject([expected]));
