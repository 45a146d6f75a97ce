/** The words, signs and comments of any text, for tools that work on how it is written. */
import { scan } from "./lexer/scan";
import * as t from "./lexer/tokens";
import { Report } from "./report";

export interface Lexeme {
  readonly kind: "name" | "reserved" | "number" | "text" | "sign" | "comment";
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

function kindOf({ tokenType, image }: t.Token): Lexeme["kind"] {
  if (tokenType === t.Name) return "name";
  if (tokenType === t.Text) return "text";
  if (tokenType === t.Digits || tokenType === t.Dice) return "number";
  return t.RESERVED_TYPES.has(image) ? "reserved" : "sign";
}

export function lexemesOf(text: string): Lexeme[] {
  const lexemes: Lexeme[] = [];
  let reached = 0;
  function addComments(until: number): void {
    if (until - reached < 2) return;
    for (const { 0: comment, index } of text.slice(reached, until).matchAll(/\/\/[^\r\n]*/g))
      lexemes.push({ kind: "comment", text: comment, start: reached + index, end: reached + index + comment.length });
  }
  for (const token of scan(new Report(text, 0), 0, text.length).tokens) {
    if (token.tokenType === t.LineEnd) continue;
    addComments(token.startOffset);
    reached = t.endOf(token);
    lexemes.push({ kind: kindOf(token), text: token.image, start: token.startOffset, end: reached });
  }
  addComments(text.length);
  return lexemes;
}
