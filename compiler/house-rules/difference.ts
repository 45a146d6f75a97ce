/** What a comparison of two versions of a game finds, and what each comparer is given. */
import type { Span } from "../../language/index";
import { wordsOf } from "../checker/names/citations";
import type { Program } from "../checker/names/program";
import type { Citable } from "../checker/names/revisions";
import type { Home, Placed } from "../checker/names/symbols";

/** One declaration of a house rule. */
export interface Clause {
  /** What follows each `inside` around it, outermost first. Null if it stands beside the house rule. */
  readonly inside: readonly string[] | null;
  readonly text: string;
}

export interface RulesDifference {
  /** The difference in a designer's words. Code stands in `backticks`. */
  readonly sentence: string;
  /** The lines that went and came, where the sentence doesn't hold them. */
  readonly was?: readonly string[];
  readonly now?: readonly string[];
  /** What a house rule says for it. None where play is the same without. */
  readonly clauses: readonly Clause[];
  /** Why no house rule can say it. */
  readonly obstacle?: string;
}

export interface Versions {
  readonly old: Program;
  readonly next: Program;
  /** What can be cited in the old version. */
  readonly citables: readonly Citable[];
}

/** A pair holds one thing as both versions have it, or as only one does. */
export type Pair<Item> =
  | { readonly old: Item; readonly next: Item }
  | { readonly old: Item; readonly next: null }
  | { readonly old: null; readonly next: Item };

export function paired<Item>(
  olds: readonly Item[],
  nexts: readonly Item[],
  keyOf: (item: Item) => string,
): Pair<Item>[] {
  const oldByKey = new Map(olds.map((item) => [keyOf(item), item]));
  const keys = new Set(nexts.map(keyOf));
  return [
    ...olds.flatMap((old) => (keys.has(keyOf(old)) ? [] : { old, next: null })),
    ...nexts.map((next): Pair<Item> => {
      const old = oldByKey.get(keyOf(next));
      return old === undefined ? { old: null, next } : { old, next };
    }),
  ];
}

export function groupName({ group }: Pick<Home, "group">): string {
  return group?.name ?? "";
}

/** Whether both versions have this scenario or house rule. An example's own declarations go with the example. */
export function isShared({ old, next }: Versions, { group }: Pick<Home, "group">): boolean {
  const has = ({ groupNames }: Program): boolean => groupNames.named(group?.name ?? "").length > 0;
  return group === null || ((group.kind === "house" || group.kind === "scenario") && has(old) && has(next));
}

export function clause({ group }: Pick<Home, "group">, text: string, ...inner: string[]): Clause {
  return { inside: [...(group ? [group.name] : []), ...inner], text };
}

/** Starts a sentence with the scenario or house rule that it is about. */
export function sentence({ group }: Pick<Home, "group">, rest: string): string {
  return group ? `In "${group.title}", ${rest}.` : `${rest.charAt(0).toUpperCase()}${rest.slice(1)}.`;
}

/** The source at a span, less the indentation of its first line. */
export function written(program: Program, at: Span): string {
  const source = program.sources[at.file]?.text ?? "";
  const lineStart = Math.max(source.lastIndexOf("\n", at.start), source.lastIndexOf("\r", at.start)) + 1;
  const margin = /^[ \t]*/.exec(source.slice(lineStart, at.start))?.[0] ?? "";
  return program.text(at).replace(/\r\n?/g, "\n").replaceAll(`\n${margin}`, "\n");
}

/** Pieces of rules that differ only in their spaces and comments have the same meaning. */
export function meaning(program: Program, node: { readonly at: Span } | null | undefined): string {
  return node ? wordsOf(program.text(node.at)).join("\0") : "";
}

export function documented(doc: string | null, text: string): string {
  return doc === null ? text : `${doc.replace(/^/gm, "/// ").replace(/ +$/gm, "")}\n${text}`;
}

export function whole(program: Program, { syntax }: Placed, before = "", after = ""): string {
  return documented(syntax.doc, before + written(program, syntax.at) + after);
}

export function quoted(text: string): string {
  return `"${text.replace(/["\\{]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}
