import { distance } from "fastest-levenshtein";

/** Whether `written` is `word` in the wrong case, or with one letter wrong, missing, added or swapped. */
export function resembles(written: string, word: string): boolean {
  const lower = written.toLowerCase();
  if (lower === word) return true;
  if (Math.abs(lower.length - word.length) > 1) return false;
  return swapsNeighbours(lower, word) || (word.length > 2 && lower.length > 2 && distance(lower, word) === 1);
}

function swapsNeighbours(written: string, word: string): boolean {
  const at = [...word].findIndex((letter, index) => letter !== written[index]);
  return at >= 0 && written === word.slice(0, at) + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2);
}
