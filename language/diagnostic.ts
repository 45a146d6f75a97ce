/** A stretch of one source file, in UTF-16 offsets. `file` counts the files of one compilation from 0. */
export interface Span {
  readonly file: number;
  readonly start: number;
  readonly end: number;
}

export interface Diagnostic {
  readonly severity: "error" | "warning";
  /** What is wrong, as a sentence in a designer's words. Code stands in `backticks`. */
  readonly message: string;
  /** The hint says what to try. */
  readonly hint?: string;
  /** There is no place when no line is to blame, as for a file that can't be read. */
  readonly at?: Span;
  readonly related?: readonly { readonly at: Span; readonly label: string }[];
  /** An edit that mends the fault. */
  readonly fix?: { readonly at: Span; readonly text: string };
}
