/** Generated games, which mix every way to pause, jump and change a rule. */
import fc from "fast-check";
import { expect } from "vitest";
import { openPlaytest, playtestFileOf, readPlaytest, writePlaytest } from "../../compiler/index";
import { Playtest, readBundle, writeBundle } from "../../runtime/index";
import { build } from "../testing/programs";
import { randomGame } from "../testing/random-games";
import { expectDriversAgree, playOut, REFEREE } from "../testing/table";
import { always, place } from "./testing/runs";

const viewsOf = (game: Playtest) => [REFEREE, ...game.players].map((viewer) => game.view(viewer));

always("traced, paused and in-place runs give the same game", 25, place, (seed) => {
  expectDriversAgree(build(randomGame(seed)), {}, 2);
});

const steps = fc.array(fc.constantFrom("play", "play", "play", "undo", "redo"), { minLength: 5, maxLength: 30 });

always("undo and redo, and saving and opening, give the same position", 15, fc.tuple(place, steps), ([seed, taken]) => {
  const game = Playtest.start(build(randomGame(seed)), {}, seed);
  const seen = [viewsOf(game)];
  for (const step of taken) {
    if (step !== "play") game[step]();
    else if (game.deciding !== null) {
      game.playBot();
      seen.splice(game.moves, seen.length, viewsOf(game));
    }
    expect(viewsOf(game)).toEqual(seen[game.moves]);
  }

  const { playtest, stopped, changed } = openPlaytest(readPlaytest(writePlaytest(playtestFileOf(game))));
  expect([stopped, changed, playtest.moves, playtest.length]).toEqual([null, null, game.moves, game.length]);
  for (const [move, views] of seen.entries()) {
    playtest.seek(move);
    expect(viewsOf(playtest)).toEqual(views);
  }
});

always("a bundle that is written and read plays the same game", 6, place, (seed) => {
  const bundle = build(randomGame(seed));
  const read = readBundle(writeBundle({ bundle, selection: {} })).bundle;
  expect(viewsOf(playOut(Playtest.start(read, {}, 1)))).toEqual(viewsOf(playOut(Playtest.start(bundle, {}, 1))));
});

/** No two of these give the same game in either order. */
const HOUSES = {
  Twice: "amend r0 => result * 2 % 9; before note(n) { n = n * 2 }",
  More: "amend r0 => result + 1; before note(n) { n += 1 }; setup { note(5) }",
  Late: "state late = roll(d6); after act { note(late) }; setup { note(6) }",
  Wide: 'extend enum Mood { Calm }; after act { note(count(Mood)); log "{Mood}" }',
  Wider: "extend enum Mood { Wild }; action sulk during go { note(7); end turn }",
};
const orders = fc
  .subarray(Object.keys(HOUSES), { minLength: 2 })
  .chain((houses) => fc.tuple(fc.constant(houses), fc.shuffledSubarray(houses, { minLength: houses.length })));

always(
  "the order of switching house rules on never matters",
  10,
  fc.tuple(place, orders),
  ([seed, [houses, shuffled]]) => {
    const groups = Object.entries(HOUSES).map(([name, body]) => `house ${name} "${name}" { ${body} }`);
    const bundle = build([randomGame(seed), "enum Mood { Plain }", ...groups].join("\n"));
    const played = (chosen: string[]) => viewsOf(playOut(Playtest.start(bundle, { houses: chosen }, seed)));
    const expected = played(houses);
    expect(played(shuffled)).toEqual(expected);
    expect(played(houses.toReversed())).toEqual(expected);
  },
);
