/** A quick fix never writes another error, and a lost or doubled `}` always has one. */
import fc from "fast-check";
import { expect } from "vitest";
import { analyse, applyEdits, compile, fixFor, locate } from "../../compiler/index";
import { lexemesOf } from "../../language/index";
import { filesOf, SHIPPED_GAMES, SMALL_GAMES, sourcesOf } from "../testing/samples";
import { edited, edits } from "./testing/damage";
import { always, itemAt, place } from "./testing/runs";

/** Damages one file of a game, and gives that file as each offered fix leaves it, with the errors before and after. */
function fixed(game: string, file: number, damage: (text: string) => string) {
  const sources = sourcesOf(game);
  const { path, text: original } = itemAt(
    sources.filter((source) => source.path.endsWith(".rules")),
    file,
  );
  const files = { ...filesOf(sources), [path]: damage(original) };
  const errorsIn = (texts) => {
    const { diagnostics } = compile(sources[0].path, (wanted) => texts[wanted]);
    return diagnostics.filter(({ severity }) => severity === "error").map(({ message }) => message);
  };
  const analysis = analyse(sources[0].path, (wanted) => files[wanted]);
  const fixes = analysis.diagnostics.slice(0, 4).flatMap((diagnostic) => {
    const fix = diagnostic.severity === "error" && analysis.absent.length === 0 && fixFor(analysis, diagnostic);
    if (!fix) return [];
    const source = analysis.sources[fix.at.file];
    const text = applyEdits(source.text, [fix]);
    return { text, errors: errorsIn({ ...files, [source.path]: text }) };
  });
  return { original, errors: errorsIn(files), fixes };
}

function writesNoError(game, file, damage) {
  const { errors, fixes } = fixed(game, file, damage);
  for (const fix of fixes) {
    expect(fix.errors.length).toBeLessThan(errors.length);
    expect(errors).toEqual(expect.arrayContaining(fix.errors));
  }
}

const small = fc.constantFrom(...SMALL_GAMES);
const anyGame = fc.oneof({ arbitrary: small, weight: 30 }, fc.constantFrom(...SHIPPED_GAMES));

always("no fix for any mutation writes another error", 200, fc.tuple(anyGame, place, edits), ([game, file, changes]) =>
  writesNoError(game, file, (text) => edited(text, changes).text),
);

always("no fix for a misspelt name writes another error", 150, fc.tuple(anyGame, place, place), ([game, file, at]) =>
  writesNoError(game, file, (text) => {
    const names = lexemesOf(text).filter(({ kind }) => kind === "name");
    const { start, end } = itemAt(names, at);
    const cut = start + (at % (end - start));
    return text.slice(0, cut) + text.slice(cut + 1);
  }),
);

always(
  "a lost or doubled `}` has a fix that gives the same words back",
  200,
  fc.tuple(anyGame, place, place, fc.constantFrom("", "} }")),
  ([game, file, at, put]) => {
    const wordsOf = (text) => lexemesOf(text).flatMap(({ kind, text }) => (kind === "comment" ? [] : text));
    let where = "";
    const { original, errors, fixes } = fixed(game, file, (text) => {
      const closers = lexemesOf(text).filter((each) => each.text === "}");
      if (closers.length === 0) return text;
      const { start, end } = itemAt(closers, at);
      where = `line ${locate(text, start).line}: ${text.slice(text.lastIndexOf("\n", start) + 1, end + 30)}`;
      return text.slice(0, start) + put + text.slice(end);
    });
    if (errors.length === 0) return;
    expect(
      fixes.filter((fix) => fix.errors.length === 0).map(({ text }) => wordsOf(text).join(" ")),
      where,
    ).toContain(wordsOf(original).join(" "));
  },
);
