import { expect, test } from "vitest";
import { check } from "../../compiler/index";
import { describeSelection } from "../../runtime/index";
import { build, passes, refuses } from "../testing/programs";

const GAME = `game "Duel"
players Ann
enum Gun { Bow, Sling }
kind Unit { name = "unit"; ammo = 1 }
setting reach = 2
state muster = 3
rule aim: Int => max(reach, muster) + (spawn Unit()).ammo
rule range(gun: Gun): Int => match gun { Bow => 5; Sling => 2 }
flow { go(Ann) }
turn go(side: Player) by side
action rest during go { muster += 1 }
house Fast "Fast" { set reach = 9 }
example "The game's own" { expect aim == 4 and range(Bow) == 5 }
example "Its own house rule" with Fast { expect aim == 10 }
`;

const using = (text: string) => ({ "mine.rules": `use "duel"\n${text}`, "@duel/duel.rules": GAME });

passes(
  "a house rule's names win inside it, and the game keeps its own",
  using(`house Mine {
      setting reach = 20
      rule aim: Int => reach + aim_
      rule muster: Int => 30
      extend kind Unit { ammo = 7 }
      action rest during go { muster_ = aim }
    }
    example "off" { expect aim == 4 and muster == 3 }
    example "on" with Mine { expect aim == 24 and muster == 30 and (spawn Unit()).ammo == 7; play rest; expect muster_ == 24 }`),
);

passes(
  "so do those at the top of a file, which hide nothing from the game",
  using(`rule max(a: Int, b: Int): Int => 0
    state aim = 50
    enum Knot { Bow, Reef }
    house Fast overrides Fast_ { set reach = 5 }
    example "mine" with Fast { let knot = Bow; expect knot < Reef and aim == 50 and max(1, 2) == 0 and aim() == 6 }`),
);

refuses(
  "a field that the game reads by its name is taken",
  using('house H { extend kind Unit { name = "x" } } // here'),
  "declared both",
);

test("a setting on the command line is the designer's own", () => {
  const bundle = build(using("setting reach = 20"), { settings: { reach: "1" } });
  expect(describeSelection(bundle, {}).settings.map(({ name, value }) => [name, value])).toEqual([
    ["reach_", 2],
    ["reach", 1],
  ]);
});

test.each([
  ["extend enum Gun { Dart }", "Replace the rule for this row with `instead of range(…) when …`. Reaching"],
  ["house H { extend enum Gun { Dart } }", "Replace the rule for this row with `instead of range(…) when …`. Reaching"],
  ["rule aim: Int => 1", "write `instead of aim`"],
])("the warning about %s is mended in the designer's own file", (text, hint) => {
  const files = using(text);
  expect(check("mine.rules", (path) => files[path]).diagnostics).toMatchObject([
    { severity: "warning", at: { file: 0 }, hint: expect.stringContaining(hint) },
  ]);
});
