/** Builds the command, and talks to it as an editor does. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import * as XLSX from "@e965/xlsx";
import { expect, onTestFinished, test } from "vitest";
import { createProtocolConnection } from "vscode-languageserver/node";
import { builtCommand } from "../testing/built";
import { project } from "../testing/call";

const command = builtCommand();
const MAIN =
  'use "parts/units.rules"\nsetting goal = 3\nmeasure strength => armor(spawn_one)\nstate spawn_one = spawn Unit()\n';
const PART = "kind Unit { life = 1 }\r\n/// Zäh wie Leder.\r\nrule armor(u: Unit): Int => u.life + goal\r\n";

test("serves a chapter as a part of its game, over standard input and output", async () => {
  const { folder } = project({ "main.rules": MAIN, "parts/units.rules": PART });
  const child = spawn(process.execPath, [command, "lsp", "--stdio"]);
  onTestFinished(() => void child.kill());
  const client = createProtocolConnection(child.stdout, child.stdin);
  const problems = new Map();
  client.onNotification("textDocument/publishDiagnostics", ({ uri, diagnostics }) => problems.set(uri, diagnostics));
  client.listen();

  const [main, uri] = ["main.rules", "parts/units.rules"].map((path) => pathToFileURL(join(folder, path)).href);
  const range = (line: number, from: number, to: number) => ({
    start: { line, character: from },
    end: { line, character: to },
  });
  const ask = (method: string, line = 0, character = 0, more = {}) =>
    client.sendRequest(`textDocument/${method}`, { textDocument: { uri }, position: { line, character }, ...more });
  const open = (uri: string, text: string) =>
    client.sendNotification("textDocument/didOpen", { textDocument: { uri, languageId: "rules", version: 1, text } });
  const edit = (version: number, range: object, text: string) =>
    client.sendNotification("textDocument/didChange", {
      textDocument: { uri, version },
      contentChanges: [{ range, text }],
    });
  const problemsOf = (uri: string) => expect.poll(() => problems.get(uri), { timeout: 20_000 });

  await client.sendRequest("initialize", { processId: null, rootUri: null, capabilities: {} });
  await open(uri, PART);
  await problemsOf(uri).toEqual([]);
  expect(await ask("definition", 2, 38)).toEqual([{ uri: main, range: range(1, 8, 12) }]);
  expect((await ask("hover", 2, 6)).contents.value).toContain("Zäh wie Leder");
  expect((await ask("completion", 2, 30))[0]).toMatchObject({ label: "life", textEdit: { range: range(2, 30, 34) } });
  expect(await ask("references", 2, 6, { context: { includeDeclaration: false } })).toEqual([
    { uri: main, range: range(2, 20, 25) },
  ]);
  expect(Object.keys((await ask("rename", 2, 6, { newName: "hide_of" })).changes)).toEqual([main, uri]);
  await expect(ask("rename", 2, 6, { newName: "if" })).rejects.toThrow("can't be a name");
  expect((await ask("documentSymbol")).map(({ name }) => name)).toEqual(["Unit", "armor"]);
  expect((await ask("semanticTokens/full")).data.slice(0, 3)).toEqual([0, 5, 4]);

  await edit(2, range(2, 37, 41), " goall");
  await problemsOf(uri).toMatchObject([{ severity: 1, range: range(2, 38, 43) }]);
  const [fix, change] = await ask("codeAction", 0, 0, { range: range(2, 39, 39), context: { diagnostics: [] } });
  expect(fix.edit.changes[uri]).toEqual([{ range: range(2, 38, 43), newText: "goal" }]);
  expect(change.edit.changes[main][0].newText).toContain("amend armor(u)");
  expect((await ask("formatting"))[0].newText).toBe(PART.replace("goal", "goall"));
  await edit(3, range(2, 38, 43), "roll(d6)");
  await problemsOf(main).toContainEqual(
    expect.objectContaining({ severity: 1, message: expect.stringMatching(/measure/i) }),
  );

  await open("untitled:One", 'use "spacers"\nstate n = nope');
  await problemsOf("untitled:One").toContainEqual(expect.objectContaining({ range: range(1, 10, 14) }));

  await client.sendRequest("shutdown");
  await client.sendNotification("exit");
  expect(await once(child, "exit")).toEqual([0, null]);
});

test.each([
  ["csv", true],
  ["csv", false],
  ["xlsx", false],
] as const)("a %s sheet that is mended on disk loses its error (the editor watches: %s)", async (bookType, watches) => {
  const [file, text] = [`guns.${bookType}`, `table Gun(range: Int) from "guns.${bookType}"`];
  const sheetWith = (range: unknown) =>
    XLSX.write(
      XLSX.utils.book_new(
        XLSX.utils.aoa_to_sheet([
          ["Name", "Range"],
          ["Rifle", range],
        ]),
      ),
      { type: "buffer", bookType },
    );
  const { folder } = project({ "main.rules": text, [file]: sheetWith("far") });
  const child = spawn(process.execPath, [command, "lsp", "--stdio"]);
  onTestFinished(() => void child.kill());
  const client = createProtocolConnection(child.stdout, child.stdin);
  const [errors, registered] = [[], []];
  client.onNotification("textDocument/publishDiagnostics", ({ uri, diagnostics }) => {
    if (uri === sheet) errors.push(diagnostics.filter(({ severity }) => severity === 1).length);
  });
  client.onRequest("client/registerCapability", ({ registrations }) => void registered.push(...registrations));
  client.listen();
  const [uri, sheet] = ["main.rules", file].map((path) => pathToFileURL(join(folder, path)).href);
  const capabilities = { workspace: { didChangeWatchedFiles: { dynamicRegistration: watches } } };
  await client.sendRequest("initialize", { processId: null, rootUri: null, capabilities });
  await client.sendNotification("initialized", {});
  await client.sendNotification("textDocument/didOpen", {
    textDocument: { uri, languageId: "rules", version: 1, text },
  });
  // The errors come first and the whole check later, which would read the sheet anyway.
  await expect.poll(() => errors, { timeout: 20_000 }).toEqual([1, 1]);
  const patterns = registered.flatMap(({ registerOptions }) =>
    registerOptions.watchers.map((each) => each.globPattern),
  );
  expect(patterns).toEqual(watches ? [expect.stringContaining("csv")] : []);

  writeFileSync(join(folder, file), sheetWith(12));
  if (watches) await client.sendNotification("workspace/didChangeWatchedFiles", { changes: [{ uri: sheet, type: 2 }] });
  await expect.poll(() => errors.at(-1), { timeout: 20_000 }).toBe(0);
});
