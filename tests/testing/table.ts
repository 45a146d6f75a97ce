/** Plays a Playtest as a person does: by the words on the screen. */
import { expect } from "vitest";
import { type Bundle, type OptionView, Playtest, type Selection, simulate, type Viewer } from "../../runtime/index";
import { build, type Program } from "./programs";

export const REFEREE = { referee: true } as const;

export const start = (program: Program, selection: Selection = {}, seed = 1) =>
  Playtest.start(build(program), selection, seed);

function keyOf(options: readonly OptionView[], text: string): string {
  const option = options.find(({ value }) => value.text === text);
  if (!option) throw new Error(`"${text}" is not among ${options.map(({ value }) => value.text)}.`);
  return option.key;
}

export function act(game: Playtest, action: string, ...texts: string[]) {
  const keys: string[] = [];
  for (const text of texts) keys.push(keyOf(game.options(action, keys), text));
  game.play({ kind: "action", action, keys });
}

export function answer(game: Playtest, ...texts: string[]) {
  const { waiting } = game.view(game.deciding);
  if (!("options" in waiting)) throw new Error(`No choice is open: ${JSON.stringify(waiting)}`);
  game.play({ kind: "pick", keys: texts.map((text) => keyOf(waiting.options, text)) });
}

export const stateOf = (game: Playtest, viewer: Viewer = REFEREE) =>
  Object.fromEntries(game.view(viewer).state.map(({ name, value }) => [name, value.text]));

export const logOf = (game: Playtest, kind: string, viewer: Viewer = REFEREE) =>
  game.view(viewer).log.flatMap((line) => (line.kind === kind ? [line.text] : []));

export function playOut(game: Playtest): Playtest {
  while (game.deciding !== null && game.moves < 5000) game.playBot();
  return game;
}

/** Bots at a Playtest, a simulation and a replay of the record all give the same game. */
export function expectDriversAgree(bundle: Bundle, selection: Selection, games: number) {
  for (let index = 0; index < games; index++) {
    const game = playOut(Playtest.start(bundle, selection, 7, index));
    const view = game.view(REFEREE);
    if (view.waiting.kind !== "over") throw new Error("The game didn't end.");
    const record = JSON.parse(JSON.stringify(game.record()));
    const totals = simulate(bundle, selection, { games: 1, seed: 7, first: index });
    expect(totals.failures).toEqual([]);
    expect(game.players.filter((name) => totals.wins[name] === 1).sort()).toEqual(view.waiting.winners.toSorted());
    expect(Object.values(totals.measures).map(({ sum }) => Number(sum))).toEqual(
      view.waiting.measures.map(({ value }) => value),
    );
    for (const [name, times] of Object.entries(totals.actions))
      expect(times, name).toBe(game.record().steps.filter(({ action }) => action?.name === name).length);

    const { playtest, stopped, changed } = Playtest.replay(bundle, record);
    expect({ stopped, changed }).toEqual({ stopped: null, changed: null });
    expect(playtest.view(REFEREE)).toEqual(view);
  }
}
