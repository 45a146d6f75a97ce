import { expect, test } from "vitest";
import { must, setup, tableOn } from "../../table/engine/testing/table";
import { marksOf } from "./marks";

test("marks only what sets a cell apart", () => {
  const { api } = tableOn(`game "Field"
players Ann
enum Ground { Grass, Mud }
board Field = square(5, 1)
extend kind Cell { lit = false; wet = false; ground = Grass; coins = 0; flag: Player? }
setup { Field[1].wet = true; Field[2].ground = Mud; Field[3].coins = 7; Field[4].flag = Ann }
flow { wait() }
turn wait by Ann
action rest during wait { }`);
  const { cells, legend } = marksOf(must(api.start(setup())).view.boards[0]);
  expect(cells).toMatchObject([
    { cell: { x: 1 }, tints: [1], texts: [] },
    { cell: { x: 2 }, texts: ["Mud"] },
    { cell: { x: 3 }, texts: ["7"] },
    { cell: { x: 4 }, players: ["Ann"], texts: [] },
  ]);
  expect(legend).toMatchObject([{ name: "wet", tint: 1 }, { name: "ground", usual: "Grass" }, { name: "coins" }]);
});
