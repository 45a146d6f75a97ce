/** Odds work dice out stage by stage. Here they are held against throwing the same dice in every way that they can fall. */
import fc from "fast-check";
import { expect } from "vitest";
import { compileDice } from "../../compiler/index";
import { exactOdds } from "../../runtime/index";
import { Die, Pool, termOf } from "../../runtime/values/dice";
import { type Roll, throwPool } from "../../runtime/values/roll";
import { everyRun, upTo } from "../testing/chances";
import { build } from "../testing/programs";
import { always } from "./testing/runs";

const STEPS = "r1 ro1 ro>2 r=2 ! !! !p !!p !<2 !=3 kh2 kl1 dh1 dl1 k1 min2 max3 cs>=3".split(" ");
const READINGS: [string, (roll: Roll) => unknown][] = [
  ["$.total", (roll) => roll.total()],
  ["$.highest", (roll) => roll.highest()],
  ["$.count([1, 4])", (roll) => roll.count([1, 4])],
  ["$.keep_lowest(2).total", (roll) => roll.filter({ mode: "kl", count: 2 }).total()],
  ["$.drop_highest(1).highest", (roll) => roll.filter({ mode: "dh", count: 1 }).highest()],
];
/** A run with more throws than this is given up, and its chance is the most that the odds may differ by. */
const MOST_THROWS = 6;

const terms = fc
  .tuple(fc.integer({ min: 1, max: 3 }), fc.constantFrom(3, 4), fc.array(fc.constantFrom(...STEPS), { maxLength: 3 }))
  .map(([count, sides, steps]) => `${count}d${sides}${steps.join("")}`);
const questions = fc.tuple(terms, fc.constantFrom("", "", " + d2", " + d3ro1"), fc.constantFrom(...READINGS));

function termIn(text: string) {
  const dice = JSON.stringify(compileDice(text).bundle?.questions ?? null).match(/"dice":(\{"count".*?\]\})/)?.[1];
  const { count, sides, steps } = JSON.parse(dice ?? "{}");
  return dice ? termOf(Die.numbered(sides), count, steps) : null;
}

always("the odds of any dice agree with throwing them", 60, questions, ([text, more, [reading, read]]) => {
  const term = termIn(text);
  // Dice that explode in several stages, or on most faces, take long to follow to one part in a trillion.
  fc.pre(term !== null && (text.match(/!+/g) ?? []).length < 2);
  const pool = new Pool(
    [term, termIn(more.slice(3) || "0d2")].filter((each) => each !== null),
    0,
  );
  const question = reading.replace("$", `roll(${text}${more})`);
  const runs = everyRun((pick) => {
    let throws = 0;
    try {
      return read(
        throwPool(pool, (die) => {
          if (++throws > MOST_THROWS) throw new RangeError();
          return pick(upTo(die.sides));
        }),
      );
    } catch {
      return null;
    }
  });
  const seen = (value: unknown) =>
    runs.reduce((sum, run) => (run.value === value ? sum + 1 / Number(run.ways) : sum), 0);
  const { outcomes } = exactOdds(build("players Ann", { question: { text: question } }), 0, { effort: 5 });
  expect(
    outcomes.reduce((sum, { chance }) => sum + chance, 0),
    question,
  ).toBeCloseTo(1, 9);
  // No outcome may be less likely than was seen, and since they add up to 1, none can be much more so.
  for (const value of new Set(runs.map((run) => run.value ?? undefined))) {
    const chance = outcomes.find((outcome) => outcome.value === value)?.chance ?? 0;
    expect(chance, `${question} = ${value}`).toBeGreaterThanOrEqual(seen(value) - 1e-9);
  }
});
