import { type Compilation, locate } from "../../compiler/index";
import { type Bundle, type Problem, RulesError, SETTING_PATH, type Span } from "../../runtime/index";
import type { Fault, SourcePlace, TableResult } from "./api";

export type Sources = Compilation["sources"];
export type CompileWith = (settings: Readonly<Record<string, string>>) => Compilation;

/** Carries faults whose places are already looked up. */
export class TableError extends Error {
  readonly faults: readonly Fault[];

  constructor(faults: readonly Fault[]) {
    super(faults[0]?.message);
    this.faults = faults;
  }
}

export function plainFault(message: string): Fault {
  return { message, hint: null, places: [] };
}

/** A setting's typed text is a source too, but the editor has no such file. */
export function isFile({ path }: Sources[number]): boolean {
  return path !== SETTING_PATH;
}

function placesOf(span: Span | undefined, sources: Sources): SourcePlace[] {
  const source = span && sources[span.file];
  if (!span || !source || !isFile(source)) return [];
  return [{ path: source.path, start: span.start, end: span.end, line: locate(source.text, span.start).line }];
}

export function faultOf(problem: Problem, sources: Sources): Fault {
  const spans = [problem.at, ...(problem.related ?? []).map((related) => related.at)];
  return {
    message: problem.message,
    hint: problem.hint ?? null,
    places: spans.flatMap((span) => placesOf(span, sources)),
  };
}

export function errorsOf({ diagnostics, sources }: Compilation): Fault[] {
  return diagnostics.filter(({ severity }) => severity === "error").map((error) => faultOf(error, sources));
}

export function bundleOf(compilation: Compilation): Bundle {
  if (compilation.bundle === null) throw new TableError(errorsOf(compilation));
  return compilation.bundle;
}

/** Runs `work` on these rules, and gives their faults a file and a line. */
export function located<T>(bundle: Pick<Bundle, "sources">, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    throw new TableError(error.problems.map((problem) => faultOf(problem, bundle.sources)));
  }
}

export function attempt<T>(work: () => T): TableResult<T> {
  try {
    return { ok: true, value: work() };
  } catch (error) {
    if (error instanceof TableError) return { ok: false, faults: error.faults };
    throw error;
  }
}
