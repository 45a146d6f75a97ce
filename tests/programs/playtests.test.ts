import { describe, expect, test } from "vitest";
import { openPlaytest, playtestFileOf, readPlaytest, writePlaytest } from "../../compiler/index";
import { Playtest } from "../../runtime/index";
import { build, failuresOf, faultOf } from "../testing/programs";
import { sampleText } from "../testing/samples";
import { REFEREE } from "../testing/table";

const GAME = `game "Skirmish"
  players Ann, Bob
  board Field = square(4, 2)
  enum Stance { Open, Guarded }
  kind Unit { owner: Player; name: Text; at: Cell; life = 3; stance = Open; foe: Unit? }
  kind Charm { bearer: Unit; uses = 2 }
  state round = 0
  state ann = spawn Unit(owner: Ann, name: "Red fox", at: Field.cell(1, 1))
  state bob = spawn Unit(owner: Bob, name: "Owl", at: Field.cell(4, 2))
  state charm = spawn Charm(bearer: ann)
  rule armor(unit: Unit): Int => 3
  flow { repeat 9 { round += 1; for side in Player { orders(side) } } }
  phase orders(side: Player) { var done = 0; repeat 2 { order(side); done += 1 }; log "{done} orders" }
  turn order(side: Player) by side once
  action walk(unit in Unit where unit.owner == me, to in neighbors(unit.at)) during order { unit.at = to }
  action strike(target in Unit where target.owner != me) during order {
    let hit = roll(d6) > armor(target)
    if hit and not confirm(target.owner, "Dodge?", usually: false) { target.life -= 1 }
  }
  ending fallen when exists(u in Unit where u.life <= 0) { win(if ann.life > 0 then Ann else Bob) }`;

const act = (game, action, ...keys) => game.play({ kind: "action", action, keys });
const position = (game) => ({ ...game.view(REFEREE), log: [] });
const field = (game, label, name) =>
  game
    .view(REFEREE)
    .pieces.find((piece) => piece.label === label)
    .fields.find((each) => each.name === name).value.text;
const reopened = (game) => openPlaytest(readPlaytest(writePlaytest(playtestFileOf(game))));

function played(moves, rules = GAME, seed = 2) {
  const game = Playtest.start(build(rules), {}, seed);
  while (game.moves < moves && game.deciding !== null) game.playBot();
  return game;
}

describe("an edit from now on", () => {
  const EDITS = {
    "a changed number": GAME.replace("Int => 3", "Int => 6"),
    "new declarations before all others": `enum Mood { Calm }\nkind Rock { mood = Calm }\nrule spare: Int => 1\n${GAME}`,
    "changes to the rules that are running": `${GAME}\nbefore orders(side) { log "{side}" }\nafter orders(side) { log "{side}" }\nafter order { log "done" }\namend armor within orders(side) when side == Ann => result`,
    "a line before the running loop": GAME.replace("var done = 0;", "if round > 99 { roll(d4) }; var done = 0;"),
    "rows in another order": GAME.replace("{ Open, Guarded }", "{ Wary, Guarded, Open }"),
  };
  test.each(Object.entries(EDITS))("keeps the position at every move, with %s", (_, text) => {
    const [game, bundle] = [played(14), build(text)];
    for (let move = game.moves; move >= 0; move--) {
      game.seek(move);
      const before = JSON.stringify(position(game), (key, value) =>
        key === "at" && value?.file !== undefined ? null : value,
      );
      const copy = reopened(game).playtest;
      copy.changeRules(bundle);
      expect(
        JSON.stringify(position(copy), (key, value) => (key === "at" && value?.file !== undefined ? null : value)),
      ).toBe(before);
      while (copy.deciding !== null) copy.playBot();
      expect(
        copy
          .view(null)
          .log.filter(({ text }) => /\d orders/.test(text))
          .map(({ text }) => text),
      ).not.toContain("1 orders");
    }
  });

  test("applies the new rule, gives new fields and states their first values, and outlasts an undo", () => {
    const game = played(0);
    act(game, "walk", "Unit#1", "Field (2, 1)");
    game.changeRules(
      build(`${GAME.replace("Int => 3", "Int => 6")}\nextend kind Unit { luck = life + 1 }\nstate omen = round * 7`),
    );
    expect([field(game, "Red fox", "luck"), game.view(null).state.at(-1).value.text]).toEqual(["4", "7"]);
    expect(game.forecast("strike", ["Unit#2"]).changes).toEqual([]);
    game.undo();
    expect(field(game, "Red fox", "at")).toBe("(1, 1)");
    expect(game.forecast("strike", ["Unit#2"]).changes).toEqual([]);
  });

  test.each([
    [GAME.replace("square(4, 2)", "square(5, 2)"), "board"],
    [GAME.replace("{ orders(side) }", "{ order(side) }"), "`orders` is running"],
    [GAME.replace("{ Open, Guarded }", "{ Wide, Guarded }").replace("= Open", "= Wide"), "Open"],
  ])("says why it can't, and changes nothing (%#)", (text, reason) => {
    const game = played(3);
    const before = game.view(REFEREE);
    expect(faultOf(() => game.changeRules(build(text))).message).toContain(reason);
    expect(game.view(REFEREE)).toEqual(before);
  });
});

describe("a playtest file", () => {
  test("opens whole on the rules that it carries, with its corrections, notes and undone moves", () => {
    const game = played(4);
    while (game.view(REFEREE).waiting.kind !== "action") game.playBot();
    game.changeRules(build(`${GAME.replace("Int => 3", "Int => 0")}\nsetting spare = 1`, { settings: { spare: "5" } }));
    game.correct({ kind: "set", piece: "Unit#2", field: "life", value: 9 });
    for (let move = 0; move < 8; move++) game.playBot();
    game.notes = [{ move: 3, text: "Too easy" }];
    game.seek(7);
    const { playtest, stopped, changed } = reopened(game);
    expect([stopped, changed, playtest.notes, playtest.length]).toEqual([null, null, game.notes, game.length]);
    for (const move of [7, game.length]) {
      for (const each of [game, playtest]) each.seek(move);
      expect(playtest.view(REFEREE)).toEqual(game.view(REFEREE));
    }
  });

  test.each([
    [(text) => text.slice(0, 300), "cut short"],
    [(text) => text.replace('"version":1', '"version":2'), "newer"],
    [() => "[1]", "not a Rulewright playtest"],
    [(text) => text.replace('"text":0', '"text":7'), "damaged"],
  ])("that can't be read says why (%#)", (damage, reason) => {
    expect(faultOf(() => readPlaytest(damage(writePlaytest(playtestFileOf(played(1)))))).message).toContain(reason);
  });

  test("replayed on other rules marks the moves that came out differently", () => {
    const game = Playtest.start(build(GAME), {}, 1, 0, true);
    act(game, "walk", "Unit#1", "Field (2, 1)");
    act(game, "strike", "Unit#2");
    game.play({ kind: "dice", faces: [6] });
    game.play({ kind: "pick", keys: ["false"] });
    const { changedMoves, stopped } = Playtest.replay(build(GAME.replace("life -= 1", "life -= 2")), game.record());
    expect([changedMoves, stopped]).toEqual([[2, 3], null]);
  });
});

test("real dice are asked for, checked, and undone with their action", () => {
  const game = Playtest.start(build(GAME), {}, 1, 0, true);
  act(game, "strike", "Unit#2");
  expect(game.view("Ann").waiting).toMatchObject({
    kind: "dice",
    player: "Ann",
    dice: [{ die: "d6", faces: [1, 2, 3, 4, 5, 6] }],
  });
  expect(faultOf(() => game.play({ kind: "dice", faces: [7] })).message).toContain("no face 7");
  game.play({ kind: "dice", faces: [4] });
  expect([game.deciding, game.moves, reopened(game).playtest.deciding]).toEqual(["Bob", 1, "Bob"]);
  game.undo();
  expect(game.view("Ann").waiting.kind).toBe("action");
});

test("real dice are logged as the pool that the rules worked out", () => {
  const rules = GAME.replace("roll(d6) > armor(target)", "roll((target.life of d6) + 1) > armor(target)");
  const game = Playtest.start(build(rules), {}, 1, 0, true);
  act(game, "strike", "Unit#2");
  game.play({ kind: "dice", faces: [1, 2, 4] });
  expect(JSON.stringify(game.view("Ann").log)).toContain("Rolled 3d6 + 1: 1, 2 and 4, making 8");
});

test("the referee sets, adds and removes, and the endings are tried", () => {
  const game = played(0);
  const fields = [
    { name: "owner", value: "Bob" },
    { name: "name", value: "Mole" },
    { name: "at", value: "Field (3, 1)" },
  ];
  expect(faultOf(() => game.correct({ kind: "spawn", of: "Unit", fields: fields.slice(1) })).message).toContain(
    "owner",
  );
  game.correct({ kind: "spawn", of: "Unit", fields });
  game.correct({ kind: "remove", piece: "Charm#1" });
  expect(game.options("strike", []).map(({ value }) => value.text)).toEqual(["Owl", "Mole"]);
  expect(game.form("Unit#3").find(({ name }) => name === "stance")).toMatchObject({
    value: "Open",
    form: { kind: "one" },
  });
  game.correct({ kind: "set", piece: "Unit#3", field: "life", value: 0 });
  expect(game.view(null).waiting).toMatchObject({ kind: "over", winners: ["Ann"] });
  expect(reopened(game).playtest.view(null)).toEqual(game.view(null));
});

test("undo hides a cell again, on a board whose cells have no fields", () => {
  const rules = `players Ann, Bob
    board Space = square(30, 30)
    turn looking by Ann
    action scout during looking { require not Space.cell(9, 9).revealed else "known"; reveal(Space.cell(9, 9)) }
    action wait during looking {}
    flow { looking }`;
  const game = Playtest.start(build(rules), {}, 1);
  const refusal = () => game.view("Ann").waiting.actions[0].refusal;
  act(game, "scout");
  expect(refusal()).toBe("known");
  game.undo();
  expect(refusal()).toBeNull();
});

describe("odds before acting", () => {
  test("are exact, field by field", () => {
    expect(played(0).forecast("strike", ["Unit#2"])).toEqual({
      tries: null,
      changes: [
        { id: "Unit#2", subject: "Owl", field: "Life", from: "3", outcomes: [{ text: "2", chance: 0.5, p: "1/2" }] },
      ],
    });
  });

  test("give a heavy action only the tries that one budget allows", () => {
    const rules = `${GAME.replace("Int => 3", "Int => hide")}
      secret state hide = roll(20d6).total
      before strike { repeat 5000000 { round += 0 } }`;
    // Each try takes a quarter of the budget, at least.
    expect([1, 2, 3, 4]).toContain(played(0, rules).forecast("strike", ["Unit#2"]).tries);
  });

  test("stay exact after an edit, in a turn whose subject was chosen", () => {
    const rules = (least) => `players Ann
      kind Unit { name: Text; life = 3 }
      state units = [spawn Unit(name: "Fox"), spawn Unit(name: "Owl")]
      turn tending(patient: Unit) by Ann once
      action treat during tending { if roll(d6) >= ${least} { patient.life += 1 } }
      flow { let whom = choose(Ann, "Whom?", units); tending(whom); tending(whom) }`;
    const game = Playtest.start(build(rules(4)), {}, 1);
    game.play({ kind: "pick", keys: ["Unit#2"] });
    game.changeRules(build(rules(5)));
    expect(game.forecast("treat", [])).toMatchObject({
      tries: null,
      changes: [{ subject: "Owl", outcomes: [{ text: "4", p: "1/3" }] }],
    });
  });

  test("never use what the player can't know", () => {
    const rules = `${GAME.replace("Int => 3", "Int => hide")}\nsecret state hide = choose(Bob, "Armor?", [0, 6])`;
    const [thin, thick] = ["0", "6"].map((key) => {
      const game = played(0, rules);
      game.play({ kind: "pick", keys: [key] });
      return game.forecast("strike", ["Unit#2"]);
    });
    expect(thin).toEqual(thick);
    // A thin hide is always hit and a thick one never.
    expect(thin).toMatchObject({ tries: null, changes: [{ outcomes: [{ text: "2", p: "1/2" }] }] });
  });

  test("claim no more tries than they have imagined secrets", () => {
    const rules = `${GAME.replace("Int => 3", "Int => hide")}
      secret state hide = roll(20d6).total
      board Waste = square(300, 300)`;
    expect(played(0, rules).forecast("strike", ["Unit#2"]).tries).toBe(12);
  });
});

describe("a game becomes an example that passes", () => {
  const corridor = sampleText("corridor");
  const settled = (game) => {
    while (!["action", "over"].includes(game.view(REFEREE).waiting.kind)) game.playBot();
    return game;
  };
  test.each([1, 2, 3])("with seed %i", (seed) => {
    for (const rules of [GAME, corridor])
      for (const moves of [1, 9, 500])
        expect(
          failuresOf(build(`${rules}\n${settled(played(moves, rules, seed)).asExample('A "{title}"', 3)}`)),
        ).toEqual([]);
  });

  test("and that fails once the rule changes", () => {
    const game = Playtest.start(build(GAME), {}, 1, 0, true);
    act(game, "strike", "Unit#2");
    game.play({ kind: "dice", faces: [5] });
    game.play({ kind: "pick", keys: ["false"] });
    const example = game.asExample("A hit");
    expect(example).toContain("expect the_owl.life == 2");
    expect(failuresOf(build(`${GAME.replace("life -= 1", "life -= 2")}\n${example}`))).toHaveLength(1);
  });
});

test("kept pieces come into the next game with their gear, and without their enemies", () => {
  const game = played(0);
  game.correct({ kind: "set", piece: "Unit#1", field: "life", value: 1 });
  game.correct({ kind: "set", piece: "Unit#1", field: "foe", value: "Unit#2" });
  const next = `${GAME}\n${game.keep(["Unit#1"], "Veterans", "Veterans")}
    example "a" with Veterans { let fox = Unit[3]; expect count(Unit) == 3 and fox.life == 1 and fox.foe == none and Charm[2].bearer == fox }`;
  expect(failuresOf(build(next))).toEqual([]);
});
