import { expect, test } from "vitest";
import { Language } from "./language";
import { mapLooks } from "./map-looks";
import { rulesOf } from "./testing/rules";

const GAME = `players Ann, Bob
board Floor
extend kind Cell { wet = false; rock = false }
extend kind Edge { door = false }
kind Guard { owner: Player; at: Cell }
legend Floor {
  cell "~" => cell.wet = true
  cell "#" => cell.rock = true
  cell "g" => spawn Guard(owner: Bob, at: cell)
  edge "=" => edge.door = true
}
turn go by Ann
action rest during go { }
flow { go() }
look Guard { icon: "hood" }
look Cell(cell) when cell.wet { colour: "aqua" }
look Cell(cell) when cell.rock { shown: false }
look Edge(edge) when edge.door { style: "door" }
scenario Dry "Dry" {
  map Floor """
    .
    """
}
use "moat.rules"
`;
const MOAT = `scenario Moat "Moat" {
  setup { spawn Guard(owner: Ann, at: Floor.cell(1, 1)) }
  map Floor with edges """
    +.+.+.+.+.+
    .~.~.~=g.#.
    +.+.+.+.+.+
    """
}`;

test("a symbol looks as most of its places do, in the scenario that has the map", () => {
  const language = new Language();
  const rules = rulesOf(GAME, { "moat.rules": MOAT }, language);
  const looks = mapLooks(rules, language.pictures(), "moat.rules");
  expect(Object.fromEntries([...looks].map(([key, look]) => [key.split(" ")[1], look]))).toEqual({
    "~": { colour: "aqua" },
    "#": { isHole: true },
    g: { icon: "hood", piece: { seat: 1 } },
    "=": { style: "door" },
  });
});
