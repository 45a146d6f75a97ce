import { expect, test } from "vitest";
import { COUNTING, remote, sample, tableOn } from "../../../worker/table/testing/table";
import { lightOf } from "./lights";
import { TableSession } from "./session";

async function seated(text, change = {}) {
  const session = new TableSession();
  await session.connect(remote(tableOn(text).api));
  await session.changeSetup(change);
  await session.start();
  const state = () => session.store.getState();
  return {
    session,
    state,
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

test("the game comes back in a new worker, though the old one never answered", async () => {
  const { session, state, choose } = await seated(COUNTING);
  await choose("two");
  void session.connect({ resume: () => new Promise(() => {}) });
  await Promise.resolve();
  await session.connect(remote(tableOn(COUNTING).api));
  await choose("one");
  expect(state().frame.view.state[0].value.value).toBe(3);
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
  expect(state().frame.saved.setup.seed).toBe(42);
});

test("a game in progress comes back from the shelf, and a finished one leaves it", async () => {
  let text = "null";
  const shelf = {
    read: async () => JSON.parse(text),
    write: (value) => {
      text = JSON.stringify(value);
    },
  };
  const sitDown = async () => {
    const session = new TableSession(shelf);
    await session.connect(remote(tableOn(sample("tic-tac-toe")).api));
    const mark = (index) => session.touch(session.store.getState().frame.view.boards[0].cells[index].id);
    return { session, mark };
  };
  const first = await sitDown();
  await first.session.start();
  for (const index of [0, 3, 1, 4]) await first.mark(index);

  const second = await sitDown();
  expect(second.session.store.getState()).toMatchObject({ settingUp: false, frame: { moves: 4 } });
  await second.mark(2);
  expect(second.session.store.getState().frame.view.waiting).toMatchObject({ winners: ["Cross"] });
  expect(text).toBe("null");

  text = '{"version":1,"setup":7}';
  expect((await sitDown()).session.store.getState()).toMatchObject({ settingUp: true, frame: null, faults: [] });
});
