/** Exact odds by plain enumeration, to hold the solver's against. */
import { exactOdds, type Odds, type OddsOptions } from "../../runtime/index";
import { build, type Program } from "./programs";

/** Picks one of the items, each as likely as the next. */
export type Pick = <T>(items: readonly T[]) => T;

export const upTo = (last: number) => Array.from({ length: last }, (_, index) => index + 1);
export const total = (numbers: readonly number[]) => numbers.reduce((sum, each) => sum + each, 0);

export function fraction(top: bigint, bottom: bigint): string {
  let [a, b] = [top < 0n ? -top : top, bottom];
  while (b) [a, b] = [b, a % b];
  return `${top / a}/${bottom / a}`;
}

/** Runs the model once for every sequence of picks. Each run has the chance 1 in `ways`. */
export function everyRun<T>(model: (pick: Pick) => T) {
  const runs: { picked: unknown[]; ways: bigint; value: T }[] = [];
  const path: { index: number; size: number }[] = [];
  do {
    const picked: unknown[] = [];
    const value = model(<Item>(items: readonly Item[]) => {
      path[picked.length] ??= { index: 0, size: items.length };
      const item = items[path[picked.length].index] as Item;
      picked.push(item);
      return item;
    });
    runs.push({ picked, value, ways: path.reduce((product, { size }) => product * BigInt(size), 1n) });
    while (path.length > 0 && ++path[path.length - 1].index === path[path.length - 1].size) path.pop();
  } while (path.length > 0);
  return runs;
}

export function enumerate(model: (pick: Pick) => unknown): Record<string, string> {
  const sums = new Map<string, [bigint, bigint]>();
  for (const { value, ways } of everyRun(model)) {
    const [top, bottom] = sums.get(String(value)) ?? [0n, 1n];
    sums.set(
      String(value),
      bottom % ways === 0n ? [top + bottom / ways, bottom] : [top * ways + bottom, bottom * ways],
    );
  }
  return Object.fromEntries([...sums].map(([value, [top, bottom]]) => [value, fraction(top, bottom)]));
}

export function oddsOf(program: Program, text: string, options?: OddsOptions): Odds {
  const bundle = build(program, { question: { text, ...options?.selection } });
  return exactOdds(bundle, bundle.questions.length - 1, options);
}

export function tableOf({ outcomes }: Odds): Record<string, string> {
  return Object.fromEntries(outcomes.map(({ value, p }) => [String(value), p]));
}
