import { type Figure, type LogLine, type Note, noteText, type Span } from "../../../runtime/index";

const NOWHERE: Span = { file: -1, start: 0, end: 0 };

/** A line of the story, with the lines that explain it. Both are places in the log. */
export interface StoryEntry {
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
export function entriesOf(lines: readonly LogLine[]): StoryEntry[] {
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

/** Each note stands after the lines of its move. Those of moves that don't stand are left out. */
export function withNotes(lines: readonly LogLine[], notes: readonly Note[], moves: number): readonly LogLine[] {
  return notes.reduce((log, note) => {
    const { move } = note;
    if (move > moves) return log;
    const place = log.findLastIndex((line) => (line.move ?? 0) <= move) + 1;
    return log.toSpliced(place, 0, { kind: "remark", text: `Note: ${noteText(note)}`, depth: 0, move, at: NOWHERE });
  }, lines);
}

/** Names a number in a way that outlasts new lines before it, such as notes and rolls that are unsealed. */
export function figureAt(lines: readonly LogLine[], place: number, index: number): Figure {
  const { move = 0, text = "" } = lines[place] ?? {};
  return { move, text, index, copy: placesOf(lines, { move, text }).indexOf(place) };
}

/** The place of its line, if that still stands. */
export function lineOf(lines: readonly LogLine[], figure: Figure): number | undefined {
  return placesOf(lines, figure)[figure.copy];
}

function placesOf(lines: readonly LogLine[], { move, text }: Pick<Figure, "move" | "text">): number[] {
  return [...lines.keys()].filter((place) => lines[place]?.move === move && lines[place].text === text);
}
