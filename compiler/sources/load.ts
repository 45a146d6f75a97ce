/** Reads the opened file and all that it uses, each once, with the sheets of their tables and the pictures of their looks. */
import { type Declaration, parse, type Span } from "../../language/index";
import { isArt } from "../../runtime/bundle/art";
import type { Source } from "../../runtime/bundle/bundle";
import { LIMITS } from "../../runtime/limits";
import { itemAt } from "../../runtime/problem";
import { quoted } from "../../runtime/values/words";
import { type Advice, Report } from "../messages/report";
import { artNamesIn, artNamesInSheet, bytesIn, faultOfSize, mayNameArt } from "./art";
import { readingBundles } from "./bundles";
import { adviseOnSheet, adviseOnUse, describeMissing } from "./missing";
import { isBundlePath, isSheetPath, isWorkbookPath, resolvePath } from "./paths";
import { readSheet, type Sheet } from "./sheets/sheet";
import { tabIn, tabPath } from "./sheets/workbook";
import { faultOfText } from "./texts";

/** Paths use "/" and are relative to the opened file's folder. A shipped game's files are "@name/file.rules". */
export type ReadSource = (path: string) => string | undefined;

type Use = Extract<Declaration, { kind: "use" }>;
type Table = Extract<Declaration, { kind: "table" }>;

export interface Files {
  readonly sources: Source[];
  readonly report: Report;
  declarations: readonly Declaration[];
  /** What each `use` brings in. One that names a file a second time has no entry. */
  readonly used: Map<Use, readonly Declaration[]>;
  readonly sheets: Map<Table, Sheet>;
  /** Maps each file to the file whose `use` brought it in. */
  readonly users: Map<number, number>;
  /** Maps each file to the files and sheets that it names, whether it was the first to do so or not. */
  readonly named: Map<number, number[]>;
  /** The files that the rules name, and that aren't there. */
  readonly absent: string[];
  /** A file is missing, so an unknown name may well be declared in it. */
  incomplete: boolean;
}

export function noFiles(): Files {
  return {
    sources: [],
    report: new Report(),
    declarations: [],
    used: new Map(),
    sheets: new Map(),
    users: new Map(),
    named: new Map(),
    absent: [],
    incomplete: false,
  };
}

export function sourcesOf(entry: string, read: ReadSource): readonly Source[] {
  const files = noFiles();
  loadFiles(files, entry, read);
  return files.sources;
}

export function loadFiles(files: Files, entry: string, readFile: ReadSource): void {
  const read = readingBundles(readFile);
  const { sources, report } = files;
  const seen = new Map([[entry.normalize(), 0]]);
  const sheetFiles = new Map<string, number>();
  const pictures: { readonly from: string; readonly name: string; readonly at: Span }[] = [];
  let drawsArt = false;
  let room: number = LIMITS.totalLength;

  function refuse(at: Span | null, message: string, advice?: string | Advice): null {
    files.incomplete = true;
    report.error(at, message, advice);
    return null;
  }

  /** Makes the file a source, and gives its number. */
  function take(wanted: string, at: Span | null, advise: () => Advice): number | null {
    const { path, text } = inEitherForm(read, wanted);
    if (text === undefined) {
      files.absent.push(path);
      return refuse(at, describeMissing(path), advise());
    }
    if (typeof text !== "string") return refuse(at, `The file \`${path}\` can't be read: ${text.message}`);
    return admit(path, text, at);
  }

  function admit(path: string, text: string, at: Span | null): number | null {
    const fault = faultOfText(path, text, room);
    if (fault) return refuse(at, fault.message, fault.hint);
    room -= text.length;
    if (at) files.users.set(sources.length, at.file);
    return sources.push({ path, text }) - 1;
  }

  function noteNamed({ file: by }: Span, file: number): void {
    const named = files.named.get(by);
    if (named) named.push(file);
    else files.named.set(by, [file]);
  }

  function open(wanted: string, at: Span | null, depth: number, advise: () => Advice): readonly Declaration[] {
    const file = take(wanted, at, advise);
    if (file === null) return [];
    const { path, text } = itemAt(sources, file);
    const { tree, diagnostics } = parseCached(path, text, file);
    for (const diagnostic of diagnostics) report.add(diagnostic);
    if (mayNameArt(text)) pictures.push(...artNamesIn(tree).map((named) => ({ ...named, from: path })));
    follow(path, tree.declarations, depth);
    return tree.declarations;
  }

  function follow(from: string, declarations: readonly Declaration[], depth: number): void {
    for (const declaration of declarations) {
      if ("declarations" in declaration) follow(from, declaration.declarations, depth);
      else if (declaration.kind === "use") bringIn(from, declaration, depth + 1);
      else if (declaration.kind === "table") bringSheet(from, declaration);
      else if (declaration.kind === "look")
        drawsArt ||= declaration.properties.some(({ name }) => name.text === "art" || name.text === "back");
    }
  }

  function bringIn(from: string, use: Use, depth: number): void {
    const path = resolvePath(from, use.path);
    const known = path === null ? undefined : seen.get(path.normalize());
    const advise = (): Advice => adviseOnUse(from, use.path, use.pathAt, read);
    if (path === null) {
      const hint = "Move that file into the opened file's folder, or name a shipped game.";
      refuse(use.pathAt, `\`${use.path}\` is outside this game's folder.`, hint);
    } else if (!/\.rules$/i.test(path) && !isBundlePath(path)) {
      const hint = `A sheet is read by a table: \`table Gun(range: Int) from "${use.path}"\`.`;
      refuse(
        use.pathAt,
        `\`${use.path}\` is not a \`.rules\` file.`,
        isSheetPath(path) || isWorkbookPath(path) ? hint : advise(),
      );
    } else if (known !== undefined) noteNamed(use.pathAt, known);
    else if (depth > LIMITS.useDepth) {
      const hint = "Use more of them from the opened file itself.";
      refuse(use.pathAt, `Files use one another more than ${LIMITS.useDepth} deep.`, hint);
    } else {
      seen.set(path.normalize(), sources.length);
      noteNamed(use.pathAt, sources.length);
      files.used.set(use, open(path, use.pathAt, depth, advise));
    }
  }

  function bringSheet(from: string, table: Table): void {
    if (!table.sheet) return;
    const { path: written, pathAt, tab, namedBy } = table.sheet;
    const path = resolvePath(from, written);
    const isWorkbook = isWorkbookPath(written);
    if (!isSheetPath(written) && !isWorkbook) {
      const message = `\`${written}\` is not a \`.csv\`, \`.tsv\`, \`.xlsx\` or \`.ods\` file.`;
      refuse(pathAt, message, "Save or download the sheet as one of those.");
    } else if (path === null) {
      refuse(pathAt, `\`${written}\` is outside this game's folder.`, "Move it into the opened file's folder.");
    } else if (tab && !isWorkbook) {
      refuse(tab.at, `\`${written}\` has no tabs.`, "Take `tab` out, or name an `.xlsx` or `.ods` file.");
    } else {
      const source = isWorkbook ? tabPath(path, tab?.text ?? table.name.text) : path;
      const advise = (): Advice => adviseOnSheet(from, written, pathAt, read);
      const takeNew = (): number | null =>
        isWorkbook ? takeTab(path, source, table, pathAt, advise) : take(path, pathAt, advise);
      const file = sheetFiles.get(source) ?? takeNew();
      if (file === null) return;
      const { text } = itemAt(sources, file);
      // Each table that reads it does the work again.
      if (sheetFiles.has(source)) {
        const fault = faultOfText(source, text, room);
        if (fault) return void refuse(pathAt, fault.message, fault.hint);
        room -= text.length;
      }
      sheetFiles.set(source, file);
      noteNamed(pathAt, file);
      const columns = table.columns.map(({ name }) => name);
      const sheet = readSheet(text, file, { table: table.name.text, columns, namedBy, isWorkbook }, report);
      files.incomplete ||= sheet.rows === null;
      files.sheets.set(table, sheet);
      if (mayNameArt(text)) pictures.push(...artNamesInSheet(sheet).map((named) => ({ ...named, from })));
    }
  }

  function takeTab(workbook: string, source: string, table: Table, at: Span, advise: () => Advice): number | null {
    const { text } = inEitherForm(read, workbook);
    // A bundle or a playtest has the tab, and not the workbook.
    if (typeof text !== "string")
      return take(typeof tryToRead(read, source) === "string" ? source : workbook, at, advise);
    const tab = table.sheet?.tab;
    const cells = tabIn(workbook, text, tab?.text, table.name.text);
    if (typeof cells === "string") return admit(source, cells, at);
    const { message, hint, near } = cells;
    return refuse(tab?.at ?? at, message, { hint, ...(tab && near && { fix: { at: tab.at, text: quoted(near) } }) });
  }

  /** One that is missing may be no picture at all, so it is left to the check of the looks. */
  function bringArt(): void {
    const tried = new Set<string>();
    let size = 0;
    for (const { from, name, at } of pictures) {
      const wanted = resolvePath(from, name);
      if (wanted === null || tried.has(wanted)) continue;
      tried.add(wanted);
      const { path, text } = inEitherForm(read, wanted);
      if (text === undefined) files.absent.push(path);
      else if (typeof text !== "string") report.error(at, `The file \`${path}\` can't be read: ${text.message}`);
      else if (!isArt({ path, text }))
        report.error(
          at,
          `\`${path}\` is not a PNG, JPEG, WebP or SVG picture.`,
          "A new ending doesn't convert a file. Export it as one of those.",
        );
      else {
        const fault = faultOfSize(path, text, size);
        if (fault) return void report.error(at, fault.message, fault.hint);
        size += bytesIn(text);
        files.users.set(sources.length, at.file);
        noteNamed(at, sources.push({ path, text }) - 1);
      }
    }
  }

  files.declarations = open(entry, null, 0, () => ({}));
  if (drawsArt) bringArt();
}

/** An accented letter has two spellings in Unicode, and some systems name files with the other one. */
function inEitherForm(read: ReadSource, wanted: string): { path: string; text: ReturnType<typeof tryToRead> } {
  for (const path of new Set([wanted, wanted.normalize("NFC"), wanted.normalize("NFD")])) {
    const text = tryToRead(read, path);
    if (text !== undefined) return { path, text };
  }
  return { path: wanted, text: undefined };
}

function tryToRead(read: ReadSource, path: string): string | undefined | Error {
  try {
    return read(path);
  } catch (error) {
    return error instanceof Error ? error : new Error(String(error));
  }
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
