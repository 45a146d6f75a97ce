import { expect, test } from "vitest";
import { Playtest } from "../../runtime/index";
import { build } from "../testing/programs";
import { act } from "../testing/table";

const SIEGE = `players Ann, Bob
  extend kind Player { grain = 0 }
  state weather = 0
  rule armor_save(defender: Player) { defender.grain -= roll(d4) }
  phase harvest {
    for farmer in Player {
      farmer.grain += roll(2d6)
    }
  }
  flow {
    weather = roll(d8)
    harvest()
    go()
  }
  turn go by Ann
  action raid(target in [Bob]) during go { me.grain += roll(d6); armor_save(target) }`;

test("each real roll says whose it is, where the rules tell, and what it is for", () => {
  const game = Playtest.start(build(SIEGE), {}, 1, 0, true);
  function asked() {
    const { waiting } = game.view(null);
    game.play({ kind: "dice", faces: null });
    return waiting;
  }
  expect(asked()).toMatchObject({ isTheirs: false, rule: null, line: "weather = roll(d8)" });
  for (const player of ["Ann", "Bob"])
    expect(asked()).toMatchObject({ player, isTheirs: true, rule: "Harvest", line: "farmer.grain += roll(2d6)" });
  act(game, "raid", "Bob");
  expect(asked()).toMatchObject({ player: "Ann", isTheirs: true, rule: "Raid", pool: "d6" });
  expect(asked()).toMatchObject({ isTheirs: false, rule: "Armor save", about: "Bob", pool: "d4" });
});
