/** Each generated rule comes with a model of itself in JavaScript, which is run for every way that the dice can fall. */
import fc from "fast-check";
import { expect } from "vitest";
import { enumerate, oddsOf, type Pick, tableOf, total, upTo } from "../testing/chances";
import { always } from "./testing/runs";

interface World {
  readonly pick: Pick;
  readonly held: number[];
  readonly deck: number[];
  pot: number;
}

interface Part<Value> {
  readonly text: string;
  /** No fewer than the ways in which it can run. */
  readonly ways: number;
  readonly run: (world: World) => Value;
}

const part = <Value>(text: string, ways: number, run: (world: World) => Value): Part<Value> => ({ text, ways, run });
const RED = [0, 0, 2];
const highestFirst = (faces: number[]) => faces.toSorted((a, b) => b - a);
const dice = (pick: Pick, count: number, sides: number) => upTo(count).map(() => pick(upTo(sides)));

const POOLS: Part<number[]>[] = [
  part("d4", 4, ({ pick }) => dice(pick, 1, 4)),
  part("3d2", 8, ({ pick }) => dice(pick, 3, 2)),
  part("d3 + Red", 9, ({ pick }) => [...dice(pick, 1, 3), pick(RED)]),
  part("2 of Red", 9, ({ pick }) => [pick(RED), pick(RED)]),
  part("3d3kh2", 27, ({ pick }) => highestFirst(dice(pick, 3, 3)).slice(0, 2)),
  part("2d3dh1", 9, ({ pick }) => highestFirst(dice(pick, 2, 3)).slice(1)),
  part("d3ro1", 5, ({ pick }) => {
    const first = pick([1, 2, 3]);
    return [first === 1 ? pick([1, 2, 3]) : first];
  }),
  part("(pot % 3) of d2", 4, ({ pick, pot }) => dice(pick, ((pot % 3) + 3) % 3, 2)),
];

const NARROWINGS: [string, (faces: number[]) => number[]][] = [
  ["", (faces) => faces],
  [".keep_highest(1)", (faces) => highestFirst(faces).slice(0, 1)],
  [".keep_lowest(2)", (faces) => highestFirst(faces).slice(-2)],
  [".drop_lowest(1)", (faces) => highestFirst(faces).slice(0, -1)],
  [".drop_highest(1).keep_highest(1)", (faces) => highestFirst(faces).slice(1, 2)],
];

const READINGS: [string, (faces: number[]) => number][] = [
  ["$.total", total],
  ["$.highest", (faces) => highestFirst(faces)[0] ?? 0],
  ["$.lowest", (faces) => highestFirst(faces).at(-1) ?? 0],
  ["$.count(2)", (faces) => faces.filter((face) => face === 2).length],
  ["$.count(2..3)", (faces) => faces.filter((face) => face === 2 || face === 3).length],
  ["sum(f * f for f in $.faces)", (faces) => total(faces.map((face) => face * face))],
  ["count(d in $.dice where d.value > 1)", (faces) => faces.filter((face) => face > 1).length],
];

const rolls = fc.oneof(
  fc.constant(part("held", 1, ({ held }) => held)),
  fc.constantFrom(...POOLS).map(({ text, ways, run }) => part(`roll(${text})`, ways, run)),
  fc.constant(
    part("reroll(held, d in held.dice where d.value == 1)", 8, ({ held, pick }) =>
      held.map((face) => (face === 1 ? pick([1, 2]) : face)),
    ),
  ),
  fc.constantFrom(...POOLS.slice(0, 4)).chain(({ text, ways, run }) => {
    const sides = (die: number) =>
      text.includes("Red") && (die > 0 || text[0] === "2") ? RED : upTo(Number(/d(\d)/.exec(text)?.[1]));
    const again = (faces: number[], pick: Pick) => faces.map((face, die) => (face < 2 ? pick(sides(die)) : face));
    return fc.constantFrom(
      part(`low_again(roll(${text}))`, ways ** 2, (world) => again(run(world), world.pick)),
      part(`low_again(low_again(roll(${text})))`, ways ** 3, (world) =>
        again(again(run(world), world.pick), world.pick),
      ),
      part(`banked_again(roll(${text}))`, ways ** 2, (world) => {
        const first = run(world);
        world.pot += total(first);
        return again(first, world.pick);
      }),
    );
  }),
);

const readings = fc
  .tuple(rolls, fc.constantFrom(...NARROWINGS), fc.constantFrom(...READINGS))
  .map(([roll, [narrowing, narrow], [reading, read]]) =>
    part(reading.replace("$", roll.text + narrowing), roll.ways, (world) => read(narrow(roll.run(world)))),
  );

const PLAIN: Part<number>[] = [
  part("pot", 1, ({ pot }) => pot),
  part("2", 1, () => 2),
  part("random([1, 1, 4])", 3, ({ pick }) => pick([1, 1, 4])),
  part('choose(Ann, "?", [1, 1, 4])', 2, ({ pick }) => pick([1, 4])),
  part('choose(Ann, "?", 1..3, usually: 3)', 1, () => 3),
  part("deal()", 3, ({ pick, deck }) => (deck.length > 0 ? deck.splice(pick(upTo(deck.length)) - 1, 1)[0] : 0)),
];

const { number } = fc.letrec<{ number: Part<number> }>((tie) => ({
  number: fc.oneof(
    { maxDepth: 2 },
    fc.oneof(readings, readings, fc.constantFrom(...PLAIN)),
    fc
      .tuple(tie("number"), tie("number"))
      .map(([a, b]) => part(`(${a.text} - ${b.text})`, a.ways * b.ways, (world) => a.run(world) - b.run(world))),
    fc
      .tuple(tie("number"), tie("number"), tie("number"))
      .map(([test, a, b]) =>
        part(`(if ${test.text} > 1 then ${a.text} else ${b.text})`, test.ways * Math.max(a.ways, b.ways), (world) =>
          test.run(world) > 1 ? a.run(world) : b.run(world),
        ),
      ),
    tie("number").map((a) =>
      part(`bank(${a.text})`, a.ways * 2, (world) => {
        const given = a.run(world);
        world.pot += given;
        return given > 2 ? given + world.pick([1, 2]) : given;
      }),
    ),
  ),
}));

const rules = fc
  .record({ times: fc.nat(2), step: number, last: number })
  .filter(({ times, step, last }) => step.ways ** times * last.ways <= 1000);

always("exact odds agree with plain enumeration", 50, rules, ({ times, step, last }) => {
  const text = `players Ann
    die Red = [${RED}]
    state pot = 1
    state deck = [1, 1, 3]
    rule deal: Int => if exists(deck) then draw(deck) else 0
    rule bank(n: Int): Int { pot += n; return n }
    amend bank(n) when n > 2 => result + roll(d2)
    rule low_again(r: Roll): Roll => reroll(r, d in r.dice where d.value < 2)
    rule banked_again(r: Roll): Roll { pot += r; return low_again(r) }
    rule outcome: Int {
      let held = roll(3d2)
      var kept = 0
      repeat ${times} { kept = kept * 2 + ${step.text} }
      return ${last.text} * 1000 + kept * 10 + pot
    }`;
  const expected = enumerate((pick) => {
    const world = { pick, held: dice(pick, 3, 2), deck: [1, 1, 3], pot: 1 };
    let kept = 0;
    for (let round = 0; round < times; round++) kept = kept * 2 + step.run(world);
    return last.run(world) * 1000 + kept * 10 + world.pot;
  });
  expect(tableOf(oddsOf(text, "outcome")), text).toEqual(expected);
});
