/**
 * A document as a tree of plain data.
 *
 * Invariant: tags and attribute names are ours, and all else is text, so nothing in a ruleset can become markup.
 * Guarded by rulebook.test.ts.
 */

import { capitalised } from "../../../runtime/values/words";

export type Markup = string | Tagged;

export interface Tagged {
  readonly tag: string;
  readonly attributes: Readonly<Record<string, string | number>>;
  readonly children: readonly Markup[];
}

/** Lists are opened out, and what is false or null is left out. */
export type Content = Markup | false | null | readonly Content[];

export function flat(content: Content): Markup[] {
  if (content === false || content === null || content === "") return [];
  return typeof content === "string" || "tag" in content ? [content] : content.flatMap(flat);
}

export function tagged(tag: string, attributes: Tagged["attributes"], ...children: Content[]): Tagged {
  return { tag, attributes, children: flat(children) };
}

/** `p.note` is a `p` of the class `note`. */
export function el(selector: string, ...children: Content[]): Tagged {
  const [tag = "span", ...classes] = selector.split(".");
  return tagged(tag, classes.length > 0 ? { class: classes.join(" ") } : {}, children);
}

export function linkTo(id: string, ...children: Content[]): Tagged {
  return tagged("a", { href: `#${id}` }, children);
}

export function joined(items: readonly Content[], between: string, beforeLast: string = between): Content {
  return items.map((item, index) => [index === 0 ? "" : index === items.length - 1 ? beforeLast : between, item]);
}

export function textOf(content: Content): string {
  return flat(content)
    .map((part) => (typeof part === "string" ? part : textOf(part.children)))
    .join("");
}

export function withCapital(content: Content): Markup[] {
  const [first, ...rest] = flat(content);
  if (first === undefined) return [];
  if (typeof first === "string") return [capitalised(first), ...rest];
  return [{ ...first, children: withCapital(first.children) }, ...rest];
}

/** Rule text, in which `backticks` mark a name. */
export function inline(text: string): Content {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? el("code", part) : part));
}

/** `lead` runs into the first paragraph. */
export function paragraphs(text: string | null, lead: Content = null): Content {
  const [first = "", ...rest] = (text ?? "").split(/\n\s*\n/);
  const opening = flat([lead, lead !== null && first !== "" && " ", inline(first)]);
  return [opening.length > 0 && el("p", opening), rest.map((each) => el("p", inline(each)))];
}

export function htmlOf(content: Content): string {
  const escaped = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return flat(content)
    .map((part) => {
      if (typeof part === "string") return escaped(part);
      const attributes = Object.entries(part.attributes).map(([name, value]) => ` ${name}="${escaped(`${value}`)}"`);
      return `<${part.tag}${attributes.join("")}>${htmlOf(part.children)}</${part.tag}>`;
    })
    .join("");
}
