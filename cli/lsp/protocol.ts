/** Our editor features' answers, in the protocol's shapes. */
import * as lsp from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import {
  asMarkdown,
  COMPLETION_KINDS,
  type Completions,
  type Diagnostic,
  type Edit,
  type OutlineItem,
  symbolKindOf,
} from "../../compiler/index";
import { type Game, rangeIn } from "./game";

export function markdown(text: string): lsp.MarkupContent {
  return { kind: "markdown", value: asMarkdown(text) };
}

export function completionItems(document: TextDocument, found: Completions, snippets: boolean): lsp.CompletionItem[] {
  const range = rangeIn(document, found);
  return found.items.map(({ label, category, detail, doc, snippet }, index) => ({
    label,
    kind: lsp.CompletionItemKind[COMPLETION_KINDS[category]],
    detail,
    ...(doc && { documentation: markdown(doc) }),
    sortText: String(index).padStart(5, "0"),
    insertTextFormat: snippet && snippets ? lsp.InsertTextFormat.Snippet : lsp.InsertTextFormat.PlainText,
    textEdit: { range, newText: snippet && snippets ? snippet : label },
  }));
}

export function symbolOf(document: TextDocument, item: OutlineItem): lsp.DocumentSymbol {
  return {
    name: item.label,
    detail: item.kind,
    kind: lsp.SymbolKind[symbolKindOf(item.kind)],
    range: rangeIn(document, item.at),
    selectionRange: rangeIn(document, item.nameAt),
    children: item.children.map((child) => symbolOf(document, child)),
  };
}

export function diagnosticOf(game: Game, { severity, message, hint, at, related = [] }: Diagnostic): lsp.Diagnostic {
  return {
    source: "rulewright",
    severity: severity === "error" ? lsp.DiagnosticSeverity.Error : lsp.DiagnosticSeverity.Warning,
    message: hint ? `${message}\n${hint}` : message,
    range: game.locate(at ?? { file: 0, start: 0, end: 0 }).range,
    relatedInformation: related.map(({ at, label }) => ({ location: game.locate(at), message: label })),
  };
}

export function workspaceEdit(game: Game, edits: readonly Edit[]): lsp.WorkspaceEdit {
  const changes: Record<string, lsp.TextEdit[]> = {};
  for (const { at, text } of edits) {
    const { uri, range } = game.locate(at);
    changes[uri] = [...(changes[uri] ?? []), { range, newText: text }];
  }
  return { changes };
}
