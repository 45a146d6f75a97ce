/** Drives whole programs through the public faces. A program marks the line of its expected fault with `// here`. */
import { expect, test } from "vitest";
import { type CompileOptions, compile, locate, renderDiagnostic } from "../../compiler/index";
import { type Bundle, type Problem, RulesError, runExamples, verify } from "../../runtime/index";

/** One file's text, or several files by path, of which the first is opened. */
export type Program = string | Record<string, string>;

export function diagnose(program: Program, options?: CompileOptions) {
  const files = typeof program === "string" ? { "game.rules": program } : program;
  const { bundle, diagnostics, sources } = compile(Object.keys(files)[0] ?? "", (path) => files[path], options);
  const found = [...diagnostics, ...(bundle ? verify(bundle) : [])];
  const problems = found.filter(({ message }) => !message.startsWith("Nothing uses"));
  return { bundle, sources, problems, report: problems.map((each) => renderDiagnostic(each, sources)).join("\n") };
}

export function build(program: Program, options?: CompileOptions): Bundle {
  const { bundle, problems, report } = diagnose(program, options);
  if (!bundle || problems.some(({ severity }) => severity === "error")) throw new Error(report);
  return bundle;
}

export function failuresOf(bundle: Bundle): string[] {
  return [...runExamples(bundle)].flatMap(({ title, problem }) =>
    problem ? [`${title}: ${renderDiagnostic(problem, bundle.sources)}`] : [],
  );
}

export function expectMarked(problem: Problem | null | undefined, sources: Bundle["sources"], phrases: string[]) {
  if (!problem?.at) throw new Error(`Expected a fault with a place, but got ${JSON.stringify(problem)}.`);
  const text = sources[problem.at.file]?.text ?? "";
  const report = renderDiagnostic(problem, sources);
  expect(text.split("\n")[locate(text, problem.at.start).line - 1], report).toContain("// here");
  for (const phrase of phrases) expect(`${problem.message} ${problem.hint ?? ""}`, report).toContain(phrase);
}

export function faultOf(work: () => unknown): Problem {
  try {
    work();
  } catch (error) {
    if (error instanceof RulesError) return error.problems[0];
    throw error;
  }
  throw new Error("Expected a fault, but there was none.");
}

/** The program has no error or warning, and its examples pass. */
export function passes(title: string, program: Program, options?: CompileOptions) {
  test(title, () => {
    const { bundle, report } = diagnose(program, options);
    if (!bundle || report) throw new Error(report);
    expect(bundle.examples.length).toBeGreaterThan(0);
    const failures = failuresOf(bundle);
    expect(failures, failures.join("\n")).toEqual([]);
  });
}

/** The program's last example fails at the marked line, and any others pass. */
export function fails(title: string, program: Program, ...phrases: string[]) {
  test(title, () => {
    const bundle = build(program);
    const results = [...runExamples(bundle)];
    expect(results.slice(0, -1).flatMap(({ problem }) => problem ?? [])).toEqual([]);
    expectMarked(results.at(-1)?.problem, bundle.sources, phrases);
  });
}

function reports(severity: Problem["severity"]) {
  return (title: string, program: Program, ...phrases: string[]) =>
    test(title, () => {
      const { problems, sources, report } = diagnose(program);
      expect(
        problems.map((each) => each.severity),
        report,
      ).toEqual([severity]);
      expectMarked(problems[0], sources, phrases);
    });
}

/** Checking gives just one error, or one warning, at the marked line. */
export const refuses = reports("error");
export const warns = reports("warning");

/** Each line is a test that holds after the declarations. */
export function truths(title: string, declarations: string, lines: string) {
  const tests = lines.split("\n").flatMap((line) => line.trim() || []);
  passes(title, `${declarations}\n${tests.map((line, index) => `example "${index}" { expect ${line} }`).join("\n")}`);
}
