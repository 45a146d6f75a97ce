/** Problems as scripts and other programs get them: by file, line and column. */
import { locate } from "../../language/index";
import type { Problem, Source, Span } from "../../runtime/index";
import type { Diagnostic } from "./api";

export function placeOf(
  at: Span | undefined,
  sources: readonly Source[],
): Pick<Diagnostic, "file" | "line" | "column"> {
  const source = at && sources[at.file];
  return source ? { file: source.path, ...locate(source.text, at.start) } : { file: null, line: null, column: null };
}

export function placed({ severity, message, hint, at }: Problem, sources: readonly Source[]): Diagnostic {
  return { severity, message, ...(hint && { hint }), ...placeOf(at, sources) };
}
