/**
 * Text to tree.
 *
 * Invariant: any text gives a tree and diagnostics, never an exception. Guarded by grammar/recovery.test.ts.
 */
import type { Diagnostic } from "./diagnostic";
import { Grammar } from "./grammar/declarations";
import type { Input } from "./grammar/reader";
import type { PendingHole } from "./grammar/values";
import { balanceBraces } from "./lexer/braces";
import { joinLines } from "./lexer/lines";
import { scan } from "./lexer/scan";
import { Report } from "./report";
import type { Expression, SourceTree } from "./syntax";

const grammar = new Grammar();

export function parse(text: string, file: number): { tree: SourceTree; diagnostics: Diagnostic[] } {
  const report = new Report(text, file);
  const { declarations, holes } = grammar.readFile(tokenise(report, 0, text.length));
  fillHoles(holes, report);
  return { tree: { declarations }, diagnostics: report.diagnostics };
}

export function parseExpression(text: string, file: number): { expression: Expression; diagnostics: Diagnostic[] } {
  const report = new Report(text, file);
  const { result, holes } = grammar.readExpression(tokenise(report, 0, text.length), 0);
  fillHoles(holes, report);
  return { expression: result, diagnostics: report.diagnostics };
}

function tokenise(report: Report, start: number, end: number): Input {
  const { tokens, docs, texts } = scan(report, start, end);
  return { ...joinLines(balanceBraces(tokens, report), report), docs, texts, report };
}

/** Reads the `{expressions}` in texts. Those of a text inside one join the end of the list. */
function fillHoles(pending: PendingHole[], report: Report): void {
  for (const { start, end, depth, fill } of pending) {
    const source = tokenise(report, start, end);
    if (source.tokens.length === 0) {
      report.slip(report.span(start - 1, end + 1), "There is no value between these braces.", {
        hint: "In text, `{…}` shows a value. For the bracket itself, write `\\{`.",
      });
      continue;
    }
    const { result, holes } = grammar.readExpression(source, depth);
    fill(result);
    for (const hole of holes) pending.push(hole);
  }
}
