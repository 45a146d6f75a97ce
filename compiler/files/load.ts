/** Reads the opened file and all that it uses, each once. */
import { type Declaration, parse, type Span } from "../../language/index";
import type { Source } from "../../runtime/bundle/bundle";
import { type Advice, Report } from "../messages/report";
import { readingBundles } from "./bundles";
import { isBundlePath, isGameName, resolvePath, shippedPath } from "./paths";

/** Paths use "/" and are relative to the opened file's folder. A shipped game's files are "@name/file.rules". */
export type ReadSource = (path: string) => string | undefined;

type Use = Extract<Declaration, { kind: "use" }>;

export interface Files {
  readonly sources: Source[];
  readonly report: Report;
  declarations: readonly Declaration[];
  /** What each `use` brings in. One that names a file a second time has no entry. */
  readonly used: Map<Use, readonly Declaration[]>;
  /** By file: the one whose `use` brought it in. */
  readonly users: Map<number, number>;
  /** A file is missing, so an unknown name may well be declared in it. */
  incomplete: boolean;
}

export function noFiles(): Files {
  return { sources: [], report: new Report(), declarations: [], used: new Map(), users: new Map(), incomplete: false };
}

export function loadFiles(files: Files, entry: string, readFile: ReadSource): void {
  const read = readingBundles(readFile);
  const seen = new Set([entry]);

  function open(path: string, at: Span | null, advise: () => Advice): readonly Declaration[] {
    const text = tryToRead(read, path);
    if (typeof text !== "string") {
      files.incomplete = true;
      if (text) files.report.error(at, `The file \`${path}\` can't be read: ${text.message}`);
      else files.report.error(at, describeMissing(path), advise());
      return [];
    }
    const { tree, diagnostics } = parseCached(path, text, files.sources.push({ path, text }) - 1);
    if (at) files.users.set(files.sources.length - 1, at.file);
    for (const diagnostic of diagnostics) files.report.add(diagnostic);
    follow(path, tree.declarations);
    return tree.declarations;
  }

  function follow(from: string, declarations: readonly Declaration[]): void {
    for (const declaration of declarations) {
      if ("declarations" in declaration) follow(from, declaration.declarations);
      else if (declaration.kind === "use") bringIn(from, declaration);
    }
  }

  function bringIn(from: string, use: Use): void {
    const path = resolvePath(from, use.path);
    if (path === null) {
      files.incomplete = true;
      const hint = "Move that file into the opened file's folder, or name a shipped game.";
      files.report.error(use.pathAt, `\`${use.path}\` is outside this game's folder.`, hint);
    } else if (!path.endsWith(".rules") && !isBundlePath(path)) {
      files.incomplete = true;
      files.report.error(use.pathAt, `\`${use.path}\` is not a \`.rules\` file.`, adviseOnPath(from, use, read));
    } else if (!seen.has(path)) {
      seen.add(path);
      files.used.set(
        use,
        open(path, use.pathAt, () => adviseOnPath(from, use, read)),
      );
    }
  }

  files.declarations = open(entry, null, () => ({}));
}

function tryToRead(read: ReadSource, path: string): string | undefined | Error {
  try {
    return read(path);
  } catch (error) {
    return error instanceof Error ? error : new Error(String(error));
  }
}

function describeMissing(path: string): string {
  const game = /^@([^/]+)\//.exec(path)?.[1];
  return game && path === shippedPath(game)
    ? `There is no shipped game called \`${game}\`.`
    : `There is no file called \`${path}\`.`;
}

/** Folders can't be listed from here, so this tries the usual slips. */
function adviseOnPath(from: string, use: Use, read: ReadSource): Advice {
  const stem = use.path.replace(/\.[^./]*$/, "");
  const plain = stem.toLowerCase().replace(/[ _]/g, "-");
  const stems = [stem, stem.toLowerCase(), plain, `${plain}s`, plain.replace(/s$/, "")];
  const near = [...stems.map((name) => `${name}.rules`), ...stems.filter(isGameName)].find((written) => {
    const path = resolvePath(from, written);
    return path !== null && path !== from && typeof tryToRead(read, path) === "string";
  });
  if (near) return { hint: `Did you mean \`use "${near}"\`?`, fix: { at: use.pathAt, text: `"${near}"` } };
  return { hint: 'A file is named with its ending, starting from the folder of this one: `use "gear.rules"`.' };
}

const MOST_CACHED = 200;
const parsed = new Map<string, { text: string; file: number; result: ReturnType<typeof parse> }>();

/** While a designer types, only one file changes. Trees are never altered, so the others are kept. */
function parseCached(path: string, text: string, file: number): ReturnType<typeof parse> {
  const cached = parsed.get(path);
  if (cached?.text === text && cached.file === file) return cached.result;
  if (parsed.size >= MOST_CACHED) parsed.clear();
  const result = parse(text, file);
  parsed.set(path, { text, file, result });
  return result;
}
