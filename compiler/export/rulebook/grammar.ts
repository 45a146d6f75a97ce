/** The bits of English that phrases are put together with. */
import { spaced } from "../../../runtime/values/words";
import { type Content, el, joined, textOf } from "./markup";
import { DENIED_VERBS, HOLD } from "./phrases";

export type Phrase = readonly [hold: number, content: Content];

export function variable(name: string): Content {
  return el("i", name === "me" ? "the player" : spaced(name));
}

export function inBrackets(items: readonly Content[]): Content {
  return items.length > 0 && [" (", joined(items, ", "), ")"];
}

export function bracketed([hold, content]: Phrase, needs: number): Content {
  return hold < needs ? ["(", content, ")"] : content;
}

export function possessive(owner: Content): Content {
  return [owner, textOf(owner).endsWith("s") ? "’" : "’s"];
}

export function constant(value: number | boolean | string | null): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return typeof value === "string" ? `“${value}”` : `${value ?? "none"}`.replace("-", "−");
}

export function verbPhrase(name: string, denied: boolean): string | null {
  const [verb = "", ...rest] = name.split(" ");
  const opposite = DENIED_VERBS.get(verb);
  return opposite === undefined ? null : [denied ? opposite : verb, ...rest].join(" ");
}

export function predicate(subject: Content, name: string, denied: boolean): Phrase {
  return [HOLD.truth, [subject, " ", verbPhrase(name, denied) ?? `is ${denied ? "not " : ""}${name}`]];
}

export function flag(name: Content, denied: boolean): Phrase {
  return [HOLD.truth, ["“", name, denied ? "” doesn’t hold" : "” holds"]];
}
