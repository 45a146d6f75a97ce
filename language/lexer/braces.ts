/**
 * Pairs up `{` and `}`.
 *
 * Invariant: the parser sees balanced braces. Indentation means nothing in a correct file; where the braces don't add
 * up, it shows which one is missing, so that the error stands there and not at the end of the file.
 */
import type { Diagnostic } from "../diagnostic";
import { linesOf } from "../locate";
import type { Report } from "../report";
import { indentOf, leadsBack, leadsOn, startsClause, surelyStartsDeclaration } from "./line-starts";
import { spanOf } from "./scan";
import * as t from "./tokens";

type Edit = NonNullable<Diagnostic["fix"]>;

interface Open {
  readonly token: t.Token;
  readonly indent: number;
  /** The block's contents are not indented, so indentation can't tell where it ends. */
  readonly flat: boolean;
}

interface Line {
  readonly indent: number;
  /** The place of its line end among the mended tokens. */
  end: number;
}

export function balanceBraces(tokens: t.Token[], report: Report): t.Token[] {
  let depth = 0;
  let dipped = false;
  for (const token of tokens) {
    if (token.tokenType === t.OpenBrace) depth++;
    else if (token.tokenType === t.CloseBrace && --depth < 0) dipped = true;
  }
  return depth === 0 && !dipped ? tokens : new BraceMender(report, depth, dipped).mend(tokens);
}

class BraceMender {
  private readonly mended: t.Token[] = [];
  private readonly open: Open[] = [];
  /** The latest line at each smaller indentation, and the current one. */
  private readonly outline: Line[] = [];
  private toClose: number;
  private toOpen: number;

  constructor(
    private readonly report: Report,
    surplus: number,
    dipped: boolean,
  ) {
    const both = dipped && surplus >= 0;
    this.toClose = both ? Number.POSITIVE_INFINITY : surplus;
    this.toOpen = both ? Number.POSITIVE_INFINITY : -surplus;
  }

  mend(tokens: readonly t.Token[]): t.Token[] {
    tokens.forEach((token, index) => {
      const last = tokens[index - 2];
      const next = tokens[index + 1];
      const first = index === 0 || tokens[index - 1]?.tokenType === t.LineEnd;
      if (first && token.tokenType === t.CloseBrace) this.closeOnOwnLine(token);
      else if (token.tokenType === t.CloseBrace && this.endsTooSoon(tokens, index)) this.drop(token);
      else if (token.tokenType === t.CloseBrace) this.close(token);
      else {
        if (first && startsAfresh(last, token, next)) this.startLine(token, next);
        if (token.image === "else" && this.isStillOpenAt(token, first, next)) this.supplyClose(token);
        if (token.tokenType === t.OpenBrace) this.push(token, next, tokens[index + 2]);
        this.mended.push(token);
      }
    });
    while (this.open.length > 0) this.supplyClose();
    return this.mended;
  }

  private push(token: t.Token, next: t.Token | undefined, below: t.Token | undefined): void {
    const indent = this.outline.at(-1)?.indent ?? 0;
    const flat = next?.tokenType === t.LineEnd && below !== undefined && indentOf(below, this.report.text) <= indent;
    this.open.push({ token, indent, flat });
  }

  private startLine(token: t.Token, next: t.Token | undefined): void {
    const indent = indentOf(token, this.report.text);
    const declares = surelyStartsDeclaration(token, next);
    this.closeWhile((open) => open.indent >= indent && (declares || !open.flat));
    const previous = this.outline.at(-1);
    if (previous && previous.end < 0) previous.end = this.mended.length - 1;
    while ((this.outline.at(-1)?.indent ?? -1) >= indent) this.outline.pop();
    this.outline.push({ indent, end: -1 });
  }

  private closeOnOwnLine(token: t.Token): void {
    const indent = indentOf(token, this.report.text);
    this.closeWhile((open) => open.indent > indent);
    const unmatched = this.open.length === 0 || (this.toOpen > 0 && (this.open.at(-1)?.indent ?? 0) < indent);
    const heading = this.outline.find((line) => line.indent === indent && line.end > 0);
    if (!unmatched) this.close(token);
    else if (heading) this.supplyOpen(heading.end, token);
    else this.drop(token);
    while ((this.outline.at(-1)?.indent ?? -1) >= indent) this.outline.pop();
    this.outline.push({ indent, end: -1 });
  }

  /** Whether a spare `}` in the middle of a line would close a block that the next line shows to go on. */
  private endsTooSoon(tokens: readonly t.Token[], index: number): boolean {
    const [open, token] = [this.open.at(-1), tokens[index]];
    if (!open || !token || open.flat || this.toOpen <= 0) return false;
    if (this.report.lineOf(open.token.startOffset) === this.report.lineOf(token.startOffset)) return false;
    let end = index;
    while (end < tokens.length && tokens[end]?.tokenType !== t.LineEnd) end++;
    const below = tokens[end + 1];
    const indent = below ? indentOf(below, this.report.text) : -1;
    return indent > open.indent || (indent === open.indent && below?.tokenType === t.CloseBrace);
  }

  /** Whether an `else` stands where the block before it should have ended. */
  private isStillOpenAt(token: t.Token, first: boolean, next: t.Token | undefined): boolean {
    const open = this.open.at(-1);
    if (!open || this.toClose <= 0) return false;
    if (first) return !open.flat && indentOf(token, this.report.text) <= open.indent + 1;
    return next?.tokenType === t.OpenBrace && this.mended.at(-1)?.tokenType !== t.CloseBrace;
  }

  private close(token: t.Token): void {
    if (this.open.pop()) this.mended.push(token);
    else this.drop(token);
  }

  private closeWhile(isOver: (open: Open) => boolean): void {
    for (let top = this.open.at(-1); top && this.toClose > 0 && isOver(top); top = this.open.at(-1)) this.supplyClose();
  }

  private supplyClose(before?: t.Token): void {
    const open = this.open.pop();
    const lineEnd = this.mended.at(-1)?.tokenType === t.LineEnd ? this.mended.splice(-1) : [];
    const last = this.mended.at(-1);
    if (!open || !last) return;
    const line = this.report.lineOf(last.startOffset);
    this.report.slip(spanOf(open.token, this.report), "This `{` is never closed.", {
      hint: `Add a \`}\` where it should end, probably after line ${line}.`,
      fix: before ? this.closerBefore(before) : this.closer(open, last),
    });
    this.mended.push(t.invent(t.CloseBrace, t.endOf(last)), ...lineEnd);
    this.toClose--;
  }

  /** The `}` goes on the line of its `{` if all between them does, and otherwise on a line of its own. */
  private closer({ token }: Open, last: t.Token): Edit {
    const { text } = this.report;
    const [lines, end] = [linesOf(text), t.endOf(last)];
    const [opened, ended] = [lines.lineOf(token.startOffset), lines.lineOf(end)];
    if (opened === ended) return { at: this.report.span(end, end), text: " }" };
    const margin = /^[ \t]*/.exec(text.slice(lines.start(opened)))?.[0] ?? "";
    const lineEnd = end + text.slice(end).search(/[\r\n]|$/);
    return { at: this.report.span(lineEnd, lineEnd), text: `${text.includes("\r\n") ? "\r\n" : "\n"}${margin}}` };
  }

  private closerBefore({ startOffset }: t.Token): Edit {
    return { at: this.report.span(startOffset, startOffset), text: "} " };
  }

  /** A `}` that is alone on its line takes the line with it, and any other the spaces before it. */
  private removal(token: t.Token): Edit {
    const { text } = this.report;
    const [lines, end] = [linesOf(text), t.endOf(token)];
    const line = lines.lineOf(token.startOffset);
    const [first, next] = [lines.start(line), lines.start(line + 1)];
    if (text.slice(first, next).trim() === "}") return { at: this.report.span(first, next), text: "" };
    const before = text.slice(first, token.startOffset);
    return { at: this.report.span(first + (before.trimEnd() || before).length, end), text: "" };
  }

  /** The `{` takes the place of the heading's line end. */
  private supplyOpen(place: number, closer: t.Token): void {
    const last = this.mended[place - 1];
    if (!last) return;
    const end = t.endOf(last);
    this.report.spoil(spanOf(last, this.report), "A `{` is missing at the end of this line.", {
      hint: `Add it, to go with the \`}\` on line ${this.report.lineOf(closer.startOffset)}.`,
      fix: { at: this.report.span(end, end), text: " {" },
    });
    this.mended[place] = t.invent(t.OpenBrace, end);
    this.mended.push(closer);
    this.toOpen--;
  }

  private drop(token: t.Token): void {
    this.report.spoil(spanOf(token, this.report), "This `}` has no `{` to close.", {
      hint: "Take it out, or add the `{` that is missing above it.",
      fix: this.removal(token),
    });
    this.toOpen--;
  }
}

function startsAfresh(last: t.Token | undefined, first: t.Token, second: t.Token | undefined): boolean {
  if (surelyStartsDeclaration(first, second)) return true;
  if (leadsBack(first, second) || startsClause(first)) return false;
  if (first.tokenType === t.CloseRound || first.tokenType === t.CloseSquare) return false;
  return !last || !(leadsOn(last) || last.tokenType === t.OpenRound || last.tokenType === t.OpenSquare);
}
