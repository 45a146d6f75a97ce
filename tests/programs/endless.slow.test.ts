/** Every driver comes to an end on rules that don't. */
import { describe, expect, test } from "vitest";
import { Playtest, simulate } from "../../runtime/index";
import { build } from "../testing/programs";

const PICK = 'x = choose(A, "p", [1, 2])';
const game = (rules: string) => build(`players A, B\nstate x = 0\n${rules}`);

describe.each(["random", "greedy", "search"] as const)("%s bots", (bot) => {
  const played = (rules: string, maxActions = 5) =>
    simulate(game(rules), {}, { games: 1, seed: 1, bots: [bot, bot], maxActions, strength: 0.01 });

  test.each([
    ["the flow", `flow { repeat { ${PICK} } }`],
    ["the setup", `setup { repeat { ${PICK} } }\nflow { }`],
    ["an action", `flow { go() }\nturn go by A\naction dither during go { repeat { ${PICK} } }`],
    ["the flow, with a usual answer", 'flow { repeat { x = choose(A, "p", [1, 2], usually: 1) } }'],
    [
      "the flow, in secret",
      'secret state y = 0\nflow { repeat { y = choose(A, "p", [1, 2]); x = choose(B, "q", [1, 2]) } }',
    ],
  ])("leave a game of endless choices in %s unfinished", (_, rules) => {
    expect(played(rules)).toMatchObject({ unfinished: 1, errors: 0 });
  });

  test("finish a game of exactly as many choices as are allowed, and not one of a choice more", () => {
    const rules = (choices: number) => `flow { repeat ${choices} { ${PICK} } }`;
    expect(played(rules(1200), 1200)).toMatchObject({ unfinished: 0, ties: 1 });
    expect(played(rules(1201), 1200)).toMatchObject({ unfinished: 1, ties: 0 });
  });

  test("count choices afresh after each action", () => {
    const rules = `flow { repeat 3 { go(); repeat 600 { ${PICK} } } }\nturn go by A\naction pass during go { end turn }`;
    expect(played(rules)).toMatchObject({ unfinished: 0, ties: 1 });
  });
});

test("a bot still sees the win at the end of a long run of choices", () => {
  const rules = `flow { repeat 900 { ${PICK} }; if x == 2 { win(A) } else { win(B) } }`;
  expect(simulate(game(rules), {}, { games: 5, seed: 1, bots: ["greedy", "greedy"] }).wins).toEqual({ A: 5, B: 0 });
});

test("a bot is not held up by an action that never stops", () => {
  const rules = `flow { go() }
    turn go by A
    action spin during go { repeat { x = 1 - x } }
    action wait during go { x += 1 }`;
  const totals = simulate(game(rules), {}, { games: 1, seed: 1, bots: ["greedy", "greedy"] });
  expect(totals).toMatchObject({ unfinished: 1, actions: { wait: 20_000, spin: 0 } });
});

test("a bot at the table answers thousands of choices", () => {
  const playtest = Playtest.start(game(`flow { repeat { ${PICK} } }`), {}, 1);
  for (let move = 0; move < 3000; move++) playtest.playBot("greedy");
  expect(playtest.moves).toBe(3000);
});
