/**
 * A compilation that remembers what each name means.
 *
 * Invariant: editor features take an analysis and offsets, and give plain data. They know nothing of any one editor,
 * and work on rules that have errors. Guarded by shipped.test.ts.
 */
import type { Diagnostic, Span } from "../../language/index";
import { Notes } from "../checker/names/notes";
import { Program } from "../checker/names/program";
import { Inference } from "../checker/types/inference";
import { warnOfLeaks } from "../checker/warnings/secrets/leaks";
import { findQuickTraps } from "../checker/warnings/traps";
import { type Compilation, compileFiles } from "../compile";
import { loadFiles, noFiles, type ReadSource } from "../sources/load";
import { NameIndex } from "./name-index";

export interface Analysis extends Compilation {
  readonly program: Program;
  readonly read: ReadSource;
  /** The files that the rules name, and that aren't there. */
  readonly absent: readonly string[];
  /** The index is built when it is first asked for, so that errors needn't wait for it. */
  names(): NameIndex;
}

export interface Edit {
  readonly at: Span;
  readonly text: string;
}

/** An analysis leaves out the warnings of leaked secrets, and what only linking shows. `check` has those. */
export function analyse(entry: string, read: ReadSource): Analysis {
  let notes = new Notes();
  let program = new Program(noFiles(), new Inference());
  let absent: readonly string[] = [];
  const compilation = compileFiles(
    (files) => {
      loadFiles(files, entry, read);
      absent = [...new Set(files.absent)];
      return files.sources.length > 0 ? { overrides: [], question: null } : null;
    },
    {
      finish: findQuickTraps,
      begin(files, inference) {
        notes = new Notes();
        program = new Program(files, inference, notes);
        return program;
      },
    },
  );
  let index: NameIndex | undefined;
  return { ...compilation, program, read, absent, names: () => (index ??= new NameIndex(program, notes)) };
}

/** The warnings that `compile` gives and `analyse` leaves out, since they are slow to find. Ask only once. */
export function slowWarnings({ program, bundle }: Analysis): Diagnostic[] {
  const known = program.report.diagnostics.length;
  if (bundle) warnOfLeaks(program, bundle);
  return program.report.diagnostics.slice(known);
}

/** What a `Span` calls that file; -1 if the rules don't use it. */
export function fileOf({ sources }: Compilation, path: string): number {
  return sources.findIndex((source) => source.path === path);
}

export function applyEdits(text: string, edits: readonly Edit[]): string {
  return edits
    .toSorted((a, b) => b.at.start - a.at.start)
    .reduce((edited, { at, text: put }) => edited.slice(0, at.start) + put + edited.slice(at.end), text);
}
