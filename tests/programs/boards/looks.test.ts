import { expect, test } from "vitest";
import { Playtest } from "../../../runtime/index";
import { build, refuses } from "../../testing/programs";

const GAME = `players Ann, Bob
  board Field = square(3, 2)
  die Red = [0, 1]
  extend kind Edge { shut = false }
  table Rank {
    |        | icon: Text |
    | Squire | "sword"    |
    | Knight | "horse"    |
  }
  kind Fighter { owner: Player; at: Cell; secret rank: Rank; life = 2 within 0..3; facing = 90; tally = 0 }
  area Camp = Field.block(1, 1, 1, 2)
  state hero = spawn Fighter(owner: Ann, at: Field.cell(1, 1), rank: Knight)
  setup { Field.cell(3, 2).edges[2].shut = true }
  turn go(fighter: Fighter) by fighter.owner
  action march(to in Field) during go { fighter.at = to }
  flow { go(hero) }
  look Ann { colour: "teal" }
  look Red { colour: "#f00" }
  look Fighter { icon: "hood"; badge: "Brave" }
  look Fighter(f) { icon: f.rank.icon; sees: neighbors(f.at) }
  look Fighter(f) when f.rank == Knight { badge: "Noble" }
  look Fighter.tally { shown: false }
  look Cell(cell) when cell.x == 2 and cell.y == 2 { shown: false }
  look march(to) { path: line(fighter.at, to) }`;

const start = (more = "", seed = 1) => Playtest.start(build(`${GAME}\n${more}`), {}, seed);

test("a view carries the looks, the later ones winning", () => {
  const view = start().view("Ann");
  expect(view.pieces).toMatchObject([{ facing: 90, look: { icon: "horse", badges: ["Brave", "Noble"] } }]);
  expect(view.pieces[0].fields.map(({ name }) => name)).toEqual(["owner", "at", "rank", "life", "facing"]);
  expect(view.pieces[0].fields[3].track).toMatchObject({ least: 0, most: 3 });
  expect(view).toMatchObject({
    players: [{ look: { colour: "teal" } }, { look: {} }],
    dice: [{ look: { colour: "#f00" } }],
  });
  expect(view.areas).toMatchObject([{ label: "Camp", cells: ["Field (1, 1)", "Field (1, 2)"] }]);
  expect(view.boards[0].cells).toHaveLength(5);
  expect(view.boards[0].edges).toMatchObject([{ x: 3, y: 2, side: "left", style: "wall" }]);
  expect(view.waiting).toMatchObject({ about: [{ id: view.pieces[0].id }] });
});

test("a look that reads a secret is left out for those who can't see it, even if it fails", () => {
  const table = start('look Fighter(f) { colour: if f.rank == Knight then fail("a knight") else "red" }');
  expect(table.view("Bob")).toMatchObject({ faultInLooks: null });
  expect(table.view("Bob").pieces[0].look).toEqual({ icon: "hood", badges: ["Brave"] });
  expect(table.view("Ann").faultInLooks).toMatchObject({ message: "a knight" });
});

test("a computed colour that is none is dropped", () => {
  expect(start('look Bob { colour: "url({1})" }').view(null).players[1].look).toEqual({});
});

test("an action shows its path, and a piece what it sees", () => {
  const table = start();
  expect(table.preview("march", [])).toEqual({ path: [], area: [] });
  expect(table.preview("march", ["Field (3, 1)"]).path).toEqual(["Field (2, 1)", "Field (3, 1)"]);
  expect(table.sees("Fighter#1", "Bob")).toEqual(["Field (2, 1)", "Field (1, 2)", "Field (2, 2)"]);
});

test("neither a hidden piece's number nor its place in a list tells when it was made", () => {
  const bundle = build(`players Ann, Bob
    kind Blip { owner: Player; secret big: Bool }
    turn go by Ann
    action shoot(blip in Blip) during go { reveal(blip) }
    flow { for n in 1..4 { spawn Blip(owner: Bob, big: n == 4) }; go }`);
  const places = Array.from({ length: 40 }, (_, seed) => {
    const table = Playtest.start(bundle, {}, seed);
    const labels = ["Blip 1", "Blip 2", "Blip 3", "Blip 4"];
    expect(table.options("shoot", []).map(({ value }) => value.text)).toEqual(labels);
    expect(table.view("Ann").pieces.map(({ label }) => label)).toEqual(labels);
    return table.view("Bob").pieces.findIndex(({ fields }) => fields[1].value.value);
  });
  expect(new Set(places)).toEqual(new Set([0, 1, 2, 3]));
});

test("a typed answer is recorded, and replays", () => {
  const bundle = build('players Ann\nstate name = ask_text(Ann, "Name?", usually: "Tern")');
  const table = Playtest.start(bundle, {}, 1);
  expect(table.view("Ann").waiting).toEqual({ kind: "text", player: "Ann", prompt: "Name?", suggestion: "Tern" });
  table.play({ kind: "text", text: '"Swift"' });
  expect(Playtest.replay(bundle, table.record()).playtest.view(null).state[0].value.text).toBe('"Swift"');
});

refuses("a look only looks", `${GAME}\nlook Fighter { facing: roll(d6) } // here`, "A look can't roll");
refuses("a property that it lacks", `${GAME}\nlook Fighter { color: "red" } // here`, "`colour`");
refuses("a colour that is none", `${GAME}\nlook Fighter { colour: "r(d" } // here`, "not a colour");
