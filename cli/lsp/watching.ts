/** Sheets and bundles are changed in other programs, so the editor's own messages never tell of them. */
import { unwatchFile, watchFile } from "node:fs";
import * as lsp from "vscode-languageserver/node";

const GAME_FILES = "**/*.{rules,csv,tsv,xlsx,ods,json,png,jpg,jpeg,webp,svg}";
const POLLING_MILLISECONDS = 1000;

export function askEditorToWatch(connection: lsp.Connection): Promise<unknown> {
  return connection.client.register(lsp.DidChangeWatchedFilesNotification.type, {
    watchers: [{ globPattern: GAME_FILES }],
  });
}

/**
 * Polls files for an editor that can't watch them. It gives a function that says which files matter now, whether they
 * exist or not.
 */
export function poller(onChange: () => void): (paths: ReadonlySet<string>) => void {
  let polled: ReadonlySet<string> = new Set();
  return (paths) => {
    for (const path of polled) if (!paths.has(path)) unwatchFile(path, onChange);
    for (const path of paths)
      if (!polled.has(path)) watchFile(path, { interval: POLLING_MILLISECONDS, persistent: false }, onChange);
    polled = paths;
  };
}
