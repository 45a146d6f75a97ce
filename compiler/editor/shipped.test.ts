import { describe, expect, test } from "vitest";
import { openProject, shippedGames } from "../../cli/files";
import { parse } from "../../language/index";
import { compile } from "../index";
import * as editor from "./index";
import { at, GAME } from "./testing/cursor";

/** Every name in a tree, less those that mean nothing declared: labels of the library's, looks' properties and the like. */
function namesIn(node, key = "") {
  if (typeof node !== "object" || node === null || ["symbols", "label", "shape"].includes(key)) return [];
  if (typeof node.text === "string" && node.at && !node.kind) return key === "of" || node.text === "pass" ? [] : [node];
  const isOwn = key === "properties" || node.kind === "ending" || node.kind === "measure";
  return Object.entries(node).flatMap(([name, child]) =>
    isOwn && name === "name" ? [] : namesIn(child, Array.isArray(node) ? key : name),
  );
}

describe.each(shippedGames())("%s", (game) => {
  const { entry, read } = openProject(game, ".");
  const analysis = editor.analyse(entry, read);

  test("every written name has a meaning", () => {
    const known = new Set(analysis.names().occurrences.map(({ at }) => `${at.file}:${at.start}`));
    const missed = analysis.sources.flatMap(({ path, text }, file) =>
      namesIn(parse(text, file).tree).flatMap(({ at, text: name }) =>
        known.has(`${file}:${at.start}`) ? [] : `${path} ${at.start} ${name}`,
      ),
    );
    expect(missed).toEqual([]);
  });

  test("every way to change every rule compiles", () => {
    const houses = analysis.sources
      .flatMap((_, file) => editor.changeables(analysis, file))
      .flatMap(({ at }) => editor.skeletons(analysis, at.file, at.start).ways)
      .map(({ snippet }, index) => editor.plainText(snippet).replace(/^house \S+/, `house Mine${index}`));
    expect(houses.length).toBeGreaterThan(100);
    // A game has room for 300 house rules, its own among them.
    while (houses.length > 0) {
      const mine = `use "${game}"\n${houses.splice(0, 240).join("\n")}`;
      const { diagnostics } = compile("mine.rules", (path) => (path === "mine.rules" ? mine : read(path)));
      expect(
        diagnostics
          .filter(({ severity }) => severity === "error")
          .map(({ message, at }) => `${message} ${mine.slice(at.start, at.end + 40)}`),
      ).toEqual([]);
    }
  }, 60_000);
});

test("every feature answers at each stage of typing a game", () => {
  for (let length = 0; length <= GAME.length; length += 3) {
    const { analysis, text, offset } = at(`${GAME.slice(0, length)}$0`, {});
    expect(analysis.diagnostics.filter(({ message }) => message.startsWith("Rulewright failed"))).toEqual([]);
    for (const feature of [editor.hover, editor.definitions, editor.references, editor.skeletons])
      feature(analysis, 0, offset);
    for (const feature of [editor.highlights, editor.changeables, editor.pictures]) feature(analysis, 0);
    editor.signatureHelp(analysis, text, offset);
    editor.folds(text);
    expect(editor.complete(analysis, text, offset).end).toBe(offset);
    for (const { at, nameAt } of editor.outline(text))
      expect(at.start <= nameAt.start && nameAt.end <= at.end).toBe(true);
  }
}, 60_000);
