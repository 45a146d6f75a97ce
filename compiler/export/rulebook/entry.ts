import type { Declared } from "../../../runtime/bundle/bundle";
import { type Content, el, paragraphs, withCapital } from "./markup";

/** What a rulebook says about one declaration, and where. */
export interface RulebookEntry {
  readonly of: Declared;
  readonly content: Content;
}

/** A paragraph under a run-in heading, with whatever follows it. */
export function passage(head: Content, doc: string | null, ...rest: Content[]): Content {
  return el("div.entry", paragraphs(doc, head), rest);
}

export function head(name: Content, label: string | null = null): Content {
  return [el("b", withCapital(name), label === null && "."), label !== null && [" ", el("span.label", label)]];
}
