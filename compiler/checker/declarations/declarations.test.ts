import { describe, expect, test } from "vitest";
import { accepts, bundleOf, refuses } from "../../testing/snippets";

describe("inferred types", () => {
  accepts(
    "setting a = b + 1; setting b = c; rule c => 2",
    "rule down(n: Int) => if n == 0 then 1 else n * down(n - 1)",
    "rule attack => roll(d6); amend attack => result + 1",
    "setting size = 4; board Big = square(size, size + 1)",
  );
  test("a default reads earlier fields, and a global of its own name", () => {
    const { fields } = bundleOf("setting life = 3; kind Orc { life = life; left = life }");
    expect(fields.slice(-2).map(({ initial }) => initial?.value.kind)).toEqual(["setting", "field"]);
  });
  refuses(
    ["setting a = b; setting b = «a»", "depends on itself"],
    ["rule «f» => f()", "needs a type"],
    ["state a = «b»; state b = 1", "before it has its first value"],
    ["state «a»: Int", "needs a first value"],
    ["kind Orc { a = «b»; b = 1 }", "fields above it"],
    ["extend kind Player { «score»: Int }", "needs a default"],
    ['house H "" { extend kind Unit { «ammo»: Int } }', "needs a default"],
    ["board B = «square(0, 3)»", "from 1 to"],
    ["board B = «sqare»(1, 3)", "Did you mean `square`"],
    ["measure m => «hero»", "must be a number"],
  );
});

describe("tables", () => {
  const guns = "table Gun {\n| | power: Int | note: Text? |\n| Rifle | 2 | |\n}\n";
  test("rows stand layer by layer, and a cell is empty only between strangers", () => {
    const { tables } = bundleOf(
      `house A "" { extend table Gun {\n| | power |\n| Laser | 3 |\n} }\nhouse B "" { extend table Gun {\n| | cost: Int |\n| Rifle | 5 |\n| Bow | 4 |\n} }\nextend table Gun {\n| | power | ammo: Int = 1 |\n| Bow | 1 | 9 |\n}\n${guns}`,
    );
    expect(tables[2]?.rows.map(({ name }) => name)).toEqual(["Rifle", "Bow", "Laser"]);
    const cells = (name: string) => tables[2]?.columns.find((column) => column.name === name)?.cells;
    expect(cells("ammo")).toMatchObject([{ value: 1 }, { value: 9 }, { value: 1 }]);
    expect(cells("cost")).toMatchObject([{ value: 5 }, { value: 4 }, null]);
  });
  refuses(
    [`${guns}extend enum Gun { «Bow» }`, "no value for `power`"],
    [`${guns}extend table Gun {\n| | «pwoer» |\n| Bow | 1 |\n}`, "Did you mean `power`"],
    [`${guns}extend table Gun {\n| | power |\n| Rifle | «1» |\n}`, "`set Rifle.power = 1`"],
    [`${guns}set Rifle.power = «d6»`, "must be a number"],
    [`${guns}set Rifle.«powr» = 1`, "Did you mean `power`"],
    [`${guns}rule f { «Rifle.power» = 1 }`, "constant"],
    ["extend kind «Range» { a = 1 }", "`extend table`"],
    ["extend enum «Rnage» { Mid }; rule f => Mid", "Did you mean `Range`"],
  );
});

describe("changes", () => {
  const base =
    'rule armor(u: Unit, n: Int): Int => n; action hit(target in Unit) during go { require fresh: true else "" }; ';
  accepts(
    `${base}amend last armor(n as base) within hit(target) when result > base and target.owner == me => 0`,
    `${base}before armor(n) { n += 1; cancel with n }; instead of armor { return usual() + 1 }; after armor { log "{result}" }`,
    `${base}forbid hit when me == side because ""; waive fresh in hit(me, target); forbid pass during go when side == Ann because ""`,
  );
  test("a change to an action counts `me` and the turn's parameters first", () => {
    const [change] = bundleOf(`${base}after hit(target as t) {}`).changes;
    const bindings = change && "target" in change ? change.target.bindings : [];
    expect(bindings.map(({ parameter, local }) => `${parameter} ${local.name}`)).toEqual(["0 me", "1 side", "2 t"]);
  });
  refuses(
    [`${base}amend «armour»(u) => result + u.life`, "Did you mean `armor`"],
    [`${base}amend armor(«unit») => unit.life`, "`u as unit`"],
    [`${base}after hit(«traget») { remove(target) }`, "Did you mean `target`"],
    [`${base}amend armor(u) => «n»`, "`armor(u, n)`"],
    [`${base}«amend armor» { log "" }`, "`return result`"],
    [`${base}amend «hit» => 1`, "no result to amend"],
    [`${base}before armor { «cancel» }`, "`cancel with …`"],
    [`${base}before hit { «cancel with 1» }`, "no result"],
    [`${base}before armor { log "{«result»}" }`, "Only an `amend`"],
    [`${base}after armor(n) { «n» = 1 }`, "Only a `before`"],
    [`${base}before hit { «me» = Ann }`, "given by the game"],
    [`${base}forbid «armor» because ""`, "for actions"],
    [`${base}waive «rested» in hit`, "It has `fresh`"],
    ['turn must(p: Player) by p; forbid pass during «must» because ""', "`optional`"],
    ["set «Unit» = hero", "not a setting"],
    ['action a during «og» { log "{side}" }', "no turn called"],
  );
});
