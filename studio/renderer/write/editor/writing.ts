/** Help with the text at the cursor: completions, signatures, hovers, colours and formatting. */
import { asMarkdown, COMPLETION_KINDS, type Completion, hoverMarkdown, TOKEN_TYPES } from "../../../../compiler/index";
import { tell } from "../../shell/questions";
import type { Session } from "../../shell/session";
import { LANGUAGE } from "./language";
import { type Models, rangeOf } from "./models";
import { Emitter, type IDisposable, languages } from "./monaco";

/** What follows the name in a heading, such as its parameters and type. */
function afterName({ label, detail, category }: Completion): string {
  const name = label.replace(/:$/, "");
  const start = detail.search(new RegExp(`(?<![\\p{L}\\p{N}_])${name}(?=[(:]| =|$)`, "u"));
  return category === "keyword" ? detail.slice(label.length) : start < 0 ? "" : detail.slice(start + label.length);
}

/** A call goes on with its signature, and a form whose first place is empty with what can stand there. */
function followUp({ snippet = "", category }: Completion): languages.Command | undefined {
  if (snippet.endsWith("($1)")) return { id: "editor.action.triggerParameterHints", title: "Show its parameters" };
  return category === "keyword" && /^[a-z ]+\$\{1:\}/.test(snippet)
    ? { id: "editor.action.triggerSuggest", title: "Suggest" }
    : undefined;
}

export function registerWriting({ checker }: Session, models: Models): IDisposable[] {
  const { language } = checker;
  const recompiled = new Emitter<void>();
  return [
    { dispose: checker.store.subscribe((now, before) => now.texts !== before.texts && recompiled.fire()) },
    languages.registerCompletionItemProvider(LANGUAGE, {
      triggerCharacters: ["."],
      async provideCompletionItems(model, position, { triggerCharacter }) {
        const [text, offset] = [model.getValue(), model.getOffsetAt(position)];
        if (triggerCharacter && text.startsWith("..", offset - 2)) return null;
        const found = await language.askNow((worker) => worker.complete(text, offset));
        if (!found) return null;
        const from = {
          startLineNumber: position.lineNumber,
          endLineNumber: position.lineNumber,
          startColumn: position.column + found.start - offset,
        };
        const range = {
          insert: { ...from, endColumn: position.column },
          replace: { ...from, endColumn: position.column + found.end - offset },
        };
        const suggestions = found.items.map((item, index) => ({
          label: { label: item.label, detail: afterName(item) },
          kind: languages.CompletionItemKind[COMPLETION_KINDS[item.category]],
          detail: item.detail,
          documentation: item.doc ? { value: asMarkdown(item.doc) } : undefined,
          sortText: String(index).padStart(5, "0"),
          insertText: item.snippet ?? item.label,
          insertTextRules: item.snippet ? languages.CompletionItemInsertTextRule.InsertAsSnippet : undefined,
          command: followUp(item),
          range,
        }));
        return { suggestions };
      },
    }),
    languages.registerSignatureHelpProvider(LANGUAGE, {
      signatureHelpTriggerCharacters: ["(", ","],
      async provideSignatureHelp(model, position) {
        const help = await language.askNow((worker) => worker.signature(model.getValue(), model.getOffsetAt(position)));
        if (!help) return null;
        const { label, doc, parameters, active } = help;
        const documentation = doc ? { value: asMarkdown(doc) } : undefined;
        const signatures = [{ label, documentation, parameters: parameters.map((label) => ({ label })) }];
        return { value: { signatures, activeSignature: 0, activeParameter: active }, dispose: () => undefined };
      },
    }),
    languages.registerHoverProvider(LANGUAGE, {
      async provideHover(model, position) {
        const found = await language.ask((worker) => worker.hover(models.pathOf(model), model.getOffsetAt(position)));
        return (
          found && { range: rangeOf(model, found.at.start, found.at.end), contents: [{ value: hoverMarkdown(found) }] }
        );
      },
    }),
    languages.registerDocumentSemanticTokensProvider(LANGUAGE, {
      onDidChange: recompiled.event,
      getLegend: () => ({ tokenTypes: [...TOKEN_TYPES], tokenModifiers: [] }),
      async provideDocumentSemanticTokens(model) {
        const version = model.getVersionId();
        const data = await language.ask((worker) => worker.highlights(models.pathOf(model), model.getValue()));
        // Monaco takes this word as a reason to keep the colours that it has.
        if (!data || model.getVersionId() !== version) throw new Error("busy");
        return { data };
      },
      releaseDocumentSemanticTokens: () => undefined,
    }),
    languages.registerDocumentFormattingEditProvider(LANGUAGE, {
      async provideDocumentFormattingEdits(model) {
        const answer = await language.askNow(async (worker) => ({ text: await worker.format(model.getValue()) }));
        if (answer?.text === null)
          void tell("This file can't be tidied yet", "Part of it can't be read. Mend the errors first.");
        return answer?.text ? [{ range: model.getFullModelRange(), text: answer.text }] : [];
      },
    }),
  ];
}
