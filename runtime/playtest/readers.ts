/** Readers that follow a game as it goes, and give only what has changed since they were last read. */
import type { LogLine } from "../views/view";
import { readable } from "../views/views";
import type { StepPart } from "./record";
import { digestFrom } from "./step-digest";
import type { Timeline, TimelineItem } from "./timeline";

/** How a list has changed: its first `kept` items stay, and `added` replaces the rest. */
export interface ListChange<Item> {
  readonly kept: number;
  readonly added: readonly Item[];
}

/** Brings a list up to date in place. */
export function applyListChange<Item>(list: Item[], { kept, added }: ListChange<Item>): void {
  list.length = kept;
  for (const item of added) list.push(item);
}

/** How many of the items that were read still stand. */
function standingOf(read: readonly TimelineItem[], timeline: Timeline, whole: boolean): number {
  let kept = Math.min(read.length, timeline.count(whole));
  while (kept > 0 && read[kept - 1] !== timeline.item(kept - 1, whole)) kept--;
  return kept;
}

/** Follows the lines of the log that one viewer may read. */
export class LogReader {
  private readonly items: TimelineItem[] = [];
  /** How many lines had been given by the end of each item. */
  private readonly ends: number[] = [];
  private bit: number | null = null;

  /** `bitNow` gives the viewer's bit in an audience. If that changes, the whole log is given anew. */
  constructor(
    private readonly timeline: Timeline,
    private readonly bitNow: () => number,
  ) {}

  read(): ListChange<LogLine> {
    const { items, ends, timeline } = this;
    const bit = this.bitNow();
    const standing = bit === this.bit ? standingOf(items, timeline, false) : 0;
    const fresh = timeline.itemsFrom(standing);
    const kept = ends[standing - 1] ?? 0;
    this.bit = bit;
    applyListChange(items, { kept: standing, added: fresh });
    ends.length = standing;
    const added: LogLine[] = [];
    for (const { log } of fresh) {
      for (const entry of log) added.push(...readable(entry, bit));
      ends.push(kept + added.length);
    }
    return { kept, added };
  }
}

/** Follows the steps of the record, undone ones included. */
export class StepReader {
  private readonly items: TimelineItem[] = [];

  constructor(private readonly timeline: Timeline) {}

  read(): ListChange<StepPart> {
    const kept = standingOf(this.items, this.timeline, true);
    const added = this.timeline.itemsFrom(kept, true);
    applyListChange(this.items, { kept, added });
    return { kept, added: added.map(stepPartOf) };
  }
}

export function stepPartOf({ moment, runners }: TimelineItem): StepPart {
  const { cause, runner, events, played, hash } = moment;
  const rules = { index: runners.indexOf(runner), selection: { ...runner.selection } };
  return {
    ...(cause === "rules" ? { action: null, rules } : cause === "start" || cause === null ? { action: null } : cause),
    events: [...events],
    ...(played.position.question?.kind === "roll" && { awaitsRoll: true }),
    digest: digestFrom([hash]),
    ...(cause === null && { continues: true }),
  };
}
