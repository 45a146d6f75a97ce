import { describe, expect, test } from "vitest";
import { compareVersions, draftHouseRule, rulebookOf, rulebookPage, withTuning } from "../../compiler/index";
import { readBundle, writeBundle } from "../../runtime/index";
import { build, diagnose, failuresOf, passes, refuses, warns } from "../testing/programs";

const GAME = `game "Duel"
players Ann, Bob
setting goal = 10
state pot = 1
die Red = [0, 1]
table Weapon {
  |       | damage: Int = 1 | range: Int |
  | Knife |                 | 1          |
  | Bow   | 2               | 5          |
}
kind Unit { life = 3 within 0..4; hidden = false }
board Floor
extend kind Cell { rubble = false }
extend kind Edge { wall = false }
legend Floor { cell "%" => cell.rubble = true; edge "|" => edge.wall = true }
map Floor with edges """
  +.+.+
  |. .|
  +.+.+
  """
flow { repeat { go(Ann) } }
turn go(side: Player) by side once
action strike(weapon in Weapon) during go {
  let far = weapon.range
  require reach: far >= 2 else "too short"
  require pot < 5 else "the pot is full"
  pot += harm(weapon)
}
action rest during go { pot = 0 }
rule harm(weapon: Weapon, bonus: Int = 0): Int => weapon.damage + bonus
section "Sharp" {
  amend harm(weapon) when weapon == Bow => result + 1
}
section "Strong" {
  amend harm => result * 2
}
ending rich when pot >= goal { win(Ann) }
scenario Short "Short" {}
scenario Long "Long" {
  set goal = 20
  setting waves = 2
}
`;

const withGame = (text: string) => ({ "mine.rules": `use "game.rules"\n${text}`, "game.rules": GAME });

passes(
  "`set` gives a field, a state, a die and a map another value",
  withGame(`house H {
      set Unit.life = 9
      set pot = 4
      set Red = [7]
      set Floor.cell(2, 1) = "%"
      set Floor.edge(1, 1, 2, 1) = "|"
      set Floor.edge(0, 1, 1, 1) = " "
    }
    example "off" { expect (spawn Unit()).life == 3 and pot == 1 and not Floor.cell(2, 1).rubble }
    example "on" with H {
      expect (spawn Unit()).life == 4 and pot == 4 and Floor.cell(2, 1).rubble
      expect roll(Red) == 7 with chance 1
      expect [e.wall for e in Floor.cell(1, 1).edges] == [false, false, true, false]
    }
    example "bounds" { set Unit.life = 9 within 0..8; expect (spawn Unit()).life == 8 }`),
);

passes(
  "`inside` holds only in that scenario, and beats the rest of its house rule",
  withGame(`house H {
      set goal = 5
      inside Long { set waves = 3; set goal = 6 }
    }
    house Under { replace goal = 7 }
    example "short" with H { expect goal == 5 }
    example "long" in Long with H { expect goal == 6 and waves == 3 }
    example "off" in Long { expect waves == 2 }
    example "a replaced value loses to a scenario's" in Long with Under { expect goal == 20 }
    example "but holds elsewhere" with Under { expect goal == 7 }`),
);

passes(
  "a replaced change keeps its place, and an inserted one gets the place that it names",
  withGame(`house Sharper { inside "Sharp" { replace amend harm(weapon) when weapon == Bow => result + 3 } }
    house Early { insert amend harm => result + 10 above amend harm(weapon) }
    house Weak { remove amend harm => result * 2 }
    example "usual" { expect harm(Bow) == 6 }
    example "replaced" with Sharper { expect harm(Bow) == 10 }
    example "inserted" with Early { expect harm(Bow) == 26 }
    example "removed" with Weak { expect harm(Bow) == 3 }
    example "all" with Weak, Early, Sharper { expect harm(Bow) == 15 }`),
);

passes(
  "requirements, actions, rows, endings, rules and turns can be revised",
  withGame(`house Near { inside strike { replace require reach: far >= 1 else "no" } }
    house Greedy { inside strike { remove require pot < 5 } }
    house Bare { remove action rest; remove Weapon.Bow; remove ending rich }
    house Bonus { replace rule harm(weapon: Weapon, bonus: Int = 5): Int => bonus }
    house Lazy { replace turn go(side: Player) by side once optional }
    house Sling { insert extend table Weapon { | | range |; | Sling | 3 | } above Bow }
    example "usual" { expect refused strike(Knife); pot = 5; expect refused strike(Bow); expect refused pass }
    example "both" with Near, Greedy { pot = 5; play strike(Knife); expect pot == 7 }
    example "gone" with Bare, Near { expect Weapon == [Knife]; expect refused rest; set goal = 3; pot = 2; play strike(Knife); expect pot == 4 and not over }
    example "a default" with Bonus { expect harm(Knife) == 10 }
    example "a pass" with Lazy { play pass; expect pot == 1 }
    example "a row" with Sling { expect Weapon == [Knife, Sling, Bow] and Sling < Bow }`),
);

refuses(
  "a citation must find something",
  withGame("house H {\n remove action run // here\n}"),
  "Nothing here starts with",
);
refuses(
  "a citation must find one thing",
  withGame("house H {\n replace amend harm when false => 1 // here\n}"),
  "Several",
);
refuses(
  "a rule keeps its parameters",
  withGame("house H {\n replace rule harm: Int => 1 // here\n}"),
  "keeps its name",
);
refuses("a rule can't be removed", withGame("house H {\n remove rule harm // here\n}"), "may need");
refuses("a symbol needs a legend", withGame('house H {\n set Floor.cell(1, 1) = "?" // here\n}'), "No legend");
warns(
  "a spot must be on the map",
  withGame('house H {\n set Floor.cell(3, 1) = "%" // here\n}'),
  "has no `Floor.cell(3, 1)`",
);
warns(
  "two defaults clash",
  withGame("house A { set Unit.life = 1 }\nhouse B { set Unit.life = 2 } // here"),
  "both change `life`",
);

test("revisions are kept in a bundle's file, and told in the handout", () => {
  const bundle = build(
    withGame(`house H { set Unit.life = 2; remove action rest; inside Long { set waves = 3 } }
      example "on" in Long with H { expect (spawn Unit()).life == 2 and waves == 3; expect refused rest }`),
  );
  expect(failuresOf(readBundle(writeBundle({ bundle, selection: {} })).bundle)).toEqual([]);
  const page = rulebookPage(rulebookOf(bundle, { houses: ["H"] }, "handout")).replace(/<[^>]*>/g, "");
  expect(page).toContain("Unit, life at the start: 2 (usually 3).");
  expect(page).toContain("Left out: action rest.");
});

describe("an edit as a house rule", () => {
  function kept(from: string, to: string) {
    const old = { entry: "game.rules", read: () => GAME };
    const { differences } = compareVersions(old, { ...old, read: () => GAME.replace(from, to) });
    const files = withGame("");
    const draft = draftHouseRule(
      differences,
      { name: "H", title: "H" },
      { entry: "mine.rules", read: (path) => files[path] },
    );
    return draft.kind === "written"
      ? draft.text.slice('house H "H" {'.length, -2).replace(/\s+/g, " ").trim()
      : draft.reasons[0];
  }

  test.each([
    ["life = 3", "life = 2", "set Unit.life = 2"],
    ["0..4", "0..5", "replace Unit.life = 3 within 0..5"],
    ["goal = 10", "goal = 5", "replace goal = 5"],
    ["goal = 20", "goal = 30", "inside Long { set goal = 30 }"],
    ["waves = 2", "waves = 3", "inside Long { set waves = 3 }"],
    ["Int = 1", "Int = 4", "set Weapon.Knife.damage = 4"],
    ["[0, 1]", "[0, 2]", "set Red = [0, 2]"],
    ["|. .|", "|.|%|", 'set Floor.edge(1, 1, 2, 1) = "|" set Floor.cell(2, 1) = "%"'],
    ["+ bonus", "* bonus", "instead of harm(weapon, bonus) => weapon.damage * bonus"],
    ["result * 2", "result * 3", 'inside "Strong" { replace amend harm => result * 3 }'],
    ["far >= 2", "far > 2", 'inside strike { replace require reach: far > 2 else "too short" }'],
    ["pot < 5", "pot < 6", 'inside strike { replace require pot < 5 with require pot < 6 else "the pot is full" }'],
    ["action rest during go { pot = 0 }", "", "remove action rest"],
    ["  | Knife |                 | 1          |\n", "", "remove Weapon.Knife"],
    ["state pot", "// Why not?\nstate pot", "// Why not?"],
    ["state pot", "enum Mood { Calm }\nstate pot", "enum Mood {} extend enum Mood { Calm }"],
    [
      "state pot",
      "secret state pot",
      "`pot` is now secret. A house rule can't change what is secret, but it can `reveal` a piece.",
    ],
  ])("%j to %j", (from, to, expected) => expect(kept(from, to)).toBe(expected));
});

test("a tuning is written once, rewritten in place, and taken out again", () => {
  const house = { name: "Tuned", title: "Tuned" };
  const tune = (text: string, ...tunings) => tunings.reduce((each, tuning) => withTuning(each, house, tuning), text);
  const start = 'use "game.rules" // mine\n';
  const text = tune(
    start,
    { path: ["goal"], value: "5" },
    { path: ["waves"], value: "1", inside: "Long" },
    { table: "Weapon", row: "Axe", cells: { range: "1" } },
    { table: "Weapon", row: "Axe", cells: { damage: "3" } },
    { table: "Weapon", row: "Bow", removed: true },
    { path: ["goal"], value: "6" },
  );
  expect(text).toBe(`${start}
house Tuned "Tuned" {
  set goal = 6
  inside Long {
    set waves = 1
  }
  extend table Weapon {
    |     | range | damage |
    | Axe | 1     | 3      |
  }
  remove Weapon.Bow
}
`);
  expect(diagnose({ "mine.rules": text, "game.rules": GAME }).report).toBe("");
  const undone = tune(
    text,
    { path: ["goal"], value: null },
    { path: ["waves"], value: null, inside: "Long" },
    { table: "Weapon", row: "Axe", cells: null },
    { table: "Weapon", row: "Bow", removed: false },
  );
  expect(undone).toBe(`${start}\nhouse Tuned "Tuned" {\n}\n`);
});
