/**
 * Brings games to the table, and keeps them in step with the worker, the rules and the shelf.
 *
 * Invariant: a safety copy follows every change to the game, so a restarted worker loses nothing. Guarded by
 * session.test.ts and shelf.test.ts.
 */
import { createStore, type StoreApi } from "zustand/vanilla";
import type { Seed } from "../../../runtime/index";
import type { BotGame, Frame, Setup, TableResult } from "../../engine/index";
import { readSavedGame, type SafetyCopy } from "../../engine/saved-game";
import { Connection, type FrameCall, type RemoteTable } from "./connection";
import { watchGlances } from "./glances";
import { asksBot, lightsOf, NO_LIGHTS } from "./lights";
import { asksTheSame, redrafted } from "./redrawn";
import { reusingBoards } from "./reusing";
import { choiceIn, compared, isSameChoice, type SharedChoice } from "./shared-choice";
import type { GameShelf } from "./shelf";
import { FIRST_STATE, type TableState } from "./state";

export class GameSession {
  readonly store: StoreApi<TableState> = createStore<TableState>(() => FIRST_STATE);
  private readonly shelf: GameShelf | null;
  private connection: Connection | null = null;
  /** The copy is that of the last worker to hold the game, which may have ended since. */
  private copy: SafetyCopy | null = null;
  /** A game that bots played elsewhere is only watched here. It neither gives its choice nor takes ours. */
  private isVisit = false;
  /** Goes up whenever a person is asked something else. */
  protected asked: number = 0;

  constructor(
    shelf: GameShelf | null = null,
    initial: Partial<Setup> = {},
    private readonly shared: SharedChoice | null = null,
  ) {
    this.shelf = shelf;
    this.update({ setup: { ...this.state.setup, ...initial, ...shared?.current } });
    watchGlances(this.store, () => this.connection);
  }

  protected get state(): TableState {
    return this.store.getState();
  }

  /** Called when the worker is new, or has new rules. */
  async connect(api: RemoteTable): Promise<void> {
    if (this.connection?.api !== api) {
      this.connection?.close();
      this.connection = new Connection(api);
    }
    const { connection } = this;
    const resumed = connection.queue(
      async () => {
        const saved = this.copy !== connection.copy && this.copy?.game();
        if (!this.copy) await this.takeFromShelf(connection);
        else if (saved) this.seat(connection, await connection.frame((table) => table.resume(saved)));
        await this.catchUp(connection, true);
      },
      (ruleFaults) => this.update({ ruleFaults }),
    );
    await (this.state.settingUp ? this.changeSetup({}) : resumed);
  }

  changeSetup(change: Partial<Setup>): Promise<void> {
    const setup = { ...this.state.setup, ...this.shared?.current, ...change };
    this.choose(setup);
    return this.queue(async (connection) => {
      if (this.state.setup !== setup) return;
      this.update({ offer: await connection.ask((api) => api.offer(setup)), faults: [] });
    });
  }

  typeSeed(seed: Seed | null): void {
    this.update({ seed });
  }

  openSetup(): Promise<void> {
    this.update({ settingUp: true, faults: [] });
    const { setup, frame } = this.state;
    return this.changeSetup({ ...frame?.setup, ...choiceIn(this.shared?.current ?? frame?.setup ?? setup) });
  }

  /** A choice made elsewhere reaches the start screen, or else the game in progress, from now on. */
  followChoice(): Promise<void> {
    return this.state.settingUp ? this.changeSetup({}) : this.queue((connection) => this.catchUp(connection, false));
  }

  /** Going back to the game gives up what was chosen for the next. */
  closeSetup(): void {
    this.update({ settingUp: false, faults: [] });
    this.chooseAsPlayed();
  }

  start(): Promise<void> {
    return this.begin(({ offer }) => offer?.setup);
  }

  restart(): Promise<void> {
    return this.begin(async ({ frame }, connection) => {
      const setup = frame && { ...frame.setup, ...this.shared?.current };
      return setup ? (await connection.ask((api) => api.offer(setup))).setup : undefined;
    });
  }

  visit(game: BotGame, agreed: boolean = false): Promise<void> {
    return this.queue(async (connection) => {
      const { frame } = this.state;
      const theirs = this.copy?.hasBegun && this.copy.hasPeople ? this.copy.game() : null;
      if (theirs && frame?.deciding && !agreed) return this.update({ visitor: game });
      this.update({ visitor: null });
      const visited = await connection.frame((api) => api.visit(game));
      this.seat(connection, visited, {
        previous: theirs ?? this.state.previous,
        settingUp: false,
        paused: true,
      });
      this.isVisit = true;
      await this.catchUp(connection, false);
      if (visited.deciding !== null) this.show(await connection.frame((api) => api.playBot()));
    });
  }

  bringBackPrevious(): Promise<void> {
    const { previous } = this.state;
    if (!previous) return Promise.resolve();
    return this.queue(async (connection) => {
      this.seat(connection, await connection.frame((api) => api.resume(previous)), { previous: null });
      this.chooseAsPlayed();
      this.show(await connection.frame((api) => api.changeRules()));
    });
  }

  /** Swaps the game on the table for one that another tab has kept. Both stay on the shelf. */
  openKept(slot: string): Promise<void> {
    return this.queue(async (connection) => {
      await this.takeFromShelf(connection, slot);
      this.show(await connection.frame((api) => api.changeRules()), { previous: null });
    });
  }

  async forgetKept(slot: string): Promise<void> {
    await this.shelf?.forget(slot);
    this.update({ otherGames: this.state.otherGames.filter((other) => other !== slot) });
  }

  openFile(read: () => Promise<string>): Promise<void> {
    return this.queue(async (connection) => {
      const text = await read();
      const previous = this.displaced();
      const frame = await connection.frame((api) => api.openFile(text));
      this.seat(connection, frame, { previous, settingUp: false, paused: true });
      this.chooseAsPlayed();
    });
  }

  /** The game goes on with the house rules and settings of the start screen. */
  applySetup(): Promise<void> {
    const { houses, without, settings } = this.state.offer?.setup ?? this.state.setup;
    return this.change((api) => api.changeRules({ houses, without, settings }), {
      settingUp: false,
      ruleFaults: [],
      differsFromChoice: false,
    });
  }

  /** Any other call that gives a new frame. */
  change(call: FrameCall, also: Partial<TableState> = {}): Promise<void> {
    return this.queue(async (connection) => this.show(await connection.frame(call), also));
  }

  /** A call that changes nothing, for a caller that shows its faults itself. Null if the worker has gone. */
  async attempt<T>(call: (api: RemoteTable) => Promise<TableResult<T>>): Promise<TableResult<T> | null> {
    let outcome: TableResult<T> | null = null;
    await this.queue(async ({ api }) => {
      outcome = await call(api);
    });
    return outcome;
  }

  /** Attempts a call, and shows its faults as a notice. */
  async query<T>(call: (api: RemoteTable) => Promise<TableResult<T>>): Promise<T | null> {
    const outcome = await this.attempt(call);
    if (outcome?.ok === false) this.update({ faults: outcome.faults });
    return outcome?.ok ? outcome.value : null;
  }

  dismiss(notice: "faults" | "visitor" | "otherGames"): void {
    this.update({ [notice]: FIRST_STATE[notice] });
  }

  /** A game that doesn't fit these rules stays on the shelf, until they are mended or another game starts. */
  private async takeFromShelf(connection: Connection, slot?: string): Promise<void> {
    const text = (await this.shelf?.read(slot)) ?? null;
    const saved = text === null ? null : readSavedGame(text);
    this.update({ hasUnreadableGame: text !== null && !saved, otherGames: (await this.shelf?.others()) ?? [] });
    if (!saved) return;
    // Anyone may be at the screen by now, so the game comes back with its secrets covered.
    const frame = await connection.frame((table) => table.resume({ ...saved, viewer: null }));
    connection.copy.takeChange();
    this.seat(connection, frame, { setup: saved.setup, settingUp: false, paused: asksBot(frame) });
    this.chooseAsPlayed();
  }

  private choose(setup: Setup): void {
    this.update({ setup });
    if (this.shared && !isSameChoice(setup, this.shared.current)) this.shared.choose(choiceIn(setup));
  }

  private chooseAsPlayed(): void {
    const { setup, frame } = this.state;
    if (!frame || this.isVisit) return;
    this.choose({ ...setup, ...choiceIn(frame.setup) });
    this.update({ differsFromChoice: false });
  }

  /** The game on the table takes the newest rules, and the shared choice too if it can. */
  private async catchUp(connection: Connection, hasNewRules: boolean): Promise<void> {
    const { frame, settingUp } = this.state;
    if (!frame) return;
    const wanted = this.shared && !settingUp && { ...frame.setup, ...this.shared.current };
    const comparison = wanted ? await compared(connection, wanted, frame) : null;
    const takesIt = comparison?.game === "can take it" && !this.isVisit;
    this.update({ differsFromChoice: comparison !== null && comparison.game !== "has it" && !takesIt });
    if (!takesIt && !hasNewRules) return;
    const { houses, without, settings } = comparison?.offer.setup ?? frame.setup;
    const chosen = takesIt ? { houses, without, settings } : undefined;
    await this.redraw(connection, await connection.frame((api) => api.changeRules(chosen)));
  }

  private begin(
    setupOf: (state: TableState, connection: Connection) => Promise<Setup | undefined> | Setup | undefined,
  ): Promise<void> {
    return this.queue(async (connection) => {
      const chosen = await setupOf(this.state, connection);
      if (!chosen) return;
      const [seed, previous] = [this.state.seed ?? undefined, this.displaced()];
      const started = await connection.frame((api) => api.start({ ...chosen, seed }));
      this.seat(connection, started, { previous, settingUp: false, paused: false });
    });
  }

  private displaced(): TableState["previous"] {
    const { previous } = this.state;
    // A game of Balance's can be had again, so it never takes the place of one that people played.
    return this.copy?.hasBegun && !(this.isVisit && previous) ? this.copy.game() : previous;
  }

  private seat(connection: Connection, frame: Frame, also: Partial<TableState> = {}): void {
    this.copy = connection.copy;
    this.isVisit = false;
    this.show(frame, {
      differsFromChoice: false,
      gamesOpened: this.state.gamesOpened + 1,
      hasUnreadableGame: false,
      ruleFaults: [],
      correcting: false,
      inspected: null,
      ...also,
    });
  }

  private async redraw(connection: Connection, frame: Frame): Promise<void> {
    const [{ asked }, { frame: before, drafts, ticked }] = [this, this.state];
    const kept = await redrafted(drafts, (action, keys) => connection.ask((api) => api.branches(action, keys)));
    const goesOn = before !== null && this.asked === asked && asksTheSame(before, frame);
    this.show(frame, { ruleFaults: [], ...(goesOn && { drafts: kept, ticked }) });
    if (goesOn && kept.length === drafts.length) this.asked = asked;
  }

  protected async queue(job: (connection: Connection) => Promise<void>): Promise<void> {
    const { connection } = this;
    await connection?.queue(
      () => job(connection),
      (faults) => this.update({ faults }),
    );
  }

  protected show(frame: Frame, also: Partial<TableState> = {}): void {
    this.update({
      frame: reusingBoards(frame, this.state.frame),
      faults: [],
      drafts: [],
      ticked: [],
      refusal: null,
      trail: frame.trail,
      ...also,
    });
    // Until a new game has begun, the one that it pushed off the table is the one to keep.
    if (this.copy?.takeChange()) this.shelf?.write(() => this.displaced());
  }

  protected update(change: Partial<TableState>): void {
    const { frame, drafts, ticked, lights, correcting } = { ...this.state, ...change };
    if (change.frame ?? change.drafts) this.asked++;
    const relit = frame && (change.frame ?? change.drafts ?? change.ticked);
    this.store.setState({
      ...change,
      lights: correcting ? NO_LIGHTS : relit ? lightsOf(frame, drafts.at(-1), ticked) : lights,
    });
  }
}
