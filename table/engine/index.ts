import { artIn, type Bundle } from "../../runtime/index";
import type { FrameNews, Setup, TableApi, TableResult } from "./api";
import { attempt, bundleOf, type CompileWith, located, plainFault, TableError } from "./faults";
import type { HostedGame } from "./hosted-game";
import { offerFor } from "./offer";
import { fileOf, Opener, type OpenPlaytest, started, visited } from "./opening";
import { ruleBehind } from "./rules";

export type * from "./api";
export type { SavedGame } from "./saved-game";
export type { GameChoice } from "./selection";

export interface CompilerTools {
  readonly openPlaytest: OpenPlaytest;
  /** Whether this example would, at the end of the present rules. */
  passes(example: string): boolean;
}

const NO_SOURCES = { sources: [] };
const UNFAITHFUL = {
  ...plainFault(
    "In an example, the referee's corrections, or the position that earlier rules led to, would come out differently. That can happen before the first action, or past a number's bounds.",
  ),
  hint: "Save this game as a playtest.",
};

/** `compileWith` compiles the last good files of the open game, with these settings overridden. */
export function createTableApi(compileWith: CompileWith, tools?: CompilerTools): TableApi {
  const opener = new Opener(compileWith, tools?.openPlaytest);
  let current: HostedGame | null = null;

  function onNewestRules<T>({ settings }: Pick<Setup, "settings">, work: (bundle: Bundle) => T): T {
    const bundle = bundleOf(compileWith(settings));
    return located(bundle, () => work(bundle));
  }

  /** The game on the table makes way only for one that can be shown. */
  function open(begin: () => HostedGame): TableResult<FrameNews> {
    return attempt(() => {
      const game = located(NO_SOURCES, begin);
      const frame = located(game.playtest.bundle, () => game.news());
      current = game;
      return frame;
    });
  }

  function ask<T>(question: (game: HostedGame) => T): TableResult<T> {
    return attempt(() => {
      const game = current;
      if (game === null) throw new TableError([plainFault("No game is on the table.")]);
      return located(game.playtest.bundle, () => question(game));
    });
  }

  function change(step: (game: HostedGame) => void): TableResult<FrameNews> {
    return ask((game) => {
      step(game);
      return game.news();
    });
  }

  return {
    offer: (setup) => attempt(() => offerFor(compileWith, setup)),
    start: (setup) => open(() => onNewestRules(setup, (bundle) => started(bundle, setup))),
    visit: (botGame) => open(() => onNewestRules(botGame.setup, (bundle) => visited(bundle, botGame))),
    resume: (saved) => open(() => opener.saved(saved)),
    openFile: (text) => open(() => opener.file(text)),
    file: () => ask(fileOf),
    unsaved: () => ask((game) => game.unsaved()),
    changeRules: (chosen) =>
      change((game) => {
        const setup = { ...game.setup, ...chosen };
        if (chosen || !game.isPinned) onNewestRules(setup, (bundle) => game.changeRules(bundle, setup));
      }),
    whatIf: () => change((game) => onNewestRules(game.setup, (bundle) => game.whatIf(bundle))),
    contrast: () => ask((game) => game.contrast()),
    endReplay: (keep) => change((game) => (keep ? game.keepReplay() : game.dropReplay())),
    branches: (action, keys) => ask((game) => game.screen.branches(action, keys)),
    preview: (action, keys) => ask((game) => game.screen.preview(action, keys)),
    forecast: (action, keys) => ask((game) => game.screen.forecast(action, keys)),
    sees: (piece) => ask((game) => game.screen.sees(piece)),
    picture: (art) =>
      ask(({ playtest }) => playtest.rules().flatMap(({ sources }) => artIn(sources, art) ?? [])[0] ?? null),
    ruleBehind: (line) => ask(({ playtest }) => ruleBehind(playtest, line)),
    why: (figure, path) => ask((game) => game.screen.why(figure, path)),
    play: (question, move) => change((game) => game.play(question, move)),
    playBot: () => ask((game) => game.news(game.playBot())),
    undo: () => change((game) => game.screen.match.undo()),
    redo: () => change((game) => game.screen.match.redo()),
    seek: (moves) => change((game) => game.playtest.seek(moves)),
    liftCurtain: () => change((game) => game.screen.liftCurtain()),
    seatBots: (bots, minds) => change((game) => game.reseat({ bots, ...(minds && { minds }) })),
    useOwnDice: (ownDice) => change((game) => game.reseat({ ownDice })),
    setNotes: (notes) => change((game) => game.setNotes(notes)),
    referee: (on) => change((game) => game.referee(on)),
    form: (id) => ask((game) => game.asReferee().form(id)),
    kinds: () => ask((game) => game.asReferee().kinds()),
    correct: (correction) => change((game) => game.correct(correction)),
    asExample: (title, actions) =>
      ask(({ playtest }) => {
        const example = playtest.asExample(title, actions);
        const mayBeCorrected = playtest.record().steps.some(({ correction, rules }) => correction ?? rules);
        if (mayBeCorrected && !tools?.passes(example)) throw new TableError([UNFAITHFUL]);
        return example;
      }),
    keep: (ids, title) => ask(({ playtest }) => playtest.keep(ids, houseName(playtest.bundle, title), title)),
  };
}

/** A name made from the title, which no text of these rules has yet. */
function houseName({ sources }: Bundle, title: string): string {
  const words = title.match(/[A-Za-z]+/g) ?? ["Kept"];
  const stem = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
  let name = stem;
  for (let copy = 2; sources.some(({ text }) => text.includes(name)); copy++) name = `${stem}${copy}`;
  return name;
}
