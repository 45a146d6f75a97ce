import { describe, expect, test } from "vitest";
import { comparableRecord, openPlaytest, playtestFileOf, readPlaytest, writePlaytest } from "../../compiler/index";
import { Playtest } from "../../runtime/index";
import { build } from "../testing/programs";
import { act, REFEREE } from "../testing/table";

const GAME = `players Ann
  enum Good { Salt, Wool }
  kind Cart { name = "Old cart"; load = 0 }
  state purse = 0
  state stock = [Salt: 0, Wool: 0]
  state cart = spawn Cart()
  flow { go() }
  turn go by Ann
  action work during go { purse += 1; purse += roll(d6); log "Worked" }
  action buy during go { stock[Wool] += 1 }
  action haul during go { cart.load += 2 }
  action build during go { spawn Cart(load: 1) }`;

function played(ownDice = false) {
  const game = Playtest.start(build(GAME), {}, 1, 0, ownDice);
  act(game, "work");
  if (ownDice) game.play({ kind: "dice", faces: [4] });
  for (const action of ["buy", "haul", "build"]) act(game, action);
  return game;
}

function asVersion1(game) {
  const file = JSON.parse(writePlaytest(playtestFileOf(game)));
  const steps = file.record.steps.map(({ awaitsRoll: _, ...step }) => ({ ...step, digest: "1old" }));
  return readPlaytest(JSON.stringify({ ...file, record: { ...file.record, ownDice: undefined, version: 1, steps } }));
}

const differing = (rules, record) => Playtest.replay(build(rules), record).changedMoves;

describe.each([false, true])("a replay, with own dice %s,", (ownDice) => {
  test.each([
    ["other words", GAME.replace("Worked", "Toiled").replace("spawn Cart()", `spawn Cart(name: "Wagon")`), []],
    ["a new row", GAME.replace("{ Salt,", "{ Tin, Salt,").replace("[Salt:", "[Tin: 0, Salt:"), []],
    ["a new piece in the setup", GAME.replace("state cart", "state barrow = spawn Cart()\nstate cart"), []],
    ["the same sum in one step", GAME.replace("purse += 1; purse +=", "purse += 1 +"), []],
    ["a state", GAME.replace("purse += 1", "purse += 2"), [1]],
    ["a map's row", GAME.replace("stock[Wool]", "stock[Salt]"), [2]],
    ["a field", GAME.replace("load += 2", "load += 3"), [3]],
    ["a new piece's field", GAME.replace("load: 1", "load: 5"), [4]],
    ["the opening of the flow", GAME.replace("flow {", "flow { stock[Salt] = 1;"), [0]],
  ])("marks just the moves that differ: %s", (_, rules, moves) => {
    expect(differing(rules, played(ownDice).record())).toEqual(moves);
  });
});

test("a version-1 playtest gets digests from its own rules, and a record alone still tells of other dice", () => {
  const file = asVersion1(played());
  expect(openPlaytest(file).changed).toBeNull();
  expect(differing(GAME.replace("load += 2", "load += 3"), comparableRecord(file))).toEqual([3]);
  expect(differing(GAME.replace("d6", "2d6"), file.record)).toEqual([1]);
});

test("a game that waits for real dice opens waiting for them, also after a change of rules", () => {
  const game = Playtest.start(build(GAME), {}, 1, 0, true);
  function expectReopens(file = readPlaytest(writePlaytest(playtestFileOf(game)))) {
    const { playtest, changed } = openPlaytest(file);
    expect([playtest.view(REFEREE), playtest.ownDice, changed]).toEqual([game.view(REFEREE), true, null]);
  }
  act(game, "work");
  expect(game.view(REFEREE).waiting.kind).toBe("dice");
  expectReopens();
  expectReopens(asVersion1(game));
  game.changeRules(build(GAME.replace("load += 2", "load += 3")));
  expectReopens();
  game.play({ kind: "dice", faces: [4] });
  expectReopens();
});
