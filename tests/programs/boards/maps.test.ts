import { describe, expect, test } from "vitest";
import { locate } from "../../../compiler/index";
import { diagnose, fails, passes, refuses, truths } from "../../testing/programs";

const FLOOR = `board Floor
  extend kind Cell { rubble = false }
  extend kind Edge { wall = false }
  legend Floor { cell "%" => cell.rubble = true; edge "|", "-" => edge.wall = true }`;

function placeOfFault(text: string) {
  const { problems, report } = diagnose(text);
  expect(problems.length, report).toBe(1);
  const { line, column } = locate(text, problems[0].at.start);
  return { line, column, message: problems[0].message };
}

describe("maps", () => {
  truths(
    "edges lie between the cells, and on the rim",
    `${FLOOR}
    map Floor with edges """
      +-+-+-+
      |. %|.|
      + +-+ +
      |. . .|
      +-+-+-+
      """`,
    `Floor.width == 3 and Floor.height == 2 and count(Edge) == 17
    [c in Floor where c.rubble] == [Floor.cell(2, 1)]
    count(e in Edge where e.wall) == 12
    [e.wall for e in Floor.cell(2, 1).edges] == [true, false, true, true]
    edge_between(Floor.cell(3, 1), Floor.cell(2, 1))?.wall == true
    edge_between(Floor.cell(1, 1), Floor.cell(2, 2)) == none
    Floor.cell(2, 1).edges[4].cells == [Floor.cell(2, 1), Floor.cell(2, 2)]
    Floor.cell(1, 1).edges[2].cells == [Floor.cell(1, 1)]
    count(Floor.cell(2, 1).edges[4].touching) == 6 and count(Floor.cell(1, 1).edges[1].touching) == 3`,
  );

  passes(
    "the scenario chooses the map and may change a symbol, after the base game's states and before its own",
    `${FLOOR}
    state found = 10
    map Floor "."
    scenario Plain "Plain" {}
    scenario Ruin "Ruin" {
      state then_found = found
      legend Floor { cell "%" => found += 1 }
      map Floor """
        %.%
        """
    }
    example "plain" in Plain { expect count(Floor) == 1 and found == 10 }
    example "ruin" in Ruin { expect then_found == 12 and not any(c.rubble for c in Floor) }`,
  );

  test.each(["\n", "\r\n"])("an unknown symbol is an error at its place, with the line end %j", (end) => {
    const text = `${FLOOR}\nmap Floor """\n  ...\n  .%?\n  """`.replaceAll("\n", end);
    expect(placeOfFault(text)).toEqual({ line: 7, column: 5, message: "No legend says what `?` means for a cell." });
  });

  test.each([
    ["..\n...\n...", 6, 2],
    ["...\n....\n...", 7, 4],
  ])("the odd row out is the ragged one in %j", (rows, line, length) => {
    const message = `This row has ${length} symbols, and the map is 3 wide.`;
    expect(placeOfFault(`${FLOOR}\nmap Floor """\n${rows}\n"""`)).toEqual({ line, column: 1, message });
  });

  refuses("a board needs a map", "board Floor // here", "no map");
  refuses("a board with a shape takes none", 'board Grid = square(2, 2)\nmap Grid ".." // here', "shape of its own");
  refuses("one layer has one map", 'board Floor\nmap Floor "."\nmap Floor ".." // here', "Floor");
  refuses(
    "a symbol has one meaning",
    'board F\nmap F "."\nlegend F { cell "a" => log "x"\ncell "a" => log "y" } // here',
    "two meanings",
  );
  fails(
    "a cell off the board",
    'board Grid = square(2, 2)\nexample "a" { expect Grid.cell(3, 1).x == 3 } // here',
    "no cell at (3, 1)",
  );

  passes(
    "an area is set by the scenario",
    `board Grid = square(3, 3)
    area Dock = []
    scenario A "A" { set Dock = Grid.block(0, 2, 3, 5) }
    example "a" { expect [[c.x, c.y] for c in Dock] == [[1, 2], [2, 2], [1, 3], [2, 3]] }`,
  );
});

describe("a board for each piece", () => {
  const SHIPS = `board Decks = tiles(2)
    extend kind Cell { helm = false; soot = 0 }
    legend Decks { cell "H" => cell.helm = true }
    kind Hand { at: Cell }`;

  passes(
    "has cells of its own, and pieces move between boards",
    `${SHIPS}
    state small = lay_out(Decks, "H")
    state large = lay_out(Decks, ".H.")
    state hand = spawn Hand(at: small.cell(2, 2))
    rule fire { if roll(d6) > 4 { large.cell(1, 1).soot += 1 } }
    rule two_fires: Int { fire; fire; return sum(c.soot for c in Cell) }
    rule late: Int { let extra = lay_out(Decks, if roll(d2) == 1 then "H" else "HH"); fire; return extra.width }
    example "a" {
      expect count(Board) == 2 and count(Decks) == 0 and count(Cell) == 16
      expect [c in large.cells where c.helm] == [large.cell(3, 1)]
      hand.at = large.cell(6, 2)
      expect hand.at.board == large and Hand.at(small.cell(2, 2)) == none and Hand.at(large.cell(6, 2)) == hand
      expect not in_sight(hand.at, small.cell(1, 1))
      expect two_fires == 1 with chance 4/9
      expect late == 4 with chance 1/2
    }`,
  );

  refuses(
    "its plan's faults are found by checking",
    `${SHIPS}\nstate a = lay_out(Decks, """\nH.\n.Q // here\n""")`,
    "This row",
  );
  test("at the symbol, also through a table", () => {
    const text = `${SHIPS}\nrule build(plan: Text): Board => lay_out(Decks, plan)\nstate a = build("""\nH.\n.Q\n""")`;
    expect(placeOfFault(text)).toMatchObject({ line: 8, column: 2 });
  });
});

describe("pieces on the board", () => {
  passes(
    "are found where they stand, whatever moved them",
    `board Grid = square(4, 4)
    kind Unit { at: Cell?; footprint = 1 }
    state ogre = spawn Unit(at: Grid.cell(2, 2), footprint: 2)
    state rat = spawn Unit(at: Grid.cell(3, 3))
    rule scurry: Bool { rat.at = Grid.cell(roll(d4), 1); return Unit.at(Grid.cell(1, 1)) == rat }
    example "a" {
      expect [c in Grid where Unit.at(c) == ogre] == Grid.block(2, 2, 2, 2) and count(ogre.cells) == 4
      expect Unit.all_at(Grid.cell(3, 3)) == [ogre, rat]
      expect scurry with chance 1/4
      ogre.footprint = 1
      expect Unit.at(Grid.cell(3, 3)) == rat
      rat.at = none
      remove(ogre)
      expect all(Unit.at(c) == none for c in Grid) and rat.cells == []
    }`,
  );
});

truths(
  "tracks",
  "board Range = track(0, 4)",
  `[c.x for c in Range] == [0, 1, 2, 3, 4] and Range.at(5) == none
  distance(Range.cell(0), Range.cell(3)) == 3 and neighbors(Range.cell(0)) == [Range.cell(1)]
  line(Range.cell(3), Range.cell(1)) == [Range.cell(2), Range.cell(1)]
  "{Range.cell(2)}" == "Range 2"`,
);

truths(
  "hexes",
  "board Space = hex(3)\nsetting middle = Space.cell(0, 0)",
  `count(Space) == 37 and Space.at(3, 1) == none and Space.at(-3, 3) != none
  [[c.x, c.y] for c in neighbors(middle)] == [[0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1]]
  [bearing(middle, c) for c in neighbors(middle)] == [330, 30, 270, 90, 210, 150]
  all(ahead(middle, bearing(middle, c)) == c for c in neighbors(middle))
  distance(Space.cell(-1, -1), Space.cell(1, 1)) == 4 and distance(Space.cell(-1, 1), Space.cell(1, -1)) == 2
  count(around(middle, 2)) == 19 and ahead(middle, 90, steps: 4) == none
  count(arc(middle, 90, 60, 3)) == 3 + 5 + 7 and count(arc(middle, 90, 30, 2)) == 1 + 3
  angle_off(middle, 30, Space.cell(0, -1)) == -60 and angle_off(middle, 90, Space.cell(-2, 0)) == 180
  turned(30, -60) == 330 and turned(330, 60) == 30
  ray(middle, Space.cell(1, 0)) == [Space.cell(x, 0) for x in 1..3]
  in_sight(middle, Space.cell(1, 1), cell_blocks: cell == Space.cell(1, 0))
  not in_sight(middle, Space.cell(1, 1), cell_blocks: true)
  all(count(line(a, middle)) == distance(a, middle) for a in Space) and straight_distance(middle, Space.cell(1, 1)) == 2`,
);

truths(
  "a cell just outside an arc never rounds into it",
  "board Grid = square(200, 200)\nsetting corner = Grid.cell(1, 1)",
  `bearing(corner, Grid.cell(200, 2)) == 91 and bearing(corner, Grid.cell(200, 200)) == 135
  straight_distance(corner, Grid.cell(4, 5)) == 5 and straight_distance(corner, Grid.cell(2, 2), round_down: true) == 1`,
);

truths(
  "a test of a cell's column or row finds just those cells",
  "board Grid = square(3, 2)",
  `[[c.y for c in Grid where c.x == x] for x in 0..4] == [[], [1, 2], [1, 2], [1, 2], []]
  [[c.x for c in Grid where c.y == y and c.x > 1] for y in 0..3] == [[], [2, 3], [2, 3], []]`,
);
