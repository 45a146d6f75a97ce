/** Finds the game that each open file is a part of, since a chapter makes no sense by itself. */

import { readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { sourcesOf } from "../../compiler/sources/load";
import { isShippedPath } from "../../compiler/sources/paths";
import { Game, readerOf } from "./game";

/** How many folders above a file its game's main file is looked for. */
const MOST_FOLDERS_UP = 3;

export function pathOf(uri: string): string {
  return uri.startsWith("file:") ? fileURLToPath(uri) : resolve(encodeURIComponent(uri));
}

function rulesIn(folder: string): string[] {
  try {
    return readdirSync(folder).flatMap((name) => (name.endsWith(".rules") ? join(folder, name) : []));
  } catch {
    return [];
  }
}

export class Workspace {
  readonly open: Map<string, TextDocument> = new Map();
  private readonly roots = new Map<string, string>();
  private readonly games = new Map<string, Game>();
  private readonly outdated = new Set<Game>();

  /** Call this after an edit. With `structure`, files may also have come, gone or changed what they use. */
  changed(structure: boolean): void {
    for (const game of this.games.values()) this.outdated.add(game);
    if (structure) this.roots.clear();
  }

  /** `recent` takes the game as it was a moment ago, which saves compiling at each keystroke. */
  gameOf(path: string, freshness: "current" | "recent" = "current"): Game {
    const root = this.roots.get(path) ?? this.findRoot(path);
    this.roots.set(path, root);
    let game = this.games.get(root);
    if (!game || (freshness === "current" && this.outdated.delete(game))) game = new Game(root, this.open);
    this.games.set(root, game);
    if (root === path || game.paths.includes(path)) return game;
    this.roots.set(path, path);
    return this.gameOf(path);
  }

  openGames(): Game[] {
    return [...new Set([...this.open.keys()].map((path) => this.gameOf(path)))];
  }

  /** Finds the file nearby that uses this one and brings in most. */
  private findRoot(path: string): string {
    const candidates = new Set([path]);
    for (let up = 0, folder = dirname(path); up <= MOST_FOLDERS_UP; up++, folder = dirname(folder))
      for (const other of rulesIn(folder)) candidates.add(other);
    let best = { root: path, size: 0 };
    for (const root of candidates) {
      const { entry, read, place } = readerOf(root, this.open);
      const sources = sourcesOf(entry, read);
      const holds = sources.some((source) => !isShippedPath(source.path) && place(source.path) === path);
      if (holds && sources.length > best.size) best = { root, size: sources.length };
    }
    return best.root;
  }
}
