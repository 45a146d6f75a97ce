/** What the exports share. */
import type { Bundle, BundleFile, Selection } from "../../runtime/index";
import { describeSelection, Playtest, writeBundle } from "../../runtime/index";
import type { ReadSource } from "../sources/load";

export interface ExportedFile {
  readonly name: string;
  readonly text: string;
}

/** The built parts that go inside an export. vite.kit.config.ts writes them to dist/kit/. */
export interface Kit {
  /** The runtime as a script that declares `rulewright`, and its types. */
  readonly runtime: string;
  readonly types: string;
  /** The page, with a gap for the game. */
  readonly page: string;
  /** All of game-icons.net, in Iconify's JSON. */
  readonly icons: string;
}

/** The same rules give the same bytes, however an editor or git ends their lines. */
export function withPlainLines(read: ReadSource): ReadSource {
  return (path) =>
    read(path)
      ?.replace(/^\uFEFF/, "")
      .replace(/\r\n?/g, "\n");
}

/** Throws where that choice can't be played, so that the designer hears of it and not their friends. */
export function tryStart(bundle: Bundle, selection: Selection): void {
  Playtest.start(bundle, selection, 1);
}

export function bundleFiles(bundle: Bundle, selection: Selection, stem: string): ExportedFile[] {
  // It need only link: rules that fail in play are still worth sending to someone who can mend them.
  describeSelection(bundle, selection);
  return [{ name: `${stem}.json`, text: writeBundle({ bundle, selection }) }];
}

/** Writes the bundle for a page or a module. Those run no examples, so these are left out. */
export function playable(bundle: Bundle, selection: Selection): string {
  const file: BundleFile = { bundle: { ...bundle, examples: [] }, selection };
  return JSON.stringify(file);
}

/** A text as JavaScript or TypeScript, which stays text also where a bundler puts it inside a `<script>`. */
export function quoted(text: string): string {
  return JSON.stringify(text).replace(
    /[<\u2028\u2029]/g,
    (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
