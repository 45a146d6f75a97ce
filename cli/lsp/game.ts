/** One game as an editor has it: open documents stand in for the files on disk. */

import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Location, Range } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { type Analysis, analyse, type ReadSource, type Span } from "../../compiler/index";
import { isShippedPath, isWorkbookPath, workbookAround } from "../../compiler/sources/paths";
import { isArtPath } from "../../runtime/bundle/art";
import { openProject, type Project, shippedGames } from "../files";

/** The open documents, by the paths of their files. */
export type Open = ReadonlyMap<string, TextDocument>;

export interface TrackedFiles {
  readonly entry: string;
  readonly read: ReadSource;
  /** The files on disk that have been asked for, found or not. */
  readonly asked: ReadonlySet<string>;
  /** The file on disk that a source has been read from. */
  place(source: string): string;
}

export function readerOf(root: string, open: Open): TrackedFiles {
  const folder = dirname(root);
  let disk: Project;
  try {
    disk = openProject(root, folder);
  } catch {
    // A document that was never saved can still use the shipped games.
    disk = openProject(shippedGames().find((name) => !existsSync(resolve(folder, name))) ?? root, folder);
  }
  const place = (source: string): string =>
    resolve(folder, isShippedPath(source) ? disk.display(source) : (workbookAround(source) ?? source));
  const asked = new Set<string>();
  return {
    entry: basename(root),
    asked,
    place,
    read(source) {
      if (!isShippedPath(source)) asked.add(place(source));
      const stored = disk.read(source);
      return isWorkbookPath(place(source)) || isArtPath(source)
        ? stored
        : (open.get(place(source))?.getText() ?? stored);
    },
  };
}

export class Game {
  readonly reader: TrackedFiles;
  readonly analysis: Analysis;
  /** The paths are indexed by the `file` of a span. */
  readonly paths: readonly string[];
  private readonly documents: readonly TextDocument[];

  constructor(root: string, open: Open) {
    this.reader = readerOf(root, open);
    this.analysis = analyse(this.reader.entry, this.reader.read);
    this.paths = this.analysis.sources.map(({ path }) => this.reader.place(path));
    this.documents = this.paths.map((path, file) =>
      TextDocument.create(
        open.get(path)?.uri ?? pathToFileURL(path).href,
        "rules",
        0,
        this.analysis.sources[file]?.text ?? "",
      ),
    );
  }

  locate(at: Span): Location {
    const document = this.documents[at.file];
    if (!document) throw new Error("That place is in no file of this game.");
    return { uri: document.uri, range: rangeIn(document, at) };
  }
}

export function rangeIn(document: TextDocument, { start, end }: Pick<Span, "start" | "end">): Range {
  return { start: document.positionAt(start), end: document.positionAt(end) };
}
