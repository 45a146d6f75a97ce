/**
 * Keeps the game on the table between runs.
 *
 * Invariant: it replaces only a text that it has itself read or written. If another tab has put a game there since, this
 * one moves to a slot of its own, and both are kept. Guarded by shelf.test.ts.
 */
import { Autosaver, type Stored } from "../../../ui/autosaver";
import type { SavedGame } from "../../engine/index";

export interface GameStorage {
  keys(): Promise<readonly string[]>;
  read(key: string): Promise<string | null>;
  /** Writing null removes the key. */
  write(key: string, text: string | null): Promise<Stored>;
  /** What this tab remembers over a reload, where it can. */
  readonly tab?: Pick<Storage, "getItem" | "setItem">;
}

/** A further slot is named by the game's key, this mark and a number. */
const FURTHER = " | tab ";

export class GameShelf {
  private readonly autosaver: Autosaver;
  private slot: string;
  /** What each slot held when this shelf last looked or wrote. */
  private readonly known = new Map<string, string | null>();
  private text: (() => string | null) | null = null;

  /** `key` tells this game from others in the same storage. */
  constructor(
    private readonly storage: GameStorage,
    private key: string,
    onResult: (fault: string | null) => void,
  ) {
    this.slot = key;
    this.autosaver = new Autosaver(() => this.store(), onResult);
  }

  /** The game in that slot, which is this shelf's from now on. By default it is the one that this tab had, or the first. */
  async read(slot?: string): Promise<string | null> {
    await this.flush();
    const slots = await this.slots();
    const remembered = this.storage.tab?.getItem(this.key);
    this.use(slot ?? slots.find((each) => each === remembered) ?? slots[0] ?? this.key);
    const text = await this.storage.read(this.slot);
    this.known.set(this.slot, text);
    this.text = () => text;
    return text;
  }

  /** The slots in which other tabs have kept a game of these rules. */
  async others(): Promise<string[]> {
    return (await this.slots()).filter((slot) => slot !== this.slot);
  }

  async forget(slot: string): Promise<void> {
    await this.storage.write(slot, null);
  }

  /** `game` is called when the shelf gets round to storing it, and gives null to empty the shelf. */
  write(game: () => SavedGame | null): void {
    this.text = () => {
      const saved = game();
      return saved && JSON.stringify(saved);
    };
    this.autosaver.changed();
  }

  /** The rules have a new name or home, and the game follows them. */
  moveTo(key: string): void {
    if (key === this.key) return;
    this.key = key;
    this.use(key);
    if (this.text) this.autosaver.changed();
  }

  /** The last move isn't stored yet. */
  get isBusy(): boolean {
    return this.autosaver.isBusy;
  }

  flush(): Promise<void> {
    return this.autosaver.flush();
  }

  async close(): Promise<void> {
    await this.flush();
    this.autosaver.cancel();
  }

  private async slots(): Promise<string[]> {
    return (await this.storage.keys()).filter((key) => key === this.key || key.startsWith(this.key + FURTHER)).sort();
  }

  private use(slot: string): void {
    this.slot = slot;
    this.storage.tab?.setItem(this.key, slot);
  }

  private async store(): Promise<Stored> {
    const text = this.text?.() ?? null;
    const found = await this.storage.read(this.slot);
    if (found !== null && found !== this.known.get(this.slot)) {
      if (text === null || text === found) return { ok: true };
      this.use(`${this.key}${FURTHER}${crypto.getRandomValues(new Uint32Array(1))}`);
    }
    const { slot } = this;
    const result = await this.storage.write(slot, text);
    if (result.ok) this.known.set(slot, text);
    return result;
  }
}
