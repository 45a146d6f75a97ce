import { KEYWORDS } from "../lexer/words";
import type { Word } from "./lines";

const HUGS_LEFT: ReadonlySet<string> = new Set([",", ";", ")", "]", ".", "?.", "?", ":"]);
const HUGS_RIGHT: ReadonlySet<string> = new Set(["(", "[", ".", "?."]);
const ENDS_VALUE: ReadonlySet<string> = new Set([")", "]", "}", "true", "false", "none"]);

/** A keyword that may also be a name could be either, so the author's spacing after it stands. */
function endsValue(word: Word | undefined, before: Word | undefined): boolean | "maybe" {
  if (!word) return false;
  if (word.kind === "name") return KEYWORDS.includes(word.text) && !before?.text.endsWith(".") ? "maybe" : true;
  return word.kind === "number" || word.kind === "text" || ENDS_VALUE.has(word.text);
}

function isSpaced(words: readonly Word[], index: number): boolean {
  const [third, second, last, word, next] = [-3, -2, -1, 0, 1].map((step) => words[index + step]);
  if (!last || !word) return false;
  const asWritten = word.gap > 0;
  if (word.kind === "comment") return true;
  if (HUGS_LEFT.has(word.text) || HUGS_RIGHT.has(last.text)) return false;
  if (last.text === "{" && word.text === "}") return asWritten;
  // `1..6` and `a + 1 .. b` both read well, and so do `1/3` and `1 / 3`.
  if (word.text === ".." || (word.text === "/" && last.kind === "number" && next?.kind === "number")) return asWritten;
  if (last.text === ".." || (last.text === "/" && second?.kind === "number" && word.kind === "number"))
    return last.gap > 0;
  if (last.text === "-") {
    const subtracts = endsValue(second, third);
    return subtracts === "maybe" ? asWritten : subtracts;
  }
  if (word.text === "(" || word.text === "[") {
    const follows = endsValue(last, second);
    return follows === "maybe" ? asWritten : !follows;
  }
  return true;
}

/** Each word, with the space that goes before it. */
export function spaced(words: readonly Word[]): string[] {
  return words.map(
    ({ kind, text }, index) => (isSpaced(words, index) ? " " : "") + (kind === "comment" ? text.trimEnd() : text),
  );
}
