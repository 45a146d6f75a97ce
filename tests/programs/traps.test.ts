import { describe, expect, test } from "vitest";
import { check } from "../../compiler/index";
import { diagnose, passes, refuses, warns } from "../testing/programs";

const BASE = `players Ann
kind Unit { acted = false; life = 1 }
state skill = 2
state bonus: Int? = none
`;
const line = (text: string) => `${BASE}${text} // here`;

describe("errors with their fix", () => {
  const cases = [
    ["rule f => skill + 1 of d6", "(skill + 1) of d6"],
    ["rule f(pool: Dice) => roll(pool - 2).count(6)", "counts for nothing"],
    ["rule pool => 3d6; rule f => roll(pool).count(6); amend pool => result - 2", "counts for nothing"],
    ['rule pool => 3d6; rule f => roll(pool).count(6); house H "" { amend pool => result - skill }', "nothing"],
    ["rule hits(pool: Dice) => roll(pool).count(6); rule f => hits(3d6); before hits(pool) { pool -= 2 }", "nothing"],
    ["rule f => count(u.acted for u in Unit)", "where"],
    ["rule f => exists(u.acted for u in Unit)", "any"],
    ["rule f { if skill = 2 { tie() } }", "=="],
    ["rule f => skill > 1 && skill < 3", "`and`"],
    ["rule f => skill > 1 || skill < 3", "`or`"],
    ["rule f(u: Unit) => !u.acted", "`not`"],
    ["rule f { log “hit” }", '"'],
    ["rule f => Skill", "`skill`"],
    ["rule f => count(unit)", "`Unit`"],
    ["rule f => True", "`true`"],
    ["Rule f => 1", "`rule`"],
    ["rule f => skil", "`skill`"],
    ["rule f(u: Unit) => u.lief", "`life`"],
    ["rule f => rol(d6)", "`roll`"],
    ["rule f(n: int) => n", "`Int`"],
    ["rule f => bonus + 1", "??"],
    ["rule f => d6 > 3", "roll"],
    ["rule f => 2147483648", "2147483647"],
    ["rule f => 1.5", "whole"],
  ];
  for (const [text, phrase] of cases) refuses(text, line(text), phrase);
});

describe("warnings", () => {
  warns("`??` beside arithmetic", line("rule f => bonus ?? 0 + skill"), "(bonus ?? 0) + skill");
  warns("a modifier that `.only` loses", line("rule f => roll(d6 + d8 + 1).only(d6).total"), "`.only`");
  warns("code after `win`", line("rule f { win(Ann)\nskill = 1 }"));
  warns("code after `return`", line("rule f { return\nskill = 1 }"));
  passes(
    "none, where the brackets are there or the modifier counts",
    `${BASE}example "fine" {
      rolls 6, 6
      let r = roll(2d6 - 2)
      expect r.count(6) + r == 12 and (bonus ?? 0) + skill == 2 and bonus ?? (0 + skill) == 2
    }`,
  );
  const unused = (text: string) =>
    check("a.rules", () => text).diagnostics.map(
      ({ severity, message }) => `${severity} ${/`(.*?)`/.exec(message)?.[1]}`,
    );
  test("what nothing uses", () => {
    expect(unused("setting goal = 1\nkind Unit { life = 1 }\nrule lone => 1")).toEqual([
      "warning goal",
      "warning life",
      "warning lone",
    ]);
  });
  test("being changed is not being used", () => {
    expect(unused("setting goal = 1\nset goal = 2\nrule lone => 1\namend lone => 2")).toEqual([
      "warning goal",
      "warning lone",
    ]);
  });
});

passes(
  "a table's dice with a modifier may be counted, where they are totalled too",
  `table Gun {
    |         | damage: Dice |
    | Blaster | 2d6 - 1      |
  }
  example "a" {
    rolls 6, 6, 6, 1
    let missing: Int? = none
    let total = missing
      ?? roll(Blaster.damage).total
    expect total == 11 and roll(Blaster.damage).count(6) == 1
  }`,
);

test("every error is reported, each once", () => {
  const { problems } = diagnose(
    `${BASE}rule a => (1 +\nrule b => skil\nrule c { if skill = 1 { } }\nrule d: Int => "x"`,
  );
  expect(problems.map(({ severity }) => severity)).toEqual(["error", "error", "error", "error"]);
});
