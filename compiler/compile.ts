/**
 * From text to a bundle: load the files, declare the names, translate, and look for traps.
 *
 * Invariant: nothing here throws, whatever the text. Guarded by compile.test.ts.
 */
import type { Diagnostic } from "../language/index";
import type { Bundle, Source } from "../runtime/bundle/bundle";
import { translateBundle } from "./checker/declarations/bundle";
import { declareNames } from "./checker/names/declare";
import { gatherGroups } from "./checker/names/groups";
import { Program } from "./checker/names/program";
import { findRevised } from "./checker/names/revisions";
import { stageExampleGroups } from "./checker/names/stage";
import { Inference } from "./checker/types/inference";
import { findTraps } from "./checker/warnings/traps";
import { hasErrors, inSourceOrder, shortened } from "./messages/report";
import { awayFromShipped } from "./messages/shipped";
import { type Inputs, readOverride, readQuestion } from "./sources/inputs";
import { type Files, loadFiles, noFiles, type ReadSource } from "./sources/load";
import { withPlaceInSheet } from "./sources/sheets/sheet";

export interface CompileOptions {
  /** `--set`: a setting's name (or `Row.column`) to the text of its value. Becomes the `override` group. */
  readonly settings?: Readonly<Record<string, string>>;
  /** Becomes the last of `bundle.questions`. It sees the names of that scenario, or the default one, and those house rules. */
  readonly question?: { readonly text: string; readonly scenario?: string; readonly houses?: readonly string[] };
}

export interface Compilation {
  /** The bundle is null if there is any error. */
  readonly bundle: Bundle | null;
  readonly diagnostics: readonly Diagnostic[];
  /** What `Span.file` counts. Settings and the question are sources too. */
  readonly sources: readonly Source[];
}

/** Checks names and types. Effects and clashes between changes are left to `check`. */
export function compile(entry: string, read: ReadSource, options: CompileOptions = {}): Compilation {
  return compileFiles((files) => {
    loadFiles(files, entry, read);
    if (files.sources.length === 0) return null;
    return {
      overrides: Object.entries(options.settings ?? {}).map(([name, text]) => readOverride(files, name, text)),
      question: options.question ? readQuestion(files, options.question, false) : null,
    };
  });
}

/** A bundle whose only question is `text`, with each dice term rolled by itself. */
export function compileDice(text: string): Compilation {
  return compileFiles((files) => ({ overrides: [], question: readQuestion(files, { text }, true) }));
}

/** Where an editor's compilation differs from the usual one. */
export interface Passes {
  begin(files: Files, inference: Inference): Program;
  finish(program: Program, bundle: Bundle): void;
}

const USUAL: Passes = { begin: (files, inference) => new Program(files, inference), finish: findTraps };

export function compileFiles(load: (files: Files) => Inputs | null, passes: Passes = USUAL): Compilation {
  const files = noFiles();
  let bundle: Bundle | null = null;
  try {
    const inputs = load(files);
    bundle = inputs && translate(files, inputs, passes);
  } catch (error) {
    files.report.add(describeCrash(error));
  }
  const diagnostics = shortened(inSourceOrder(files.report.diagnostics)).map((each) =>
    withPlaceInSheet(awayFromShipped(each, files.sources), files.sheets.values()),
  );
  return { bundle: hasErrors(diagnostics) ? null : bundle, diagnostics, sources: files.sources };
}

function translate(files: Files, inputs: Inputs, { begin, finish }: Passes): Bundle {
  const inference = new Inference();
  for (;;) {
    const program = begin(files, inference);
    declareAll(program, files);
    const bundle = translateBundle(program, inputs);
    if (inference.needsAnotherPass()) continue;
    finish(program, bundle);
    for (const diagnostic of program.report.diagnostics) files.report.add(diagnostic);
    return bundle;
  }
}

function declareAll(program: Program, files: Files): void {
  gatherGroups(program, files);
  for (const { syntax } of program.placedOf("broken")) program.doubt(syntax.at);
  stageExampleGroups(program);
  declareNames(program);
  findRevised(program);
}

export function describeCrash(error: unknown): Diagnostic {
  if (error instanceof RangeError && /stack/i.test(error.message)) {
    return {
      severity: "error",
      message: "Something in these rules is nested too deeply to check.",
      hint: "Split the longest expression with `let`, or write the types of values that depend on one another.",
    };
  }
  return {
    severity: "error",
    message: `Rulewright failed while checking these rules: ${error instanceof Error ? error.message : String(error)}`,
    hint: "This is a fault in Rulewright, not in your game. Please report it, with the rules that cause it.",
  };
}
