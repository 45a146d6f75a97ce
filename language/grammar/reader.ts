/**
 * What every part of the grammar reads tokens with.
 *
 * The grammar is one chain of classes, a file for each job, from this one to `Grammar` in declarations.ts. Chevrotain
 * runs each rule once at start-up with dummy tokens, to record it: so anything with an effect stands in `ACTION`, in a
 * gate, or in a helper that checks `RECORDING_PHASE`.
 */
import { defaultParserErrorProvider, EmbeddedActionsParser, EOF, type ParserMethod } from "chevrotain";
import type { Span } from "../diagnostic";
import { isClosing, isOpening, type Joined } from "../lexer/lines";
import { type Scanned, spanOf } from "../lexer/scan";
import * as t from "../lexer/tokens";
import { type Advice, Report } from "../report";
import { resembles } from "../spelling";
import { capitalised, quote } from "../wording";

export type GrammarRule<Result, Arguments extends unknown[] = []> = ParserMethod<Arguments, Result>;
export type Input = Scanned & Joined & { readonly report: Report };

/** Thrown once an error is reported, to give up on the current line. */
export const STUCK = Symbol("stuck");

/** Chevrotain numbers the optional parts of a rule. Those up to this number are left for the rules themselves. */
const FIRST_CLAUSE = 20;
/** Chevrotain's own numbers run on through every vocabulary in the process, and a part's number must be below 256. */
const PLACES: ReadonlyMap<t.TokenType, number> = new Map(t.VOCABULARY.map((type, place) => [type, place]));
const NOTHING: Input = {
  tokens: [],
  docs: new Map(),
  texts: new Map(),
  unclosed: new Set(),
  report: new Report("", 0),
};

export abstract class TokenReader extends EmbeddedActionsParser {
  protected source: Input = NOTHING;

  constructor() {
    super(t.VOCABULARY, {
      maxLookahead: 1,
      skipValidations: true,
      errorMessageProvider: {
        ...defaultParserErrorProvider,
        buildNoViableAltMessage: ({ customUserDescription }) => customUserDescription ?? "something else",
        buildEarlyExitMessage: ({ customUserDescription }) => customUserDescription ?? "something else",
      },
    });
  }

  protected load(source: Input = NOTHING): void {
    this.source = source;
    this.input = source.tokens;
  }

  protected sees(type: t.TokenType, ahead = 1): boolean {
    return this.LA(ahead).tokenType === type;
  }

  protected seesEnd(ahead = 1): boolean {
    const type = this.LA(ahead).tokenType;
    return type === t.LineEnd || type === t.Semicolon || type === t.CloseBrace || type === EOF;
  }

  /** Whether nothing stands between this token and the one before it. */
  protected touches(ahead: number): boolean {
    return t.endOf(this.LA(ahead - 1)) === this.LA(ahead).startOffset;
  }

  /** Passes over a separator, or a token that a slip put there. */
  protected skips(type: t.TokenType): boolean {
    if (this.RECORDING_PHASE || !this.sees(type)) return false;
    this.SKIP_TOKEN();
    return true;
  }

  /** How far ahead the first fitting token of this line stands, outside brackets and before any `{`; 0 if none. */
  protected findAhead(fits: (token: t.Token, ahead: number) => boolean, from = 1): number {
    let depth = 0;
    for (let ahead = from; !this.seesEnd(ahead) && !this.sees(t.OpenBrace, ahead); ahead++) {
      const token = this.LA(ahead);
      if (depth === 0 && fits(token, ahead)) return ahead;
      if (isOpening(token.tokenType)) depth++;
      else if (isClosing(token.tokenType) && --depth < 0) break;
    }
    return 0;
  }

  protected spanOf(token: t.Token): Span {
    return spanOf(token, this.source.report);
  }

  /** The span from that offset to the end of the last token read. */
  protected since(start: number): Span {
    return { file: this.source.report.file, start, end: Math.max(start, t.endOf(this.LA(0)) || 0) };
  }

  /** Where the next token starts. */
  protected get offset(): number {
    const next = this.LA(1);
    return next.tokenType === EOF ? this.gap.start : next.startOffset;
  }

  /** The empty stretch after the last token read. */
  protected get gap(): Span {
    const end = t.endOf(this.LA(0)) || 0;
    return this.source.report.span(end, end);
  }

  protected slip(at: Span, message: string, advice?: Advice): void {
    if (!this.RECORDING_PHASE) this.source.report.slip(at, message, advice);
  }

  /** Reports something that was left out after the last token read. */
  protected lacks(message: string, hint: string, insert?: string): void {
    if (this.RECORDING_PHASE) return;
    const at = this.seesEnd() ? this.gap : this.spanOf(this.LA(1));
    this.slip(at, message, { hint, ...(insert && { fix: { at: this.gap, text: insert } }) });
  }

  protected giveUp(at: Span, message: string, advice?: Advice): never {
    this.source.report.slip(at, message, advice);
    throw STUCK;
  }

  /** Gives up after an error that is already reported. */
  protected abandonLine(): never {
    throw STUCK;
  }

  protected reportUnexpected(wanted: string, hint: string | undefined): void {
    const next = this.LA(1);
    const last = this.LA(0);
    if (next.tokenType === t.Faulty || last.tokenType === t.Faulty) return;
    if (this.seesEnd() && last.image.trim() !== "") {
      this.slip(this.gap, `${capitalised(wanted)} is missing after ${quote(last.image)}.`, { hint });
    } else if (next.image.trim() === "") this.slip(this.gap, `${capitalised(wanted)} is missing.`, { hint });
    else this.slip(this.spanOf(next), `${capitalised(wanted)} should stand here, not ${quote(next.image)}.`, { hint });
  }

  protected unexpected(wanted: string, hint?: string): never {
    this.reportUnexpected(wanted, hint ?? this.usage());
    throw STUCK;
  }

  /** How the statement or declaration at hand is written. */
  protected abstract usage(): string | undefined;

  /** Makes the next word the keyword that it spells, or nearly spells. Only for places where no name can stand. */
  protected promote(...keywords: readonly t.TokenType[]): boolean {
    const next = this.LA(1);
    if (next.tokenType !== t.Name) return keywords.includes(next.tokenType);
    const meant =
      keywords.find((keyword) => keyword.LABEL === next.image) ??
      (next.image in t.Keyword ? undefined : keywords.find((keyword) => resembles(next.image, keyword.LABEL ?? "")));
    if (!meant) return false;
    if (meant.LABEL !== next.image) {
      const wrongCase = meant.LABEL === next.image.toLowerCase();
      const message = wrongCase ? "Keywords are written in small letters." : `${quote(next.image)} is not a keyword.`;
      this.slip(this.spanOf(next), message, { hint: `Did you mean \`${meant.LABEL}\`?`, fix: meant.LABEL });
    }
    t.retag(next, meant);
    return true;
  }

  /** Whether this keyword comes next. It may start the next line, unless it is used as a name there. */
  protected reaches(keyword: t.TokenType): boolean {
    if (this.sees(t.LineEnd) && this.sees(t.Name, 2) && this.LA(2).image === keyword.LABEL) {
      const flag = keyword === t.Keyword.once || keyword === t.Keyword.optional || keyword === t.Keyword.descending;
      const alone = this.seesEnd(3) || this.sees(t.Name, 3) || this.sees(t.OpenBrace, 3);
      if (flag ? alone : this.sees(t.Name, 3) || keyword === t.Keyword.by) this.SKIP_TOKEN();
    }
    return this.promote(keyword);
  }

  /** Makes the next token the keyword or sign that people write it for. */
  protected mend(meant: t.TokenType, message = `${quote(this.LA(1).image)} is written \`${meant.LABEL}\` here.`): void {
    this.slip(this.spanOf(this.LA(1)), message, { hint: `Write \`${meant.LABEL}\`.`, fix: meant.LABEL });
    t.retag(this.LA(1), meant);
  }

  /** Passes over a token that doesn't belong, and offers to take it out with the space after it. */
  protected drop(message: string, hint: string): void {
    const at = this.source.report.span(this.offset, this.seesEnd(2) ? t.endOf(this.LA(1)) : this.LA(2).startOffset);
    this.slip(this.spanOf(this.LA(1)), message, { hint, fix: { at, text: "" } });
    this.SKIP_TOKEN();
  }

  /** A keyword or sign that must come next. */
  protected need(type: t.TokenType, hint?: string): t.Token {
    if (!this.RECORDING_PHASE && !this.sees(type) && !(isKeyword(type) && this.reaches(type))) {
      this.unexpected(`\`${type.LABEL}\``, hint);
    }
    return this.CONSUME(type);
  }

  /** An optional part that starts with this keyword or sign. */
  protected clause<Result>(type: t.TokenType, rest: () => Result): Result | null {
    if (!this.RECORDING_PHASE && !this.sees(type) && !(isKeyword(type) && this.reaches(type))) return null;
    const result = this.option(FIRST_CLAUSE + (PLACES.get(type) ?? 0), () => {
      this.CONSUME(type);
      return rest();
    });
    return result ?? null;
  }

  /** An optional keyword or sign, if `possible` here. */
  protected flag(type: t.TokenType, possible = true): boolean {
    return (possible || this.RECORDING_PHASE) && this.clause(type, () => true) !== null;
  }
}

const KEYWORD_TYPES: ReadonlySet<t.TokenType> = new Set(Object.values(t.Keyword));
const isKeyword = (type: t.TokenType): boolean => KEYWORD_TYPES.has(type);
