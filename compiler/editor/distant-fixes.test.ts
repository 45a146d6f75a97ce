import { expect, test } from "vitest";
import { applyEdits } from "./index";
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
])("mends %s", (slip, mended) => {
  const errorsOf = ({ analysis }) => analysis.diagnostics.filter(({ severity }) => severity === "error");
  const [before, after] = [at(`${LUCK}${slip}$0`), at(`${LUCK}${mended}$0`)];
  expect(applyEdits(before.text, [errorsOf(before)[0].fix])).toBe(after.text);
  expect(errorsOf(after)).toEqual([]);
});
