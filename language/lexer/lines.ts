/** Decides which line ends end something, and leaves out the others. The braces must be balanced. */
import { tokenMatcher } from "chevrotain";
import type { Report } from "../report";
import { quote } from "../wording";
import { indentOf, leadsBack, leadsOn, surelyStartsDeclaration, surelyStartsStatement } from "./line-starts";
import { spanOf } from "./scan";
import * as t from "./tokens";

export interface Joined {
  readonly tokens: t.Token[];
  /** The `(` and `[` that nothing closes. The parser reports them, as it can tell where they should end. */
  readonly unclosed: ReadonlySet<t.Token>;
}

export const isOpening = (type: t.TokenType | undefined): boolean => type === t.OpenRound || type === t.OpenSquare;
export const isClosing = (type: t.TokenType | undefined): boolean => type === t.CloseRound || type === t.CloseSquare;
export const closerOf = (open: t.Token): t.TokenType => (open.tokenType === t.OpenRound ? t.CloseRound : t.CloseSquare);

export function joinLines(tokens: readonly t.Token[], report: Report): Joined {
  const { unclosed, strays } = pairBrackets(tokens, report);
  const kept: t.Token[] = [];
  const open: t.Token[] = [];
  /** An unclosed bracket reaches only over the lines that are indented below its own. */
  const reach = new Map<t.Token, number>();
  let lineStart = tokens[0];

  function leaveUnclosed(indent: number): void {
    for (let top = open.at(-1); top && (reach.get(top) ?? -1) >= indent; top = open.at(-1)) open.pop();
  }

  tokens.forEach((token, index) => {
    const type = token.tokenType;
    if (type === t.LineEnd) {
      const last = kept.at(-1);
      lineStart = tokens[index + 1];
      if (!last || !lineStart) return;
      const second = tokens[index + 2];
      if (reach.size > 0) leaveUnclosed(startsAfresh(lineStart, second) ? 0 : indentOf(lineStart, report.text));
      if (isOpening(open.at(-1)?.tokenType) || goesOn(last, lineStart, second)) return;
    } else if (isOpening(type) || type === t.OpenBrace) {
      open.push(token);
      if (lineStart && unclosed.has(token)) reach.set(token, indentOf(lineStart, report.text));
    } else if (isClosing(type) || type === t.CloseBrace) {
      if (strays.has(token)) return;
      leaveUnclosed(0);
      open.pop();
    }
    kept.push(token);
  });
  return { tokens: kept, unclosed };
}

function startsAfresh(first: t.Token, second: t.Token | undefined): boolean {
  return surelyStartsDeclaration(first, second) || surelyStartsStatement(first, second);
}

/** A line that was left unfinished does not swallow a next line that can only be a new one. */
function goesOn(last: t.Token, first: t.Token, second: t.Token | undefined): boolean {
  if (leadsBack(first, second)) return true;
  if (!leadsOn(last) || first.tokenType === t.Bar || surelyStartsDeclaration(first, second)) return false;
  if (last.tokenType === t.Arrow) return true;
  return !surelyStartsStatement(first, second) && !(second && tokenMatcher(second, t.Assignment));
}

function pairBrackets(tokens: readonly t.Token[], report: Report): Record<"unclosed" | "strays", Set<t.Token>> {
  const unclosed = new Set<t.Token>();
  const strays = new Set<t.Token>();
  const open: t.Token[] = [];

  function abandon(): void {
    for (let top = open.at(-1); top && isOpening(top.tokenType); top = open.at(-1)) {
      unclosed.add(top);
      open.pop();
    }
  }

  function close(token: t.Token, next: t.Token | undefined): void {
    const top = open.at(-1);
    if (!top || !isOpening(top.tokenType)) {
      strays.add(token);
      report.spoil(spanOf(token, report), `This ${quote(token.image)} has nothing to close.`, {
        hint: "Take it out, or add the bracket that is missing before it.",
      });
      return;
    }
    open.pop();
    const wanted = closerOf(top);
    if (wanted === token.tokenType) return;
    const outer = open.at(-1);
    if (outer && isOpening(outer.tokenType) && closerOf(outer) === token.tokenType && next?.image !== token.image) {
      unclosed.add(top);
      open.pop();
      return;
    }
    report.slip(spanOf(token, report), `This ${quote(token.image)} can't close a ${quote(top.image)}.`, {
      hint: `Write \`${wanted.LABEL}\`.`,
      fix: wanted.LABEL,
    });
    t.retag(token, wanted);
  }

  tokens.forEach((token, index) => {
    const type = token.tokenType;
    if (isOpening(type) || type === t.OpenBrace) open.push(token);
    else if (isClosing(type)) close(token, tokens[index + 1]);
    else if (type === t.CloseBrace) {
      abandon();
      open.pop();
    } else if (type === t.LineEnd && isOpening(open.at(-1)?.tokenType)) {
      const first = tokens[index + 1];
      if (first && startsAfresh(first, tokens[index + 2])) abandon();
    }
  });
  abandon();
  return { unclosed, strays };
}
