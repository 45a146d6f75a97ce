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
  freshSeed,
  lastSelection,
  Playtest,
  type Replay,
  RulesError,
} from "../../runtime/index";
import type { BotGame, Setup } from "./api";
import { botOf } from "./bots";
import { attempt, bundleOf, type CompileWith, plainFault, TableError } from "./faults";
import { HostedGame } from "./hosted-game";
import { isSameRules } from "./rules";
import type { SavedGame } from "./saved-game";
import { selectionOf } from "./selection";

/** Compiles the rules that a playtest carries, and plays it on them. */
export type OpenPlaytest = (file: PlaytestFile) => Replay;

export function started(bundle: Bundle, { seed = freshSeed(), ...setup }: Setup): HostedGame {
  return new HostedGame(Playtest.start(bundle, selectionOf(setup), seed, 0, setup.ownDice), setup);
}

export function visited(bundle: Bundle, { setup: given, game, bots, strength }: BotGame): HostedGame {
  const { seed = freshSeed(), ...chosen } = given;
  // The table keeps no trained bots, so the usual one plays their seats if the game is taken another way.
  const minds = Object.entries(bots).flatMap(([player, bot]) =>
    typeof bot === "string" ? [[player, bot] as const] : [],
  );
  const setup = { ...chosen, bots: Object.keys(bots), minds: Object.fromEntries(minds) };
  const hosted = new HostedGame(Playtest.start(bundle, selectionOf(setup), seed, game), setup);
  const { playtest } = hosted;
  try {
    for (
      let mover = playtest.deciding;
      mover !== null && playtest.moves < DEFAULT_MAX_ACTIONS;
      mover = playtest.deciding
    )
      playtest.playBot(botOf(bots, mover), strength);
  } catch (error) {
    // The game stands just before that move, so the next bot's move meets the same fault, and tells of it.
    if (!(error instanceof RulesError)) throw error;
  }
  return hosted;
}

export class Opener {
  /** Without `openPlaytest`, a game can be played again only on the present rules. */
  constructor(
    private readonly compileWith: CompileWith,
    private readonly openPlaytest: OpenPlaytest | undefined,
  ) {}

  /** Brings a game back on the rules that it was played on. */
  saved(saved: SavedGame): HostedGame {
    const playtest = this.played(
      { record: saved.record, rules: saved.rules ? unpooled(saved.rules) : [], bots: [] },
      saved.setup,
    );
    return new HostedGame(playtest, saved.setup, saved);
  }

  file(text: string): HostedGame {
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
    };
    const playtest = this.played(file, setup);
    const pinned = !isSameRules(playtest.bundle.sources, this.compileWith(setup.settings).bundle?.sources ?? []);
    return new HostedGame(playtest, { ...setup, ownDice: playtest.ownDice }, { pinned });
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

export function fileOf({ playtest, setup }: HostedGame): string {
  const bots = setup.bots.map((player) => ({ player, bot: botOf(setup.minds, player) }));
  return writePlaytest(playtestFileOf(playtest, bots));
}
