import { expect, test } from "vitest";
import { parseExpression } from "../index";
import { sketch, value } from "../testing/sketch";

test.each([
  ["a or b and not c == d", "(a or (b and (not (c == d))))"],
  ["a has b ?? c .. d + e * f of -g.h", "(a has (b ?? (c .. (d + (e * (f of (- g.h)))))))"],
  ["a - b - c", "((a - b) - c)"],
  ["2 of Red + White", "((2 of Red) + White)"],
  ["if a then b else c or d", "if(a, b, (c or d))"],
  ["a?.b[1].c(2, 3,)", "a?.b[1].c(2, 3)"],
  ["1..6", "(1 .. 6)"],
  ["-2147483648", "-2147483648"],
  ["d6 != 3", "(dice != 3)"],
  ["d%2", "(d % 2)"],
  ["d8+-3", "(dice + (- 3))"],
  ["dex + d6_bonus + df", "((dex + d6_bonus) + df)"],
  ["сила + 力 + e\u0301", "((сила + 力) + \u00e9)"],
  ['"a {f("b {c}")} \\{ \\" \\n"', '<a «f(<b «c»>)» { " \n>'],
  ['"""a {b}\r\n\\n"""', "<a {b}\n\\n>"],
  ["a and\n b\n or c\n .d", "((a and b) or c.d)"],
  ["f(a\n + b, [1\n, 2])", "f((a + b), [1, 2])"],
  ["f(match a {\n 1 => 2\n -1 => 3\n})", "f(match)"],
  ["[Near: 1, _: 2]", "map"],
  ["[u.life for u in Unit where u.ok sorted by u.life descending]", "select"],
  ['choose(p, "x", u in Unit, usually: a)', "choose(p, <x>, select, a)"],
])("reads %j", (text, expected) => expect(sketch(value(text))).toBe(expected));

test.each([
  ["D6", { count: 1, sides: 6, steps: [] }],
  ["d%", { sides: 100 }],
  ["4dF", { count: 4, sides: "fudge" }],
  ["0d6", { count: 0 }],
  [
    "4d6k3r1",
    {
      steps: [
        { mode: "kh", count: 3 },
        { test: { sign: "=", face: 1 }, once: false },
      ],
    },
  ],
  [
    "4d6ro<3dl",
    {
      steps: [
        { test: { sign: "<", face: 3 }, once: true },
        { mode: "dl", count: 1 },
      ],
    },
  ],
  ["d6!", { steps: [{ kind: "explode", test: null, compounds: false, penetrates: false }] }],
  [
    "d6!!>=5min2",
    {
      steps: [
        { test: { sign: ">=", face: 5 }, compounds: true },
        { kind: "min", face: 2 },
      ],
    },
  ],
])("reads the dice %s", (text, dice) => expect(value(text)).toMatchObject({ dice }));

test.each(["2d", "2d6x", "d0", "4d6d1", "2.5", "2147483648", "1 < 2 < 3", "", "1 +", "(1", '"{}"', "1 2"])(
  "refuses %j with one error",
  (text) => expect(parseExpression(text, 0).diagnostics).toHaveLength(1),
);
