/** Any two games that give a player the same observations give them the same bytes. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { type Bundle, type Move, Playtest, type Why } from "../../runtime/index";
import { build } from "../testing/programs";
import { REFEREE } from "../testing/table";
import { always } from "./testing/runs";
import { secretProgram } from "./testing/secret-programs";

const VIEWER = "Cy";
const [GAMES, MOVES] = [10, 4];

/** What Cy observes, read off the referee's log by the manual's list, and with no help from the runtime's audiences. */
function observations(game: Playtest, asked: readonly (string | null)[]): string {
  const view = game.view(REFEREE);
  let actor: string | undefined;
  const lines = view.log.flatMap(({ kind, text, player, move }) => {
    if (kind === "action") actor = player;
    const isOwn = actor === VIEWER;
    const isSecret = /^(Vault|(Ann|Bob), (gold|marks))|, mine:/.test(text);
    if (kind === "action") return `${move} ${isOwn ? text : player}`;
    if (kind === "say" || (kind === "update" && !isSecret)) return `${move} ${text}`;
    return (kind === "roll" && (isOwn || text.includes("Open"))) || (kind === "choice" && isOwn)
      ? `${move} ${text}`
      : [];
  });
  const spies = view.pieces.map(({ cell, owner }) => `${cell} ${owner}`).sort();
  // Which spy is met first is not among a player's observations.
  return JSON.stringify([asked, spies, lines.map((line) => line.replace(/Spy \d/, "Spy"))]);
}

function opened(game: Playtest, figure: Parameters<Playtest["why"]>[1], path: number[] = []): unknown {
  const open = (why: Why, at: number[]): unknown =>
    why.parts
      ? { ...why, parts: why.parts.map((part, index) => open(part, [...at, index])) }
      : opened(game, figure, at);
  const why = game.why(VIEWER, figure, path);
  return why && path.length < 12 ? open(why, path) : why;
}

/** All that Cy can get out of a game. The seed is one for all games, since only the dice that were rolled may differ. */
function bytes(bundle: Bundle, played: Playtest): unknown {
  const game = Playtest.replay(bundle, { ...played.record(), seed: 99 }).playtest;
  const view = game.view(VIEWER);
  const stories = view.log.flatMap(({ move = 0, text, figures = [] }, place) => {
    const copy = view.log.slice(0, place).filter((line) => line.move === move && line.text === text).length;
    return figures.map((_, index) => opened(game, { move, text, copy, index }));
  });
  if (game.deciding !== VIEWER || view.waiting.kind !== "action") return { view, stories };
  const options = [game.options("act", []), game.options("probe", [])];
  const odds = [game.forecast("probe", ["1"]), game.forecast("act", ["1", "1"])];
  const { length } = game.record().steps;
  game.playBot("greedy");
  return { view, stories, options, odds, bot: game.record().steps[length]?.action };
}

/** Cy always does the same, and the others as the bits of `luck` say. */
function moveIn(game: Playtest, luck: number): Move {
  const key = game.deciding === VIEWER ? "1" : `${1 + ((luck >> game.moves) & 1)}`;
  if (game.view(game.deciding).waiting.kind !== "action") return { kind: "pick", keys: [key] };
  return game.deciding === VIEWER && game.moves % 2 === 0
    ? { kind: "action", action: "probe", keys: [key] }
    : { kind: "action", action: "act", keys: [key, "1"] };
}

/** Fails with the place where they part, which a property's report would leave out. */
function expectSame(one: unknown, other: unknown): void {
  const [a, b] = [JSON.stringify(one), JSON.stringify(other)];
  const from = a === b ? 0 : Math.max(0, [...a].findIndex((letter, place) => letter !== b[place]) - 300);
  if (a !== b) throw new Error(`These differ:\n${a.slice(from, from + 500)}\n${b.slice(from, from + 500)}`);
}

let pairs = 0;

always("two games with the same observations show the same bytes", 12, fc.noShrink(secretProgram), (program) => {
  const bundle = build(program);
  const met = new Map<string, { truth: string; shown: unknown }>();
  for (let seed = 0; seed < GAMES; seed++) {
    const game = Playtest.start(bundle, {}, seed);
    const asked = [game.deciding];
    while (game.moves < MOVES) {
      game.play(moveIn(game, seed * 7));
      asked.push(game.deciding);
      if (game.deciding !== VIEWER && game.moves < MOVES) continue;
      const [key, truth] = [observations(game, asked), JSON.stringify(game.record().steps)];
      const twin = met.get(key);
      if (twin?.truth === truth) continue;
      const shown = bytes(bundle, game);
      if (twin) {
        pairs++;
        expectSame(shown, twin.shown);
      } else met.set(key, { truth, shown });
    }
  }
});

test("that was tried on many pairs of games that differ in truth", () => {
  expect(pairs).toBeGreaterThan(40);
});

always("a roll that is open by construction is shown to all, and opens in Why?", 30, secretProgram, (program) => {
  const game = Playtest.start(build(program), {}, 1);
  while (game.moves < MOVES) game.play(moveIn(game, 5));
  const rolls = (viewer) => game.view(viewer).log.filter(({ text }) => text.startsWith("Rolled Open"));
  expect(rolls(null)).toEqual(rolls(REFEREE));
  for (const { move, text } of rolls(null))
    expect(game.why(null, { move, text, copy: 0, index: 0 })).toMatchObject({
      isSecret: false,
      dice: [{ die: "Open" }],
    });
});
