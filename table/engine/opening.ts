/** The ways in which a game comes to the table. */

import {
  type PlaytestFile,
  playtestFileOf,
  readPlaytest,
  settingsIn,
  unpooled,
  writePlaytest,
} from "../../compiler/index";
import {
  BOT_NAMES,
  type Bundle,
  DEFAULT_MAX_ACTIONS,
  lastSelection,
  Playtest,
  type Replay,
  RulesError,
} from "../../runtime/index";
import type { BotGame, SavedGame, Setup } from "./api";
import { botOf } from "./bots";
import { attempt, bundleOf, type CompileWith, plainFault, TableError } from "./faults";
import { isSameRules } from "./rules";
import { selectionOf } from "./selection";
import { Sitting } from "./sitting";

/** Compiles the rules that a playtest carries, and plays it on them. */
export type OpenPlaytest = (file: PlaytestFile) => Replay;

export function started(bundle: Bundle, setup: Setup): Sitting {
  const playtest = Playtest.start(bundle, selectionOf(setup), setup.seed, 0, setup.ownDice);
  return new Sitting(playtest, { setup, movers: [], viewer: null });
}

export function visited(bundle: Bundle, { setup: chosen, game, bots, strength }: BotGame): Sitting {
  const setup: Setup = { ...chosen, bots: Object.keys(bots), minds: bots };
  const playtest = Playtest.start(bundle, selectionOf(setup), setup.seed, game);
  const movers: string[] = [];
  try {
    for (
      let mover = playtest.deciding;
      mover !== null && movers.length < DEFAULT_MAX_ACTIONS;
      mover = playtest.deciding
    ) {
      playtest.playBot(botOf(setup.minds, mover), strength);
      movers.push(mover);
    }
  } catch (error) {
    // The game stands just before that move, so the next bot's move meets the same fault, and tells of it.
    if (!(error instanceof RulesError)) throw error;
  }
  return new Sitting(playtest, { setup, movers, viewer: null });
}

export class Opener {
  /** Without `openPlaytest`, a game can be played again only on the present rules. */
  constructor(
    private readonly compileWith: CompileWith,
    private readonly openPlaytest: OpenPlaytest | undefined,
  ) {}

  /** On the rules that it was played on. */
  saved(saved: SavedGame): Sitting {
    const playtest = this.played(
      { record: saved.record, rules: saved.rules ? unpooled(saved.rules) : [], bots: [] },
      saved.setup,
    );
    playtest.seek(saved.standing ?? playtest.length);
    return new Sitting(playtest, saved);
  }

  file(text: string): Sitting {
    const file = readPlaytest(text);
    const { record, bots, rules } = file;
    const chosen = lastSelection(record);
    const minds = bots.flatMap(({ player, bot }) =>
      BOT_NAMES.filter((name) => name === bot).map((name) => [player, name] as const),
    );
    const setup: Setup = {
      scenario: chosen.scenario ?? null,
      houses: chosen.houses ?? [],
      without: chosen.without ?? [],
      settings: settingsIn(rules.at(-1) ?? []),
      bots: minds.map(([player]) => player),
      minds: Object.fromEntries(minds),
      seed: record.seed,
    };
    const playtest = this.played(file, setup);
    const pinned = !isSameRules(playtest.bundle.sources, this.compileWith(setup.settings).bundle?.sources ?? []);
    return new Sitting(playtest, { setup, movers: moversOf(playtest), viewer: null, pinned });
  }

  private played(file: PlaytestFile, { settings }: Setup): Playtest {
    const present = attempt(() => bundleOf(this.compileWith(settings)));
    const [only, ...others] = file.rules;
    const isPresent =
      present.ok && only !== undefined && others.length === 0 && isSameRules(only, present.value.sources);
    if (this.openPlaytest && only && !isPresent) return whole(this.openPlaytest(file));
    if (!present.ok) throw new TableError(present.faults);
    return whole(isPresent ? Playtest.open([present.value], file.record) : Playtest.replay(present.value, file.record));
  }
}

function whole({ playtest, stopped }: Replay): Playtest {
  if (stopped !== null) throw new TableError([plainFault(`This game can't be played through again. ${stopped}`)]);
  return playtest;
}

function moversOf(playtest: Playtest): string[] {
  const standing = playtest.moves;
  const movers = Array.from({ length: playtest.length }, (_, move) => {
    playtest.seek(move);
    return playtest.deciding ?? "";
  });
  playtest.seek(standing);
  return movers;
}

export function fileOf({ playtest, setup }: Sitting): string {
  const bots = setup.bots.map((player) => ({ player, bot: botOf(setup.minds, player) }));
  return writePlaytest(playtestFileOf(playtest, bots));
}
