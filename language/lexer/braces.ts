/**
 * Pairs up `{` and `}`.
 *
 * Invariant: the parser sees balanced braces. Indentation means nothing in a correct file; where the braces don't add
 * up, it shows which one is missing, so that the error stands there and not at the end of the file.
 */
import type { Report } from "../report";
import { indentOf, leadsBack, leadsOn, startsClause, surelyStartsDeclaration } from "./line-starts";
import { spanOf } from "./scan";
import * as t from "./tokens";

interface Open {
  readonly token: t.Token;
  readonly indent: number;
  /** Its contents are not indented, so indentation can't tell where it ends. */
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
      else if (token.tokenType === t.CloseBrace) this.close(token);
      else {
        if (first && startsAfresh(last, token, next)) this.startLine(token, next);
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

  private close(token: t.Token): void {
    if (this.open.pop()) this.mended.push(token);
    else this.drop(token);
  }

  private closeWhile(isOver: (open: Open) => boolean): void {
    for (let top = this.open.at(-1); top && this.toClose > 0 && isOver(top); top = this.open.at(-1)) this.supplyClose();
  }

  private supplyClose(): void {
    const open = this.open.pop();
    const lineEnd = this.mended.at(-1)?.tokenType === t.LineEnd ? this.mended.splice(-1) : [];
    const last = this.mended.at(-1);
    if (!open || !last) return;
    const line = this.report.lineOf(last.startOffset);
    this.report.slip(spanOf(open.token, this.report), "This `{` is never closed.", {
      hint: `Add a \`}\` where it should end, probably after line ${line}.`,
    });
    this.mended.push(t.invent(t.CloseBrace, t.endOf(last)), ...lineEnd);
    this.toClose--;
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
