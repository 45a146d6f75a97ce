import type { ExportName } from "./exports";

/** All that the page may ask of the world outside it. Electron's preload is one host; a plain browser is the other. */
export interface Host {
  /** Whether the user must pick a folder to reach the files beside one, as in a browser. */
  readonly picksFolders: boolean;
  readonly makesPdf: boolean;
  /** Asks for a game to open. It gives null if the user cancels. */
  open(what: "file" | "folder"): Promise<HostResult<Place> | null>;
  /** Asks for newer copies of some files of an uploaded folder. Only a browser has such folders. */
  uploadAgain?(folder: string): Promise<HostResult<readonly string[]> | null>;
  recent(): Promise<readonly RecentFile[]>;
  openRecent(id: string): Promise<HostResult<Place>>;
  /** Puts a game at the top of the recent files. */
  remember(folder: string, file: string): Promise<void>;
  /** Asks where to save a game: for a file's name, or for a folder if it has several files. */
  chooseTarget(name: string, several: boolean): Promise<HostResult<Target> | null>;
  /** Reads a file's bytes. They are null if there is no such file. */
  read(folder: string, path: string): Promise<HostResult<Bytes | null>>;
  /** Writes nothing unless every file is as expected. */
  write(folder: string, files: readonly FileWrite[]): Promise<WriteResult>;
  /** Asks where to put a file that is not the game's own, and gives the name that it got. Null if the user cancels. */
  exportFile(name: string, bytes: Bytes): Promise<HostResult<string> | null>;
  /** Saves a page as a printed PDF. */
  exportPdf(name: string, html: string): Promise<HostResult<string> | null>;
  /** Stores a text that must outlast the app, with the permission for a folder. Null removes it. */
  keep(shelf: Shelf, key: string, kept: Kept<string> | null): Promise<HostResult<void>>;
  kept(shelf: Shelf, key: string): Promise<Kept<Folder> | null>;
  keptKeys(shelf: Shelf): Promise<readonly string[]>;
  setStatus(status: { readonly title: string; readonly unsaved: boolean }): void;
  /** Goes on with the closing, quitting or reloading that a `leave` command held up. */
  leave(): void;
  /** Commands that came before the page listened are delivered now. A dropped file comes as `opened`. */
  onCommand(listener: (command: Command) => void): void;
}

export type Bytes = Uint8Array<ArrayBuffer>;

/** A `reason` is a sentence for the user. */
export type HostResult<T> = { readonly ok: true; readonly value: T } | { readonly ok: false; readonly reason: string };

export interface Folder {
  /** Stands for the user's permission. Paths are relative to the folder, with "/". */
  readonly id: string;
  /** A folder always has the same key, also in another run. */
  readonly key: string;
  readonly name: string;
  /** The page has only copies of its files, and can't see them change. */
  readonly isUploaded?: boolean;
}

/** `desk` holds the open files, and `table` the games in progress. */
export type Shelf = "desk" | "table";

export interface Kept<FolderOrId> {
  readonly text: string;
  readonly folder: FolderOrId | null;
}

export interface Place {
  readonly folder: Folder;
  /** The file that the user picked, or all those among which the game's first file is. */
  readonly files: readonly string[];
}

export interface Target {
  readonly folder: Folder;
  readonly file: string;
  /** What the file holds, if the user has agreed to replace it. */
  readonly replaces: Bytes | null;
}

export interface RecentFile {
  readonly id: string;
  readonly name: string;
  readonly where: string;
}

export interface FileWrite {
  readonly path: string;
  readonly bytes: Bytes;
  /** What the file should hold now. Null if there should be none. */
  readonly expected: Bytes | null;
}

export interface Conflict {
  readonly path: string;
  readonly found: Bytes | null;
}

export type WriteResult =
  | { readonly kind: "written" }
  | { readonly kind: "conflict"; readonly conflicts: readonly Conflict[] }
  /** Files that are not in `written` are untouched. */
  | { readonly kind: "failed"; readonly path: string; readonly reason: string; readonly written: readonly string[] };

export type MenuCommand =
  | "home"
  | "new"
  | "open"
  | "save"
  | "save-as"
  | "close-tab"
  | "next-tab"
  | "previous-tab"
  | "next-pane"
  | "previous-pane"
  | "reference"
  | "stop"
  | "write"
  | "tune"
  | "play"
  | "balance"
  | "rulebook"
  | "undo"
  | "redo"
  | "select-all"
  | "find"
  | "replace";

export type Command =
  | { readonly kind: MenuCommand }
  | { readonly kind: "export"; readonly name: ExportName }
  | { readonly kind: "leave" }
  | { readonly kind: "shipped"; readonly name: string }
  | { readonly kind: "opened"; readonly place: HostResult<Place> };
