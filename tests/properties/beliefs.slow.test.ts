/** Every way that a small game can go is played at the table, and the games are sorted by what Ann's screen has shown. */
import { afterEach, expect, vi } from "vitest";
import { Playtest } from "../../runtime/index";
import { Menu } from "../../runtime/machine/menu";
import { Recorder } from "../../runtime/playtest/recorder";
import { add, multiply, ONE, writeFraction, ZERO } from "../../runtime/values/fraction";
import { build } from "../testing/programs";
import { guessingGame } from "./testing/guessing-games";
import { always, place } from "./testing/runs";

afterEach(() => void vi.restoreAllMocks());

const { drawn } = Menu.prototype;
const oneIn = (ways) => ({ top: 1n, bottom: BigInt(ways) });

/** Runs `work` once for each way that its dice and draws can fall, and gives `then` the chance of that. */
function everyFall(work, then) {
  const wheels = [];
  do {
    let depth = 0;
    const next = (size) => {
      wheels[depth] ??= { size, at: 0 };
      return wheels[depth++].at;
    };
    Recorder.prototype.face.mockImplementation((die) => die.face(next(die.sides)));
    Recorder.prototype.lot.mockImplementation((options) => next(options.length));
    Menu.prototype.drawn.mockImplementation(function (picked) {
      return drawn.call(this, picked, { below: next });
    });
    const result = work();
    then(oneIn(wheels.reduce((ways, { size }) => ways * size, 1)), result);
    while (wheels.length > 0 && ++wheels.at(-1).at === wheels.at(-1).size) wheels.pop();
  } while (wheels.length > 0);
}

/** Each move with its chance, for a player who picks evenly at each stage. */
function movesOf(game, waiting) {
  if (waiting.kind === "action") {
    const legal = waiting.actions.filter(({ refusal }) => refusal === null);
    return legal.flatMap(({ name, stages }) => {
      const options = stages.length > 0 ? game.options(name, []).filter(({ refusal }) => refusal === null) : [];
      const picks = stages.length > 0 ? options.map(({ key }) => [key]) : [[]];
      return picks.map((keys) => [{ kind: "action", action: name, keys }, oneIn(legal.length * picks.length)]);
    });
  }
  const single = waiting.options.map(({ key }) => [key]);
  const picks = waiting.kind === "some" ? [[], ...single] : single;
  return picks.map((keys) => [{ kind: "pick", keys }, oneIn(picks.length)]);
}

function screenOf(game) {
  const view = game.view("Ann");
  const actions = view.waiting.kind === "action" ? view.waiting.actions : [];
  return JSON.stringify([view, actions.map(({ name, stages }) => stages.length > 0 && game.options(name, []))]);
}

/** For each story that Ann's screen can tell up to her last turn: the true chances of `act`, and what she is told in each game. */
function storiesOf(bundle, ask) {
  vi.spyOn(Recorder.prototype, "face");
  vi.spyOn(Recorder.prototype, "lot");
  vi.spyOn(Menu.prototype, "drawn");
  const stories = new Map();
  function playOn(game, before, chance) {
    const story = before + screenOf(game);
    const { waiting } = game.view(game.deciding);
    const play = (move, then) =>
      everyFall(
        () => game.play(move),
        (fall) => {
          then(fall);
          game.undo();
        },
      );
    if (waiting.turn !== "Acting") {
      for (const [move, pick] of movesOf(game, waiting))
        play(move, (fall) => playOn(game, story, multiply(chance, multiply(pick, fall))));
      return;
    }
    const known = stories.get(story) ?? { total: ZERO, results: new Map(), told: [] };
    stories.set(story, known);
    known.total = add(known.total, chance);
    if (known.told.length < 3) known.told.push(ask(game));
    play({ kind: "action", action: "act", keys: [] }, (fall) => {
      const { text } = game.view("Ann").state.find(({ name }) => name === "result").value;
      known.results.set(text, add(known.results.get(text) ?? ZERO, multiply(chance, fall)));
    });
  }
  everyFall(
    () => Playtest.start(bundle, {}, 1),
    (fall, game) => playOn(game, "", multiply(ONE, fall)),
  );
  return [...stories.values()];
}

always("the odds before acting equal a plain enumeration", 12, place.map(guessingGame), (rules) => {
  for (const { total, results, told } of storiesOf(build(rules), (game) => game.forecast("act", []))) {
    const share = (chance) => writeFraction(multiply(chance, { top: total.bottom, bottom: total.top }));
    const expected = Object.fromEntries([...results].map(([text, chance]) => [text, share(chance)]));
    for (const { tries, changes } of told) {
      const { outcomes } = changes.find(({ field }) => field === "Result");
      expect([tries, Object.fromEntries(outcomes.map(({ text, p }) => [text, p]))]).toEqual([null, expected]);
    }
  }
});
