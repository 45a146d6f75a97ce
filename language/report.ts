import type { Diagnostic, Span } from "./diagnostic";
import { linesOf } from "./locate";

export interface Advice {
  readonly hint?: string;
  /** What should stand in place of the marked text, or an edit elsewhere. */
  readonly fix?: string | { readonly at: Span; readonly text: string };
}

/** Gathers the syntax errors of one file, and keeps one fault from being reported twice. */
export class Report {
  private readonly found = new Map<number, Diagnostic>();
  private readonly spoiled = new Set<number>();

  constructor(
    readonly text: string,
    readonly file: number,
  ) {}

  span(start: number, end: number): Span {
    return { file: this.file, start, end };
  }

  lineOf(offset: number): number {
    return linesOf(this.text).lineOf(offset);
  }

  /** A fault whose meaning is plain, so that reading goes on as if it had been mended. */
  slip(at: Span, message: string, { hint, fix }: Advice = {}): void {
    if (this.found.has(at.start) || this.spoiled.has(this.lineOf(at.start))) return;
    const edit = typeof fix === "string" ? { at, text: fix } : fix;
    this.found.set(at.start, { severity: "error", message, ...(hint && { hint }), at, ...(edit && { fix: edit }) });
  }

  /** A fault that leaves the rest of its line in doubt: nothing more is said about that line. */
  spoil(at: Span, message: string, advice?: Advice): void {
    this.slip(at, message, advice);
    this.spoiled.add(this.lineOf(at.start));
  }

  get diagnostics(): Diagnostic[] {
    return [...this.found].sort(([a], [b]) => a - b).map(([, diagnostic]) => diagnostic);
  }
}
