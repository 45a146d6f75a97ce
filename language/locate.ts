/** The offset at which each line of a text starts. A byte-order mark is no part of the first line. */
export class Lines {
  private readonly starts: number[];

  constructor(readonly text: string) {
    this.starts = [text.startsWith("\uFEFF") ? 1 : 0];
    for (const end of text.matchAll(/\r\n?|\n/g)) this.starts.push(end.index + end[0].length);
  }

  /** Lines count from 1. */
  lineOf(offset: number): number {
    let low = 1;
    let high = this.starts.length;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.start(middle) <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  start(line: number): number {
    return this.starts[line - 1] ?? this.text.length;
  }

  content(line: number): string {
    return this.text.slice(this.start(line), this.start(line + 1)).replace(/\r?\n$|\r$/, "");
  }
}

let latest = new Lines("");

/** Diagnostics come in runs from one file, so the last file's lines are kept. */
export function linesOf(text: string): Lines {
  if (latest.text !== text) latest = new Lines(text);
  return latest;
}

/** The line and column count from 1, and the column in UTF-16 units, as editors do. */
export function locate(text: string, offset: number): { line: number; column: number } {
  const lines = linesOf(text);
  const line = lines.lineOf(offset);
  return { line, column: Math.max(0, Math.min(offset, text.length) - lines.start(line)) + 1 };
}
