/** In a program that is `marked`, each rule, change and ending sets its byte of the driver's `marks.ran` when it runs. */
import type { Bundle, Change } from "../bundle/bundle";
import { int } from "./output";
import type { Writer } from "./writer";

export type Markable = "rules" | "changes" | "endings";

export function markOf({ rules, changes }: Bundle, list: Markable, index: number): number {
  return index + { rules: 0, changes: rules.length, endings: rules.length + changes.length }[list];
}

export function mark(w: Writer, list: Markable, index: number): void {
  if (w.out.variant.marked) w.do(`ran[${int(markOf(w.out.weave.bundle, list, index))}]=1`);
}

export function markChange(w: Writer, change: Change): void {
  if (w.out.variant.marked) mark(w, "changes", w.out.weave.bundle.changes.indexOf(change));
}
