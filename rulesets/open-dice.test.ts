/** The first scenarios roll nothing in secret, so an onlooker sees every die, and every number opens all the way down. */
import { expect, test } from "vitest";
import { Playtest, type Why } from "../runtime/index";
import { build } from "../tests/testing/programs";
import { filesOf, SHIPPED_GAMES, sourcesOf } from "../tests/testing/samples";
import { logOf, REFEREE } from "../tests/testing/table";

const isSecret = (why: Why): boolean => why.isSecret || (why.parts ?? []).some(isSecret);

test.each(SHIPPED_GAMES)("%s", (name) => {
  const game = Playtest.start(build(filesOf(sourcesOf(name))), {}, 11);
  while (game.deciding !== null && game.moves < 80) game.playBot();
  // Once it is over, everything is open.
  if (game.deciding === null) game.undo();

  const dice = (viewer) => logOf(game, "roll", viewer).filter((text) => !text.startsWith("Drawn"));
  expect(dice(REFEREE).length).toBeGreaterThan(0);
  expect(dice(null)).toEqual(dice(REFEREE));

  const { log } = game.view(null);
  const closed = log.slice(-120).filter((line) => {
    const { move = 0, text, figures = [] } = line;
    const copy = log.slice(0, log.indexOf(line)).filter((other) => other.move === move && other.text === text).length;
    return figures.some((_, index) => isSecret(game.why(null, { move, text, copy, index })));
  });
  expect(closed).toEqual([]);
});
