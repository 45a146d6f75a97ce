/** What surrounds the cursor, read from the text alone, which may be half typed. */
import { KEYWORDS, type Lexeme, lexemesOf } from "../../language/index";

export interface OpenCall {
  readonly name: string;
  /** The word or sign before the name, such as `spawn` or `.`. */
  readonly lead: string;
  /** The label of each argument so far, the one at the cursor included; null where it has none. */
  readonly labels: readonly (string | null)[];
}

export interface Cursor {
  /** The declaration at the left margin that holds the cursor, cut at the word there. */
  readonly before: string;
  readonly after: string;
  /** The word at the cursor, which may be empty. */
  readonly word: { readonly start: number; readonly end: number };
  /** The cursor's line, up to the word and without its indentation. */
  readonly line: string;
  readonly inProse: boolean;
  /** The first word of the line that opened the innermost `{`. */
  readonly block: string | null;
  readonly call: OpenCall | null;
  /** What would close the `(` and `[` that are open. */
  readonly closers: string;
}

const AT_MARGIN = /^(?:\p{Ll}+ +[\p{L}_"]|flow|setup)/u;
const OF_STATEMENTS: readonly string[] = [
  "log",
  "require",
  "costs",
  "once",
  "cancel",
  "end",
  "rolls",
  "picks",
  "play",
  "expect",
  "during",
  "by",
];

function startsDeclaration(line: string): boolean {
  const first = /^\p{Ll}+/u.exec(line)?.[0] ?? "";
  return AT_MARGIN.test(line) && KEYWORDS.includes(first) && !OF_STATEMENTS.includes(first);
}

export function cursorAt(text: string, offset: number): Cursor {
  const start = offset - (/[\p{L}\p{M}\p{N}_]*$/u.exec(text.slice(Math.max(0, offset - 200), offset))?.[0].length ?? 0);
  const end = offset + (/^[\p{L}\p{M}\p{N}_]*/u.exec(text.slice(offset))?.[0].length ?? 0);
  const above = text.slice(0, start).split("\n");
  const below = text.slice(end).split("\n");
  const next = below.findIndex((line, index) => index > 0 && startsDeclaration(line));
  const before = above.slice(Math.max(0, above.findLastIndex(startsDeclaration))).join("\n");
  const after = (next < 0 ? below : below.slice(0, next)).join("\n");

  const all = lexemesOf(`${before}x${after}`);
  const holder = all.find((lexeme) => lexeme.start < before.length && before.length < lexeme.end);
  const written = holder ? before.slice(holder.start) : "";
  const hole =
    holder?.kind === "text" && !written.startsWith('"""') ? /(?<!\\)\{([^{}]*)$/.exec(written)?.[1] : undefined;
  const lexemes = all.filter((lexeme) => lexeme.end <= before.length && lexeme.kind !== "comment");
  const inside = hole === undefined ? null : nesting(lexemesOf(hole), hole);
  const outside = nesting(lexemes, before);
  return {
    before,
    after,
    word: { start, end },
    line: above.at(-1)?.trimStart() ?? "",
    inProse: holder?.kind === "comment" || (holder?.kind === "text" && hole === undefined),
    ...outside,
    call: (inside ?? outside).call,
  };
}

function nesting(lexemes: readonly Lexeme[], text: string): Pick<Cursor, "block" | "call" | "closers"> {
  const open: { readonly index: number; readonly sign: string; readonly labels: (string | null)[] }[] = [];
  for (const [index, { text: sign }] of lexemes.entries()) {
    const labels = open.at(-1)?.labels;
    if ("([{".includes(sign)) open.push({ index, sign, labels: [null] });
    else if (sign === "}")
      open.length = Math.max(
        0,
        open.findLastIndex((each) => each.sign === "{"),
      );
    else if (")]".includes(sign) && open.at(-1)?.sign !== "{") open.pop();
    else if (sign === ",") labels?.push(null);
    else if (sign === ":") labels?.splice(-1, 1, lexemes[index - 1]?.text ?? null);
  }
  const brace = open.findLastIndex(({ sign }) => sign === "{");
  const brackets = open.slice(brace + 1);
  const call = brackets.findLast(({ sign, index }) => sign === "(" && lexemes[index - 1]?.kind === "name");
  const opener = lexemes[open[brace]?.index ?? -1];
  const heading = opener && text.slice(text.lastIndexOf("\n", opener.start) + 1, opener.start);
  return {
    block: heading === undefined ? null : (/^\s*(?:extend +)?(\w*)/.exec(heading)?.[1] ?? ""),
    call: call
      ? { name: lexemes[call.index - 1]?.text ?? "", lead: lexemes[call.index - 2]?.text ?? "", labels: call.labels }
      : null,
    closers: brackets
      .map(({ sign }) => (sign === "(" ? ")" : "]"))
      .reverse()
      .join(""),
  };
}
