import { type Diagnostic, locate, type Span } from "../../compiler/index";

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
  readonly fix: { readonly at: Spot; readonly text: string } | null;
}

export function spotOf(span: Span | undefined, sources: Sources): Spot | null {
  const source = span && sources[span.file];
  if (!span || !source) return null;
  return { path: source.path, start: span.start, end: span.end, line: locate(source.text, span.start).line };
}

export function findingOf({ severity, message, hint, at, related = [], fix }: Diagnostic, sources: Sources): Finding {
  const fixAt = spotOf(fix?.at, sources);
  return {
    severity,
    message,
    hint: hint ?? null,
    at: spotOf(at, sources),
    related: related.flatMap((other) => {
      const spot = spotOf(other.at, sources);
      return spot ? [{ at: spot, label: other.label }] : [];
    }),
    fix: fix && fixAt ? { at: fixAt, text: fix.text } : null,
  };
}
