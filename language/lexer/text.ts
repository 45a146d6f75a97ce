/** Text in quotes: where it ends, what it says, and where its `{expressions}` stand. */
import type { CustomPatternMatcherReturn } from "chevrotain";
import type { Report } from "../report";
import { quote } from "../wording";

/** The stretch of source between a `{` and its `}`. */
export interface Hole {
  readonly start: number;
  readonly end: number;
}

export type TextPart = string | Hole;

const CURLY = "“”„«»";
const SINGLE = "'‘’";
export const QUOTES = `"${CURLY}${SINGLE}`;
const RAW = '"""';
const ESCAPES: Readonly<Record<string, string>> = { '"': '"', "{": "{", "}": "}", "\\": "\\", n: "\n" };

/**
 * This is deeper than the parser goes. Without a limit, each quote of a long line of them would read on to the line's
 * end.
 */
const DEEPEST_HOLE = 200;
const TOO_DEEP = -2;

const endsLine = (letter: string): boolean => letter === "" || letter === "\n" || letter === "\r";

/** The offset of the `}` that closes the hole at `open`, past any text inside it; -1 if the line ends first, or `TOO_DEEP`. */
function holeEnd(source: string, open: number): number {
  const closers = ["}"];
  for (let at = open + 1; !endsLine(source.charAt(at)); at++) {
    const letter = source.charAt(at);
    const closer = closers.at(-1);
    if (letter === closer) closers.pop();
    else if (letter === "{") closers.push("}");
    else if (letter === '"') closers.push('"');
    else if (letter === "\\" && !endsLine(source.charAt(at + 1))) at++;
    if (closers.length === 0) return at;
    if (closers.length > DEEPEST_HOLE) return TOO_DEEP;
  }
  return -1;
}

/** The offset of the first of `closers` on this line; -1 if there is none. */
function findQuote(source: string, from: number, closers: string, skipHoles: boolean): number {
  let skipping = skipHoles;
  for (let at = from; !endsLine(source.charAt(at)); at++) {
    const letter = source.charAt(at);
    if (closers.includes(letter)) return at;
    if (letter === "\\" && !endsLine(source.charAt(at + 1))) at++;
    else if (letter === "{" && skipping) {
      const end = holeEnd(source, at);
      if (end === TOO_DEEP) return lastQuote(source, at);
      if (end < 0) skipping = false;
      else at = end;
    }
  }
  return -1;
}

function lastQuote(source: string, from: number): number {
  let last = -1;
  for (let at = from; !endsLine(source.charAt(at)); at++) if (source.charAt(at) === '"') last = at;
  return last;
}

function closingQuote(source: string, start: number): number {
  const opener = source.charAt(start);
  const candidates = opener === '"' ? ['"', CURLY] : SINGLE.includes(opener) ? [SINGLE] : [CURLY, '"'];
  for (const closers of candidates) {
    const end = findQuote(source, start + 1, closers, true);
    if (end >= 0) return end;
  }
  return -1;
}

/** Text with no closing quote takes the rest of its line, less the brackets there that belong to the code around it. */
function unclosedEnd(source: string, start: number): number {
  let end = start + 1;
  while (!endsLine(source.charAt(end))) end++;
  while (/\s/.test(source.charAt(end - 1))) end--;
  if (/\s[{}]/.test(source.slice(end - 2, end))) end -= 2;
  const written = source.slice(start, end);
  let spare = written.split(")").length - written.split("(").length;
  while (spare-- > 0 && source.charAt(end - 1) === ")") end--;
  return end;
}

function rawEnd(source: string, start: number): number {
  const close = source.indexOf(RAW, start + RAW.length);
  if (close < 0) {
    const outdent = source.slice(start).search(/[\r\n]+(?:\}|[a-z]+ )/);
    return outdent < 0 ? source.length : start + outdent;
  }
  let end = close + RAW.length;
  while (source.charAt(end) === '"') end++;
  return end;
}

export function matchText(source: string, start: number): CustomPatternMatcherReturn | null {
  const opener = source.charAt(start);
  if (!QUOTES.includes(opener)) return null;
  if (source.startsWith(RAW, start)) return [source.slice(start, rawEnd(source, start))];
  const close = closingQuote(source, start);
  if (close >= 0) return [source.slice(start, close + 1)];
  return SINGLE.includes(opener) ? null : [source.slice(start, unclosedEnd(source, start))];
}

/** Reads a text that `matchText` matched at `start`, and reports its faults. Like names, texts are in normal form C. */
export function readText(written: string, start: number, report: Report): TextPart[] {
  return partsOf(written, start, report).map((part) => (typeof part === "string" ? part.normalize() : part));
}

function partsOf(written: string, start: number, report: Report): TextPart[] {
  const end = start + written.length;
  if (written.startsWith(RAW)) {
    if (written.length >= 6 && written.endsWith(RAW)) return [written.slice(3, -3).replace(/\r\n?/g, "\n")];
    report.spoil(report.span(start, start + 3), "This text is never closed.", { hint: `End it with \`${RAW}\`.` });
    return [];
  }
  if (closingQuote(written, 0) !== written.length - 1) {
    report.spoil(report.span(start, end), "This text has no closing quote.", {
      hint: `End it with \`"\` on the same line. Text of several lines stands between \`${RAW}\` and \`${RAW}\`.`,
    });
    return [written.slice(1)];
  }
  const inside = written.slice(1, -1);
  if (!written.startsWith('"') || !written.endsWith('"')) {
    const single = SINGLE.includes(written.charAt(0));
    report.slip(report.span(start, end), `Text needs ${single ? "double" : "straight"} quotes.`, {
      hint: `Write ${quote(`"${inside}"`)}.`,
      fix: `"${inside.includes("{") ? inside : inside.replace(/(?<!\\)"/g, '\\"')}"`,
    });
  }
  return splitText(inside, start + 1, report);
}

function splitText(inside: string, base: number, report: Report): TextPart[] {
  const parts: TextPart[] = [];
  let plain = "";
  for (let at = 0; at < inside.length; at++) {
    const letter = inside.charAt(at);
    if (letter === "\\") {
      const written = inside.slice(at, at + 2);
      const meaning = ESCAPES[inside.charAt(++at)];
      plain += meaning ?? written;
      if (meaning !== undefined) continue;
      report.slip(report.span(base + at - 1, base + at + 1), `${quote(written)} means nothing in text.`, {
        hint: 'The escapes are `\\"`, `\\{` and `\\n`. For the backslash itself, write `\\\\`.',
      });
    } else if (letter === "{") {
      const end = holeEnd(inside, at);
      if (end < 0) {
        const message =
          end === TOO_DEEP ? `This is nested more than ${DEEPEST_HOLE} deep.` : "This `{` is never closed.";
        report.spoil(report.span(base + at, base + at + 1), message, {
          hint: "In text, `{…}` shows a value. For the bracket itself, write `\\{`.",
        });
        return [...parts, plain + inside.slice(at)];
      }
      if (plain !== "") parts.push(plain);
      parts.push({ start: base + at + 1, end: base + end });
      plain = "";
      at = end;
    } else plain += letter;
  }
  if (plain !== "") parts.push(plain);
  return parts;
}
