import { expect, test } from "vitest";
import { analyse, applyEdits, fixFor } from "./index";
import { at } from "./testing/cursor";

const LUCK = 'house L "L" { state luck = 1 }\nhouse M "M" {}\nscenario S "S" {}\n';

test.each([
  ["amend armor => result + bonus", "amend armor(bonus) => result + bonus"],
  ["amend armor() => bonus", "amend armor(bonus) => bonus"],
  ["amend armor(target as t) => bonus", "amend armor(target as t, bonus) => bonus"],
  ["amend armor within fire => shooter.life", "amend armor within fire(shooter) => shooter.life"],
  ["setup { let n = 1; n += 1 }", "setup { var n = 1; n += 1 }"],
  ['house H "H" { setup { luck = 2 } }', 'house H "H" needs L { setup { luck = 2 } }'],
  ['house H "H" needs M { setup { luck = 2 } }', 'house H "H" needs L, M { setup { luck = 2 } }'],
  ['example "e" in S { expect luck == 1 }', 'example "e" in S with L { expect luck == 1 }'],
  ['odds "o" with M => luck', 'odds "o" with L, M => luck'],
  ["action rest during orders { endturn }", "action rest during orders { end turn }"],
  ["action rest during orders { end_turn }", "action rest during orders { end turn }"],
  ["setup { hand += Knife\n", "setup { hand += Knife }\n"],
  ["setup {\n  hand += Knife // Sharp.\n\nrule one => 1", "setup {\n  hand += Knife // Sharp.\n}\n\nrule one => 1"],
  [
    "setup {\r\n  if goal > 1 {\r\n    hand += Knife\r\n}\r\n",
    "setup {\r\n  if goal > 1 {\r\n    hand += Knife\r\n  }\r\n}\r\n",
  ],
  ["setup {\n  hand += Knife\n}\n}\nrule one => 1", "setup {\n  hand += Knife\n}\nrule one => 1"],
  ["setup { hand += Knife } }", "setup { hand += Knife }"],
])("mends %j", (slip, mended) => {
  const errorsOf = ({ analysis }) => analysis.diagnostics.filter(({ severity }) => severity === "error");
  const [before, after] = [at(`${LUCK}${slip}$0`), at(`${LUCK}${mended}$0`)];
  expect(applyEdits(before.text, [fixFor(before.analysis, errorsOf(before)[0])])).toBe(after.text);
  expect(errorsOf(after)).toEqual([]);
});

test.each([
  ["a near name of the wrong type", "setup { let n: Int = hamd }"],
  ["a near name that can't be assigned to", "setup { goaal = 2 }"],
  ["a `var` for an error that has another cause", "setup { let n = 1; let t: Text = n }"],
])("%s is not offered", (_, slip) => {
  const { analysis } = at(`${slip}$0`);
  const errors = analysis.diagnostics.filter(({ severity }) => severity === "error");
  expect(errors.map((error) => fixFor(analysis, error))).toEqual([null]);
});

test("one missing file is one absent file, whatever other spellings were looked for", () => {
  const analysis = analyse("a.rules", (path) => (path === "a.rules" ? 'use "gear.rules"' : undefined));
  expect(analysis.absent).toEqual(["gear.rules"]);
});
