/** Piles settle a shuffle late and in part. Their odds must be those of cards that are really shuffled, in full and at once. */
import fc from "fast-check";
import { expect } from "vitest";
import { enumerate, oddsOf, type Pick, tableOf } from "../testing/chances";
import { always } from "./testing/runs";

const DECLARATIONS = `
  players Ann, Bob
  pile deck: Int seen by nobody refills from open = [1, 1, 2, 3]
  pile aside: Int seen by nobody
  pile open: Int
  extend kind Player { pile hand: Int seen by owner; pile down: Int seen by nobody }`;
const NAMES = ["deck", "aside", "open", "Ann.hand", "Bob.down"];

/** Which of several like items is taken out of a shuffle is left open, so none are. */
const allDiffer = (pile: string) => `all(count(c in ${pile} where c == n) < 2 for n in 1..3)`;

type Table = { piles: Record<string, number[]>; notes: string[]; pick: Pick };
type Step = { code: string; run(table: Table): void };

const shuffled = (items: number[], pick: Pick) => {
  const left = [...items];
  return items.flatMap(() => left.splice(pick([...left.keys()]), 1));
};
const note = (code: string, read: (piles: Table["piles"]) => unknown): Step => ({
  code: `notes += "{${code}};"`,
  run: ({ piles, notes }) => void notes.push(`${read(piles)};`),
});

const name = fc.constantFrom(...NAMES);
const step = fc
  .tuple(fc.noBias(fc.nat(11)), name, name, fc.integer({ min: 1, max: 3 }))
  .map(([sort, a, b, n]): Step => {
    const deal: Step = {
      code: `deal(${a}, ${b}, ${n})`,
      run: ({ piles, pick }) => {
        for (let left = n; left > 0; left--) {
          if (a === "deck" && piles.deck.length === 0) piles.deck = shuffled(piles.open.splice(0), pick);
          piles[b].unshift(...piles[a].splice(0, 1));
        }
      },
    };
    const steps: Step[] = [
      deal,
      deal,
      deal,
      { code: `shuffle(${a})`, run: ({ piles, pick }) => void Object.assign(piles, { [a]: shuffled(piles[a], pick) }) },
      { code: `put(${n}, under: ${a})`, run: ({ piles }) => void piles[a].push(n) },
      {
        code: `if count(c in ${a} where c == ${n}) == 1 { put(${n}, from: ${a}, on: ${b}) }`,
        run: ({ piles }) =>
          piles[a].filter((each) => each === n).length === 1 &&
          piles[b].unshift(...piles[a].splice(piles[a].indexOf(n), 1)),
      },
      {
        code: `if exists(${a}) and ${allDiffer(a)} { notes += "{draw(${a})};" }`,
        run: ({ piles, notes, pick }) =>
          piles[a].length > 0 &&
          new Set(piles[a]).size === piles[a].length &&
          notes.push(`${piles[a].splice(pick([...piles[a].keys()]), 1)};`),
      },
      { code: `${a} = [${n}]`, run: ({ piles }) => void Object.assign(piles, { [a]: [n] }) },
      note(`first(${a})`, (piles) => piles[a][0] ?? "none"),
      note(`sum(top(${a}, ${n}))`, (piles) => piles[a].slice(0, n).reduce((x, y) => x + y, 0)),
      note(`exists(p in Player where ${a} has ${n})`, (piles) => piles[a].includes(n)),
      note(`exists(p in Player where first(${a}) == ${n})`, (piles) => piles[a][0] === n),
    ];
    return steps[sort];
  });

always(
  "the odds of piles equal those of a full shuffle",
  60,
  fc.tuple(fc.array(step, { minLength: 3, maxLength: 7 }), name),
  ([given, last]) => {
    const steps = [
      ...given,
      note(`first(${last})`, (piles) => piles[last][0] ?? "none"),
      note("sum(open)", (piles) => piles.open.reduce((x, y) => x + y, 0)),
    ];
    fc.pre(steps.filter(({ code }) => code.startsWith("shuffle")).length < 2);
    const lines = steps.map(({ code }) => code).join("\n");
    const program = `${DECLARATIONS}\nrule story: Text {\nvar notes = ""\nshuffle(deck)\ndeal(deck, aside)\n${lines}\nreturn notes\n}`;
    const expected = enumerate((pick) => {
      const piles = Object.fromEntries(NAMES.map((each) => [each, []]));
      piles.deck = shuffled([1, 1, 2, 3], pick);
      piles.aside.push(piles.deck.shift());
      const notes: string[] = [];
      for (const { run } of steps) run({ piles, notes, pick });
      return notes.join("");
    });
    expect(tableOf(oddsOf(program, "story")), program).toEqual(expected);
  },
);
