/**
 * Tidies indentation and spacing, and lines up tables. It breaks and joins no line, and leaves all in `"""` alone.
 *
 * Invariant: the meaning and every comment stay, and a second run changes nothing. Guarded by format.test.ts.
 */
import type { Diagnostic } from "../diagnostic";
import { parse } from "../parse";
import { layOut } from "./columns";
import { indentedLines } from "./lines";

/** A text with syntax errors is given back as it is, with those errors. */
export function format(text: string): { text: string; errors: Diagnostic[] } {
  const errors = parse(text, 0).diagnostics.filter(({ severity }) => severity === "error");
  if (errors.length > 0) return { text, errors };
  const mark = text.startsWith("\uFEFF") ? "\uFEFF" : "";
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const lines = indentedLines(text.slice(mark.length));
  const contents = layOut(lines);
  const written = lines.map(
    ({ afterBlank, indent }, index) => (afterBlank ? lineEnd : "") + " ".repeat(indent) + contents[index] + lineEnd,
  );
  return { text: mark + written.join(""), errors };
}
