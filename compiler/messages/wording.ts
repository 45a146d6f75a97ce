import { distance } from "fastest-levenshtein";
import type { Span } from "../../language/index";
import type { Advice } from "./report";

export { capitalised } from "../../language/index";

const MOST_LISTED = 8;

/** Joins items as in "a, b and c", cut short when that grows long. */
export function listed(items: readonly string[], last = "and"): string {
  if (items.length > MOST_LISTED) {
    return `${items.slice(0, MOST_LISTED - 1).join(", ")} ${last} ${items.length - MOST_LISTED + 1} more`;
  }
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${last} ${items.at(-1)}`;
}

export function listedNames(names: Iterable<string>, last = "and"): string {
  return listed(
    [...new Set(names)].map((name) => `\`${name}\``),
    last,
  );
}

export function counted(count: number, noun: string): string {
  return `${count === 0 ? "no" : count} ${noun}${count === 1 ? "" : "s"}`;
}

export function withArticle(noun: string): string {
  return `${/^`?(?!uni|use|one)[aeiou]/i.test(noun) ? "an" : "a"} ${noun}`;
}

/** The candidate that `name` is most likely a slip for. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  const wanted = name.toLowerCase();
  let best: string | undefined;
  let bestCost = Math.min(3, Math.floor(wanted.length / 3)) + 0.9;
  for (const candidate of candidates) {
    if (candidate === name) continue;
    const cost = slips(wanted, candidate.toLowerCase()) + (candidate[0] === name[0] ? 0 : 0.5);
    if (cost < bestCost) [best, bestCost] = [candidate, cost];
  }
  return best;
}

/** Swapped letters are one slip, not two. */
function slips(a: string, b: string): number {
  const edits = distance(a, b);
  return edits === 2 && [...a].sort().join("") === [...b].sort().join("") ? 1 : edits;
}

/** Offers the near name with its fix, or else gives the other hint. */
export function didYouMean(
  name: { readonly text: string; readonly at: Span | null },
  candidates: Iterable<string>,
  otherwise?: string,
): Advice {
  const near = nearest(name.text, candidates);
  if (near === undefined) return { hint: otherwise };
  const onlyCase = near.toLowerCase() === name.text.toLowerCase();
  return {
    hint: `Did you mean \`${near}\`?${onlyCase ? " Capital letters matter in names." : ""}`,
    ...(name.at && { fix: { at: name.at, text: near } }),
  };
}
