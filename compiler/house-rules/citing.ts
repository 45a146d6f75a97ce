import { diffArrays } from "diff";
import { lexemesOf } from "../../language/index";
import { headingWords, nameWords, wordsOf } from "../checker/names/citations";

/** The ways to name a declaration by its first words: its heading if it has no name, and at worst all of it. */
export function citationsOf(text: string): string[] {
  const words = wordsOf(text);
  const lexemes = lexemesOf(text).filter(({ kind, text: word }) => kind !== "comment" && word !== ";");
  const first = ({ length }: readonly string[]): string => text.slice(0, lexemes[length - 1]?.end);
  const isNamed =
    ["action", "ending", "measure", "advice", "guess", "score", "map"].includes(words[0] ?? "") || words[2] === ":";
  return [...(isNamed ? [first(nameWords(words))] : []), first(headingWords(words)), text];
}

export function changedLines(from: string, to: string): { was: string[]; now: string[] } {
  const [before = [], after = []] = [from, to].map((text) => text.split("\n").map((line) => line.trim()));
  const parts = diffArrays(before, after);
  return {
    was: parts.flatMap(({ removed, value }) => (removed ? value : [])),
    now: parts.flatMap(({ added, value }) => (added ? value : [])),
  };
}
