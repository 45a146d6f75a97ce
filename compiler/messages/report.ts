import type { Diagnostic, Span } from "../../language/index";
import { LIMITS } from "../../runtime/limits";

export type Advice = Pick<Diagnostic, "hint" | "related" | "fix">;

/** Gathers diagnostics. Code that is checked more than once, such as a default value, is reported once. */
export class Report {
  private readonly found = new Map<string, Diagnostic>();
  private errors = 0;

  add(diagnostic: Diagnostic): void {
    const key = `${diagnostic.at?.file}:${diagnostic.at?.start}:${diagnostic.message}`;
    if (this.found.has(key)) return;
    this.found.set(key, diagnostic);
    if (diagnostic.severity === "error") this.errors++;
  }

  get hasErrors(): boolean {
    return this.errors > 0;
  }

  /** The report has more errors than anyone is shown, so no more are worth looking into. */
  get isFull(): boolean {
    return this.errors > LIMITS.diagnostics;
  }

  error(at: Span | null, message: string, advice?: string | Advice): void {
    this.add(diagnostic("error", at, message, advice));
  }

  warn(at: Span, message: string, advice?: string | Advice): void {
    this.add(diagnostic("warning", at, message, advice));
  }

  get diagnostics(): Diagnostic[] {
    return [...this.found.values()];
  }
}

function diagnostic(
  severity: Diagnostic["severity"],
  at: Span | null,
  message: string,
  advice: string | Advice | undefined,
): Diagnostic {
  const { hint, related, fix }: Advice = typeof advice === "string" ? { hint: advice } : (advice ?? {});
  return {
    severity,
    message,
    ...(hint && { hint }),
    ...(at && { at }),
    ...(related && { related }),
    ...(fix && { fix }),
  };
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some(({ severity }) => severity === "error");
}

/** The first errors and the first warnings. In place of the next of each, one says that there are more. */
export function shortened(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const counts = { error: 0, warning: 0 };
  return diagnostics.flatMap((diagnostic) => {
    const { severity, at } = diagnostic;
    const before = counts[severity]++;
    if (before !== LIMITS.diagnostics) return before < LIMITS.diagnostics ? [diagnostic] : [];
    return [{ severity, ...(at && { at }), message: `From here on there are more ${severity}s than are shown.` }];
  });
}

export function inSourceOrder(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics.toSorted(
    (a, b) => (a.at?.file ?? -1) - (b.at?.file ?? -1) || (a.at?.start ?? 0) - (b.at?.start ?? 0),
  );
}
