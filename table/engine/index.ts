import type { Bundle } from "../../runtime/index";
import type { Frame, Outcome, Setup, TableApi } from "./api";
import { attempt, bundleOf, type CompileWith, located, plainFault, TableError } from "./faults";
import { offerFor } from "./offer";
import { fileOf, Opener, type OpenPlaytest, started, visited } from "./opening";
import { ruleBehind } from "./rules";
import type { Sitting } from "./sitting";

export type * from "./api";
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
  let current: Sitting | null = null;

  function onNewestRules<T>({ settings }: Pick<Setup, "settings">, work: (bundle: Bundle) => T): T {
    const bundle = bundleOf(compileWith(settings));
    return located(bundle, () => work(bundle));
  }

  /** The game on the table makes way only for one that can be shown. */
  function open(seat: () => Sitting): Outcome<Frame> {
    return attempt(() => {
      const sitting = located(NO_SOURCES, seat);
      const frame = located(sitting.playtest.bundle, () => sitting.frame());
      current = sitting;
      return frame;
    });
  }

  function ask<T>(question: (sitting: Sitting) => T): Outcome<T> {
    return attempt(() => {
      const sitting = current;
      if (sitting === null) throw new TableError([plainFault("No game is on the table.")]);
      return located(sitting.playtest.bundle, () => question(sitting));
    });
  }

  function change(step: (sitting: Sitting) => void): Outcome<Frame> {
    return ask((sitting) => {
      step(sitting);
      return sitting.frame();
    });
  }

  return {
    offer: (setup) => attempt(() => offerFor(compileWith, setup)),
    start: (setup) => open(() => onNewestRules(setup, (bundle) => started(bundle, setup))),
    visit: (game) => open(() => onNewestRules(game.setup, (bundle) => visited(bundle, game))),
    resume: (saved) => open(() => opener.saved(saved)),
    openFile: (text) => open(() => opener.file(text)),
    file: () => ask(fileOf),
    changeRules: (chosen) =>
      change((sitting) => {
        const setup = { ...sitting.setup, ...chosen };
        if (chosen || !sitting.isPinned) onNewestRules(setup, (bundle) => sitting.changeRules(bundle, setup));
      }),
    whatIf: () => change((sitting) => onNewestRules(sitting.setup, (bundle) => sitting.whatIf(bundle))),
    endReplay: (keep) => change((sitting) => (keep ? sitting.keepReplay() : sitting.dropReplay())),
    branches: (action, keys) => ask((sitting) => sitting.branches(action, keys)),
    preview: (action, keys) => ask((sitting) => sitting.preview(action, keys)),
    forecast: (action, keys) => ask((sitting) => sitting.forecast(action, keys)),
    sees: (piece) => ask((sitting) => sitting.sees(piece)),
    ruleBehind: (line) => ask(({ playtest }) => ruleBehind(playtest, line)),
    why: (figure, path) => ask((sitting) => sitting.why(figure, path)),
    play: (move) => change((sitting) => sitting.play(move)),
    playBot: () =>
      ask((sitting) => {
        const hasMoved = sitting.playBot();
        const frame = sitting.frame();
        return hasMoved ? { ...frame, trail: sitting.playtest.trail(frame.viewer) } : frame;
      }),
    undo: () => change((sitting) => sitting.undo()),
    redo: () => change((sitting) => sitting.redo()),
    seek: (moves) => change((sitting) => sitting.seek(moves)),
    liftCurtain: () => change((sitting) => sitting.liftCurtain()),
    seatBots: (bots, minds) => change((sitting) => sitting.reseat({ bots, ...(minds && { minds }) })),
    useOwnDice: (ownDice) => change((sitting) => sitting.reseat({ ownDice })),
    setNotes: (notes) => change((sitting) => sitting.setNotes(notes)),
    referee: (on) => change((sitting) => sitting.referee(on)),
    form: (id) => ask((sitting) => sitting.asReferee().form(id)),
    kinds: () => ask((sitting) => sitting.asReferee().kinds()),
    correct: (correction) => change((sitting) => sitting.correct(correction)),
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
  for (let copy = 2; sources.some(({ text }) => new RegExp(`\\b${name}\\b`).test(text)); copy++)
    name = `${stem}${copy}`;
  return name;
}
