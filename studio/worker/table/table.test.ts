import { describe, expect, test } from "vitest";
import { COUNTING, must, sample, setup, tableOn } from "./testing/table";

const act = (api, action, ...keys) => must(api.play({ kind: "action", action, keys }));
const total = (frame) => frame.view.state.find(({ name }) => name === "total").value.value;
const ONLY_ONES = COUNTING.replace(/action two[\s\S]*?\nending/, "ending");

describe("playing", () => {
  test.each(["pig", "tic-tac-toe", "connect-four", "corridor"])("bots play %s to its end", (name) => {
    const { api } = tableOn(sample(name));
    const bots = must(api.offer(setup())).players.map((player) => player.name);
    let frame = must(api.start(setup({ bots, houses: name === "pig" ? ["Sprint"] : [] })));
    for (let move = 0; move < 2000 && frame.deciding !== null; move++) frame = must(api.playBot());
    expect(frame.view.waiting.kind).toBe("over");
    expect(must(tableOn(sample(name)).api.resume(structuredClone(frame.saved))).view).toEqual(frame.view);
  });

  test("a typed setting is played by, and the result has its measures", () => {
    const { api } = tableOn(COUNTING);
    must(api.start(setup({ settings: { goal: "3" } })));
    act(api, "two");
    expect(act(api, "two").view.waiting).toMatchObject({ kind: "over", winners: [], measures: [{ value: 4 }] });
  });

  test("a rule that fails names its line and changes nothing", () => {
    const { api } = tableOn(COUNTING);
    must(api.start(setup()));
    const outcome = api.play({ kind: "action", action: "split", keys: [] });
    expect(outcome.faults[0].places[0]).toMatchObject({ path: "game.rules", line: 11 });
    const frame = act(api, "one");
    expect([total(frame), frame.moves, frame.deciding]).toEqual([1, 1, "Bob"]);
  });

  test("nobody moves for the other kind of seat", () => {
    const { api } = tableOn(ONLY_ONES);
    must(api.start(setup({ bots: ["Bob"] })));
    expect(must(api.playBot()).moves).toBe(0);
    act(api, "one");
    expect(api.play({ kind: "action", action: "one", keys: [] }).ok).toBe(false);
    must(api.seatBots([]));
    expect(total(act(api, "one"))).toBe(2);
  });

  test("a piece picked first leads to each action that it can take, or says why not", () => {
    const { api } = tableOn(sample("corridor"));
    const [warden] = must(api.start(setup({ bots: ["Raiders"] }))).branches[0].options;
    const [advance, fire] = must(api.branches(null, [warden.key]));
    // At (1, 2) on a board three high, the warden has five neighbours, and the nearest raider is five squares off.
    expect(advance).toMatchObject({ action: "advance", refusal: null, options: { length: 5 } });
    expect(fire).toMatchObject({ action: "fire", refusal: expect.stringContaining("out of reach") });
    const step = [warden.key, advance.options[0].key];
    expect(must(api.branches(null, step))).toMatchObject([{ action: "advance", refusal: null, options: null }]);
  });
});

describe("undo", () => {
  test("skips the bots' moves both ways", () => {
    const { api } = tableOn(ONLY_ONES);
    must(api.start(setup({ bots: ["Bob"] })));
    act(api, "one");
    must(api.playBot());
    expect(must(api.undo())).toMatchObject({ moves: 0, deciding: "Ann", canUndo: false, canRedo: true });
    expect(must(api.redo())).toMatchObject({ moves: 2, deciding: "Ann", canRedo: false });
  });

  test("has nowhere to go before a person has moved", () => {
    const { api } = tableOn(ONLY_ONES);
    must(api.start(setup({ bots: ["Ann"] })));
    expect(must(api.playBot()).canUndo).toBe(false);
    expect(must(api.undo()).moves).toBe(1);
  });

  test("goes move by move when only bots play", () => {
    const { api } = tableOn(ONLY_ONES);
    must(api.start(setup({ bots: ["Ann", "Bob"] })));
    for (let move = 0; move < 3; move++) must(api.playBot());
    expect(total(must(api.undo()))).toBe(2);
  });

  test("what was undone can still be redone in a new worker", () => {
    const { api } = tableOn(COUNTING);
    must(api.start(setup()));
    act(api, "one");
    act(api, "two");
    const fresh = tableOn(COUNTING).api;
    expect(total(must(fresh.resume(must(api.undo()).saved)))).toBe(1);
    expect(total(must(fresh.redo()))).toBe(3);
  });
});

describe("secrets", () => {
  const profiles = (frame) =>
    frame.view.pieces.map(({ fields }) => fields.find(({ name }) => name === "profile").value.kind);

  test("people in hot seat see their own only after lifting the curtain", () => {
    const { api } = tableOn(sample("corridor"));
    const covered = must(api.start(setup()));
    expect(covered).toMatchObject({ curtain: "Wardens", branches: [] });
    expect(profiles(covered)).toEqual(["hidden", "hidden", "hidden"]);
    expect(api.play({ kind: "action", action: "pass", keys: [] }).ok).toBe(false);
    expect(profiles(must(api.liftCurtain()))).toEqual(["row", "hidden", "hidden"]);
    expect(profiles(act(api, "pass"))).toEqual(["hidden", "hidden", "hidden"]);
    expect(profiles(must(api.liftCurtain()))).toEqual(["hidden", "row", "row"]);
    expect(must(api.undo()).curtain).toBe("Wardens");
  });

  test("a lone person needs no curtain, and never sees the bot's", () => {
    const { api } = tableOn(sample("corridor"));
    expect(must(api.start(setup({ bots: ["Raiders"] }))).curtain).toBeNull();
    expect(profiles(act(api, "pass"))).toEqual(["row", "hidden", "hidden"]);
  });

  test("a game with none has no curtain", () => {
    expect(must(tableOn(COUNTING).api.start(setup())).curtain).toBeNull();
  });
});

describe("an edit in mid-game", () => {
  function played() {
    const { api, file } = tableOn(COUNTING);
    must(api.start(setup()));
    act(api, "one");
    act(api, "two");
    const { saved } = act(api, "one");
    const edit = (text, game = saved) => {
      file.text = text;
      return api.resume(game);
    };
    return { api, edit };
  }
  const NO_TWOS = `${COUNTING}forbid two when true because "twos are out"`;

  test("replays the moves on the new rules", () => {
    expect(total(must(played().edit(COUNTING.replace("total += 1", "total += 3"))))).toBe(3 + 2 + 3);
  });

  test("says where it stopped, and mending it brings the game back", () => {
    const { edit } = played();
    const stopped = must(edit(NO_TWOS));
    expect(total(stopped)).toBe(1);
    expect(stopped.divergence).toMatchObject({
      stopped: expect.stringContaining("twos are out"),
      replayed: 1,
      recorded: 3,
    });
    const mended = must(edit(COUNTING, stopped.saved));
    expect([total(mended), mended.divergence]).toEqual([4, null]);
  });

  test("looking back and forth in a stopped game loses none of it", () => {
    const { api, edit } = played();
    must(edit(NO_TWOS));
    must(api.undo());
    expect(total(must(edit(COUNTING, must(api.redo()).saved)))).toBe(4);
  });

  test("a new move goes on from where it stopped", () => {
    const { api, edit } = played();
    must(edit(NO_TWOS));
    const onward = act(api, "one");
    expect(onward.divergence).toBeNull();
    expect(total(must(edit(COUNTING, onward.saved)))).toBe(2);
  });

  test("rules that can't be started leave the game on the earlier ones", () => {
    const { api, edit } = played();
    expect(edit(`${COUNTING}setup { fail("no table") }`)).toMatchObject({
      ok: false,
      faults: [{ places: [{ line: 15 }] }],
    });
    expect(total(act(api, "two"))).toBe(6);
  });
});
