export { type Decoded, decodeText } from "./decode";
export type * from "./diagnostic";
export { format } from "./format/format";
export { type Lexeme, lexemesOf } from "./lexemes";
export { KEYWORDS, RESERVED_WORDS } from "./lexer/words";
export { linesOf, locate } from "./locate";
export { parse, parseExpression } from "./parse";
export { type Paint, renderDiagnostic } from "./render";
export type * from "./syntax";
