// The types of `rulewright/compiler`. This file imports nothing, because it is also shipped as their declarations.

/**
 * Gives a file's text, or undefined if there is none. Paths use "/" and start at the first file's folder.
 * A shipped game's are like "@spacers/spacers.rules", and are in the package's folder `rulesets`.
 * For a picture, or an .xlsx or .ods file, it gives the bytes.
 */
export type ReadFile = (path: string) => string | Uint8Array | undefined;

export interface Choice {
  readonly scenario?: string;
  readonly houses?: readonly string[];
  readonly without?: readonly string[];
  /** Maps a setting, or `Row.column`, to its value as the rules would write it, as `--set` does. */
  readonly settings?: Readonly<Record<string, string>>;
}

export interface Diagnostic {
  readonly severity: "error" | "warning";
  readonly message: string;
  readonly hint?: string;
  /** Lines and columns count from 1. The file, line and column are all null where no line is to blame. */
  readonly file: string | null;
  readonly line: number | null;
  readonly column: number | null;
}

export interface Compiled {
  /** The text of a bundle, as `rulewright build` writes it. Null if there is any error. */
  readonly bundle: string | null;
  readonly diagnostics: readonly Diagnostic[];
}

/** Neither `check` nor `compile` throws, whatever the rules hold. */
export type Check = (file: string, read: ReadFile, choice?: Choice) => readonly Diagnostic[];
export type Compile = (file: string, read: ReadFile, choice?: Choice) => Compiled;
