/** Whatever is typed gives diagnostics that point into it, and never an exception. */
import fc from "fast-check";
import { expect } from "vitest";
import * as compiler from "../../compiler/index";
import { format } from "../../language/index";
import { Playtest, RulesError, runExamples } from "../../runtime/index";
import { filesOf, SHIPPED_GAMES, SMALL_GAMES, sourcesOf } from "../testing/samples";
import { anyText, edited, edits } from "./testing/damage";
import { always, itemAt, place } from "./testing/runs";

function expectSound({ bundle, diagnostics, sources }: compiler.Compilation) {
  expect(bundle === null).toBe(diagnostics.some(({ severity }) => severity === "error"));
  for (const diagnostic of diagnostics) {
    const report = compiler.renderDiagnostic(diagnostic, sources);
    expect(diagnostic.message, report).not.toMatch(/^Rulewright failed|is damaged/);
    for (const at of [diagnostic.at, diagnostic.fix?.at, ...(diagnostic.related ?? []).map((other) => other.at)])
      if (at) expect(0 <= at.start && at.start <= at.end && at.end <= sources[at.file].text.length, report).toBe(true);
  }
}

function tryEverything(files: Record<string, string>, path: string, offset: number) {
  const [entry] = Object.keys(files);
  const analysis = compiler.analyse(entry, (wanted) => files[wanted]);
  expectSound(analysis);
  const file = compiler.fileOf(analysis, path);
  const text = files[path];
  if (file < 0) return null;
  const { hover, definitions, references, skeletons, renameTarget, highlights, changeables, pictures } = compiler;
  for (const feature of [hover, definitions, references, skeletons, renameTarget]) feature(analysis, file, offset);
  for (const feature of [highlights, changeables, pictures]) feature(analysis, file);
  for (const feature of [compiler.complete, compiler.signatureHelp]) feature(analysis, text, offset);
  for (const feature of [compiler.folds, compiler.outline, format]) feature(text);
  return analysis;
}

always("any text", 200, fc.tuple(anyText, place), ([text, at]) => {
  tryEverything({ "game.rules": text }, "game.rules", at % (text.length + 1));
});

always("any text as a setting or a question", 60, anyText, (text) => {
  const read = () => "setting goal = 1";
  expectSound(compiler.compile("game.rules", read, { settings: { goal: text }, question: { text } }));
  expectSound(compiler.compileDice(text));
});

const SHEET = 'name,n,d,xs,t,g\nBig gun,24,2d6 + 1,"1, 2",a,Épée\nÉpée,-1,d8,4-6,"b ""c""",\n';

always(
  "any sheet",
  150,
  fc.oneof(
    anyText,
    edits.map((changes) => edited(SHEET, changes).text),
  ),
  (sheet) => {
    const rules = 'table Gun(n: Int, d: Dice, xs: [Int], t: Text, g: Gun?) from "guns.csv"';
    tryEverything({ "game.rules": rules, "guns.csv": sheet }, "game.rules", 7);
  },
);

const mutations = (games: string[]) => fc.record({ game: fc.constantFrom(...games), file: place, changes: edits });

function tryMutation({ game, file, changes }) {
  const sources = sourcesOf(game);
  const { path, text: original } = itemAt(sources, file);
  const { text, offset } = edited(original, changes);
  return tryEverything({ ...filesOf(sources), [path]: text }, path, offset);
}

always("any mutation of a shipped game", 8, mutations(SHIPPED_GAMES), tryMutation);

always("any mutation of a small game, which is played if it passes", 150, mutations(SMALL_GAMES), (mutation) => {
  const analysis = tryMutation(mutation);
  if (!analysis?.bundle) return;
  const checked = compiler.verified(analysis);
  expectSound(checked);
  if (!checked.bundle) return;
  const problems = [...runExamples(checked.bundle)].flatMap(({ problem }) => problem ?? []);
  try {
    const game = Playtest.start(checked.bundle, {}, 1);
    while (game.deciding !== null && game.moves < 10) game.playBot();
    game.view(game.deciding);
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    problems.push(...error.problems);
  }
  expectSound({ ...checked, diagnostics: problems.map((problem) => ({ ...problem, severity: "warning" })) });
});
