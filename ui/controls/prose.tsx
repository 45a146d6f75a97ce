import type { ReactNode } from "react";

/** A message as text, with what stands in `backticks` set as code. */
export function Prose({ text }: { readonly text: string }): ReactNode {
  return text
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 === 1 ? <code key={String(index)}>{part}</code> : part));
}
