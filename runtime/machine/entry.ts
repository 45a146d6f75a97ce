/** A line of the log, with who may read it. That is settled as the line is written. */
import type { Span } from "../bundle/code";
import type { LogLine } from "./log-line";

export interface LogEntry {
  readonly line: LogLine;
  /** A bit for each seat, and `ONLOOKER`. */
  readonly audience: number;
  /**
   * The vaguer line for those who observe that it happened, but not all of it, or not which line of the rules did it.
   */
  readonly otherwise: { readonly text: string; readonly at: Span; readonly audience: number } | null;
  /** Whoever sees everything has read this line already. */
  readonly isRepeat?: true;
}

export function narrowed<Line extends LogEntry>(entry: Line, readers: number): Line {
  const { audience, otherwise } = entry;
  return {
    ...entry,
    audience: audience & readers,
    otherwise: otherwise && { ...otherwise, audience: otherwise.audience & readers },
  };
}
