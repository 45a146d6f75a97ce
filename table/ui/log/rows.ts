/** The rows that the log shows: its entries, less those in folded phases, with the details of the open ones. */
import type { LogLine } from "../../../runtime/index";
import type { StoryEntry } from "./entries";

export interface Row {
  readonly line: number;
  /** The line that this one explains. */
  readonly under: number | null;
  readonly details: number;
  readonly open: boolean;
  /** `number` counts the log's phases, which every viewer sees alike. `hides` is null unless it is folded. */
  readonly phase: { readonly number: number; hides: number | null } | null;
}

export function rowsOf(
  lines: readonly LogLine[],
  entries: readonly StoryEntry[],
  isOpen: (line: number) => boolean,
  folded: ReadonlySet<number>,
): Row[] {
  const rows: Row[] = [];
  let phases = 0;
  let fold: { readonly depth: number; readonly phase: NonNullable<Row["phase"]> } | null = null;
  for (const { line, details } of entries) {
    const { kind, depth = 0 } = lines[line] ?? {};
    const number = kind === "phase" ? phases++ : null;
    // Notes and corrections belong to no phase, and always show.
    if (fold && kind !== "remark") {
      if (depth > fold.depth) {
        fold.phase.hides = (fold.phase.hides ?? 0) + 1;
        continue;
      }
      fold = null;
    }
    const phase = number === null ? null : { number, hides: folded.has(number) ? 0 : null };
    if (phase?.hides === 0) fold = { depth, phase };
    const open = details.length > 0 && isOpen(line) && phase?.hides !== 0;
    rows.push({ line, under: null, details: details.length, open, phase });
    if (open)
      for (const detail of details) rows.push({ line: detail, under: line, details: 0, open: false, phase: null });
  }
  return rows;
}

/** The numbers of the phases that have ended. */
export function finishedPhases(lines: readonly LogLine[]): Set<number> {
  const finished = new Set<number>();
  const running: { readonly number: number; readonly depth: number }[] = [];
  let phases = 0;
  for (const { kind, depth } of lines) {
    if (kind === "remark") continue;
    for (let last = running.at(-1); last && last.depth >= depth; last = running.at(-1)) {
      finished.add(last.number);
      running.pop();
    }
    if (kind === "phase") running.push({ number: phases++, depth });
  }
  return finished;
}
