import { describe, expect, test } from "vitest";
import * as runtime from "../../runtime/public";
import * as compiler from "../public";

const rulesetOf = (text, choice?) => {
  const { bundle, diagnostics } = compiler.compile("game.rules", () => text, choice);
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return runtime.load(bundle);
};

const HUNT = `game "Hunt"
players Ann, Bob
setting goal = 6
enum Bait { Worm, Fly }
kind Trap { owner: Player; secret bait: Bait }
extend kind Player { score = 0 }
flow { repeat { for p in Player { go(p) } } }
turn go(p: Player) by p once
action set_trap(bait in Bait) during go { spawn Trap(owner: me, bait: bait) }
action hunt(dice in 1..3) during go {
  require dice < 3 else "that is too many"
  me.score += roll(dice of d6)
  if me.score >= goal { win(me) }
}
action haggle during go {
  me.score += choose(me, "How much?", [1, 2])
  me.score += sum(choose_some(me, "Which?", [1, 2, 3], 2))
}
house Long "Long" { set goal = 50 }
odds "The goal and a die" => goal + roll(d6)
`;

test("the public faces export only this, since it must be kept for ever", () => {
  expect([Object.keys(runtime), Object.keys(compiler).sort()]).toEqual([["load"], ["check", "compile"]]);
});

test("the compiler places its diagnostics, and gives no bundle with an error", () => {
  const read = (path) => ({ "a.rules": 'use "b.rules"', "b.rules": "\nrule x: Int => y" })[path];
  const diagnostics = [expect.objectContaining({ severity: "error", file: "b.rules", line: 2, column: 16 })];
  expect(compiler.compile("a.rules", read)).toEqual({ bundle: null, diagnostics });
  expect(compiler.check("a.rules", () => HUNT, { houses: ["Lnog"] }).at(-1).hint).toContain("`Long`");
});

describe("a game", () => {
  test("offers options, refuses with the reason, and undoes", () => {
    const game = rulesetOf(HUNT).start({ seed: 1, houses: ["Long"] });
    expect(game.options("hunt").map(({ key, refusal }) => [key, refusal])).toEqual([
      [1, null],
      [2, null],
      [3, "that is too many"],
    ]);
    expect(() => game.act("hunt", 3)).toThrow("that is too many");
    expect(game.undo()).toBe(false);
    game.act("hunt", 2);
    expect([game.deciding, game.undo(), game.deciding, game.redo(), game.deciding]).toEqual([
      "Bob",
      true,
      "Ann",
      true,
      "Bob",
    ]);
  });

  test("takes answers to choices", () => {
    const game = rulesetOf(HUNT).start({ houses: ["Long"] });
    game.act("haggle");
    expect(game.view("Bob").waiting).toEqual({ kind: "other", player: "Ann" });
    expect(() => game.answer(5)).toThrow("not an answer");
    game.answer(2);
    expect(game.view("Ann").waiting).toMatchObject({ kind: "some", prompt: "Which?", sizes: [2] });
    game.answer([1, 3]);
    expect(game.view(null).players[0]).toEqual({ name: "Ann", fields: { score: 6 } });
  });

  test("shows a secret only to its owner, and has no referee", () => {
    const game = rulesetOf(HUNT).start();
    game.act("set_trap", "Fly");
    expect(game.view("Ann").pieces[0].fields).toEqual({ owner: "Ann", bait: "Fly" });
    expect(JSON.stringify(game.view(null))).not.toContain("Fly");
    expect(() => game.view({ referee: true })).toThrow("no player");
  });

  test("gives exact odds, of an action and of a question", () => {
    const rules = rulesetOf(HUNT, { houses: ["Long"] });
    const { changes } = rules.start({ without: ["Long"] }).odds("hunt", 2);
    // 26 of 36 throws make 6 or more.
    expect(changes.find(({ field }) => field === null).outcomes).toMatchObject([{ p: "13/18" }]);
    expect(rules.odds("The goal and a die").mean).toBe("107/2");
    expect(rules.odds("The goal and a die", { settings: { goal: 1 } }).mean).toBe("9/2");
  });

  test("is saved with its settings, and resumed only on rules that give the same game", () => {
    const game = rulesetOf(HUNT).start({ seed: 4, settings: { goal: 30 } });
    for (const dice of [2, 1, 2]) game.act("hunt", dice);
    const saved = game.save();
    const resumed = rulesetOf(HUNT).resume(saved);
    expect(resumed.view("Bob")).toEqual(game.view("Bob"));
    for (let moves = 0; moves < 500 && resumed.deciding; moves++) resumed.playBot();
    expect(Math.max(...resumed.view(null).players.map(({ fields }) => fields.score))).toBeGreaterThanOrEqual(30);
    expect(() => rulesetOf(HUNT.replace("of d6)", "of d6) + 1")).resume(saved)).toThrow("other rules");
    expect(() => rulesetOf(HUNT).resume(saved.slice(0, 50))).toThrow("damaged");
  });
});

describe("a setting, with no compiler,", () => {
  const start = (usual, value) =>
    rulesetOf(
      `players Ann, Bob\nenum Size { Small, Big }\ndie Red = [0, 0, 1]\nsetting it${usual}\nstate copy = it\nflow { tie() }`,
      {},
    ).start({
      settings: { it: value },
    });

  test.each([
    [" = 1", -7],
    [" = false", true],
    [' = "a"', 'say "{x}",\n[\\]'],
    [" = Small", "Big"],
    [" = Ann", "Bob"],
    [": Int? = 1", null],
    [" = [Small]", ["Big", "Small"]],
    [' = [["a"]]', [["b, c"], []]],
    [" = [Small: 1, Big: 2]", { Small: 5, Big: 6 }],
    [" = d6", "3d8"],
    [" = d6", "2 of Red"],
  ])("that is usually%s takes %j", (usual, value) => {
    expect(start(usual, value).view(null).state.copy).toEqual(value);
  });

  test.each([
    [" = 1", 1.5, "a whole number"],
    [" = 1", 2 ** 31, "a whole number"],
    [" = 1", "2", "a whole number"],
    [" = Small", "Huge", "`Small` or `Big`"],
    [" = [1]", 1, "a list"],
    [" = [Small: 1, Big: 2]", { Small: 5 }, "`Big` too"],
    [" = d6", "d0", "simple dice"],
  ])("that is usually%s refuses %j", (usual, value, reason) => {
    expect(() => start(usual, value)).toThrow(reason);
  });
});
