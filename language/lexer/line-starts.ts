/** What the first and last words of a line say about where statements and declarations begin. */
import { tokenMatcher } from "chevrotain";
import * as t from "./tokens";
import { CLAUSE_WORDS, DECLARATION_WORDS, STATEMENT_WORDS } from "./words";

const JOINERS = t.keywords("and", "or", "then", "else", "when", "where", "sorted", "because", "in");
const LEADS_BACK = new Set([...JOINERS, t.Dot, t.MaybeDot, t.Otherwise, t.Arrow, t.OpenBrace]);
const LEADS_ON = new Set([...JOINERS, t.Keyword.not, t.Dot, t.MaybeDot, t.Arrow, t.Comma]);
const ONLY_STATEMENTS = new Set(t.keywords("let", "var", "while", "repeat", "return", "break", "continue"));
const DECLARATIONS: ReadonlySet<string> = new Set(DECLARATION_WORDS);
const STATEMENTS: ReadonlySet<string> = new Set(STATEMENT_WORDS);
const CLAUSES: ReadonlySet<string> = new Set([...CLAUSE_WORDS, "after"]);

/** Whether a line that ends with this token goes on. */
export function leadsOn(last: t.Token): boolean {
  return LEADS_ON.has(last.tokenType) || tokenMatcher(last, t.Operator) || tokenMatcher(last, t.Assignment);
}

/** Whether a line that starts with these tokens belongs to the line above. `else =>` is a slip for the arm `_ =>`. */
export function leadsBack(first: t.Token, second: t.Token | undefined): boolean {
  return LEADS_BACK.has(first.tokenType) && second?.tokenType !== t.Arrow;
}

export function startsClause(token: t.Token): boolean {
  return CLAUSES.has(token.image);
}

/** No value goes on with a second word, so a keyword that one follows is meant as a keyword. */
function isSecondWord(token: t.Token | undefined): boolean {
  return token?.tokenType === t.Text || (token?.tokenType === t.Name && !startsClause(token));
}

export function surelyStartsDeclaration(first: t.Token, second: t.Token | undefined): boolean {
  return isSecondWord(second) && DECLARATIONS.has(first.image);
}

export function surelyStartsStatement(first: t.Token, second: t.Token | undefined): boolean {
  if (ONLY_STATEMENTS.has(first.tokenType)) return second?.tokenType !== t.Colon;
  return isSecondWord(second) && STATEMENTS.has(first.image);
}

/** How far the line that starts with this token is indented. */
export function indentOf(first: t.Token, source: string): number {
  let width = 0;
  for (let at = first.startOffset - 1; /[^\r\n\uFEFF]/.test(source.charAt(at)); at--) {
    width += source.charAt(at) === "\t" ? 4 : 1;
  }
  return width;
}
