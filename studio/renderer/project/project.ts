/** The open game: its files as they are in the editor, and which of them are in view. */
import { createStore, type StoreApi } from "zustand";
import type { GameChoice } from "../../../table/engine/index";
import type { Bytes, Folder } from "../../host/host";
import type { Spot, Texts } from "../../worker/findings";
import { decode, editorText, type Stored } from "./encoding";
import { follower } from "./offsets";
import { SHIPPED_TEXTS } from "./shipped";

export interface RulesFile {
  /** The id outlasts a change of path, so that the editor keeps its undo history. */
  readonly id: string;
  readonly path: string;
  readonly text: string;
  /** The text that can be had again without this window: from disk, a shipped game or a template. */
  readonly baseline: string;
  /** The file as it is on disk, or null if it isn't in the game's folder yet. */
  readonly stored: Stored | null;
  /** What another program has left on disk in place of `stored`. `found` is null if the file is gone. */
  readonly clash: { readonly found: Bytes | null } | null;
  /** The file lies inside a bundle or a workbook that the rules use, and so can only be read. */
  readonly isPacked: boolean;
}

export type ViewName = "write" | "tune" | "play" | "balance" | "rulebook";

export interface ProjectState {
  readonly entry: string;
  /** Where the game is saved. It is null until a new game or a copy is saved. */
  readonly folder: Folder | null;
  /** The files by their paths. Every shipped file is among them. */
  readonly files: ReadonlyMap<string, RulesFile>;
  readonly tabs: readonly string[];
  readonly active: string;
  readonly view: ViewName;
  /** The scenario, house rules and settings that it was opened with or last had. It is null until there are any. */
  readonly choice: GameChoice | null;
  /** The last request to put the cursor somewhere. */
  readonly jump: { readonly path: string; readonly start: number; readonly end: number } | null;
}

export function newFile(path: string, text: string): RulesFile {
  return { id: crypto.randomUUID(), path, text, baseline: text, stored: null, clash: null, isPacked: false };
}

export function storedFile(path: string, bytes: Bytes): RulesFile {
  const stored = decode(path, bytes);
  return { ...newFile(path, editorText(stored.raw)), stored };
}

/** A file that is gone from disk counts, since the editor holds its only copy. */
export function isEdited(file: RulesFile): boolean {
  return file.text !== file.baseline || file.clash?.found === null;
}

export function editedFiles({ files }: ProjectState): RulesFile[] {
  return [...files.values()].filter(isEdited);
}

/** Whether it is saved with the game. */
export function isOwn({ path, isPacked }: RulesFile): boolean {
  return !isPacked && !SHIPPED_TEXTS.has(path);
}

export function ownFiles({ files }: ProjectState): RulesFile[] {
  return [...files.values()].filter(isOwn);
}

export function textsOf({ files }: ProjectState): Texts {
  return new Map([...files].map(([path, { text }]) => [path, text]));
}

function byPath(files: readonly RulesFile[]): Map<string, RulesFile> {
  const map = new Map(files.map((file) => [file.path, file]));
  for (const [path, text] of SHIPPED_TEXTS) if (!map.has(path)) map.set(path, newFile(path, text));
  return map;
}

export class Project {
  readonly key: string;
  readonly store: StoreApi<ProjectState>;

  constructor(first: RulesFile, folder: Folder | null, view: ViewName, key: string = crypto.randomUUID()) {
    this.key = key;
    const entry = first.path;
    this.store = createStore<ProjectState>(() => ({
      entry,
      folder,
      files: byPath([first]),
      tabs: [entry],
      active: entry,
      view,
      choice: null,
      jump: null,
    }));
  }

  get state(): ProjectState {
    return this.store.getState();
  }

  put(...files: readonly RulesFile[]): void {
    this.store.setState({ files: byPath([...this.state.files.values(), ...files]) });
  }

  update(path: string, change: Partial<Pick<RulesFile, "text" | "baseline" | "stored" | "clash">>): void {
    const file = this.state.files.get(path);
    if (file) this.put({ ...file, ...change });
  }

  /** Changes any number of files at once, which the editor undoes as one step. */
  rewrite(change: (path: string, text: string) => string): void {
    const changed = [...this.state.files.values()].flatMap((file) => {
      const text = file.isPacked ? file.text : change(file.path, file.text);
      return text === file.text ? [] : { ...file, text };
    });
    if (changed.length > 0) this.put(...changed);
  }

  /** Takes in the files that the compiler found inside bundles and workbooks. */
  putPacked(texts: Texts): void {
    const { files } = this.state;
    const fresh = [...texts].flatMap(([path, text]) => {
      const file = files.get(path) ?? { ...newFile(path, ""), isPacked: true };
      return !file.isPacked || (files.has(path) && file.text === text) ? [] : { ...file, text, baseline: text };
    });
    if (fresh.length > 0) this.put(...fresh);
  }

  /** Takes the text that is on disk now in place of the editor's. */
  reload(path: string, bytes: Bytes): void {
    const { text, baseline, stored } = storedFile(path, bytes);
    this.update(path, { text, baseline, stored, clash: null });
  }

  revert(path: string): void {
    const file = this.state.files.get(path);
    if (file) this.update(path, { text: file.baseline });
  }

  /** Gives files other paths. A shipped file that is moved is there again, unedited. */
  move(to: (path: string) => string): void {
    const { entry, files, tabs, active } = this.state;
    this.store.setState({
      entry: to(entry),
      files: byPath([...files.values()].map((file) => ({ ...file, path: to(file.path) }))),
      tabs: tabs.map(to),
      active: to(active),
    });
  }

  setView(view: ViewName): void {
    this.store.setState({ view });
  }

  open(path: string): void {
    const { files, tabs } = this.state;
    if (files.has(path))
      this.store.setState({ tabs: tabs.includes(path) ? tabs : [...tabs, path], active: path, view: "write" });
  }

  openNeighbour(step: 1 | -1): void {
    const { tabs, active } = this.state;
    this.open(tabs.at((tabs.indexOf(active) + step) % tabs.length) ?? active);
  }

  /** Closing the last tab leaves the game's first file open. */
  close(path: string): void {
    const { tabs, active, entry } = this.state;
    const left = tabs.filter((tab) => tab !== path);
    const next = active === path ? (left[Math.min(tabs.indexOf(path), left.length - 1)] ?? entry) : active;
    this.store.setState({ tabs: left.length > 0 ? left : [entry], active: next });
  }

  /** `texts` are those in which the place was found: it is followed through any typing since. */
  show({ path, start, end }: Omit<Spot, "line">, texts?: Texts): void {
    const now = this.state.files.get(path)?.text;
    if (now === undefined) return;
    const follow = follower(texts?.get(path) ?? now, now);
    this.open(path);
    this.store.setState({ jump: { path, start: follow(start), end: follow(end) } });
  }
}
