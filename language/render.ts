import type { Diagnostic, Span } from "./diagnostic";
import { linesOf, locate } from "./locate";
import { widthOf } from "./width";

type Role = "error" | "warning" | "hint" | "strong" | "faint";
/** Colours for a terminal. A role that is left out stays plain. */
export type Paint = Partial<Record<Role, (text: string) => string>>;

interface SourceFile {
  readonly path: string;
  readonly text: string;
}

const WIDEST_EXCERPT = 160;

/** The place, the message, the source line with carets, related places and the hint. There is no last line end. */
export function renderDiagnostic(diagnostic: Diagnostic, sources: readonly SourceFile[], paint: Paint = {}): string {
  const { severity, message, hint, at, related = [] } = diagnostic;
  const as = (role: Role, text: string): string => paint[role]?.(text) ?? text;

  function passage(span: Span | undefined, heading: string, role: Role): string[] {
    const source = span && sources[span.file];
    if (!span || !source) return [heading];
    const { line, column } = locate(source.text, span.start);
    const { shown, indent, width } = excerpt(linesOf(source.text).content(line), column - 1, span.end - span.start);
    const number = String(line).padStart(4);
    return [
      `${as("strong", `${printable(source.path)}:${line}:${column}:`)} ${heading}`,
      `${as("faint", `${number} |`)} ${shown}`,
      `${as("faint", `${" ".repeat(number.length)} |`)} ${" ".repeat(indent)}${as(role, "^".repeat(width))}`,
    ];
  }

  return [
    ...passage(at, `${as(severity, `${severity}:`)} ${printable(message)}`, severity),
    ...related.flatMap((other) => passage(other.at, printable(other.label), "hint")),
    ...(hint ? [`  ${as("hint", "hint:")} ${printable(hint)}`] : []),
  ].join("\n");
}

function excerpt(line: string, start: number, length: number): { shown: string; indent: number; width: number } {
  const from = line.length > WIDEST_EXCERPT ? Math.max(0, start - WIDEST_EXCERPT / 2) : 0;
  const to = from + WIDEST_EXCERPT;
  const lead = from > 0 ? "…" : "";
  return {
    shown: `${lead}${printable(line.slice(from, to))}${to < line.length ? "…" : ""}`,
    indent: columns(lead + line.slice(from, start)),
    width: Math.max(1, columns(line.slice(start, Math.min(start + length, to)))),
  };
}

/** Rule files come from strangers, and must not be able to steer a terminal. */
function printable(text: string): string {
  return text.replaceAll("\t", "  ").replace(/[^\P{Cc}\n]/gu, "\uFFFD");
}

function columns(text: string): number {
  return widthOf(printable(text));
}
