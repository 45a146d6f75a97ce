/**
 * Lists, and carrying on after an error.
 *
 * Invariant: an error costs at most its own line. Every list in braces recovers by itself, and the blocks of a line
 * that was given up are still read for their errors. Guarded by recovery.test.ts.
 */
import { EOF, isRecognitionException, tokenMatcher } from "chevrotain";
import { leadsOn, startsClause } from "../lexer/line-starts";
import { closerOf, isClosing } from "../lexer/lines";
import * as t from "../lexer/tokens";
import type { Name } from "../syntax";
import { quote } from "../wording";
import { leftOverHint, valueHint } from "./habits";
import { type GrammarRule, type Input, STUCK, TokenReader } from "./reader";
import { usageOf } from "./usage";

/** Brackets, blocks and `else if`s may stand this deep inside one another. */
const DEEPEST_NESTING = 200;
/** A tree may be this tall, counting each operator and `.` of a chain too. Later stages walk the tree by recursion. */
const TALLEST_TREE = 500;

const LINES = 10;
const ITEMS = 11;

export interface LineOptions<Item> {
  /** What stands for a line that could not be read, given the name that it began to declare. */
  readonly broken: (start: number, name: Name | null, first: t.Token) => Item | null;
  readonly commas?: boolean;
}

export abstract class Recovery extends TokenReader {
  protected depth = 0;
  /** How deep the tallest part of the current expression reaches. */
  protected height = 0;
  /** The first token of the statement or declaration at hand, and the name that it declares. */
  protected opening: t.Token | null = null;
  protected declared: Name | null = null;

  /** Reads a `{ … }` of a line that was given up, only to find its errors. */
  protected abstract salvage(opening: t.Token | null, afterMatch: boolean): void;

  protected override load(source?: Input, depth = 0): void {
    super.load(source);
    this.depth = depth;
    this.height = depth;
    this.opening = null;
  }

  protected usage(): string | undefined {
    return usageOf(this.opening?.tokenType.LABEL);
  }

  protected descend(): void {
    if (++this.depth <= DEEPEST_NESTING || this.RECORDING_PHASE) return;
    this.tooDeep(`This is nested more than ${DEEPEST_NESTING} deep.`);
  }

  protected grow(): void {
    if (++this.height <= TALLEST_TREE || this.RECORDING_PHASE) return;
    this.tooDeep(`This chain has more than ${TALLEST_TREE} steps.`);
  }

  private tooDeep(message: string): never {
    const hint = "Split it up: give its parts names with `let`, or rules of their own.";
    this.source.report.spoil(this.sees(EOF) ? this.gap : this.spanOf(this.LA(1)), message, { hint });
    this.abandoned = true;
    throw STUCK;
  }

  /** The line at hand passed a limit, so its blocks are skipped unread. */
  private abandoned = false;

  /** Runs `read`. If it gets stuck, the error is reported and the result is null. */
  protected attempt<Result>(read: () => Result): Result | null {
    const { depth, height } = this;
    try {
      return read();
    } catch (error) {
      if (error instanceof Error && isRecognitionException(error)) this.reportNoChoice(error.message);
      else if (error !== STUCK) throw error;
      this.depth = depth;
      this.height = height;
      return null;
    }
  }

  private reportNoChoice(wanted: string): void {
    const next = this.LA(1);
    const startsLine = next === this.opening && (leadsOn(next) || next.tokenType === t.Bar);
    if (startsLine && (tokenMatcher(next, t.Operator) || tokenMatcher(next, t.Assignment))) {
      this.slip(this.spanOf(next), `A line can't start with ${quote(next.image)}.`, {
        hint: `To go on from the line above, put the ${quote(next.image)} at the end of that line.`,
      });
    } else {
      const hint = valueHint(this.LA(0), next, this.LA(2)) ?? this.usage();
      this.reportUnexpected(wanted, hint ?? "Check this line for something left out or left over.");
    }
  }

  /** Lines up to the next `}` or the end of the text. */
  protected lines<Item>(line: GrammarRule<Item>, { broken, commas = false }: LineOptions<Item>): Item[] {
    const items: Item[] = [];
    if (this.RECORDING_PHASE) {
      this.many(LINES, () => this.SUBRULE(line));
      return items;
    }
    const { opening, declared } = this;
    const read = (): Item => this.SUBRULE(line);
    for (;;) {
      while (this.skips(t.LineEnd) || this.skips(t.Semicolon));
      if (this.seesEnd()) break;
      const first = this.LA(1);
      this.opening = first;
      this.declared = null;
      const item = this.attempt(read);
      if (item === null || !this.endsLine(commas)) {
        const name = this.declared;
        this.skipLine(commas);
        const stand = broken(first.startOffset, name, first) ?? item;
        if (stand !== null) items.push(stand);
      } else items.push(item);
    }
    this.opening = opening;
    this.declared = declared;
    return items;
  }

  protected braced<Item>(line: GrammarRule<Item>, options: LineOptions<Item>): Item[] {
    if (!this.RECORDING_PHASE && !this.sees(t.OpenBrace)) this.unexpected("`{`", this.leftOverHint());
    this.descend();
    this.CONSUME(t.OpenBrace);
    const items = this.lines(line, options);
    this.CONSUME(t.CloseBrace);
    this.depth--;
    return items;
  }

  private endsLine(commas: boolean): boolean {
    if (this.seesEnd() || (commas && this.skips(t.Comma))) return true;
    this.reportLeftOver();
    return false;
  }

  protected reportLeftOver(): void {
    const next = this.LA(1);
    const last = this.LA(0);
    if (next.tokenType === t.Faulty || last.tokenType === t.Faulty) return;
    const hint =
      this.leftOverHint() ??
      this.usage() ??
      "Is an operator or a comma missing? Two statements on one line need a `;` between them.";
    const message =
      next.image === "" ? "A block can't start here." : `${quote(next.image)} can't follow ${quote(last.image)} here.`;
    this.slip(this.spanOf(next), message, { hint });
  }

  private leftOverHint(): string | undefined {
    return leftOverHint(this.LA(0), this.LA(1), this.LA(2));
  }

  private skipLine(commas: boolean): void {
    const opening = this.opening;
    let afterMatch = false;
    for (let back = 0; this.LA(back) !== opening && this.LA(back).tokenType !== EOF; back--) {
      if (this.sees(t.CloseBrace, back)) break;
      afterMatch ||= this.sees(t.Keyword.match, back);
    }
    afterMatch ||= opening?.tokenType === t.Keyword.match;
    while (!this.seesEnd()) {
      if (!this.sees(t.OpenBrace)) {
        afterMatch ||= this.sees(t.Keyword.match);
        const atComma = commas && this.sees(t.Comma) && this.startsOwnLine(2);
        this.SKIP_TOKEN();
        if (atComma) break;
      } else if (this.abandoned || this.depth >= DEEPEST_NESTING) this.skipBlock();
      else {
        this.salvage(opening, afterMatch);
        afterMatch = false;
      }
    }
    this.abandoned = false;
  }

  private startsOwnLine(ahead: number): boolean {
    return /[\r\n]/.test(this.source.report.text.slice(this.LA(ahead - 1).startOffset, this.LA(ahead).startOffset));
  }

  protected skipBlock(): void {
    let depth = 0;
    do {
      if (this.sees(t.OpenBrace)) depth++;
      else if (this.sees(t.CloseBrace)) depth--;
      this.SKIP_TOKEN();
    } while (depth > 0 && !this.sees(EOF));
  }

  /** Items with commas between them and perhaps after them, up to the bracket that closes `open`. */
  protected items<Item>(open: t.Token, item: () => Item): Item[] {
    const items: Item[] = [];
    if (this.RECORDING_PHASE) this.many(ITEMS, item);
    else while (!this.seesClose(open) && (items.length === 0 || this.separates(open))) items.push(item());
    this.close(open);
    return items;
  }

  protected seesClose(open: t.Token): boolean {
    if (isClosing(this.LA(1).tokenType)) return true;
    return this.source.unclosed.has(open) && (this.seesEnd() || this.sees(t.OpenBrace) || this.sees(t.Arrow));
  }

  /** Passes a comma, and says whether another item follows it. */
  protected separates(open: t.Token): boolean {
    if (this.sees(t.Semicolon) && !this.source.unclosed.has(open))
      this.mend(t.Comma, "A comma stands between these, not `;`.");
    if (this.skips(t.Comma)) return !this.seesClose(open);
    if (this.source.unclosed.has(open) || !t.startsValue(this.LA(1)) || startsClause(this.LA(1))) return false;
    if (this.sees(t.Faulty) || this.sees(t.Faulty, 0)) return true;
    const message = `Something is missing between ${quote(this.LA(0).image)} and ${quote(this.LA(1).image)}.`;
    const oneWord = this.sees(t.Name, 0) && this.sees(t.Name) ? " A name is one word." : "";
    const hint = this.leftOverHint() ?? `Put a comma or an operator between them.${oneWord}`;
    return this.giveUp(this.spanOf(this.LA(1)), message, { hint });
  }

  protected close(open: t.Token, closer: t.TokenType = closerOf(open)): void {
    if (this.RECORDING_PHASE) this.CONSUME(closer);
    else if (this.source.unclosed.has(open)) {
      this.source.report.spoil(this.spanOf(open), `This ${quote(open.image)} is never closed.`, {
        hint: `Add a \`${closer.LABEL}\` where it should end, probably after ${quote(this.LA(0).image)}.`,
      });
    } else if (this.sees(closer)) this.CONSUME(closer);
    else {
      this.reportLeftOver();
      throw STUCK;
    }
  }
}
