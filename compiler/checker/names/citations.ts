/** Finds the declaration that a revision means, by the words that it starts with. */
import { lexemesOf } from "../../../language/index";

/** The words and signs of a piece of rules, without its comments and spaces. */
export function wordsOf(text: string): string[] {
  return lexemesOf(text).flatMap(({ kind, text: word }) =>
    kind === "comment" || word === ";" ? [] : word.replace(/\r\n?/g, "\n").normalize(),
  );
}

const BODY_STARTS = ["{", "=>", "=", "because", "else"];
const NAME_ENDS = [...BODY_STARTS, "(", ",", ":", "when", "within", "during", "by", "with"];

function upTo(words: readonly string[], ends: readonly string[]): readonly string[] {
  const end = words.findIndex((word, index) => index > 0 && (ends.includes(word) || word.startsWith('"""')));
  return end < 0 ? words : words.slice(0, end);
}

/** All that stands before its body, as in `amend armor(unit) when unit.hidden`. */
export function headingWords(words: readonly string[]): readonly string[] {
  return upTo(words, BODY_STARTS);
}

/** Its sort and its name, as in `amend armor`. */
export function nameWords(words: readonly string[]): readonly string[] {
  return upTo(words, NAME_ENDS);
}

export function sameWords(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((word, index) => word === b[index]);
}

/**
 * Gives the candidates that fit best: just one, if all is well. `own` says that the words are the replacement itself,
 * so that only their heading or their name can be the old one's.
 */
export function cited<Candidate extends { readonly words: readonly string[] }>(
  candidates: readonly Candidate[],
  words: readonly string[],
  own: boolean,
): Candidate[] {
  const tests: ((other: readonly string[]) => boolean)[] = own
    ? [
        (other) => sameWords(headingWords(other), headingWords(words)),
        (other) => sameWords(nameWords(other), nameWords(words)),
      ]
    : [(other) => sameWords(headingWords(other), words), (other) => sameWords(other.slice(0, words.length), words)];
  const found = tests.map((fits) => candidates.filter((other) => fits(other.words))).find((some) => some.length > 0);
  const [first, ...others] = found ?? [];
  if (!first) return [];
  return others.every((other) => sameWords(other.words, first.words)) ? [first] : [first, ...others];
}
