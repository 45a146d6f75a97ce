import { expect, test } from "vitest";
import { project } from "../testing/call";

const play = async (rules, typed = "") => {
  const text = `game "G"\nplayers Ann\n${rules}\nflow { go() }\nturn go by Ann\naction rest during go { }`;
  const { out, err } = await project({ "a.rules": text }).call("play a.rules", typed);
  expect(err).toBe("");
  return out;
};
const drawn = (text) => text.slice(1).replace(/^ {4}/gm, "");

test("squares have their edges, symbols and large pieces", async () => {
  const out = await play(`board Floor
extend kind Edge { look_like = "" }
extend kind Cell { rubble = false }
kind Ogre { at: Cell; footprint = 2 }
legend Floor {
  edge "|", "-" => edge.look_like = "wall"
  edge "D" => edge.look_like = "door"
  cell "%" => cell.rubble = true
  cell "O" => spawn Ogre(at: cell)
}
map Floor with edges """
  +-+-+-+
  |O .D%|
  + + +-+
  |. .|.|
  +-+-+-+
  """
look Edge(edge) { style: edge.look_like }
look Cell(cell) when cell.rubble { symbol: "%" }`);
  expect(out).toContain(
    drawn(`
          1  2  3
        ┌─────┬──┐
      1 │O1 O1║ %│
        │     ├──┤
      2 │O1 O1│ ·│
        └─────┴──┘

      O1   Ogre 1, at (1, 1)
      %    Rubble`),
  );
});

test("rows of hexes interlock, and a piece points its way", async () => {
  const out = await play(`board Sea = hex(1)
kind Boat { name: Text; at: Cell; facing: Int }
setup { spawn Boat(name: "Tern", at: Sea.cell(1, -1), facing: 210) }`);
  expect(out).toContain(
    drawn(`
         (0, -1)    ·   T↙
         (-1, 0)  ·   ·   ·
         (-1, 1)    ·   ·`),
  );
});

test("a large map of hexes is cut down to its pieces", async () => {
  const out = await play(`board Sea = hex(30)\nkind Boat { at: Cell }\nsetup { spawn Boat(at: Sea.cell(20, 5)) }`);
  expect(out.match(/^ +\(\d+, \d+\) /gm)).toHaveLength(7);
});

test("a track counts from its own first step, and named steps stand one to a line", async () => {
  const pawn = `kind Pawn { at: Cell }\nstate pawn = spawn Pawn(at: Road.cell(0))`;
  expect(await play(`board Road = track(-1, 1)\n${pawn}`)).toContain("-1  0  1\n    ·  P  ·");
  const zones = `board Road = track(0, 1)\nextend kind Cell { name = "yard" }\n${pawn}\nsetup { pawn.at.name = "gate" }`;
  expect(await play(zones)).toContain("gate  Pawn\n  yard  ·");
});

test("one of many consecutive numbers is typed as it is", async () => {
  const out = await play(`action bid(sum in 10..40) during go { log "bids {sum}" }`, "bid\n3\n12\n");
  expect(out).toMatch(/\(10 to 40\).*Type a number from 10 to 40.*bids 12/s);
});
