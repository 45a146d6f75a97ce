import type { Diagnostic, Span } from "../../language/index";

export type Advice = Pick<Diagnostic, "hint" | "related" | "fix">;

/** Gathers diagnostics. Code that is checked more than once, such as a default value, is reported once. */
export class Report {
  private readonly found = new Map<string, Diagnostic>();
  hasErrors = false;

  add(diagnostic: Diagnostic): void {
    this.hasErrors ||= diagnostic.severity === "error";
    const key = `${diagnostic.at?.file}:${diagnostic.at?.start}:${diagnostic.message}`;
    if (!this.found.has(key)) this.found.set(key, diagnostic);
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

export function inSourceOrder(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics.toSorted(
    (a, b) => (a.at?.file ?? -1) - (b.at?.file ?? -1) || (a.at?.start ?? 0) - (b.at?.start ?? 0),
  );
}
