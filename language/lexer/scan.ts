/** Turns text into tokens, and mends the slips that show in a single token. */
import { Lexer } from "chevrotain";
import type { Span } from "../diagnostic";
import type { Report } from "../report";
import { quote } from "../wording";
import { adviceOnDice } from "./dice";
import { readText, type TextPart } from "./text";
import * as t from "./tokens";

export interface Scanned {
  /** A run of line ends is one token, and none comes first. */
  readonly tokens: t.Token[];
  /** The `///` text above a token. */
  readonly docs: ReadonlyMap<t.Token, string>;
  readonly texts: ReadonlyMap<t.Token, readonly TextPart[]>;
}

const lexer = new Lexer(t.VOCABULARY, { positionTracking: "onlyOffset", skipValidations: true });

// biome-ignore format: a table
const OUR_SIGNS: Readonly<Record<string, string>> = {
  "&&": "and", "&": "and", "!": "not", "===": "==", "!==": "!=", "<>": "!=", "=<": "<=", "...": "..",
  "≤": "<=", "≥": ">=", "≠": "!=", "×": "*", "÷": "/", "…": "..", "⇒": "=>",
};

/** Bullets, soft hyphens and the like, which come along from a word processor. */
const PASTED = /[•◦▪·¶\p{Cf}\p{Co}\p{Cc}]/u;

export function scan(report: Report, start: number, end: number): Scanned {
  const tokens: t.Token[] = [];
  const docs = new Map<t.Token, string>();
  const texts = new Map<t.Token, readonly TextPart[]>();
  let doc: string[] = [];
  let lineIsEmpty = true;

  for (const token of lexer.tokenize(report.text.slice(start, end)).tokens) {
    token.startOffset += start;
    const type = token.tokenType;
    if (type === t.LineEnd) {
      if (!lineIsEmpty) tokens.push(token);
      lineIsEmpty = true;
    } else if (type === t.Doc) {
      if (lineIsEmpty) doc.push(token.image.replace(/^\/\/\/ ?/, "").trimEnd());
    } else if (type === t.ForeignComment) {
      reportComment(token, report);
    } else {
      if (type === t.Name) t.retag(token, t.RESERVED_TYPES.get(token.image) ?? t.Name);
      else if (type === t.Text) texts.set(token, readText(token.image, token.startOffset, report));
      else if (type === t.ForeignSign) mendSign(token, report);
      else if (type === t.Possessive) mendPossessive(token, report);
      else if (type === t.BadNumber) reportNumber(token, tokens.at(-1), report);
      else if (type === t.Stray) reportStray(token, report);
      if (doc.length > 0) {
        docs.set(token, doc.join("\n").normalize());
        doc = [];
      }
      tokens.push(token);
      lineIsEmpty = false;
    }
  }
  return { tokens, docs, texts };
}

export function spanOf(token: t.Token, report: Report): Span {
  return report.span(token.startOffset, t.endOf(token));
}

/** A word that replaces a sign needs the spaces that the sign could do without. */
export function spaced(word: string, at: Span, source: string): string {
  const before = /[^\s([{]/.test(source.charAt(at.start - 1)) ? " " : "";
  return `${before}${word}${/\S/.test(source.charAt(at.end)) ? " " : ""}`;
}

function mendSign(token: t.Token, report: Report): void {
  const at = spanOf(token, report);
  if (token.image === "&" && standsBesideText(at, report.text)) {
    report.spoil(at, "`&` doesn't join texts here.", {
      hint: 'Put values inside the text: `"{unit} takes {n} hits"`.',
    });
    t.retag(token, t.Faulty);
    return;
  }
  const ours = OUR_SIGNS[token.image] ?? `-${token.image.slice(1)}`;
  const word = t.RESERVED_TYPES.get(ours);
  const message = ours.startsWith("-")
    ? `${quote(token.image)} is a typographic dash, not a minus sign.`
    : `${quote(token.image)} is written \`${ours}\` here.`;
  report.slip(at, message, { hint: `Write \`${ours}\`.`, fix: word ? spaced(ours, at, report.text) : ours });
  t.retag(token, word ?? t.SIGNS.find((sign) => sign.LABEL === ours) ?? t.Faulty);
}

function standsBesideText({ start, end }: Span, source: string): boolean {
  return /" ?$/.test(source.slice(Math.max(0, start - 2), start)) || /^ ?"/.test(source.slice(end, end + 2));
}

function mendPossessive(token: t.Token, report: Report): void {
  report.slip(spanOf(token, report), "A dot says whose it is.", { hint: "Write it like this: `Ann.score`.", fix: "." });
  t.retag(token, t.Dot);
}

function reportComment(token: t.Token, report: Report): void {
  const mark = token.image.startsWith("#") ? "#" : "/*";
  const at = report.span(token.startOffset, token.startOffset + mark.length);
  report.slip(at, `A comment starts with \`//\`, not \`${mark}\`.`, {
    hint: "Write `//` before each line of it.",
    ...(mark === "#" && { fix: "//" }),
  });
}

function reportNumber(token: t.Token, last: t.Token | undefined, report: Report): void {
  const at = spanOf(token, report);
  const written = quote(token.image);
  const [, whole, decimals] = /^(\d{1,6})\.(\d{1,3})$/.exec(token.image) ?? [];
  if (token.image.includes(".") && last?.image === "chance") {
    report.slip(at, "A chance is an exact fraction of whole numbers.", { hint: "Write it as in `with chance 2/27`." });
  } else if (token.image.includes(".")) {
    const ratio = whole && decimals ? lowestTerms(Number(whole + decimals), 10 ** decimals.length) : "5 / 2";
    report.slip(at, `${written} is not a whole number, and rules count in whole numbers.`, {
      hint: `Multiply first and then divide, as in \`x * ${ratio}\`, which rounds down.`,
    });
  } else if (/^\d+d/i.test(token.image)) {
    const hint = /^\d+d$/i.test(token.image)
      ? `Say how many sides they have, as in ${quote(`${token.image}6`)}.`
      : adviceOnDice(token.image);
    report.slip(at, `${written} can't be read as dice.`, { hint });
  } else {
    report.slip(at, `${written} is neither a number nor a name.`, {
      hint: "A number has only digits, and a name starts with a letter. To multiply, write `*`.",
    });
  }
  t.retag(token, t.Faulty);
}

function lowestTerms(top: number, bottom: number): string {
  let [a, b] = [top, bottom];
  while (b > 0) [a, b] = [b, a % b];
  return `${top / a} / ${bottom / a}`;
}

function reportStray(token: t.Token, report: Report): void {
  const code = (token.image.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
  const shown = /[\p{C}\p{M}`]/u.test(token.image) ? `The character U+${code}` : quote(token.image);
  report.spoil(spanOf(token, report), `${shown} means nothing in rules.`, {
    hint:
      token.image === "^"
        ? "For a power, multiply: `n * n`."
        : 'Take it out. It can stand in "text", or in a comment after `//`.',
    ...(PASTED.test(token.image) && { fix: "" }),
  });
  t.retag(token, t.Faulty);
}
