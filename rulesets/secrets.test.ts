/** Two positions that differ only in what a player can't see must look the same to that player. */
import { existsSync, readFileSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { compile } from "../compiler/index";
import { Beliefs } from "../runtime/beliefs/beliefs";
import { SeatHistory } from "../runtime/beliefs/seat-history";
import { describeGame } from "../runtime/index";
import { MoveRunner } from "../runtime/playtest/move-runner";
import { Sight } from "../runtime/views/sight";
import { viewOf } from "../runtime/views/views";
import { optionViews } from "../runtime/views/waiting";

afterEach(() => void vi.restoreAllMocks());

const MOVES = 240;
const EVERY = 12;

/** The view, and every stage of each action along its first open options. */
function seenBy(runner, position, player) {
  const { machine } = runner;
  machine.load(position);
  const sight = new Sight(machine, machine.names.playerName(player));
  const view = viewOf(sight, []);
  if (view.waiting.kind !== "action") return { view, stages: [] };
  const { menu } = runner;
  const stages = menu.actions.flatMap((action) => {
    const values = [];
    return menu.declaration(action).parameters.flatMap(({ item }, stage) => {
      if (values.length < stage) return [];
      const options = optionViews(sight, menu.options(action, values), item.type, (each) =>
        menu.refusal(action, [...values, each]),
      );
      values.push(...menu.openOptions(action, values).slice(0, 1));
      return options;
    });
  });
  return { view, stages };
}

function runnerOf(game, scenario) {
  const { bundle } = compile(`${game}.rules`, (path) => {
    const file = new URL(`${game}/${path}`, import.meta.url);
    return existsSync(file) ? readFileSync(file, "utf8") : undefined;
  });
  const selection = { scenario: describeGame(bundle).scenarios[scenario].name };
  return new MoveRunner(bundle, selection, { seed: 1, game: 0, ownDice: false, replaying: false });
}

test.each([
  ["space-crusade", 0],
  ["coriolis", 2],
  ["sapience", 1],
  ["battlestations", 2],
])("%s, in scenario %i", (game, scenario) => {
  const runner = runnerOf(game, scenario);
  const minds = runner.machine.pieces.players.map((player) => [
    player,
    new Beliefs(runner.seats.machine, player, 4, 1),
  ]);
  let differing = 0;
  let moment = runner.open();
  for (let move = 0; move < MOVES && moment.played.position.question; move++) {
    const truth = moment.played.position;
    for (const [player, beliefs] of move % EVERY === 0 ? minds : []) {
      if (truth.together && truth.question.player !== player) continue;
      const worlds = beliefs.samples(moment.played);
      expect(worlds.length).toBeGreaterThan(0);
      for (const other of worlds) {
        const state = (position) => JSON.stringify([[...position.words], position.values]);
        if (state(other) === state(truth)) continue;
        differing++;
        runner.restore(moment);
        expect(JSON.stringify(seenBy(runner, other, player))).toBe(JSON.stringify(seenBy(runner, truth, player)));
      }
    }
    runner.restore(moment);
    moment = runner.answer(moment, runner.seats.answer("random", moment.played, 1));
  }
  expect(differing).toBeGreaterThan(0);
});

test("a world that is kept up move by move, past the moves that touch no secret, is the one that playing them all gives", () => {
  const runner = runnerOf("coriolis", 2);
  const mindOf = (player) => new Beliefs(runner.seats.machine, player, 2, 1);
  const minds = new Map(runner.machine.pieces.players.map((player) => [player, mindOf(player)]));
  const memoryOf = (worlds) => worlds.map(({ words, values }) => JSON.stringify([[...words], values]));
  const plainRun = vi.spyOn(SeatHistory.prototype, "plainRun");
  const asked = [];
  for (let moment = runner.open(); moment.played.position.question; ) {
    const { player } = moment.played.position.question;
    const worlds = minds.get(player).some(moment.played);
    if (moment.played.index % EVERY === 0) asked.push([player, moment.played, memoryOf(worlds)]);
    runner.restore(moment);
    moment = runner.answer(moment, runner.seats.answer("random", moment.played, 1));
  }
  expect(plainRun.mock.results.filter(({ value }) => value !== null).length).toBeGreaterThan(20);
  plainRun.mockReturnValue(null);
  for (const [player, played, kept] of asked) expect(memoryOf(mindOf(player).some(played))).toEqual(kept);
});
