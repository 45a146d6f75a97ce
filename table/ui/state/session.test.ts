import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { COUNTING, remote, sample, tableOn } from "../../engine/testing/table";
import { USUAL_CHOICE } from "../start/switching";
import { plainStart } from "./draft";
import { lightOf } from "./lights";
import { TableSession } from "./session";

async function seated(text, change = {}) {
  const session = new TableSession();
  const { worker: api, file } = tableOn(text);
  const worker = remote(api);
  await session.connect(worker);
  await session.changeSetup(change);
  await session.start();
  const state = () => session.store.getState();
  return {
    session,
    state,
    edit: (edited) => {
      file.text = edited;
      return session.connect(worker);
    },
    cell: (x, y) => state().frame.view.boards[0].cells.find((cell) => cell.x === x && cell.y === y).id,
    piece: (index) => state().frame.view.pieces[index],
    choose: (name) =>
      session.chooseAction((state().drafts.at(-1) ?? state().frame).branches.find(({ action }) => action === name)),
  };
}

const corridor = (change = {}) => seated(sample("corridor"), { bots: ["Raiders"], ...change });

test("tic-tac-toe is one click a move", async () => {
  const { session, state, cell } = await seated(sample("tic-tac-toe"));
  for (const [x, y] of [
    [1, 1],
    [2, 1],
    [1, 2],
    [2, 2],
    [1, 3],
  ])
    await session.touch(cell(x, y));
  expect(state().frame.view.waiting).toMatchObject({ kind: "over", winners: ["Cross"] });
});

test("a refused square says why", async () => {
  const { session, state, cell } = await seated(sample("tic-tac-toe"), { houses: ["NoCentre"] });
  await session.touch(cell(2, 2));
  expect(state()).toMatchObject({ refusal: "the centre is closed on the first move", frame: { moves: 0 } });
});

test("a piece and then a lit square make a move", async () => {
  const { session, state, cell, piece } = await corridor();
  await session.touch(piece(0).id);
  const lights = [piece(0).id, cell(2, 2), cell(3, 2)].map((id) => lightOf(state().lights, id));
  expect(lights).toEqual(["picked", "target", undefined]);
  await session.touch(cell(2, 2));
  expect(piece(0).cell).toBe(cell(2, 2));
});

test("a click on a piece never plays the one action that is left to it", async () => {
  const { session, state, cell, piece, choose } = await corridor({ houses: ["Overwatch"], settings: { reach: "1" } });
  await session.touch(piece(0).id);
  await session.touch(cell(2, 2));
  await session.touch(piece(0).id);
  expect(state().frame.moves).toBe(1);
  await choose("watch");
  expect(state().frame.moves).toBe(2);
});

test("a click on another of one's pieces takes that one in hand, and a second click puts it down", async () => {
  const { session, state, piece, choose } = await seated(sample("corridor"));
  await session.liftCurtain();
  await choose("pass");
  await session.liftCurtain();
  await session.touch(piece(1).id);
  await session.touch(piece(2).id);
  expect([...state().lights.picked]).toEqual([piece(2).id]);
  await session.touch(piece(2).id);
  expect(state().drafts).toEqual([]);
});

test("a lone option is taken without asking, and Back goes past it", async () => {
  const { session, state, piece, choose } = await corridor();
  await choose("advance");
  expect(state().drafts).toMatchObject([{ action: "advance", picks: [{ value: { id: piece(0).id } }] }]);
  session.back();
  expect(state().lights.idle).toBe(true);
});

test("two clicks on one frame make one move", async () => {
  const { state, choose } = await seated(COUNTING);
  await Promise.all([choose("one"), choose("one")]);
  expect(state().frame.moves).toBe(1);
});

test("a click made while an edit redraws the table counts, if it is still legal", async () => {
  const { state, choose, edit } = await seated(COUNTING);
  await choose("one");
  await Promise.all([edit(COUNTING.replace("total += 2", "total += 4")), choose("two"), choose("two")]);
  expect(state().frame.view.state[0].value.value).toBe(1 + 4);
  await Promise.all([edit(`${COUNTING}forbid two when true because "twos are out"`), choose("two")]);
  expect(state()).toMatchObject({ refusal: "twos are out", frame: { moves: 2 } });
});

test("a piece in hand stays there through an edit", async () => {
  const { session, cell, piece, edit } = await seated(SKIRMISH);
  await session.touch(piece(0).id);
  await Promise.all([edit(SKIRMISH.replace("+= 10", "+= 20")), session.touch(cell(3, 1))]);
  expect(piece(0).cell).toBe(cell(3, 1));
});

test("a lone action's options, and a card in the hand, are one click each", async () => {
  const text = readFileSync(new URL("../../../templates/trick-taking.rules", import.meta.url), "utf8");
  const { session, state } = await seated(text, { bots: ["Bob", "Cy"] });
  await session.pick(plainStart(state().frame).options[2]);
  for (const _ of ["Bob", "Cy"]) await session.playBot();
  const field = (wanted) => state().frame.view.players[0].fields.find(({ name }) => name === wanted).value;
  const [first, ...rest] = field("hand").items;
  await session.touch(first.id);
  expect([field("prophecy").value, field("hand").items]).toEqual([2, rest]);
});

test("the game comes back in a new worker, though the old one never answered", async () => {
  const { session, state, choose } = await seated(COUNTING);
  await choose("two");
  void session.connect({ resume: () => new Promise(() => {}) });
  await Promise.resolve();
  await session.connect(remote(tableOn(COUNTING).worker));
  await choose("one");
  expect(state().frame.view.state[0].value.value).toBe(3);
});

const SHORT = `${COUNTING}house Short "Short" { set goal = 3 }\n`;

/** A table that shares its choice. `choose` changes that as another view would. */
async function sharing(text, first = {}, shelf = null) {
  const shared = { current: { ...USUAL_CHOICE, ...first }, choose: (choice) => (shared.current = choice) };
  const session = new TableSession(shelf, {}, shared);
  const { worker: api, file } = tableOn(text);
  const worker = remote(api);
  await session.connect(worker);
  const state = () => session.store.getState();
  return {
    session,
    shared,
    state,
    act: (name) => session.chooseAction(state().frame.branches.find(({ action }) => action === name)),
    choose(change) {
      shared.current = { ...shared.current, ...change };
      return session.followChoice();
    },
    edit(edited) {
      file.text = edited;
      return session.connect(worker);
    },
  };
}

test("a house rule that is ticked elsewhere joins the game from now on, and leaves it with its text", async () => {
  const { session, state, act, choose, edit } = await sharing(COUNTING);
  await session.start();
  await act("one");
  await edit(SHORT);
  await choose({ houses: ["Short"] });
  expect(state().frame).toMatchObject({ houses: ["Short"], moves: 1 });
  await edit(COUNTING);
  expect(state()).toMatchObject({ ruleFaults: [], differsFromChoice: false, frame: { houses: [], moves: 1 } });
  await edit(SHORT);
  expect(state().frame.houses).toEqual(["Short"]);
});

test("a setting typed elsewhere decides the game in progress, unless it has a fault", async () => {
  const { session, state, act, choose } = await sharing(COUNTING);
  await session.start();
  await act("two");
  await choose({ settings: { goal: "lots" } });
  expect(state()).toMatchObject({ differsFromChoice: true, faults: [] });
  await choose({ settings: { goal: "3" } });
  await act("one");
  expect(state()).toMatchObject({ differsFromChoice: false, frame: { deciding: null } });
});

test("the start screen begins with the shared choice and changes it, and going back to the game undoes that", async () => {
  const { session, shared, state } = await sharing(SHORT, { settings: { goal: "50" } });
  await session.start();
  await session.openSetup();
  await session.changeSetup({ houses: ["Short"] });
  expect(shared.current).toEqual({ ...USUAL_CHOICE, houses: ["Short"], settings: { goal: "50" } });
  session.closeSetup();
  expect([shared.current, state().frame.houses]).toEqual([{ ...USUAL_CHOICE, settings: { goal: "50" } }, []]);
});

test("another scenario leaves the game as it is, which says so, and the next game has it", async () => {
  const { session, state, act, choose } = await sharing(`${SHORT}scenario A "A" { }\nscenario B "B" { }`);
  await session.start();
  await act("one");
  await choose({ scenario: "A" });
  expect(state().differsFromChoice).toBe(false);
  await choose({ scenario: "B", houses: ["Short"] });
  expect(state()).toMatchObject({ differsFromChoice: true, frame: { scenario: "A", houses: [], moves: 1 } });
  await session.restart();
  expect(state()).toMatchObject({ differsFromChoice: false, frame: { scenario: "B", houses: ["Short"] } });
});

test("a game that comes back brings its choice, and a game of Balance's leaves the choice alone", async () => {
  let kept = null;
  const shelf = {
    read: async () => kept,
    others: async () => [],
    write: (game) => (kept = game() && JSON.stringify(game())),
  };
  const first = await sharing(SHORT, { settings: { goal: "7" } }, shelf);
  await first.session.start();
  await first.act("one");
  const { session, shared, state } = await sharing(SHORT, { houses: ["Short"] }, shelf);
  expect(shared.current).toEqual({ ...USUAL_CHOICE, settings: { goal: "7" } });
  await session.visit({ setup: { ...USUAL_CHOICE, houses: ["Short"], seed: 1 }, game: 0, bots: {} }, true);
  expect([shared.current.houses, state().frame.houses, state().differsFromChoice]).toEqual([[], ["Short"], true]);
});

test("a restart can be taken back", async () => {
  const { session, state, choose } = await seated(COUNTING);
  await choose("two");
  await session.restart();
  expect(state().frame.moves).toBe(0);
  await session.bringBackPrevious();
  expect(state().frame.view.state[0].value.value).toBe(2);
});

test("a typed seed is kept by a restart", async () => {
  const { session, state } = await seated(COUNTING);
  session.typeSeed(42);
  await session.restart();
  expect(state().frame.seed).toBeNull();
  await session.referee(true);
  expect(state().frame.seed).toBe(42);
});

const SKIRMISH = `game "Skirmish"
players Ann, Bob
board Field = square(5, 1)
enum Gun { Rifle }
extend kind Edge { shut = false }
kind Man { owner: Player; at: Cell; hits = 0 }
state ada = spawn Man(owner: Ann, at: Field.cell(1, 1))
state bo = spawn Man(owner: Bob, at: Field.cell(5, 1))
flow { go() }
turn go by Ann
action walk(man in [ada], to in [Field.cell(2, 1), Field.cell(3, 1)]) during go { man.at = to }
action shoot(man in [ada], gun in Gun, target in [bo]) during go { target.hits += 1 }
action lob(man in [ada], square in [Field.cell(4, 1)], gun in Gun) during go { bo.hits += 10 }
action shut(man in [ada], edge in man.at.edges) during go { edge.shut = true }
look Man(man) { sees: around(man.at, 1) }
look walk(man, to) { path: line(man.at, to) }
look lob(square, gun) { area: around(square, 1) }`;

const hitsOn = (piece) => piece.fields.find(({ name }) => name === "hits").value.value;

test("a piece in hand shows its sight, and what is pointed at shows its path or its area", async () => {
  const { session, state, cell, piece } = await seated(SKIRMISH);
  await session.touch(piece(0).id);
  await expect.poll(() => state().seen).toEqual([cell(1, 1), cell(2, 1)]);
  session.point(cell(3, 1));
  await expect.poll(() => state().preview?.path).toEqual([cell(2, 1), cell(3, 1)]);
  session.point(cell(4, 1));
  expect(state().preview).toBeNull();
  await expect.poll(() => state().preview?.area).toEqual([cell(3, 1), cell(4, 1), cell(5, 1)]);
});

test("an answer that comes after the pointer has left is not shown", async () => {
  const { session, state, cell, piece } = await seated(SKIRMISH);
  await session.touch(piece(0).id);
  session.point(cell(3, 1));
  await Promise.resolve();
  session.cancel();
  await session.seek(0);
  expect(state()).toMatchObject({ preview: null, seen: [] });
});

test("a lone weapon costs no click, before the target or after it", async () => {
  const { session, cell, piece } = await seated(SKIRMISH);
  for (const id of [piece(0).id, piece(1).id]) await session.touch(id);
  expect(hitsOn(piece(1))).toBe(1);
  for (const id of [piece(0).id, cell(4, 1)]) await session.touch(id);
  expect(hitsOn(piece(1))).toBe(11);
});

test("an edge is clicked like a square", async () => {
  const { session, state, piece } = await seated(SKIRMISH);
  await session.touch(piece(0).id);
  const [id] = [...state().lights.targets].find(([, { option }]) => option.edge?.x === 2);
  await session.touch(id);
  expect(state().frame.view.boards[0].edges).toMatchObject([{ x: 2, y: 1, side: "left", style: "wall" }]);
});

test("another's piece can be looked at, and nothing is played", async () => {
  const { session, state, cell, piece } = await seated(SKIRMISH);
  await session.touch(piece(1).id);
  await expect.poll(() => state().seen).toEqual([cell(4, 1), cell(5, 1)]);
  expect(state()).toMatchObject({ drafts: [], frame: { moves: 0 } });
});

test("the slider goes back and forth over the whole game", async () => {
  const { session, state, choose } = await seated(COUNTING);
  for (const action of ["one", "two", "two"]) await choose(action);
  const totals = [];
  for (const moves of [1, 0, 99, 2]) {
    await session.seek(moves);
    totals.push(state().frame.view.state[0].value.value);
  }
  expect(totals).toEqual([1, 0, 5, 3]);
});

const botGame = { setup: { scenario: null, houses: [], without: [], settings: {}, seed: 1 }, game: 3 };

test("a bots' game asks before it replaces one of people, which can be brought back", async () => {
  const { session, state, choose } = await seated(COUNTING.replace("total / (total - total)", "total"));
  await choose("two");
  const game = { ...botGame, bots: { Ann: "random", Bob: "greedy" } };
  await session.visit(game);
  expect(state()).toMatchObject({ visitor: game, frame: { moves: 1 } });
  await session.visit(game, true);
  expect(state()).toMatchObject({ visitor: null, frame: { deciding: null } });
  expect(JSON.parse(await session.query((api) => api.file())).record.game).toBe(3);
  await session.bringBackPrevious();
  expect(state().frame.view.state[0].value.value).toBe(2);
});

test("a bots' game that fails stands at that move, with its fault", async () => {
  const { session, state } = await seated(`game "Slip"
players Ann
state left = 3
flow { go() }
turn go by Ann
action spend during go { left -= 1; log "{6 / left}" }`);
  await session.visit({ ...botGame, bots: { Ann: "random" } });
  expect(state()).toMatchObject({ paused: true, frame: { moves: 2 }, faults: [{ places: [{ line: 6 }] }] });
});
