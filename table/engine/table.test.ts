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
    expect(must(tableOn(sample(name)).api.resume(api.saved())).view).toEqual(frame.view);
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

describe("a bot's move comes with the way that its piece went", () => {
  const walk = (path, rest = "") => {
    const { api } = tableOn(`players Ann, Bob
board Yard = square(4, 1)
kind Scout { owner: Player; at: Cell; secret nerve = 2 }
state scout = spawn Scout(owner: Ann, at: Yard.cell(1, 1))
flow { go(Ann); go(Bob) }
turn go(p: Player) by p once
action dash(to in [Yard.cell(4, 1)]) during go { scout.at = to }
look dash(to) { path: [cell in Yard where cell.x >= ${path}] }
${rest}`);
    must(api.start(setup({ bots: ["Ann"], minds: { Ann: "random" } })));
    return must(api.playBot()).trail;
  };
  test("as its look says", () => expect(walk("2")).toEqual(["Yard (2, 1)", "Yard (3, 1)", "Yard (4, 1)"]));
  test("as far as it came", () =>
    expect(walk("2", "instead of dash { scout.at = Yard.cell(3, 1) }")).toEqual(["Yard (2, 1)", "Yard (3, 1)"]));
  test("unless that rests on a secret", () => expect(walk("scout.nerve")).toEqual([]));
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
    must(api.undo());
    expect(total(must(fresh.resume(api.saved())))).toBe(1);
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

  const BIDS = `${COUNTING}kind Bid { owner: Player; secret size: Int }\n`;

  test("there is no curtain until the views differ, and then whoever had the screen takes it anew", () => {
    const { api } = tableOn(`${BIDS}after two when total > 2 { spawn Bid(owner: me, size: 1) }`);
    expect(must(api.start(setup())).curtain).toBeNull();
    expect([act(api, "one").curtain, act(api, "two").curtain]).toEqual([null, "Ann"]);
  });

  test.each([
    "action bid(size in 1..3) during step { spawn Bid(owner: me, size: size) }",
    'setup { spawn Bid(owner: Ann, size: choose(Ann, "How much?", 1..3)) }',
    "setup { spawn Bid(owner: Ann, size: 2) }\nlook Bid.size { shown: false }\naction show(size in [bid.size for bid in Bid]) during step { }",
  ])("a private question is asked behind the curtain: %s", (rules) => {
    expect(must(tableOn(BIDS + rules).api.start(setup())).curtain).toBe("Ann");
  });

  test("a card's look gives no secret away", () => {
    const { api } = tableOn(`${BIDS}state pot = [spawn Bid(owner: Bob, size: 2)]
look pot { cards: true }
look Bid(bid) { colour: "red"; icon: if bid.size > 1 then "sun" else "moon"; shown: false }`);
    const lookFor = (bot) => must(api.start(setup({ bots: [bot] }))).view.state[1].value.items[0].look;
    expect([lookFor("Ann"), lookFor("Bob")]).toEqual([
      { colour: "red", icon: "sun", face: { numbers: [{ label: "Size", value: ["2"] }] } },
      { colour: "red", face: {} },
    ]);
  });

  test("a game with none has no curtain", () => {
    expect(must(tableOn(COUNTING).api.start(setup())).curtain).toBeNull();
  });
});

describe("an edit in mid-game", () => {
  const THREES = COUNTING.replace("total += 1", "total += 3");
  const NO_TWOS = `${COUNTING}forbid two when true because "twos are out"`;
  const RENAMED = THREES.replaceAll("step", "go");

  function played() {
    const { api, file } = tableOn(COUNTING);
    must(api.start(setup()));
    for (const action of ["one", "two", "one"]) act(api, action);
    const edit = (text) => {
      file.text = text;
      return must(api.changeRules());
    };
    return { api, edit, file };
  }

  test("applies from now on, and the game comes back so in a new worker", () => {
    const { api, edit } = played();
    const edited = edit(THREES);
    expect([total(edited), edited.edited]).toEqual([4, true]);
    const frame = act(api, "one");
    expect([total(frame), frame.edited]).toEqual([7, false]);
    expect(must(tableOn(THREES).api.resume(api.saved())).view).toEqual(frame.view);
  });

  test("comments, examples and odds questions are no change of rules", () => {
    const { api, edit } = played();
    const remarks = ({ view }) => view.log.filter(({ kind }) => kind === "remark").length;
    const asides = `// Soon.\nexample "Own" { rule twice(n: Int): Int => 2 * n\n let x = 1\n expect twice(x) == 2 }\nodds "Die" => d6\n`;
    const idle = edit(COUNTING.replace("action one", "/// Adds one.\naction one") + asides);
    expect([remarks(idle), idle.edited, remarks(act(api, "one"))]).toEqual([0, false, 0]);
    expect(remarks(edit(THREES))).toBe(1);
    const both = edit(THREES + asides);
    expect([remarks(both), both.edited]).toEqual([1, true]);
  });

  test("before the first move, it starts the game anew", () => {
    const { api, file } = tableOn(COUNTING);
    must(api.start(setup()));
    file.text = COUNTING.replace("total = 0", "total = 6");
    expect(total(must(api.changeRules()))).toBe(6);
  });

  test("what if replays the game, follows further edits, and can be kept or dropped", () => {
    const { api, edit } = played();
    edit(THREES);
    const replay = must(api.whatIf());
    expect([total(replay), replay.divergence.changedMoves]).toEqual([3 + 2 + 3, [1, 2, 3]]);
    expect(total(edit(COUNTING.replace("total += 2", "total += 4")))).toBe(1 + 4 + 1);
    expect(total(must(api.endReplay(false)))).toBe(4);
    expect(total(act(api, "two"))).toBe(8);
    must(api.whatIf());
    const kept = must(api.endReplay(true));
    expect([total(kept), kept.divergence]).toEqual([10, null]);
  });

  test("what if shows each old value and line beside the new, as of the move that the replay stands at", () => {
    const { api, edit } = played();
    edit(THREES);
    must(api.whatIf());
    const { values, lines } = must(api.contrast());
    expect(values).toEqual([{ label: "Total", was: "4", now: "8" }]);
    expect(lines[0]).toEqual({ move: 1, was: expect.stringMatching(/0.*1$/), now: expect.stringMatching(/0.*3$/) });
    must(api.seek(1));
    expect(must(api.contrast()).values).toEqual([{ label: "Total", was: "1", now: "3" }]);
    expect(total(must(api.endReplay(false)))).toBe(4);
    expect(must(api.contrast())).toBeNull();
  });

  test("a replay says where it stopped, and loses nothing until a move is made in it", () => {
    const { api, edit } = played();
    edit(NO_TWOS);
    const stopped = must(api.whatIf());
    expect(stopped.divergence).toMatchObject({
      stopped: expect.stringContaining("twos are out"),
      replayed: 1,
      recorded: 3,
    });
    must(api.undo());
    expect(total(must(tableOn(NO_TWOS).api.resume(api.saved())))).toBe(4);
    must(api.redo());
    const onward = act(api, "one");
    expect([total(onward), onward.divergence, onward.length]).toEqual([2, null, 2]);
  });

  test("a game that can't be carried over is replayed, and mending the rules brings it back", () => {
    const { edit } = played();
    const replay = edit(RENAMED);
    expect([total(replay), replay.divergence.because]).toEqual([8, expect.stringContaining("step")]);
    const mended = edit(COUNTING);
    expect([total(mended), mended.divergence]).toEqual([4, null]);
  });

  test("or it can stay on its own rules", () => {
    const { api, edit } = played();
    edit(RENAMED);
    expect(must(api.endReplay(false)).pinned).toBe(true);
    edit(`${RENAMED}\n`);
    expect(total(act(api, "one"))).toBe(5);
  });

  test("rules that can neither take over nor start leave the game on the earlier ones", () => {
    const { api, file } = played();
    file.text = `${RENAMED}setup { fail("no table") }`;
    expect(api.changeRules()).toMatchObject({ ok: false, faults: [{ places: [{ line: 15 }] }] });
    expect(total(act(api, "one"))).toBe(5);
  });

  test("a house rule can be switched on in play", () => {
    const { api, edit } = played();
    edit(`${COUNTING}house Bonus "Bonus" { after one { total += 2 } }`);
    expect(must(api.changeRules({ houses: ["Bonus"] })).houses).toEqual(["Bonus"]);
    expect(total(act(api, "one"))).toBe(7);
  });

  test("each line of the log leads to the text that wrote it", () => {
    const { api, edit } = played();
    edit(`// Moved down.\n${THREES}`);
    const updates = act(api, "one").view.log.filter(({ kind }) => kind === "update");
    const written = updates
      .map((line) => must(api.ruleBehind(line)))
      .map(({ text, start }) => text.slice(start, start + 10));
    expect(written.slice(-2)).toEqual(["total += 1", "total += 3"]);
  });
});

describe("a playtest file", () => {
  function file() {
    const { api } = tableOn(COUNTING);
    must(api.start(setup({ bots: ["Bob"], minds: { Bob: "search" }, settings: { goal: "30" } })));
    act(api, "one");
    must(api.setNotes([{ move: 1, text: "Slow start" }]));
    return must(api.file());
  }

  test("opens with its seats, settings and notes", () => {
    expect(must(tableOn(COUNTING).api.openFile(file()))).toMatchObject({
      notes: [{ text: "Slow start" }],
      moves: 1,
      setup: { bots: ["Bob"], minds: { Bob: "search" }, settings: { goal: "30" } },
    });
  });

  test("stays on the rules that it carries, until it is told to take the present ones", () => {
    const { api } = tableOn(COUNTING.replace("total += 1", "total += 3"));
    expect(must(api.openFile(file())).pinned).toBe(true);
    must(api.seatBots([]));
    must(api.changeRules());
    expect(total(act(api, "one"))).toBe(2);
    must(api.changeRules({}));
    expect(total(act(api, "one"))).toBe(5);
  });

  test("that is none says so, and leaves the game on the table", () => {
    const { api } = tableOn(COUNTING);
    must(api.start(setup()));
    expect(api.openFile("{}").faults[0].message).toContain("not a Rulewright playtest");
    expect(total(act(api, "two"))).toBe(2);
  });
});

test("only the referee sees and corrects secrets, and undo takes a correction back", () => {
  const { api } = tableOn(`${COUNTING}secret state code = 7`);
  const code = (frame) => frame.view.state.find(({ name }) => name === "code").value.text;
  const correction = { kind: "set", piece: null, field: "code", value: 9 };
  expect(code(must(api.start(setup({ bots: ["Ann"] }))))).toBe("hidden");
  expect([api.form(null).ok, api.correct(correction).ok]).toEqual([false, false]);
  expect(code(must(api.referee(true)))).toBe("7");
  const corrected = must(api.correct(correction));
  expect(code(corrected)).toBe("9");
  expect(corrected.view.log.map(({ text }) => text)).toContain("The referee changes “Code” from 7 to 9.");
  expect(code(must(api.undo()))).toBe("7");
  expect(code(must(api.referee(false)))).toBe("hidden");
});

test("a number's story is told to the person at the screen", () => {
  const { api } = tableOn(`${COUNTING}secret state code = 7\nafter one { total = code - 4 }`);
  must(api.start(setup({ bots: ["Bob"] })));
  act(api, "one");
  const story = () => must(api.why({ move: 1, text: "Total: 1 → 3", copy: 0, index: 1 }, []));
  expect(story()).toMatchObject({ isSecret: true, working: null, parts: [] });
  must(api.referee(true));
  expect(story().working).toBe("7 − 4");
});

test("a number from a spreadsheet leads to its cell", () => {
  const { api } = tableOn(`${COUNTING}table Gun(range: Int) from "guns.csv"\nafter one { total = Rifle.range }`, {
    "guns.csv": "name,range\nPistol,12\nRifle,24\n",
  });
  must(api.start(setup()));
  act(api, "one");
  const stepsIn = (why) => [why, ...(why.parts ?? []).flatMap(stepsIn)];
  const steps = stepsIn(must(api.why({ move: 1, text: "Total: 1 → 24", copy: 0, index: 1 }, [])));
  const places = steps.map((step) => must(api.ruleBehind(step)));
  expect(places.map(({ path, text, start, end }) => [path, text.slice(start, end)])).toContainEqual(["guns.csv", "24"]);
});

describe("a corrected game as an example", () => {
  const RULES = `players Ann
board Yard = square(4, 1)
kind Post { at: Cell; life = 5 within 0..9 }
state force = 1
setup { spawn Post(at: Yard.cell(1, 1)); spawn Post(at: Yard.cell(2, 1)) }
flow { go() }
turn go by Ann
action sweep during go { for post in Post { post.life -= force * post.at.x } }
`;
  function refereed() {
    const { api } = tableOn(RULES);
    const [first, second] = must(api.start(setup())).view.pieces.map(({ id }) => id);
    must(api.referee(true));
    return { api, first, second };
  }

  test("sets, moves, adds and removes as the referee did", () => {
    const { api, first, second } = refereed();
    must(api.correct({ kind: "set", piece: null, field: "force", value: 2 }));
    must(api.correct({ kind: "remove", piece: second }));
    act(api, "sweep");
    must(api.correct({ kind: "set", piece: first, field: "life", value: 9 }));
    must(api.correct({ kind: "set", piece: first, field: "at", value: "Yard (4, 1)" }));
    must(api.correct({ kind: "spawn", of: "Post", fields: [{ name: "at", value: "Yard (2, 1)" }] }));
    act(api, "sweep");
    const example = must(api.asExample("Sweeping", 1));
    // 9 less 2 times 4, and 5 less 2 times 2.
    expect(example).toContain("expect post_1.life == 1\n  expect post_3.life == 1");
    expect(example).toContain("remove(post_2)");
    expect(example).toContain("let post_3 = spawn Post(at: Yard.cell(2, 1))");
  });

  test("is refused where it wouldn't pass", () => {
    const { api, first } = refereed();
    must(api.correct({ kind: "set", piece: first, field: "life", value: 20 }));
    must(api.correct({ kind: "set", piece: null, field: "force", value: 15 }));
    act(api, "sweep");
    expect(api.asExample("Past the bounds", 1).faults[0].message).toContain("come out differently");
  });
});
