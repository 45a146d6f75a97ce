import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { format, lexemesOf, parse } from "../index";

const meaningOf = (text: string) =>
  JSON.stringify(parse(text, 0), (key, value) => (/^at$|At$/.test(key) ? undefined : value));
const commentsOf = (text: string) =>
  lexemesOf(text).flatMap(({ kind, text }) => (kind === "comment" ? text.trimEnd() : []));

const TIDY = `/// Rule text.
section "All" {
  table Weapon {
    |       | name: Text | reach: Int = 1 |
    | ----- | ---------- | -------------- |
    /// Needs both hands.
    | Rifle | "銃|"      | -2             | // far
    | Knife | "knife"    |                |
  }

  rule a(u: Unit?, xs: [Range: Int], end: Int): Int =>
    match -xs[Near] - 1 {
      1..3   => u?.life ?? 0 // low
      10, 11 => end - 1      // high
      // The rest.
    }

  action fire(unit in Unit,
              target in Unit sorted by -unit.end)
    during go {
    if not (a or b)
      and c {
      log "{ unit }  fires"
    } else { end turn }
    let xs = [
      d6!,
      d% % 2,
    ]
  }
  enum Range {
    Near,
    Far
  }
  example "e" { rolls -1; expect (a) with chance 1/3 }
  map Floor """
 # . #  
\t. .
  """
}
`;

test("tidy text stays as it is, whatever its line ends", () => {
  for (const text of [TIDY, `\uFEFF${TIDY.replaceAll("\n", "\r\n")}`, ""])
    expect(format(text)).toEqual({ text, errors: [] });
});

test.each([
  ["rule  a ( n :Int ):Int=>n+-1*abs( n )", "rule a(n: Int): Int => n + -1 * abs(n)\n"],
  ["\n\nflow{\n\t\tif a{b}   \n\n\n\n//why\nc\n      }", "flow {\n  if a { b }\n\n  //why\n  c\n}\n"],
  [
    "table T {\n||a:Int|\n|Long|1|\n|B| 20\n}",
    "table T {\n  |      | a: Int |\n  | Long | 1      |\n  | B    | 20\n}\n",
  ],
  ["rule a =>\nb\nand c", "rule a =>\n  b\n  and c\n"],
  ["state a      = 1\nstate longer = 2\nstate c   = 3", "state a      = 1\nstate longer = 2\nstate c = 3\n"],
])("tidies %j", (text, tidy) => {
  expect(format(text).text).toBe(tidy);
});

test("leaves a text with a syntax error alone", () => {
  const { text, errors } = format("rule  a => (1");
  expect([text, errors.length]).toEqual(["rule  a => (1", 1]);
});

const SAMPLES = [TIDY, ...["pig", "corridor"].map((name) => readFileSync(`docs/examples/${name}.rules`, "utf8"))];
const GAPS = ["", "", " ", "  ", "   ", "\t", "\n", "\n\n\n", " // note \n", "\n/// text\n"];

test("keeps the meaning and the comments of any layout, and changes nothing on a second run", () => {
  let tried = 0;
  const slips = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...GAPS)), { minLength: 10, maxLength: 25 });
  fc.assert(
    fc.property(fc.constantFrom(...SAMPLES, TIDY, TIDY, TIDY), slips, (sample, changes) => {
      let text = sample;
      for (const [place, gap] of changes) {
        const lexemes = lexemesOf(text);
        const index = place % (lexemes.length - 1);
        const changed = text.slice(0, lexemes[index].end) + gap + text.slice(lexemes[index + 1].start);
        if (parse(changed, 0).diagnostics.length === 0) text = changed;
      }
      const once = format(text).text;
      if (once !== text) tried += 1;
      expect(meaningOf(once)).toBe(meaningOf(text));
      expect(commentsOf(once)).toEqual(commentsOf(text));
      expect(format(once).text).toBe(once);
    }),
    { seed: 1, numRuns: 40 },
  );
  expect(tried).toBeGreaterThan(30);
}, 60_000);
