/**
 * The vocabulary.
 *
 * Invariant: only reserved words leave the lexer as keywords. Every other word is a `Name` until the parser meets it in
 * its keyword's own place, so a new keyword can't break an old ruleset. Guarded by grammar/keywords.test.ts.
 */
import { type CustomPatternMatcherFunc, createToken, type IToken, Lexer, type TokenType } from "chevrotain";
import { DICE_PATTERN } from "./dice";
import { matchText, QUOTES } from "./text";
import { RESERVED, SOFT, type Word } from "./words";

export type { IToken as Token, TokenType };

/** Chevrotain files the characters above 255 in groups of 255, so one of each group stands for all. */
const BEYOND_ASCII = [...range(128, 256, 1), ...range(256, 0x10000, 255), 0xffff];
const LETTERS = [..."abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_", ...BEYOND_ASCII];

function range(from: number, to: number, step: number): number[] {
  return Array.from({ length: Math.ceil((to - from) / step) }, (_, index) => from + index * step);
}

/** Chevrotain can't analyse Unicode classes or look-behinds, so these patterns name their first characters. */
function sticky(name: string, pattern: RegExp, starts: (string | number)[]): TokenType {
  const exec: CustomPatternMatcherFunc = (text, offset) => {
    pattern.lastIndex = offset;
    return pattern.test(text) ? [text.slice(offset, pattern.lastIndex)] : null;
  };
  return createToken({ name, pattern: { exec }, start_chars_hint: starts, line_breaks: false });
}

const abstract = (name: string): TokenType => createToken({ name, pattern: Lexer.NA });
const symbol = (name: string, text: string, ...categories: TokenType[]): TokenType =>
  createToken({ name, label: text, pattern: text, categories });
const skipped = (name: string, pattern: RegExp): TokenType => createToken({ name, pattern, group: Lexer.SKIPPED });

/** An operator stands between two values. */
export const Operator = abstract("Operator");
export const Assignment = abstract("Assignment");
/** A value that could not be read, and has been reported. */
export const Faulty = abstract("Faulty");

export const LineEnd = createToken({ name: "LineEnd", pattern: /\r\n?|\n/ });
export const Doc = sticky("Doc", /\/\/\/(?!\/)[^\r\n]*/y, ["/"]);
export const ForeignComment = sticky("ForeignComment", /#[^\r\n]*|\/\*(?:(?!\/\*)[\s\S])*?\*\/|\/\*[^\r\n]*/y, [
  "#",
  "/",
]);
export const Text = createToken({
  name: "Text",
  pattern: { exec: matchText },
  start_chars_hint: [...QUOTES],
  line_breaks: true,
});
export const Dice = sticky("Dice", DICE_PATTERN, [..."0123456789dD"]);
export const BadNumber = sticky("BadNumber", /\d+(?:\.\d+)+\w*|\d+[dD]%\w*|\d+[\p{L}_][\p{L}\p{N}_]*/uy, [
  ..."0123456789",
]);
export const Digits = createToken({ name: "Digits", pattern: /\d+/ });
export const Name = sticky("Name", /[\p{ID_Start}_](?:\p{ID_Continue}|\u200C|\u200D)*/uy, LETTERS);
/** A sign from another language or from a word processor. `scan` puts ours in its place. */
export const ForeignSign = createToken({
  name: "ForeignSign",
  pattern:
    /&&?|===|!==|!(?!=)|<>|=<|\.\.\.|[\u2212\u2013\u2014]=?|[\u2010\u2011\u2264\u2265\u2260\u00D7\u00F7\u2026\u21D2]/,
});
/** This reads the `'s` of `Ann's score`, whose apostrophe would otherwise open a text. */
export const Possessive = sticky("Possessive", /(?<=[\p{L}\p{N})\]])['’]s[ \t]+(?=[\p{L}_])/uy, [..."'’"]);
export const Stray = sticky("Stray", /./suy, [...range(0, 128, 1), ...BEYOND_ASCII]);

export const Arrow = symbol("Arrow", "=>");
export const ThinArrow = symbol("ThinArrow", "->");
export const Equals = symbol("Equals", "==", Operator);
export const Minus = symbol("Minus", "-", Operator);
export const Slash = symbol("Slash", "/", Operator);
export const Times = symbol("Times", "*", Operator);
export const Remainder = symbol("Remainder", "%", Operator);
export const Range = symbol("Range", "..", Operator);
export const Assign = symbol("Assign", "=", Assignment);
export const MaybeDot = symbol("MaybeDot", "?.");
export const Otherwise = symbol("Otherwise", "??", Operator);
export const Dot = symbol("Dot", ".");
export const Question = symbol("Question", "?");
export const Comma = symbol("Comma", ",");
export const Colon = symbol("Colon", ":");
export const Semicolon = symbol("Semicolon", ";");
export const Bar = symbol("Bar", "|");
export const OpenRound = symbol("OpenRound", "(");
export const CloseRound = symbol("CloseRound", ")");
export const OpenSquare = symbol("OpenSquare", "[");
export const CloseSquare = symbol("CloseSquare", "]");
export const OpenBrace = symbol("OpenBrace", "{");
export const CloseBrace = symbol("CloseBrace", "}");

/** Longer signs stand before the signs that they start with. */
export const SIGNS: readonly TokenType[] = [
  Arrow,
  ThinArrow,
  Equals,
  symbol("Differs", "!=", Operator),
  symbol("AtMost", "<=", Operator),
  symbol("AtLeast", ">=", Operator),
  Otherwise,
  Range,
  symbol("Increase", "+=", Assignment),
  symbol("Decrease", "-=", Assignment),
  symbol("Less", "<", Operator),
  symbol("More", ">", Operator),
  symbol("Plus", "+", Operator),
  Times,
  Remainder,
  ...[Minus, Slash, Assign, MaybeDot, Dot, Question, Comma, Colon, Semicolon, Bar],
  ...[OpenRound, CloseRound, OpenSquare, CloseSquare, OpenBrace, CloseBrace],
];

function keyword(word: Word): [Word, TokenType] {
  const categories = ["or", "and", "has", "of"].includes(word) ? [Operator] : [];
  return [word, createToken({ name: `Keyword_${word}`, label: word, pattern: Lexer.NA, categories })];
}

export const Keyword = Object.fromEntries([...RESERVED, ...SOFT].map(keyword)) as Record<Word, TokenType>;
export const keywords = (...words: Word[]): TokenType[] => words.map((word) => Keyword[word]);
export const RESERVED_TYPES: ReadonlyMap<string, TokenType> = new Map(RESERVED.map((word) => [word, Keyword[word]]));

export const VOCABULARY: TokenType[] = [
  skipped("Space", /[ \t\v\f\u00A0\u1680\u2000-\u200B\u200E\u200F\u2028\u2029\u202F\u205F\u2060\u3000\uFEFF]+/),
  ...[
    LineEnd,
    Doc,
    skipped("Comment", /\/\/[^\r\n]*/),
    ForeignComment,
    Possessive,
    Text,
    Dice,
    BadNumber,
    Digits,
    Name,
    ForeignSign,
  ],
  ...SIGNS,
  ...[Stray, Operator, Assignment, Faulty],
  ...Object.values(Keyword),
];

export function endOf(token: IToken): number {
  return token.startOffset + token.image.length;
}

export function retag(token: IToken, type: TokenType): void {
  token.tokenType = type;
  token.tokenTypeIdx = type.tokenTypeIdx ?? 0;
}

/** A token that the author left out. It takes no room. */
export function invent(type: TokenType, offset: number): IToken {
  return { image: "", startOffset: offset, tokenTypeIdx: type.tokenTypeIdx ?? 0, tokenType: type };
}

const VALUE_STARTS: ReadonlySet<TokenType> = new Set([
  ...[Name, Digits, Dice, Text, Faulty, OpenRound, OpenSquare, Minus],
  ...keywords("not", "if", "match", "spawn", "true", "false", "none"),
]);

export function startsValue(token: IToken): boolean {
  return VALUE_STARTS.has(token.tokenType);
}
