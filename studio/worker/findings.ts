import {
  type Analysis,
  bundleAround,
  type Diagnostic,
  locate,
  type ReadSource,
  type Span,
  verified,
  workbookAround,
} from "../../compiler/index";
import type { Bundle } from "../../runtime/index";

/** Each file's text, by its path. */
export type Texts = ReadonlyMap<string, string>;

type Sources = readonly { readonly path: string; readonly text: string }[];

/** A span that names its file, so that it makes sense outside its compilation. */
export interface Spot {
  readonly path: string;
  readonly start: number;
  readonly end: number;
  readonly line: number;
}

export interface Finding {
  readonly severity: "error" | "warning";
  readonly message: string;
  readonly hint: string | null;
  readonly at: Spot | null;
  readonly related: readonly { readonly at: Spot; readonly label: string }[];
}

export interface Report {
  readonly findings: readonly Finding[];
  /** The files that the rules use, the opened one first. */
  readonly used: readonly string[];
  /** The files that the rules name, and that weren't among the texts. */
  readonly missing: readonly string[];
  /** The missing files, and the other spellings that were looked for in order to suggest one. */
  readonly sought: readonly string[];
  /** The files inside used bundles, where the texts don't have them as they are. */
  readonly packed: Texts;
  /** The game's title, or null if there are errors. */
  readonly title: string | null;
}

export function spotOf(span: Span | undefined, sources: Sources): Spot | null {
  const source = span && sources[span.file];
  if (!span || !source) return null;
  return { path: source.path, start: span.start, end: span.end, line: locate(source.text, span.start).line };
}

export function findingOf({ severity, message, hint, at, related = [] }: Diagnostic, sources: Sources): Finding {
  return {
    severity,
    message,
    hint: hint ?? null,
    at: spotOf(at, sources),
    related: related.flatMap((other) => {
      const spot = spotOf(other.at, sources);
      return spot ? [{ at: spot, label: other.label }] : [];
    }),
  };
}

export function hasError(findings: readonly Finding[]): boolean {
  return findings.some(({ severity }) => severity === "error");
}

/** What `rulewright check` finds by trying every scenario and house rule. */
export function linkFindings(bundle: Bundle): Finding[] {
  const { sources } = bundle;
  return verified({ bundle, diagnostics: [], sources }).diagnostics.map((each) => findingOf(each, sources));
}

/** Reads from the texts, and notes the files that were asked for and aren't among them. */
export function readerOf(texts: Texts): { read: ReadSource; sought: ReadonlySet<string> } {
  const sought = new Set<string>();
  const read: ReadSource = (path) => {
    if (!texts.has(path)) sought.add(path);
    return texts.get(path);
  };
  return { read, sought };
}

/** The editor holds only "\n", and every offset has to stay where it is. */
function withEditorLines(text: string): string {
  return text.replace(/^\uFEFF|\r(?=\n)/g, " ").replaceAll("\r", "\n");
}

export function reportOf(
  { bundle, diagnostics, sources, absent }: Analysis,
  texts: Texts,
  sought: Iterable<string>,
): Report {
  return {
    findings: diagnostics.map((diagnostic) => findingOf(diagnostic, sources)),
    used: [...new Set(sources.flatMap(({ path }) => [workbookAround(path) ?? path, path]))].filter((path) =>
      texts.has(path),
    ),
    missing: absent,
    sought: [...sought],
    packed: new Map(
      sources
        .filter(({ path }) => bundleAround(path) !== "" || texts.has(workbookAround(path) ?? ""))
        .map(({ path, text }) => [path, withEditorLines(text)] as const)
        .filter(([path, text]) => text !== texts.get(path)),
    ),
    title: bundle?.title ?? null,
  };
}
