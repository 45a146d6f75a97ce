import type { LogLine, Note, Span } from "../../../../runtime/index";

const NOWHERE: Span = { file: -1, start: 0, end: 0 };

/** A line of the story, with the lines that explain it. Both are places in the log. */
export interface Entry {
  readonly line: number;
  readonly details: readonly number[];
}

export function isDetail({ kind }: LogLine): boolean {
  return kind === "value" || kind === "change" || kind === "update";
}

/**
 * Rules work a thing out and then tell of it, so details go to the sentence that follows them. A roll takes only the
 * values that led to it. What nothing tells of stays with the line before.
 */
export function entriesOf(lines: readonly LogLine[]): Entry[] {
  const entries: { line: number; details: number[] }[] = [];
  let pending: number[] = [];
  const settle = (details: readonly number[]): void => {
    const last = entries.at(-1);
    for (const detail of details) {
      if (last) last.details.push(detail);
      else entries.push({ line: detail, details: [] });
    }
  };

  for (const [index, line] of lines.entries()) {
    if (isDetail(line)) {
      pending.push(index);
      continue;
    }
    const tells = line.kind === "say" || line.kind === "roll";
    const isEarlier = (detail: number): boolean =>
      lines[detail]?.depth !== line.depth || (line.kind === "roll" && lines[detail]?.kind === "update");
    const earlier = tells ? pending.findLastIndex(isEarlier) + 1 : pending.length;
    const told = entries.length === 0 ? 0 : earlier;
    settle(pending.slice(0, told));
    entries.push({ line: index, details: pending.slice(told) });
    pending = [];
  }
  settle(pending);
  return entries;
}

export interface Row {
  readonly line: number;
  /** The line that this one explains. */
  readonly under: number | null;
  readonly details: number;
  readonly open: boolean;
}

export function rowsOf(entries: readonly Entry[], isOpen: (line: number) => boolean): Row[] {
  return entries.flatMap(({ line, details }) => {
    const open = details.length > 0 && isOpen(line);
    const opened = open ? details.map((detail) => ({ line: detail, under: line, details: 0, open: false })) : [];
    return [{ line, under: null, details: details.length, open }, ...opened];
  });
}

/** Each note stands after the lines of its move. Those of moves that don't stand are left out. */
export function withNotes(lines: readonly LogLine[], notes: readonly Note[], moves: number): readonly LogLine[] {
  return notes.reduce((log, { move, text }) => {
    if (move > moves) return log;
    const place = log.findLastIndex((line) => (line.move ?? 0) <= move) + 1;
    return log.toSpliced(place, 0, { kind: "remark", text: `Note: ${text}`, depth: 0, move, at: NOWHERE });
  }, lines);
}
