import type { Span } from "../../language/index";
import { resolvePath } from "../sources/paths";
import { type Analysis, fileOf } from "./analysis";

/** Where the name at the cursor is declared; or the top of the file that its line brings in. */
export function definitions(analysis: Analysis, file: number, offset: number): Span[] {
  const fellows = analysis.names().at(file, offset)?.fellows;
  if (fellows) return fellows.filter(({ declares }) => declares).map(({ at }) => at);
  const { path = "", text = "" } = analysis.sources[file] ?? {};
  const line = text.slice(text.lastIndexOf("\n", offset - 1) + 1);
  const written = /^(?:\s*use|[^"\n]*\bfrom) +"([^"\n]*)"/.exec(line)?.[1];
  const used = written === undefined ? -1 : fileOf(analysis, resolvePath(path, written) ?? "");
  return used < 0 ? [] : [{ file: used, start: 0, end: 0 }];
}

export function references(analysis: Analysis, file: number, offset: number): { at: Span; declares: boolean }[] {
  const fellows = analysis.names().at(file, offset)?.fellows ?? [];
  return fellows.map(({ at, declares }) => ({ at, declares }));
}
