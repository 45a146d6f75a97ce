import { expect, test } from "vitest";
import { Sources } from "../checker/warnings/sources";
import { type CompileOptions, compile } from "../compile";

/** Declarations that most snippets want. Only what a snippet itself adds is reported on. */
const PRELUDE = `players Ann, Bob
enum Range { Close, Near, Far }
enum Cover { Open, Near }
kind Unit { owner: Player; life = 1; friend: Unit?; ready = false }
board Grid = square(3, 3)
turn go(side: Player) by side optional
state hero = spawn Unit(owner: Ann)
`;

export function compileFiles(files: Record<string, string>, options?: CompileOptions) {
  return compile(Object.keys(files)[0] ?? "", (path) => files[path], options);
}

function diagnose(text: string) {
  const { diagnostics, bundle } = compileFiles({ "game.rules": PRELUDE + text });
  return { bundle, diagnostics: diagnostics.filter(({ message }) => !message.startsWith("Nothing uses")) };
}

export function bundleOf(text: string) {
  const { bundle, diagnostics } = diagnose(text);
  expect(diagnostics.map(({ message }) => message)).toEqual([]);
  if (!bundle) throw new Error("There is no bundle.");
  return bundle;
}

/** The operations that the snippet is translated to, outermost first. */
export function operationsOf(text: string) {
  return new Sources(bundleOf(text)).expressions.flatMap((value) =>
    value.kind === "operate" ? [value.operation] : [],
  );
}

export function accepts(...snippets: string[]) {
  test.each(snippets)("accepts %s", (text) => {
    expect(diagnose(text).diagnostics.map(({ message }) => message)).toEqual([]);
  });
}

/** Each snippet gives just one diagnostic, at the text between « and », whose message and hint hold the phrases. */
function reports(severity: string, cases: string[][]) {
  test.each(cases)(`${severity}: %s`, (marked = "", ...phrases) => {
    const text = marked.replace(/[«»]/g, "");
    const { diagnostics } = diagnose(text);
    const found = diagnostics.map(({ at, ...rest }) => {
      const [start, end] = [(at?.start ?? 0) - PRELUDE.length, (at?.end ?? 0) - PRELUDE.length];
      return `${rest.severity}: ${text.slice(0, start)}«${text.slice(start, end)}»${text.slice(end)}`;
    });
    const said = diagnostics.map(({ message, hint }) => `${message} ${hint}`).join("\n");
    expect(found, said).toEqual([`${severity}: ${marked}`]);
    for (const phrase of phrases) expect(said).toContain(phrase);
  });
}

export function refuses(...cases: string[][]) {
  reports("error", cases);
}

export function warns(...cases: string[][]) {
  reports("warning", cases);
}
