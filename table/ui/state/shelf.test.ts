import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { COUNTING, remote, tableOn } from "../../engine/testing/table";
import { TableSession } from "./session";
import { GameShelf } from "./shelf";

/** A tab of a browser that has `kept` these texts. */
async function tabOn(kept: Map<string, string>, rules = COUNTING, memory = new Map()) {
  const storage = {
    keys: async () => [...kept.keys()],
    read: async (key) => kept.get(key) ?? null,
    write: async (key, text) => ({ ok: true, value: text === null ? kept.delete(key) : kept.set(key, text) }),
    tab: { getItem: (key) => memory.get(key), setItem: (key, slot) => memory.set(key, slot) },
  };
  const shelf = new GameShelf(storage, "game", () => undefined);
  const session = new TableSession(shelf);
  await session.connect(remote(tableOn(rules).worker));
  await shelf.flush();
  const state = () => session.store.getState();
  async function play(...actions) {
    if (!state().frame) await session.start();
    for (const action of actions) await session.play({ kind: "action", action, keys: [] });
    await shelf.flush();
  }
  const total = () => state().frame.view.state[0].value.value;
  return { session, shelf, state, play, total, reload: () => tabOn(kept, rules, memory) };
}

test("a game comes back, also once it is finished, and until the next has begun", async () => {
  const first = await tabOn(new Map());
  await first.play("two", "two");
  const second = await first.reload();
  expect([second.state().settingUp, second.total()]).toEqual([false, 4]);
  await second.play("two", "two", "two");
  await second.session.restart();
  await second.shelf.flush();
  expect((await second.reload()).state().frame).toMatchObject({ moves: 5, deciding: null });
});

test("two tabs that play on from one game keep both, and each can reach the other's", async () => {
  const kept = new Map();
  const left = await tabOn(kept);
  await left.play("one");
  const right = await tabOn(kept);
  await left.play("one");
  expect(kept.size).toBe(1);
  await right.play("two");
  await left.play("one", "one");
  expect([(await left.reload()).total(), (await right.reload()).total()]).toEqual([4, 3]);

  const later = await tabOn(kept);
  await later.session.openKept(later.state().otherGames[0]);
  expect(later.total()).toBe(3);
  await later.session.forgetKept(later.state().otherGames[0]);
  expect([kept.size, (await tabOn(kept)).total()]).toEqual([1, 3]);
});

test("a game of Balance's doesn't push that of people off the shelf", async () => {
  const rules = COUNTING.replace("total / (total - total)", "total");
  const tab = await tabOn(new Map(), rules);
  await tab.play("two");
  const setup = { scenario: null, houses: [], without: [], settings: {}, seed: 1 };
  await tab.session.visit({ setup, game: 0, bots: { Ann: "random", Bob: "random" } }, true);
  await tab.shelf.flush();
  expect([tab.state().frame.deciding, (await tab.reload()).total()]).toEqual([null, 2]);
});

test.each(['{"version":1,"setup":7}', '{"version":2,"se', '{"version":3}'])("the table tells of %s", async (text) => {
  const kept = new Map([["game", text]]);
  expect((await tabOn(kept)).state()).toMatchObject({ settingUp: true, hasUnreadableGame: true });
  expect(kept.get("game")).toBe(text);
});

test("a game that was kept in version 1 comes back with its seats, notes, undone move and the roll that it waits for", async () => {
  const text = readFileSync(new URL("fixtures/version-1.json", import.meta.url), "utf8");
  const kept = new Map([["game", text]]);
  const { session, shelf, state, total, reload } = await tabOn(kept, JSON.parse(text).rules.texts[0]);
  expect(state().frame).toMatchObject({
    moves: 1,
    length: 2,
    notes: [{ move: 1, text: "A good start" }],
    setup: { bots: ["Bob"], ownDice: true },
  });
  expect(total()).toBe(5);
  await session.redo();
  await shelf.flush();
  expect(JSON.parse(kept.get("game")).version).toBe(2);
  expect((await reload()).state().frame.view.waiting.kind).toBe("dice");
});
