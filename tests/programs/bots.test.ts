import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Playtest, simulate } from "../../runtime/index";
import { build, refuses } from "../testing/programs";
import { sampleText } from "../testing/samples";

const winsOf = (program, bots, games, seed = 1) => {
  const totals = simulate(build(program), {}, { games, seed, bots });
  expect(totals).toMatchObject({ errors: 0, unfinished: 0 });
  return totals.wins;
};

const GUESSING = `players Ann, Bob
  state said = 0
  turn guessing by Bob once
  turn hiding by Ann once
  rule judge(number: Int) { if said == number { win(Bob) } else { win(Ann) } }`;
const SAY = "action say(n in 1..6) during guessing";
/** No imagined game will have the same noise, so none can be kept whole once that is shown. */
const NOISE = `secret state noise = roll(d1000).total; state shown = 0; turn idle by Bob once; action wait during idle {}`;
const WAYS = {
  "rolled into a secret state": `secret state code = roll(d6).total; ${SAY} { said = n; judge(code) }; flow { guessing }`,
  "a field's first value": `extend kind Player { secret code = roll(d6).total }; ${SAY} { said = n; judge(Ann.code) }; flow { guessing }`,
  "rolled into a field, by way of a rule": `extend kind Player { secret code = 0 }; rule fresh: Int => 7 - roll(d6)
    ${SAY} { said = n; judge(Ann.code) }; flow { Ann.code = fresh; guessing }`,
  "drawn onto a piece": `kind Card { owner: Player; secret face: Int }; secret state deck = 1..6; state card = spawn Card(owner: Ann, face: draw(deck))
    ${SAY} { said = n; judge(card.face) }; flow { deck = []; guessing }`,
  "chosen into a secret": `secret state code = 0; ${SAY} { said = n; judge(code) }; flow { code = choose(Ann, "?", 1..6); guessing }`,
  "chosen, and held by a paused rule": `${SAY} { said = n }; flow { let code = choose(Ann, "?", 1..6); guessing; judge(code) }`,
  "chosen, and guessed by a choice":
    'flow { let code = choose(Ann, "?", 1..6); said = choose(Bob, "?", 1..6); judge(code) }',
  "an action's parameter": `extend kind Player { secret code = 0 }; action hide(n in 1..6) during hiding { me.code = n }
    ${SAY} { said = n; judge(Ann.code) }; flow { hiding; guessing }`,
  "held by a paused rule, while another secret comes out": `${SAY} { said = n }; ${NOISE}
    flow { let code = choose(Ann, "?", 1..6); repeat 2 { idle; shown = noise }; guessing; judge(code) }`,
  "worked out by a paused rule, while another secret comes out": `${SAY} { said = n }; ${NOISE}
    flow { let code = choose(Ann, "?", 1..6); idle; shown = noise; let flipped = 7 - code; if noise > 500 { idle }; guessing; judge(flipped) }`,
  "copied from a secret, while another comes out": `secret state code = roll(d6).total; ${SAY} { said = n }; ${NOISE}
    flow { idle; shown = noise; let copy = code; if noise > 500 { idle }; guessing; judge(copy) }`,
  "next in a loop over a secret, while another comes out": `secret state codes = [roll(d6).total, roll(d6).total]; ${NOISE}
    ${SAY} { said = n }; state met = 0
    flow { idle; shown = noise; for code in codes { met += 1; if met == 1 { guessing } else { judge(code) } } }`,
  "still to be rolled": `${SAY} { said = n; judge(roll(d6)) }; flow { guessing }`,
};

describe.each(["greedy", "search"])("%s", (bot) => {
  test.each(Object.entries(WAYS))("guesses right one time in six when the number is %s", (_, rules) => {
    const games = bot === "greedy" ? 600 : 120;
    const bundle = build(`${GUESSING}\n${rules}`);
    const { wins } = simulate(bundle, {}, { games, seed: 1, bots: ["random", bot], strength: 0.01 });
    expect(Math.abs(wins.Bob - games / 6)).toBeLessThan(3.3 * Math.sqrt((games * 5) / 36));
  });

  test("is always right about a number that it can see", () => {
    const open = `${GUESSING}\n${SAY} { said = n }; flow { let code = roll(d6).total; guessing; judge(code) }`;
    const own = `${GUESSING}\nextend kind Player { secret code = roll(d6).total }; ${SAY} { said = n; judge(me.code) }; flow { guessing }`;
    for (const rules of [open, own]) expect(winsOf(rules, ["random", bot], 30).Bob).toBe(30);
  });

  test("makes the same move in games that look the same to it", () => {
    const bundle = build(`${GUESSING}\n${WAYS["chosen, and held by a paused rule"]}`);
    const moves = ["1", "2", "3", "4", "5", "6"].map((code) => {
      const game = Playtest.start(bundle, {}, 7);
      game.play({ kind: "pick", keys: [code] });
      game.playBot(bot, 0.02);
      return game.record().steps.at(-1).action.values[0];
    });
    expect(new Set(moves).size).toBe(1);
  });

  test("follows the ruleset's guess, which can't reach the truth", () => {
    const rules = `${GUESSING}\n${WAYS["chosen into a secret"]}\nguess fours(side) { code = 4; said = 9 }\nmeasure spoken => said`;
    expect(simulate(build(rules), {}, { games: 5, seed: 1, bots: ["random", bot] }).measures.spoken.sum).toBe("20");
  });

  test("follows the advice to its goal", () => {
    const rules = `players Hare, Hound; board Field = square(9, 9); state hare = Field.cell(1, 1)
      turn flee by Hare once; action hop(to in neighbors(hare)) during flee { hare = to }
      flow { repeat 8 { flee }; win(Hound) }; ending home when hare == Field.cell(9, 9) { win(Hare) }
      advice nearness(side) => hare.x + hare.y`;
    expect(winsOf(rules, [bot, bot], 5).Hare).toBe(5);
  });

  test("plays the same game at the table as in a simulation", () => {
    const bundle = build(sampleText("corridor"));
    const game = Playtest.start(bundle, {}, 3, 1);
    while (game.deciding !== null) game.playBot(bot, 0.02);
    const totals = simulate(bundle, {}, { games: 1, first: 1, seed: 3, bots: [bot, bot], strength: 0.02 });
    expect(totals.longest.actions).toBe(game.record().steps.length - 1);
  });
});

test("greedy follows `usually`", () => {
  expect(
    winsOf(
      'players Ann, Bob; flow { if confirm(Ann, "?", usually: false) { win(Ann) }; win(Bob) }',
      ["greedy", "greedy"],
      9,
    ).Bob,
  ).toBe(9);
});

test("greedy doesn't go round on a free action, even one that the advice prefers to passing", () => {
  const rules = `players Ann; state lit = false; state passed = false; turn go by Ann optional
    action flip during go { lit = not lit }; flow { go; passed = true; go; win(Ann) }
    advice idle(side) => if passed then -1 else 0`;
  expect(simulate(build(rules), {}, { games: 3, seed: 1, bots: ["greedy"] }).longest.actions).toBeLessThan(6);
});

describe("where passing loses the game", () => {
  const CORNERED = `players Ann, Bob
    state fidgets = 0
    state safe = false
    turn last by Ann optional
    action fidget during last { fidgets += 1 }
    advice calm(side) => -fidgets
    flow { last; if safe { win(Ann) } else { win(Bob) } }`;
  const play = (rules) => simulate(build(`${CORNERED}\n${rules}`), {}, { games: 20, seed: 1, bots: ["greedy"] });

  test("greedy doesn't put that off with actions that change nothing about it", () => {
    expect(play("")).toMatchObject({ wins: { Bob: 20 }, actions: { fidget: 0, pass: 20 } });
  });

  test("it takes a way out, though the advice dislikes that most", () => {
    const { wins } = play('action hide during last { require not safe else "hidden"; safe = true; fidgets += 50 }');
    expect(wins.Ann).toBe(20);
  });

  test("it takes its chances first", () => {
    const { actions } = play(`state prayed = false
      action pray during last { require not prayed else "once"; prayed = true; safe = roll(d100) == 1 }`);
    expect(actions.pray).toBe(20);
  });
});

test("search beats random at Connect Four, from either seat", () => {
  const rules = Object.fromEntries(["connect-four", "tic-tac-toe"].map((name) => [`${name}.rules`, sampleText(name)]));
  const [first, second] = [
    ["search", "random"],
    ["random", "search"],
  ].map((bots, seat) => Object.values(winsOf(rules, bots, 4))[seat]);
  expect(first + second).toBe(8);
});

refuses("advice only looks", "players Ann\nadvice luck(side) => roll(d6) // here", "Advice can't roll");

test("search proves a win that random games hide, and never loses tic-tac-toe", () => {
  // Going left wins by force, by the one right answer out of nine, twice. Going right wins most random games, and no good one.
  const lock = build(`players Ann, Bob
state right = 0
turn fork by Ann once
action go_left during fork { dial(); dial(); if right == 2 { win(Ann) } }
action go_right during fork { reply() }
turn dial by Ann once
action enter(n in 1..9) during dial { if n == 7 { right += 1 } }
turn reply by Bob once
action yield(n in 1..9) during reply { if n > 1 { win(Ann) } }
flow { fork(); win(Bob) }`);
  expect(simulate(lock, {}, { games: 10, seed: 1, bots: ["search", "search"] }).wins.Ann).toBe(10);
  const noughts = build(readFileSync(join(import.meta.dirname, "../../docs/examples/tic-tac-toe.rules"), "utf8"));
  expect(Object.values(simulate(noughts, {}, { games: 10, seed: 1, bots: ["random", "search"] }).wins)[0]).toBe(0);
});
