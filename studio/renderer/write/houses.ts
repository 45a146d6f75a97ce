import type { OutlineItem, Span } from "../../../compiler/index";

/** The house rules in the outline of that text. */
export function housesIn(items: readonly OutlineItem[], text: string): { name: string; at: Span; nameAt: Span }[] {
  return items.flatMap(({ kind, at, nameAt, children }) =>
    kind === "house"
      ? { name: text.slice(nameAt.start, nameAt.end).normalize(), at, nameAt }
      : housesIn(children, text),
  );
}
