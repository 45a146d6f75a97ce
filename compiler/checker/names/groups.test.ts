import { expect, test } from "vitest";
import { accepts, bundleOf, refuses } from "../../testing/snippets";

accepts(
  'scenario A "" { state n = 1 }; scenario B "" { state n = true }; example "" { expect n == 1 }; example "" in B { expect n }',
  'house A "" needs B {}; house B "" needs A, C { rule f => n }; house C "" { state n = 1 }; house D "" needs A { rule g => n + f }',
  'scenario A "" with H {}; scenario B "" extends A {}; house H "" { state n = 1 }; example "" in B { expect n == 1 and H and A }',
  'house H "" { state n = 1; example "" { expect n == 1 } }',
  'house A "" excludes B { state n = 1 }; house B "" { state n = 2 }',
  "ending hero when over { tie() }; measure hero => 1",
);

test("an example with a house rule that needs a scenario is played in that scenario", () => {
  const { examples } = bundleOf(
    'scenario A "" {}; scenario B "" { state n = 1 }; house H "" needs B {}; example "" with H { expect n == 1 }',
  );
  expect(examples[0]).toMatchObject({ scenario: 1, houses: [2] });
});

refuses(
  ["state «hero» = 1", "declared twice"],
  ['house A "" { rule f {} }; house B "" { rule «f» {} }', "house rule `A` and in the house rule `B`"],
  ['scenario A "" { state n = 1 }; scenario B "" extends A { state «n» = 1 }', "declared both"],
  ['house A "" { state n = 1 }; house B "" { rule f => «n» }', "Add `needs A`"],
  ['house A "" { extend kind Unit { ammo = 1 } }; example "" { expect hero.«ammo» == 1 }', "Add `with A`"],
  ['scenario A "" { state n = 1 }; rule f => «n»', "Move this into `A`"],
  ['house Fast "" { state n = 1 }; example "" with «Fats» { expect n == 1 }', "Did you mean `Fast`"],
  ['house H "" {}; example "" in «H» { expect true }', "`with`"],
  ['scenario A "" extends «B» {}; scenario B "" extends A {}', "circle"],
  ['house A "" overrides «B» {}; house B "" overrides A {}', "circle"],
  ['house H "" { state n = 1 }; scenario A "" needs H { state m = «n» }', "`setup`"],
);
