import type { Bundle } from "../../../runtime/index";
import type { Frame, Outcome, Setup, TableApi } from "./api";
import { attempt, bundleOf, type CompileWith, located, plainFault, TableError } from "./faults";
import { offerFor } from "./offer";
import { Sitting } from "./sitting";

export type * from "./api";

/** `compileWith` compiles the last good files of the open game, with these settings overridden. */
export function createTableApi(compileWith: CompileWith): TableApi {
  let current: Sitting | null = null;

  /** The game on the table makes way only for one that can be shown. */
  function open({ settings }: Pick<Setup, "settings">, seat: (bundle: Bundle) => Sitting): Outcome<Frame> {
    return attempt(() => {
      const bundle = bundleOf(compileWith(settings));
      return located(bundle, () => {
        const sitting = seat(bundle);
        const frame = sitting.frame();
        current = sitting;
        return frame;
      });
    });
  }

  function ask<T>(question: (sitting: Sitting) => T): Outcome<T> {
    return attempt(() => {
      const sitting = current;
      if (sitting === null) throw new TableError([plainFault("No game is on the table.")]);
      return located(sitting.bundle, () => question(sitting));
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
    start: (setup) => open(setup, (bundle) => Sitting.start(bundle, setup)),
    visit: (game) => open(game.setup, (bundle) => Sitting.visit(bundle, game)),
    resume: (saved) => open(saved.setup, (bundle) => Sitting.resume(bundle, saved)),
    branches: (action, keys) => ask((sitting) => sitting.branches(action, keys)),
    preview: (action, keys) => ask((sitting) => sitting.preview(action, keys)),
    sees: (piece) => ask((sitting) => sitting.sees(piece)),
    play: (move) => change((sitting) => sitting.play(move)),
    playBot: () => change((sitting) => sitting.playBot()),
    undo: () => change((sitting) => sitting.undo()),
    redo: () => change((sitting) => sitting.redo()),
    seek: (moves) => change((sitting) => sitting.seek(moves)),
    liftCurtain: () => change((sitting) => sitting.liftCurtain()),
    seatBots: (bots, minds) => change((sitting) => sitting.seatBots(bots, minds)),
  };
}
