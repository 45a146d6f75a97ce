/**
 * The game on the table, as its host has it: the match, the rules that it is on, and any replay on other rules.
 *
 * Invariant: while a replay is shown, what is saved is still the game as it was played. Only a new move, or
 * `keepReplay`, gives that up. Guarded by table.test.ts.
 */
import { type Pooled, pooled } from "../../compiler/index";
import {
  type Bundle,
  type Correction,
  deltaOf,
  Match,
  type Move,
  type Note,
  Playtest,
  playTheSame,
  RulesError,
  type StepReader,
} from "../../runtime/index";
import type { Contrast, Divergence, Frame, FrameNews, GameSetup } from "./api";
import { botsOf } from "./bots";
import { contrastOf } from "./contrast";
import { faultOf, plainFault, TableError } from "./faults";
import { isSameRules, titlesOf } from "./rules";
import type { SavedGame, SavedHeading, Unsaved } from "./saved-game";
import { TableScreen } from "./screen";
import { selectionOf } from "./selection";

interface Version {
  readonly playtest: Playtest;
  readonly setup: GameSetup;
}

export class HostedGame {
  screen: TableScreen;
  /** A pinned game stays on its own rules until a person says otherwise. */
  isPinned: boolean;
  private played: Version;
  private replay: (Version & { readonly divergence: Divergence }) | null = null;
  private edited: boolean = false;
  private titles: ({ readonly bundle: Bundle } & Pick<Frame, "scenario" | "houses">) | null = null;
  private saving: { readonly of: Playtest; readonly steps: StepReader } | null = null;
  private savedHeading: SavedHeading | null = null;
  private savedRules: { readonly newest: Bundle | undefined; readonly texts: Pooled } | null = null;

  constructor(
    playtest: Playtest,
    setup: GameSetup,
    kept: Partial<Pick<SavedGame, "people" | "viewer" | "pinned">> = {},
  ) {
    playtest.ownDice = setup.ownDice ?? false;
    this.played = { playtest, setup };
    this.isPinned = kept.pinned ?? false;
    this.screen = new TableScreen(new Match(playtest, botsOf(setup)), kept.people);
    this.screen.holder = kept.viewer ?? null;
  }

  /** The game that is shown, which may be a replay. */
  get playtest(): Playtest {
    return (this.replay ?? this.played).playtest;
  }

  get setup(): GameSetup {
    return (this.replay ?? this.played).setup;
  }

  news(withTrail: boolean = false): FrameNews {
    const { playtest, screen, setup } = this;
    const [{ bundle }, { deciding }] = [playtest, screen.match];
    if (this.titles?.bundle !== bundle) this.titles = { bundle, ...titlesOf(bundle, setup) };
    const { faultInLooks } = screen.showing().seat.position();
    const maySeeSeed = deciding === null || screen.refereeing || screen.people.length === 0;
    return {
      scenario: this.titles.scenario,
      houses: this.titles.houses,
      setup,
      seed: maySeeSeed ? playtest.recordHeading(false).seed : null,
      deciding,
      canUndo: screen.match.canUndo,
      canRedo: playtest.canRedo,
      moves: playtest.moves,
      length: playtest.length,
      notes: playtest.notes,
      edited: this.edited,
      pinned: this.isPinned,
      refereeing: screen.refereeing,
      divergence: this.replay?.divergence ?? null,
      lookFault: faultInLooks && faultOf(faultInLooks, bundle.sources),
      ...screen.news(withTrail),
    };
  }

  unsaved(): Unsaved {
    const { playtest, setup } = this.played;
    const sets = playtest.rules(true);
    if (this.saving?.of !== playtest) {
      this.saving = { of: playtest, steps: playtest.followSteps() };
      this.savedRules = null;
    }
    if (!this.savedRules || this.savedRules.newest !== sets.at(-1) || this.savedRules.texts.sets.length !== sets.length)
      this.savedRules = { newest: sets.at(-1), texts: pooled(sets.map(({ sources }) => sources)) };
    const before = this.savedHeading;
    this.savedHeading = {
      version: 2,
      setup,
      record: playtest.recordHeading(true),
      people: this.screen.people,
      viewer: this.screen.holder,
      rules: this.savedRules.texts,
      pinned: this.isPinned,
    };
    return { heading: deltaOf(before, this.savedHeading), steps: this.saving.steps.read() };
  }

  /**
   * Changes the rules from this move on. A game that can't be carried over is replayed instead, and one that hasn't
   * begun starts anew.
   */
  changeRules(bundle: Bundle, setup: GameSetup = this.setup): void {
    if (this.replay?.divergence.because === null) return this.whatIf(bundle, setup);
    const { playtest } = this.played;
    const [selection, earlier] = [selectionOf(setup), selectionOf(this.played.setup)];
    const isSameChoice = JSON.stringify(selection) === JSON.stringify(earlier);
    if (isSameRules(playtest.bundle.sources, bundle.sources) && isSameChoice) return this.adopt({ playtest, setup });
    if (playtest.length === 0) {
      const { seed, game } = playtest.recordHeading(false);
      const fresh = Playtest.start(bundle, selection, seed, game, playtest.ownDice);
      fresh.notes = playtest.notes;
      return this.adopt({ playtest: fresh, setup });
    }
    const edited = this.edited || !playTheSame({ bundle: playtest.bundle, selection: earlier }, { bundle, selection });
    try {
      playtest.changeRules(bundle, selection);
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      return this.whatIf(bundle, setup, error.message);
    }
    this.adopt({ playtest, setup });
    this.edited = edited;
  }

  /** Shows the whole game as it would have gone on these rules. */
  whatIf(bundle: Bundle, setup: GameSetup = this.setup, because: string | null = null): void {
    const of = this.played.playtest;
    const { playtest, ...outcome } = Playtest.replay(bundle, of.record(true), selectionOf(setup));
    const divergence = { because, ...outcome, replayed: playtest.length, recorded: of.length };
    playtest.ownDice = of.ownDice;
    this.replay = { playtest, setup, divergence };
    this.show();
  }

  contrast(): Contrast | null {
    return this.replay && contrastOf(this.played.playtest, this.replay.playtest, this.screen.showing().seat.viewer);
  }

  keepReplay(): void {
    if (this.replay) this.adopt(this.replay);
  }

  /** If it was asked for, the newest rules then apply from now on. Otherwise the game stays on its own. */
  dropReplay(): void {
    if (!this.replay) return;
    const { playtest, setup, divergence } = this.replay;
    this.replay = null;
    this.show();
    if (divergence.because !== null) this.isPinned = true;
    else if (!this.isPinned) this.changeRules(playtest.bundle, setup);
  }

  play(question: number, move: Move): void {
    this.screen.answer(question, move);
    this.moved();
  }

  /** Gives false if it is no bot's move. */
  playBot(): boolean {
    const hasMoved = this.screen.match.playBot();
    if (hasMoved) this.moved();
    return hasMoved;
  }

  referee(on: boolean): void {
    this.screen.refereeing = on;
  }

  /** The playtest, for what shows or changes secrets. */
  asReferee(): Playtest {
    if (!this.screen.refereeing) throw new TableError([plainFault("Only the referee may do that.")]);
    return this.playtest;
  }

  correct(correction: Correction): void {
    this.asReferee().correct(correction);
    this.moved();
  }

  reseat(change: Partial<Pick<GameSetup, "bots" | "minds" | "ownDice">>): void {
    this.played = { ...this.played, setup: { ...this.played.setup, ...change } };
    this.replay &&= { ...this.replay, setup: { ...this.replay.setup, ...change } };
    for (const playtest of [this.playtest, this.played.playtest]) playtest.ownDice = this.setup.ownDice ?? false;
    this.screen.match.bots = botsOf(this.setup);
  }

  setNotes(notes: readonly Note[]): void {
    for (const playtest of [this.playtest, this.played.playtest]) playtest.notes = notes;
  }

  private adopt({ playtest, setup }: Version): void {
    this.played = { playtest, setup };
    this.replay = null;
    this.isPinned = false;
    this.show();
  }

  private moved(): void {
    this.edited = false;
    this.keepReplay();
  }

  /** The same people stay at the screen, whichever version of the game it shows. */
  private show(): void {
    this.titles = null;
    this.edited = false;
    const { match, people, holder, refereeing } = this.screen;
    if (match.playtest === this.playtest) return;
    this.screen = new TableScreen(new Match(this.playtest, botsOf(this.setup)), people);
    this.screen.holder = holder;
    this.screen.refereeing = refereeing;
  }
}
