/** Serves the editor features over the Language Server Protocol. */
import * as lsp from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import * as editor from "../../compiler/index";
import { format } from "../../language/index";
import { type Game, rangeIn } from "./game";
import { completionItems, diagnosticOf, markdown, symbolOf, workspaceEdit } from "./protocol";
import { askEditorToWatch, poller } from "./watching";
import { pathOf, Workspace } from "./workspace";

const TYPING_PAUSE = 150;
/** Trying every scenario and house rule holds up all answers, so it waits for a longer pause. */
const LONG_PAUSE = 1200;

const CAPABILITIES: lsp.ServerCapabilities = {
  textDocumentSync: { openClose: true, change: lsp.TextDocumentSyncKind.Incremental, save: true },
  completionProvider: { triggerCharacters: ["."] },
  signatureHelpProvider: { triggerCharacters: ["(", ","] },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  documentHighlightProvider: true,
  renameProvider: { prepareProvider: true },
  documentSymbolProvider: true,
  foldingRangeProvider: true,
  documentFormattingProvider: true,
  codeActionProvider: true,
  codeLensProvider: {},
  semanticTokensProvider: { full: true, legend: { tokenTypes: [...editor.TOKEN_TYPES], tokenModifiers: [] } },
};

interface Place {
  readonly document: TextDocument;
  readonly game: Game;
  readonly analysis: editor.Analysis;
  readonly file: number;
  readonly offset: number;
}

interface Request {
  readonly textDocument: lsp.TextDocumentIdentifier;
  readonly position?: lsp.Position;
}

export function serve(input: NodeJS.ReadableStream, output: NodeJS.WritableStream): void {
  const connection = lsp.createConnection(input, output);
  const documents = new lsp.TextDocuments(TextDocument);
  const workspace = new Workspace();
  let takesSnippets = false;
  let editorWatches = false;

  /** Only an open document is answered for. */
  function at<Asked extends Request, Answer>(
    answer: (place: Place, request: Asked) => Answer,
    freshness?: "recent",
  ): (request: Asked) => Answer | null {
    return (request) => {
      const document = documents.get(request.textDocument.uri);
      if (!document) return null;
      const path = pathOf(document.uri);
      const game = workspace.gameOf(path, freshness);
      const offset = request.position ? document.offsetAt(request.position) : 0;
      return answer({ document, game, analysis: game.analysis, file: game.paths.indexOf(path), offset }, request);
    };
  }
  const refused = ({ refusal }: editor.Refusal): lsp.ResponseError<void> =>
    new lsp.ResponseError(lsp.LSPErrorCodes.RequestFailed, refusal);

  connection.onInitialize(({ capabilities }) => {
    takesSnippets = capabilities.textDocument?.completion?.completionItem?.snippetSupport ?? false;
    editorWatches = capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration ?? false;
    return { capabilities: CAPABILITIES, serverInfo: { name: "rulewright" } };
  });
  connection.onInitialized(async () => {
    if (editorWatches)
      editorWatches = await askEditorToWatch(connection).then(
        () => true,
        () => false,
      );
  });
  connection.onCompletion(
    at(
      ({ document, analysis, offset }) =>
        completionItems(document, editor.complete(analysis, document.getText(), offset), takesSnippets),
      "recent",
    ),
  );
  connection.onSignatureHelp(
    at(({ document, analysis, offset }) => {
      const help = editor.signatureHelp(analysis, document.getText(), offset);
      if (!help) return null;
      const { label, doc, parameters, active } = help;
      const signature = {
        label,
        parameters: parameters.map((label) => ({ label })),
        ...(doc && { documentation: markdown(doc) }),
      };
      return { signatures: [signature], activeSignature: 0, activeParameter: active < 0 ? parameters.length : active };
    }, "recent"),
  );
  connection.onHover(
    at(({ game, analysis, file, offset }): lsp.Hover | null => {
      const found = editor.hover(analysis, file, offset);
      return (
        found && {
          range: game.locate(found.at).range,
          contents: { kind: "markdown", value: editor.hoverMarkdown(found) },
        }
      );
    }),
  );
  connection.onDefinition(
    at(({ game, analysis, file, offset }) =>
      editor.definitions(analysis, file, offset).map((span) => game.locate(span)),
    ),
  );
  connection.onReferences(
    at(({ game, analysis, file, offset }, { context }: lsp.ReferenceParams) =>
      editor
        .references(analysis, file, offset)
        .flatMap(({ at, declares }) => (declares && !context.includeDeclaration ? [] : game.locate(at))),
    ),
  );
  connection.onDocumentHighlight(
    at(({ document, analysis, file, offset }) =>
      editor
        .references(analysis, file, offset)
        .flatMap(({ at }) => (at.file === file ? { range: rangeIn(document, at) } : [])),
    ),
  );
  connection.onPrepareRename(
    at(({ document, analysis, file, offset }) => {
      const target = editor.renameTarget(analysis, file, offset);
      return "refusal" in target ? refused(target) : rangeIn(document, target.at);
    }),
  );
  connection.onRenameRequest(
    at(({ game, analysis, file, offset }, { newName }: lsp.RenameParams) => {
      const answer = editor.rename(analysis, file, offset, newName);
      return "refusal" in answer ? refused(answer) : workspaceEdit(game, answer.edits);
    }),
  );
  connection.onDocumentSymbol(
    at(({ document }) => editor.outline(document.getText()).map((item) => symbolOf(document, item)), "recent"),
  );
  connection.onFoldingRanges(
    at(
      ({ document }) =>
        editor.folds(document.getText()).map(({ first, last, isComment }) => ({
          startLine: first - 1,
          endLine: last - 1,
          ...(isComment && { kind: "comment" }),
        })),
      "recent",
    ),
  );
  connection.onDocumentFormatting(
    at(({ document }) => {
      const text = document.getText();
      const newText = format(text).text;
      return newText === text ? [] : [{ range: rangeIn(document, { start: 0, end: text.length }), newText }];
    }, "recent"),
  );
  connection.onCodeLens(
    at(({ document, analysis, file }) =>
      editor.changeables(analysis, file).flatMap(({ at, changes }) => {
        const title = changes.map(({ label }) => label).join(" → ");
        return title === "" ? [] : { range: rangeIn(document, at), command: { title, command: "" } };
      }),
    ),
  );
  connection.onCodeAction(at((place, { range }: lsp.CodeActionParams) => codeActions(place, range)));
  const tokens = at(({ document, analysis, file }) =>
    editor.encodeHighlights(document.getText(), editor.highlights(analysis, file)),
  );
  connection.languages.semanticTokens.on((request) => ({ data: tokens(request) ?? [] }));

  const sendDiagnostics = publisher(connection, workspace);
  const poll = poller(() => changed(true));
  function publish(thorough: boolean): void {
    sendDiagnostics(thorough);
    if (!editorWatches) poll(new Set(workspace.openGames().flatMap(({ reader }) => [...reader.asked])));
  }
  let timers: NodeJS.Timeout[] = [];
  function changed(structure: boolean): void {
    workspace.changed(structure);
    for (const timer of timers) clearTimeout(timer);
    timers = [setTimeout(publish, TYPING_PAUSE, false), setTimeout(publish, LONG_PAUSE, true)];
  }
  documents.onDidChangeContent(({ document }) => {
    workspace.open.set(pathOf(document.uri), document);
    changed(false);
  });
  documents.onDidClose(({ document }) => {
    workspace.open.delete(pathOf(document.uri));
    changed(true);
  });
  documents.onDidSave(() => changed(true));
  connection.onDidChangeWatchedFiles(() => changed(true));
  documents.listen(connection);
  connection.listen();
}

/** Quick fixes, and the ways to change the rule there, which go at the end of the game's main file. */
function codeActions({ document, game, analysis, file }: Place, range: lsp.Range): lsp.CodeAction[] {
  const [start, end] = [document.offsetAt(range.start), document.offsetAt(range.end)];
  const fixes = analysis.diagnostics.flatMap((diagnostic) => {
    const { at } = diagnostic;
    const fix = at?.file === file && start <= at.end && at.start <= end && editor.fixFor(analysis, diagnostic);
    if (!fix) return [];
    const title = editor.fixTitle(fix, analysis.sources[fix.at.file]?.text ?? "");
    return { title, kind: "quickfix", diagnostics: [diagnosticOf(game, diagnostic)], edit: workspaceEdit(game, [fix]) };
  });
  const main = analysis.sources[0]?.text ?? "";
  const lineEnd = main.includes("\r\n") ? "\r\n" : "\n";
  const { name, ways = [] } = editor.skeletons(analysis, file, start) ?? {};
  const changes = ways.map(({ title, snippet }) => {
    const text = `${main.endsWith("\n") ? "" : "\n"}\n${editor.plainText(snippet)}\n`.replaceAll("\n", lineEnd);
    const edit = workspaceEdit(game, [{ at: { file: 0, start: main.length, end: main.length }, text }]);
    return { title: `House rule for ${name}: ${title}`, kind: "refactor", edit };
  });
  return [...fixes, ...changes];
}

/** Gives the way to send the diagnostics of every open game, and to clear those of files that have none now. */
function publisher(connection: lsp.Connection, workspace: Workspace): (thorough: boolean) => void {
  let marked: string[] = [];
  return (thorough) => {
    const games = workspace.openGames();
    const uris = [...marked, ...[...workspace.open.values()].map(({ uri }) => uri)];
    const byUri = new Map(uris.map((uri) => [uri, new Map<string, lsp.Diagnostic>()]));
    for (const game of games) {
      const { diagnostics } = thorough ? editor.check(game.reader.entry, game.reader.read) : game.analysis;
      for (const found of game.paths.length > 0 ? diagnostics : []) {
        const { uri } = game.locate(found.at ?? { file: 0, start: 0, end: 0 });
        byUri.set(
          uri,
          (byUri.get(uri) ?? new Map()).set(`${found.at?.start} ${found.message}`, diagnosticOf(game, found)),
        );
      }
    }
    marked = [...byUri].flatMap(([uri, found]) => (found.size > 0 ? uri : []));
    for (const [uri, found] of byUri) void connection.sendDiagnostics({ uri, diagnostics: [...found.values()] });
  };
}
