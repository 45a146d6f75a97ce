import { expect, test } from "vitest";
import { boxAround, CELL, distance, holds, Plan, placePieces } from "../../../scene/index";
import { must, setup, tableOn } from "../../engine/testing/table";
import { lightsOf, NO_LIGHTS } from "../state/lights";
import { busiestBoard } from "./arranging";
import { meantAt } from "./placing";
import { openingOf, revealing } from "./shots";

function laidOut(rules, action = "action rest during go { }") {
  const frame = must(
    tableOn(`game "G"\nplayers Ann\n${rules}\nflow { go() }\nturn go by Ann\n${action}`).api.start(setup()),
  );
  const plan = new Plan(frame.view.boards[0]);
  return { frame, plan, pieces: placePieces(plan, frame.view.pieces) };
}

test("a point lies in the hex whose centre is nearest", () => {
  const { plan } = laidOut("board Sea = hex(4)");
  for (let x = -90; x <= 90; x += 7.3) {
    for (let y = -90; y <= 90; y += 6.1) {
      const away = (cell) => distance(plan.centre(cell), { x, y });
      expect(away(plan.under({ x, y }))).toBe(Math.min(...plan.board.cells.map(away)));
    }
  }
});

test("an outline has the sides that the cells don't share", () => {
  const sides = (path) => path.split("M").length - 1;
  const { plan: sea } = laidOut("board Sea = hex(30)");
  // A hexagon of radius r has 6(2r + 1) sides on its rim.
  expect(sides(sea.outline(sea.board.cells))).toBe(366);
  expect(sides(sea.lines())).toBe((2791 * 6 + 366) / 2);
  const { plan: road } = laidOut("board Road = track(0, 6)");
  expect(sides(road.outline(road.board.cells))).toBe(16);
});

test("the arrow keys keep to a column of hexes, and step over holes", () => {
  const { plan: sea } = laidOut("board Sea = hex(3)");
  const down = (cell) => sea.beside(cell, { x: 0, y: 1 });
  expect(sea.centre(down(down(sea.at(1, -1)))).x).toBe(sea.centre(sea.at(1, -1)).x);
  const { plan } = laidOut("board Yard = square(3, 1)\nlook Cell(cell) when cell.x == 2 { shown: false }");
  expect(plan.beside(plan.at(1, 1), { x: 1, y: 0 }).x).toBe(3);
});

test("any square of a large piece means that piece, and a crowd stays in its cell", () => {
  const { plan, pieces } = laidOut(`board Yard = square(3, 3)
kind Beast { at: Cell; footprint = 1 }
setup { spawn Beast(at: Yard.cell(1, 1), footprint: 2); repeat 5 { spawn Beast(at: Yard.cell(3, 3)) } }`);
  expect(meantAt(plan, pieces, NO_LIGHTS, plan.centre({ x: 2, y: 2 }))).toBe(pieces[0].piece.id);
  for (const { piece, spot } of pieces.slice(1)) {
    expect(plan.under(spot)).toBe(plan.at(3, 3));
    expect(meantAt(plan, pieces, NO_LIGHTS, spot)).toBe(piece.id);
  }
});

test("a click near an edge on offer means the edge, and its board gets the room", () => {
  const { frame, plan } = laidOut(
    "board Yard = square(2, 1)\nboard Roof = square(1, 1)\nextend kind Edge { shut = false }",
    "action shut(edge in Yard.cell(1, 1).edges) during go { edge.shut = true }",
  );
  const lights = lightsOf(frame, undefined, []);
  const at = (x) => meantAt(plan, [], lights, { x: x * CELL, y: CELL });
  expect(lights.targets.get(at(1.6)).option.edge).toMatchObject({ x: 2, side: "left" });
  expect(at(2)).toBe(plan.at(2, 1).id);
  expect(busiestBoard({ ...frame.view, boards: frame.view.boards.toReversed() }, lights)).toBe(plan.board.name);
});

test("a large map opens on its pieces, and the camera moves only for what is out of sight", () => {
  const { plan } = laidOut("board Sea = hex(30)");
  const stage = { board: plan.bounds, window: { width: 800, height: 600 } };
  const around = (...places) =>
    boxAround(
      places.map(([x, y]) => plan.centre({ x, y })),
      plan.cell,
    );
  const inSight = ({ x, y, scale }, box) =>
    holds({ x, y, width: 800 / scale - box.width, height: 600 / scale - box.height }, box);
  const fleet = around([10, 2], [18, -1]);
  const shot = openingOf(stage, fleet);
  expect([inSight(shot, fleet), shot.scale * CELL > 30]).toEqual([true, true]);
  expect(revealing(stage, shot, fleet, fleet)).toEqual(shot);
  const far = around([-20, 0]);
  expect([inSight(shot, far), inSight(revealing(stage, shot, far, far), far)]).toEqual([false, true]);
});
